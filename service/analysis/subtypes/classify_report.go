package subtypes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

func reportClassify(r *writeup.Report, _ model.ClassifyRequest, summary result.ClassifySummary) {
	r.Subject = "New patients by subtype"
	if Caution(r.Job) != "" {
		r.Find("The job's data show no distinct subtypes (%s), so these calls place patients in groups that may be arbitrary.",
			writeup.Equation("p", summary.StructureP))
	}
	calls := make([]string, len(summary.Sizes))
	for i, size := range summary.Sizes {
		calls[i] = fmt.Sprintf("subtype %d gets %s", i+1, prose.Whole(size))
	}
	r.Find("Of %s, %s.", prose.Count(summary.Patients, "new patient"), prose.Series(calls))
	findNotes(r, cohortScale, differentScale, smallCohort)
	reportCalls(r, summary)
	if len(summary.Scales) > 0 {
		s := r.Section("Layers", "Distance is that of the new patients from their nearest in the job, "+
			"over that of the job's own, after scaling. It should be near 1.")
		writeup.FirstOf(summary.Scales).AddTo(s, "How each layer was compared.", "summary",
			[]string{"Layer", "Shared features", "Means and deviations", "Distance"},
			func(l result.LayerScale) []string {
				return []string{l.Layer, prose.Whole(l.Features), "the " + l.Scale + "'s", prose.Decimal(l.Distance)}
			})
	}
	describeClassify(r, summary)
}

func atypical(p result.Prediction) bool { return p.Typical != nil && !*p.Typical }

// confidenceOf also serves a job that is older than that column.
func confidenceOf(p result.Prediction) result.Number { return slices.Max(p.Votes) }

func reportCalls(r *writeup.Report, summary result.ClassifySummary) {
	type tally struct {
		subtype, patients int
		confidence        result.Number
	}
	tallies, strange := make([]tally, len(summary.Sizes)), 0
	for i, size := range summary.Sizes {
		tallies[i] = tally{subtype: i + 1, patients: size}
	}
	for p := range writeup.Rows(r, result.Predictions) {
		tallies[p.Subtype-1].confidence += confidenceOf(p)
		if atypical(p) {
			strange++
		}
	}
	if strange > 0 {
		r.Find("The calls of %s are doubtful: in some layer they are unlike any of the job's patients.", prose.Count(strange, "patient"))
	}
	s := r.Section("Calls", "Confidence is the share of a patient's votes that its subtype got. It is not a probability of being right.")
	writeup.FirstOf(tallies).AddTo(s, "The new patients in each subtype.", string(result.Predictions),
		[]string{"Subtype", "Patients", "Mean confidence"},
		func(t tally) []string {
			return []string{prose.Whole(t.subtype), prose.Whole(t.patients), prose.Decimal(t.confidence / result.Number(t.patients))}
		})
	header := []string{"Sample", "Subtype", "Confidence", "Layers"}
	cells := func(p result.Prediction) []string {
		return []string{p.Sample, prose.Whole(p.Subtype), prose.Decimal(confidenceOf(p)), prose.Few(p.Layers)}
	}
	byConfidence := func(a, b result.Prediction) int { return cmp.Compare(confidenceOf(a), confidenceOf(b)) }
	calls := writeup.Rows(r, result.Predictions)
	writeup.First(calls, byConfidence).AddTo(s, "The calls, least confident first.", string(result.Predictions), header, cells)
	writeup.First(writeup.Where(calls, atypical), nil).AddTo(s, "Patients unlike any of the job's.", string(result.Predictions), header, cells)
}

func describeClassify(r *writeup.Report, summary result.ClassifySummary) {
	r.Say("New patients were assigned to the subtypes of an earlier job with Nacre %s.", r.Job.Version)
	for _, l := range summary.Scales {
		scale := "the job's transform, means and deviations"
		if l.Scale == string(model.CohortScale) {
			scale = "their own means and deviations"
		}
		r.Say("In the %s layer they were compared on the %s that both cohorts have, with %s.", l.Layer, prose.Count(l.Features, "feature"), scale)
	}
	if slices.ContainsFunc(r.Job.Inputs, func(i model.Input) bool { return i.Kind == model.InputKind(model.Joint) }) {
		r.Say("Each was placed in the joint factors of those features, where its nearest in the job voted by their affinity.")
	} else {
		r.Say("In each layer a patient's nearest in the job voted by their affinity, and the layers' votes were averaged.")
	}
}
