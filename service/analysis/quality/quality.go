// Package quality checks a study before it is analysed: its samples, whether its layers describe the
// same patients, and which traits show in their principal components.
package quality

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/quality"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// Kind is the quality job.
var Kind = jobkind.Declare(jobkind.Declaration[model.QualityRequest, result.QualitySummary]{
	Name:        model.Quality,
	Title:       "Check samples, layers and batches",
	Description: "Prepares the layers as any job would. With clinical, it shows which columns drive their principal components.",
	Example:     `{"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}], "clinical": ["CLINICAL_ID"]}`,
	Results: []jobkind.Result{
		jobkind.Table(result.SampleQualities, "Each sample in each layer", "By layer, and then in order of id. Those that lack the layer come last."),
		AgreementResult,
		jobkind.Table(result.ComponentTraits, "Clinical columns in the principal components", "This is where batches show.").
			Needing("It needs clinical in the request, with a column that varies."),
		input.PreparedResult,
	},
	Plan:   plan,
	Report: report,
})

// components is how many of a layer's are compared with the traits.
const components = 5

type job struct {
	*study.Study
	request  *model.QualityRequest
	cohort   input.Cohort
	clinical *input.Clinical
	traits   []trait
}

func plan(ctx context.Context, s *study.Study, r *model.QualityRequest) (none jobkind.Plan[result.QualitySummary], err error) {
	j := &job{Study: s, request: r}
	layers, err := input.OpenLayers(ctx, s, &r.Layered)
	if err != nil {
		return none, err
	}
	j.cohort, _ = input.Join(layers, model.AllSamples)
	if j.cohort.Layers, err = input.OpenBatches(ctx, s, j.cohort.Layers, r.ClinicalTables); err != nil {
		return none, err
	}
	if err := j.planTraits(ctx); err != nil {
		return none, err
	}
	j.noteStrangers()
	return jobkind.Plan[result.QualitySummary]{LiveBytes: j.liveBytes(), Run: j.run}, nil
}

// noteStrangers notes a layer whose samples have no ids in common with the others'.
func (j *job) noteStrangers() {
	layersOf := j.cohort.LayersOf()
	for i, l := range j.cohort.Layers {
		shares := len(j.cohort.Layers) == 1
		for _, patient := range j.cohort.Members[i] {
			shares = shares || len(layersOf[patient]) > 1
		}
		if !shares {
			j.Notes.Add(strangersNote, l.String()+" shares no sample with another layer.", l.Samples)
		}
	}
}

const strangersNote = "no_shared_samples"

func (j *job) run(ctx context.Context) (summary result.QualitySummary, err error) {
	layers, err := input.Prepare(j.Stage(ctx, "preparing", 0.3), j.Study, j.cohort.Layers)
	if err != nil {
		return summary, err
	}
	var samples []result.SampleQuality
	var traits []result.ComponentTrait
	checking := j.Stage(ctx, "samples", 0.9)
	for i, l := range layers {
		values := quality.NewLayer(l.Values, j.request.Layers[i].Standardize)
		leading, err := quality.Components(study.Quiet(checking), values, components)
		if err != nil {
			return summary, err
		}
		rows, err := sampleRows(parallel.Part(checking, i, len(layers)), l, values, leading, j.request.Seed)
		if err != nil {
			return summary, err
		}
		j.addLevels(rows, j.cohort.Layers[i])
		samples = append(samples, rows...)
		traits = append(traits, j.traitRows(l, leading)...)
	}
	study.Publish(j.Study, result.SampleQualities, samples)
	if len(j.traits) > 0 {
		study.Publish(j.Study, result.ComponentTraits, traits)
	}
	summary = result.QualitySummary{Patients: len(j.cohort.Patients), Layers: input.Summaries(layers)}
	summary.CountFlags(samples)
	return summary, PublishAgreement(j.Stage(ctx, "agreement", 0.98), j.Study, j.cohort, layers, j.request.Layers, j.request.Seed)
}

func (j *job) liveBytes() int {
	const sampleBytes = 1500 // its row, its scores, its neighbours, and its part of the search for components
	held, peak := input.LayerBytes(j.cohort.Layers)
	for _, l := range j.cohort.Layers {
		held += sampleBytes * len(l.Samples)
		side := min(l.MostFeatures(), len(l.Samples))
		forComponents := l.ValueBytes() + input.Float64Bytes*side*side // packed, and their products
		peers := input.Float64Bytes * l.MostFeatures() * min(len(l.Samples), quality.Peers)
		forSamples := 2*l.ValueBytes() + 2*peers // transposed and packed for the search; the peers, and a block of as many
		peak = max(peak, forComponents, forSamples)
	}
	return held + peak + j.clinical.Bytes()
}
