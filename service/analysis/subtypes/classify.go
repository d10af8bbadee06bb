package subtypes

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// Classify assigns new patients to a finished job's subtypes.
var Classify = jobkind.Declare(jobkind.Declaration[model.ClassifyRequest, result.ClassifySummary]{
	Name:        model.Classify,
	Title:       "Assign new patients to subtypes",
	Description: "Uses a finished HOPES or SNF job, whose datasets must still exist.",
	Example:     `{"job": "HOPES_JOB_ID", "layers": [{"name": "mrna", "dataset": "NEW_MRNA_ID"}]}`,
	Results:     []jobkind.Result{jobkind.Table(result.Predictions, "The subtypes of new patients", "In order of id.")},
	Plan:        planClassify,
})

type classifyJob struct {
	*study.Study
	parent    study.Parent[model.SubtypeOptions, result.SubtypeSummary]
	trained   input.Cohort
	subtypeOf []int // each trained patient's, from 0
	newcomers input.Cohort
	layerOf   []int // the trained layer behind each of the newcomers'
}

func planClassify(ctx context.Context, s *study.Study, r *model.ClassifyRequest) (none jobkind.Plan[result.ClassifySummary], err error) {
	j := &classifyJob{Study: s}
	j.parent, err = study.OpenParent[model.SubtypeOptions, result.SubtypeSummary](ctx, s, "job", r.Job, model.HOPES, model.SNF)
	if err != nil {
		return none, err
	}
	if err := j.parent.Repeat(func() error { return j.openTrained(ctx) }); err != nil {
		return none, err
	}
	layers := make([]input.Layer, len(r.Layers))
	for i, given := range r.Layers {
		if layers[i], err = j.openNewLayer(ctx, fmt.Sprintf("layers[%d]", i), given); err != nil {
			return none, err
		}
	}
	j.newcomers, _ = input.Join(layers, model.AllSamples)
	return jobkind.Plan[result.ClassifySummary]{LiveBytes: j.liveBytes(), Run: j.run}, nil
}

// openTrained opens the parent's layers as it prepared them, with just the patients that it gave a subtype.
func (j *classifyJob) openTrained(ctx context.Context) error {
	layers, err := input.OpenLayers(ctx, j.Study, &j.parent.Request.Layered)
	if err != nil {
		return err
	}
	known, err := study.ReadTable(ctx, j.parent.Results, result.Subtypes)
	if err != nil {
		return err
	}
	patients := make([]string, len(known))
	j.subtypeOf = make([]int, len(known))
	for i, row := range known {
		patients[i], j.subtypeOf[i] = row.Sample, row.Subtype-1
	}
	j.trained = input.JoinTo(input.Repeating(layers, j.parent.Summary.Layers), patients)
	j.trained.Layers, err = input.OpenBatches(ctx, j.Study, j.trained.Layers, j.parent.Request.Tables())
	return err
}

func (j *classifyJob) openNewLayer(ctx context.Context, field string, given model.NewLayer) (input.Layer, error) {
	var names []string
	for _, l := range j.trained.Layers {
		names = append(names, l.Name)
	}
	place := slices.Index(names, given.Name)
	if place < 0 || slices.Contains(j.layerOf, place) {
		return input.Layer{}, problem.Invalid("%s.name: give each of the job's layers at most once, by its name. They are %s.",
			field, problem.List(names, len(names)))
	}
	j.layerOf = append(j.layerOf, place)
	trained := j.trained.Layers[place]
	l, err := input.OpenNewLayer(ctx, j.Study, field+".dataset", given.Dataset, trained)
	if err != nil {
		return l, err
	}
	// Which features the job kept shows only after preparation, but their number is known.
	return l, checkCoverage(l, trained.Features, j.parent.Summary.Layers[place].Features)
}

func checkCoverage(l input.Layer, trained input.Genes, used int) error {
	shared := trained.Shared(l.Features)
	if 2*shared >= used {
		return nil
	}
	hint := input.TransposeHint([]input.Layer{l}, func(input.Layer) bool { return 2*trained.Count(l.AllSamples()) >= used })
	return problem.New(problem.UnmatchedIDs,
		"%s of the new patients has %d of the job's %d features, but needs at least half. It has %s, while the job has %s.%s",
		l, shared, used, problem.Examples(l.Features.Names), problem.Examples(trained.Names), hint)
}

