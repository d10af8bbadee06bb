package subtypes

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/writeup"
)

// Joint finds subtypes in the factors that the layers share.
var Joint = jobkind.Declare(jobkind.Declaration[model.JointRequest, result.SubtypeSummary]{
	Name:  model.Joint,
	Title: "Find patient subtypes (joint factors)",
	Description: "As HOPES, from the factors that the layers share. Noise or a batch effect in one layer counts for less, " +
		"and memory grows only in step with the patients.",
	Example: `{"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}], "clinical": ["CLINICAL_ID"]}`,
	Lighter: "Keep fewer features, with top_features.",
	Results: slices.Concat(results, []jobkind.Result{
		similarityResult.OpenedBy(openLinks),
		jobkind.Table(result.Factors, "The joint factors", "A row for each factor and layer. The figure is the variance explained."),
		jobkind.Matrix(result.FactorScores, "The patients' factor scores", "The rows are factor1, factor2, …."),
		jobkind.Table(result.FactorLoadings, "The features behind each factor", "The 50 largest in absolute value, in each layer."),
	}),
	Plan: func(ctx context.Context, s *study.Study, r *model.JointRequest) (jobkind.Plan[result.SubtypeSummary], error) {
		return plan(ctx, s, &r.SubtypeOptions, byFactors{})
	},
	Report: func(r *writeup.Report, request model.JointRequest, summary result.SubtypeSummary) {
		r.Subject = "Patient subtypes by joint factors"
		report(r, request.SubtypeOptions, summary, func() { describeJoint(r, request.SubtypeOptions) })
	},
})

const loadingsPerFactor = 50

func (j *job) publishFactors(ctx context.Context, factors *joint.Factors, layers []input.Prepared) (err error) {
	if !slices.ContainsFunc(factors.Layers, func(c joint.Components) bool { return !c.Unstructured }) {
		j.Notes.AddCount(noComponents, "No layer has a component that stands above its noise, so the factors are noise too.", len(layers), nil)
	}
	shares := make([][]joint.Share, len(layers))
	for l := range layers {
		if shares[l], err = factors.Shares(parallel.Part(ctx, l, len(layers)), l, loadingsPerFactor); err != nil {
			return err
		}
	}
	var rows []result.Factor
	var loadings []result.FactorLoading
	for factor := range factors.Scores.Rows {
		for l, layer := range layers {
			share := shares[l][factor]
			rows = append(rows, result.Factor{
				Factor: factor + 1, Layer: layer.Name,
				Strength: result.Number(factors.Strength(factor)), VarianceExplained: result.Number(share.VarianceExplained),
			})
			for rank, loading := range share.Loadings {
				loadings = append(loadings, result.FactorLoading{
					Factor: factor + 1, Layer: layer.Name, Feature: layer.Features.Names[loading.Feature],
					Rank: rank + 1, Loading: result.Number(loading.Correlation), SourceIDs: layer.SourceIDs(loading.Feature),
				})
			}
		}
	}
	study.Publish(j.Study, result.Factors, rows)
	study.Publish(j.Study, result.FactorLoadings, loadings)
	j.PublishMatrix(result.FactorScores, scoreMatrix(factors.Scores, j.cohort.Patients))
	return nil
}

func scoreMatrix(scores kernel.Matrix[float64], patients []string) result.Matrix {
	names := make([]string, scores.Rows)
	for i := range names {
		names[i] = fmt.Sprint("factor", i+1)
	}
	return result.Matrix{Samples: patients, Features: names, Scan: result.Dense(convert[float32](scores.Data), scores.Columns)}
}

// reportFactors adds a section, if the job has factors.
func reportFactors(r *writeup.Report) {
	if !r.Has(string(result.Factors)) {
		return
	}
	s := r.Section("Factors", "The directions in which patients differ most, with more weight on those that several layers share.")
	writeup.Draw(s, result.Factors, nil)
	type leaders struct {
		factor   int
		layer    string
		features []string
	}
	var all []leaders
	for l := range writeup.Rows(r, result.FactorLoadings) {
		if l.Rank == 1 {
			all = append(all, leaders{factor: l.Factor, layer: l.Layer})
		}
		all[len(all)-1].features = append(all[len(all)-1].features, l.Feature)
	}
	writeup.FirstOf(all).AddTo(s, "The features that correlate most with each factor.", string(result.FactorLoadings),
		[]string{"Factor", "Layer", "Features"},
		func(l leaders) []string { return []string{prose.Whole(l.factor), l.layer, prose.Few(l.features)} })
}

func describeJoint(r *writeup.Report, o model.SubtypeOptions) {
	except := ""
	if slices.ContainsFunc(o.Layers, func(l model.SubtypeLayer) bool { return !l.Standardize }) {
		except = ", except where the request says otherwise"
	}
	r.Say("Features were clipped at 3 SD and weighted between raw variance and z-scores%s.", except)
	factors := 0
	for row := range writeup.Rows(r, result.Factors) {
		factors = row.Factor
	}
	r.Say("Each layer kept up to 30 principal components above the Marchenko–Pastur edge, and their regularised generalised "+
		"canonical correlation gave %s.", prose.Count(factors, "factor"))
	if r.Job.CountNotes("missing_layers") > 0 {
		r.Say("Where a patient lacked a layer, its components there came from regression on the other layers.")
	}
	r.Say("Patients were linked to their K = %d nearest in the factors, with μ = %g. That graph was clustered spectrally, "+
		"and each patient then moved to the nearest subtype under a shared covariance.", o.Neighbors, o.KernelWidth)
	if o.Resamples > 0 {
		r.Say("Stability came from consensus clustering %s of %s.", r.Cite(montiPaper), prose.Count(o.Resamples, "random 80% subset"))
	}
}
