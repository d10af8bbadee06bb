package outcomes

import (
	"fmt"
	"strings"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

// ReportSubtypes adds the finding and the section on the survival of subtypes, if the job compared them.
func ReportSubtypes(r *writeup.Report) {
	if !r.Has(string(result.SurvivalTests)) {
		return
	}
	c := r.Comparison(string(result.SplitSubtypes))
	if c.PValue.IsNull() {
		r.Find("The subtypes' survival could not be compared: %s.", c.Reason)
		return
	}
	p := writeup.Equation("p", c.PValue) + " by the χ² approximation"
	if !c.PPermutation.IsNull() {
		p = writeup.Equation("p", c.PPermutation) + " by permutation (" + p + ")"
	}
	r.Find("The log-rank test of survival between subtypes gives %s, from %s in %s.",
		p, prose.Count(c.Events, "event"), prose.Count(c.Patients, "patient"))
	s := r.Section("Survival", "Outcomes took no part in making the subtypes.")
	if c.Reason != "" {
		s.Lead += fmt.Sprintf(" There are no hazard ratios, because %s.", c.Reason)
	}
	source := result.ComparisonTable(c.ID)
	writeup.Draw(s, source, nil)
	writeup.FirstOf(c.Groups).AddTo(s,
		"Median survival. A dash means that the curve, or that edge of its band, stays above one half.", string(source),
		[]string{"Subtype", "Patients", "Events", strings.TrimSpace("Median " + string(c.TimeUnit)), "Lower 95% limit", "Upper 95% limit"},
		groupCells)
	writeup.FirstOf(c.Cox).AddTo(s, "Cox regression, on "+prose.Count(c.CoxPatients, "patient")+".", string(source),
		[]string{"Variable", "Contrast", "Hazard ratio", "95% limits", "p"}, termCells)
}

func groupCells(g result.Group) []string {
	return []string{
		g.Name, prose.Whole(g.Patients), prose.Whole(g.Events),
		prose.Measure(g.Median), prose.Measure(g.MedianLower), prose.Measure(g.MedianUpper),
	}
}

func termCells(t result.CoxTerm) []string {
	contrast := "per unit"
	if t.Level != "" {
		contrast = fmt.Sprint(t.Level, " against ", t.Reference)
	}
	limits := prose.Decimal(t.Lower) + " to " + prose.Decimal(t.Upper)
	return []string{t.Variable, contrast, prose.Decimal(t.HazardRatio), limits, writeup.Probability(t.PValue)}
}

// Describe adds the tests and the models that could be made to the methods paragraph.
func Describe(r *writeup.Report, options model.ClinicalOptions) {
	tested, fitted := false, false
	for test := range writeup.Rows(r, result.SurvivalTests) {
		tested = tested || !test.PValue.IsNull()
		// A row has no one hazard ratio for over two groups.
		fitted = fitted || !test.HazardRatio.IsNull() || test.DF > 1 && len(r.Comparison(test.ID).Cox) > 0
	}
	permutations, adjusted := "", ""
	if options.Permutations > 0 {
		permutations = fmt.Sprintf(", with p-values from up to %s permutations and Benjamini–Hochberg q-values within each layer and kind of split",
			prose.Whole(options.Permutations))
	}
	if len(options.Covariates) > 0 {
		adjusted = ", adjusted for " + prose.Series(options.Covariates)
	}
	if tested {
		r.Say("Kaplan–Meier curves were compared by the log-rank test%s.", permutations)
	}
	if fitted {
		r.Say("Hazard ratios are from Cox regression with Efron's method for ties%s.", adjusted)
	}
}