func (j *classifyJob) run(ctx context.Context) (summary result.ClassifySummary, err error) {
	var trained []input.Prepared
	err = j.parent.Repeat(func() (err error) {
		trained, err = input.Prepare(j.Stage(ctx, "preparing", 0.4), j.Study, order.Pick(j.trained.Layers, j.layerOf))
		return err
	})
	if err != nil {
		return summary, err
	}
	summary.Layers = input.Summaries(trained)
	ctx = j.Stage(ctx, "voting", 0.95)
	patients := j.newcomers.Patients
	b := ballot{votes: kernel.NewMatrix[float64](len(patients), slices.Max(j.subtypeOf)+1), voters: make([][]string, len(patients))}
	for i := range trained {
		if summary.Layers[i].Samples, err = j.vote(parallel.Part(ctx, i, len(trained)), i, trained[i], b); err != nil {
			return summary, err
		}
	}
	rows, sizes := b.count(patients)
	if len(rows) == 0 {
		return summary, problem.New(problem.UnusableData, "No new patient has values for at least half of the job's features in any layer.")
	}
	study.Publish(j.Study, result.Predictions, rows)
	summary.SubtypeSizes = result.SubtypeSizes{Patients: len(rows), Sizes: sizes}
	return summary, nil
}

// A ballot holds the new patients' votes for each subtype, and the layers that cast them.
type ballot struct {
	votes  kernel.Matrix[float64]
	voters [][]string
}

// vote adds the votes of one of the newcomers' layers, and returns for how many patients it cast any.
func (j *classifyJob) vote(ctx context.Context, layer int, trained input.Prepared, b ballot) (int, error) {
	l, options := j.newcomers.Layers[layer], j.parent.Request.Layers[j.layerOf[layer]]
	values, err := j.project(study.Quiet(ctx), l, trained, options)
	if err != nil {
		return 0, err
	}
	measured := j.measuredSamples(l, values)
	known := fusion.Layer{Values: trained.Values, Patients: j.trained.Members[j.layerOf[layer]], Standardize: options.Standardize}
	cast, err := fusion.Vote(ctx, known, j.subtypeOf, b.votes.Columns, kernelOf(&j.parent.Request), values)
	if err != nil {
		return 0, err
	}
	for _, column := range measured {
		patient := j.newcomers.Members[layer][column]
		floats.Add(b.votes.Row(patient), cast.Row(column))
		b.voters[patient] = append(b.voters[patient], l.Name)
	}
	return len(measured), nil
}

// project prepares new patients as the job's were.
func (j *classifyJob) project(ctx context.Context, l input.Layer, trained input.Prepared, asked model.SubtypeLayer) (values kernel.Matrix[float64], err error) {
	if err := checkCoverage(l, trained.Features, trained.Features.Size()); err != nil {
		return values, err
	}
	values, looksLike, err := input.Project(ctx, j.Study, l, trained)
	if err != nil {
		return values, err
	}
	applied := preprocess.Transform(trained.Summary.Transform)
	if preprocess.Transform(asked.Transform) == preprocess.Auto && (looksLike == preprocess.None) != (applied == preprocess.None) {
		message := fmt.Sprintf("%s got the job's transform, %s, but on its own would get %s. "+
			"If one file is logged and the other is not, these predictions are wrong.", l, applied, looksLike)
		j.Notes.AddCount("different_scale", message, 1, nil)
	}
	return values, nil
}

// measuredSamples returns the columns that have enough values to vote, and notes the gaps.
func (j *classifyJob) measuredSamples(l input.Layer, values kernel.Matrix[float64]) (measured []int) {
	gaps, filled := make([]int, values.Columns), 0
	for at, v := range values.Data {
		if math.IsNaN(v) {
			gaps[at%values.Columns]++
		}
	}
	var sparse []string
	for column, count := range gaps {
		if 2*count > values.Rows {
			sparse = append(sparse, l.Samples[column])
		} else {
			measured, filled = append(measured, column), filled+count
		}
	}
	j.Notes.AddCount("imputed_values", fmt.Sprintf("%s: gaps and absent features took the mean of the job's patients.", l), filled, nil)
	message := fmt.Sprintf("%s has values for under half of the job's features in these samples, so it does not vote for them.", l)
	j.NoteSamples("too_few_values", message, sparse)
	return measured
}

// count gives each patient who has votes the subtype with the most.
func (b ballot) count(patients []string) (rows []result.Prediction, sizes []int) {
	sizes = make([]int, b.votes.Columns)
	for i, sample := range patients {
		if len(b.voters[i]) == 0 {
			continue
		}
		shares := floats.ScaleTo(make([]float64, len(sizes)), 1/float64(len(b.voters[i])), b.votes.Row(i))
		subtype := floats.MaxIdx(shares)
		sizes[subtype]++
		rows = append(rows, result.Prediction{Sample: sample, Subtype: subtype + 1, Votes: result.Numbers(shares), Layers: b.voters[i]})
	}
	return rows, sizes
}
