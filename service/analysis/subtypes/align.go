package subtypes

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

const (
	fewestShared  = 20 // features; or half of a smaller layer
	fewestToScale = 20 // new patients whose own means and deviations can be trusted
)

// The notes that a report repeats among its findings.
const (
	cohortScale    = "cohort_scale"
	differentScale = "different_scale"
)

// An alignment is one layer of both cohorts, on the features that they share and on the job's scale.
type alignment struct {
	known, newcomers fusion.Layer // the newcomers are those with enough values to vote
	fit              fusion.Fit
	sparse           []string // the other new samples
	gaps             int
	summary          result.LayerScale
}

// align decides on the scale of one of the newcomers' layers.
func (j *classifyJob) align(ctx context.Context, layer int, trained input.Prepared) (alignment, error) {
	l, notes := j.newcomers.Layers[layer], j.Notes
	a, err := j.alignBy(ctx, layer, trained, j.firstScale())
	// The job's logarithm fails on values that have one already.
	unfit := problem.CodeOf(err) == problem.UnusableData && j.choosesTransform(layer)
	if j.scale == model.AutoScale && (unfit || err == nil && a.fit.Foreign) {
		cause := "cannot take the job's transform"
		if !unfit {
			cause = fmt.Sprintf("lie %.1f times as far from the job's patients as those do from each other", a.fit.Ratio)
		}
		patients := len(l.Samples) - len(a.sparse)
		if patients < fewestToScale {
			return a, problem.New(problem.UnusableData,
				"%s: the new patients %s, so they seem to come from another platform or scale. "+
					"They would need their own means and deviations, which take at least %d patients, but there are %d. "+
					"Classify them with more of their cohort, or set scale to job if the scale is truly the same.",
				l, cause, fewestToScale, patients)
		}
		message := fmt.Sprintf("%s: the new patients %s, so they were scaled by their own means and deviations. "+
			"That assumes a mix of subtypes like the job's.", l, cause)
		j.Notes = notes // without those of the first try
		j.Notes.AddCount(cohortScale, message, patients, nil)
		a, err = j.alignBy(ctx, layer, trained, model.CohortScale)
	}
	if err != nil {
		return a, err
	}
	j.noteAlignment(l, a)
	return a, nil
}

func (j *classifyJob) firstScale() model.Scale {
	if j.scale == model.CohortScale {
		return model.CohortScale
	}
	return model.JobScale
}

// choosesTransform reports whether the job's request left the layer's transform to Nacre.
func (j *classifyJob) choosesTransform(layer int) bool {
	return j.parent.Request.Layers[j.layerOf[layer]].Transform == "auto"
}

func (j *classifyJob) alignBy(ctx context.Context, layer int, trained input.Prepared, scale model.Scale) (a alignment, err error) {
	l, place := j.newcomers.Layers[layer], j.layerOf[layer]
	if scale == model.CohortScale && j.choosesTransform(layer) {
		trained = trained.Untransformed()
	}
	values, _, err := input.Project(ctx, j.Study, l, trained)
	if err != nil {
		return a, err
	}
	shared := measuredRows(values)
	if err := checkCoverage(l, len(shared), trained.Features, trained.Features.Size()); err != nil {
		return a, err
	}
	values = selectRows(values, shared)
	measured := a.sortOutSamples(values, l.Samples)
	if len(a.sparse) > 0 {
		values = values.SelectColumns(measured)
	}
	standardize := j.parent.Request.Layers[place].Standardize
	a.known = fusion.Layer{Values: selectRows(trained.Values, shared), Patients: j.trained.Members[place], Standardize: standardize}
	a.newcomers = fusion.Layer{Values: values, Patients: order.Pick(j.newcomers.Members[layer], measured)}
	a.summary = result.LayerScale{Layer: l.Name, Scale: string(scale), Features: len(shared), Distance: result.Null()}
	switch {
	case len(measured) == 0:
		return a, nil
	case scale == model.JobScale:
		fusion.FillGaps(a.known.Values, values)
	case len(measured) < input.MinSamples:
		return a, problem.Invalid("scale: cohort needs at least %d new patients in each layer, and %d to be trusted. %s has %d.",
			input.MinSamples, fewestToScale, l, len(measured))
	default:
		fusion.Rescale(a.known.Values, values)
	}
	a.fit, err = fusion.MeasureFit(ctx, a.known, values, kernelOf(&j.parent.Request), j.parent.Request.Seed)
	a.summary.Distance = result.Number(a.fit.Ratio)
	return a, err
}

// checkCoverage takes how many of the job's used features the new layer has.
func checkCoverage(l input.Layer, shared int, trained input.Genes, used int) error {
	needed := min(fewestShared, (used+1)/2)
	if shared >= needed {
		return nil
	}
	hint := input.TransposeHint([]input.Layer{l}, func(input.Layer) bool { return trained.Count(l.AllSamples()) >= needed })
	return problem.New(problem.UnmatchedIDs,
		"%s of the new patients has %d of the job's %d features, but needs at least %d. It has %s, while the job has %s.%s",
		l, shared, used, needed, problem.Examples(l.Features.Names), problem.Examples(trained.Names), hint)
}

// measuredRows returns the rows that are not all gaps.
func measuredRows(values kernel.Matrix[float64]) []int {
	return slices.DeleteFunc(order.Places(values.Rows), func(row int) bool {
		return !slices.ContainsFunc(values.Row(row), func(v float64) bool { return !math.IsNaN(v) })
	})
}

// selectRows copies nothing if all rows are wanted.
func selectRows(values kernel.Matrix[float64], rows []int) kernel.Matrix[float64] {
	if len(rows) == values.Rows {
		return values
	}
	return values.Select(rows)
}

// sortOutSamples returns the columns that have at least half of their values, and counts their gaps.
func (a *alignment) sortOutSamples(values kernel.Matrix[float64], samples []string) (measured []int) {
	gaps := make([]int, values.Columns)
	for row := range values.Rows {
		for column, v := range values.Row(row) {
			if math.IsNaN(v) {
				gaps[column]++
			}
		}
	}
	for column, count := range gaps {
		if 2*count > values.Rows {
			a.sparse = append(a.sparse, samples[column])
		} else {
			measured = append(measured, column)
			a.gaps += count
		}
	}
	return measured
}

func (j *classifyJob) noteAlignment(l input.Layer, a alignment) {
	j.Notes.AddCount("imputed_values", fmt.Sprintf("%s: gaps took the mean of the job's patients.", l), a.gaps, nil)
	j.NoteSamples("too_few_values",
		fmt.Sprintf("%s has values for under half of the shared features in these samples, so it does not vote for them.", l), a.sparse)
	patients := len(a.newcomers.Patients)
	if a.fit.Foreign {
		j.Notes.AddCount(differentScale, fmt.Sprintf("%s: on the scale that was used, the new patients lie %.1f times as far from the job's "+
			"as those do from each other. Their calls are not to be trusted.", l, a.fit.Ratio), patients, nil)
	}
	if j.scale == model.CohortScale && patients < fewestToScale {
		j.Notes.AddCount(smallCohort, fmt.Sprintf("%s: the means and deviations of %s are rough, and so are their calls.",
			l, prose.Count(patients, "new patient")), patients, nil)
	}
}
