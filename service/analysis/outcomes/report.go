package outcomes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

// ReportSubtypes adds the findings and the section on the survival of subtypes, if the job compared them.
func ReportSubtypes(r *writeup.Report) {
	if !r.Has(string(result.SurvivalTests)) {
		return
	}
	c := r.Comparison(string(result.SplitSubtypes))
	noun, lead := "subtype", "Outcomes took no part in making the subtypes."
	if c.Split == result.SplitGroups {
		noun, lead = "group", "The groups are those of the clinical table."
	}
	if c.PValue.IsNull() {
		r.Find("The %ss' survival could not be compared: %s.", noun, c.Reason)
		return
	}
	findLogRank(r, c, noun)
	findModel(r, c, noun)
	s := r.Section("Survival", lead)
	writeup.Draw(s, result.ComparisonTable(c.ID), nil)
	writeup.FirstOf(c.Groups).AddTo(s,
		"Median survival. A dash means that the curve, or that edge of its band, stays above one half.", string(result.ComparisonTable(c.ID)),
		[]string{"Subtype", "Patients", "Events", strings.TrimSpace("Median " + string(c.TimeUnit)), "Lower 95% limit", "Upper 95% limit"},
		groupCells)
	if len(c.Cox) > 0 {
		writeup.Draw(s, result.CoxOf(c.ID), nil)
	}
}

func findLogRank(r *writeup.Report, c result.Comparison, noun string) {
	p, best := writeup.Equation("p", c.PValue)+" by the χ² approximation", c.PValue
	if !c.PPermutation.IsNull() {
		p, best = writeup.Equation("p", c.PPermutation)+" by permutation ("+p+")", c.PPermutation
	}
	worst := worstGroup(c)
	claim := worst.Name
	if c.Split == result.SplitSubtypes {
		claim = "Subtype " + worst.Name
	}
	claim += " does worst"
	if isAdjusted(c) {
		claim += " before adjustment"
	}
	verdict := fmt.Sprintf("%s, with %s in %s.", claim, prose.Count(worst.Events, "event"), prose.Count(worst.Patients, "patient"))
	if best > writeup.Significant {
		verdict = fmt.Sprintf("%s, but differences of this size could be chance.", claim)
	}
	r.Find("The log-rank test of %s between %ss gives %s, from %s in %s. %s", cmp.Or(c.Endpoint, "survival"), noun,
		p, prose.Count(c.Events, "event"), prose.Count(c.Patients, "patient"), verdict)
}

func isAdjusted(c result.Comparison) bool { return strings.Contains(string(c.Model), " + ") }

func findModel(r *writeup.Report, c result.Comparison, noun string) {
	switch {
	case len(c.Cox) == 0 && c.Reason != "":
		r.Find("There are no hazard ratios, because %s.", c.Reason)
	case c.Reason != "":
		r.Find("In the Cox model, %s.", c.Reason)
	}
	if !c.LikelihoodRatioP.IsNull() && isAdjusted(c) {
		r.Find("In the Cox model %s, on %s, the likelihood-ratio test of the %ss gives %s.",
			c.Model, prose.Count(c.CoxPatients, "patient"), noun, writeup.Equation("p", c.LikelihoodRatioP))
	}
	if c.ProportionalP <= writeup.Significant {
		r.Find("The hazards do not look proportional (%s), so each hazard ratio is an average over time.", writeup.Equation("p", c.ProportionalP))
	}
}

// worstGroup returns the group that has the most events for the number that the log-rank test expects of it.
func worstGroup(c result.Comparison) result.Group {
	type moment struct{ leaving, events int }
	moments, atRisk := map[result.Number]moment{}, 0
	for _, g := range c.Groups {
		atRisk += g.Patients
		for _, p := range g.Curve {
			moments[p.Time] = moment{moments[p.Time].leaving + p.Events + p.Censored, moments[p.Time].events + p.Events}
		}
	}
	hazardBy, hazard := map[result.Number]float64{}, 0.0 // Nelson and Aalen's, of all groups together
	for _, time := range slices.Sorted(maps.Keys(moments)) {
		hazard += float64(moments[time].events) / float64(atRisk)
		hazardBy[time], atRisk = hazard, atRisk-moments[time].leaving
	}
	excess := func(g result.Group) float64 {
		expected := 0.0
		for _, p := range g.Curve {
			expected += float64(p.Events+p.Censored) * hazardBy[p.Time]
		}
		return float64(g.Events) / expected
	}
	return slices.MaxFunc(c.Groups, func(a, b result.Group) int { return cmp.Compare(excess(a), excess(b)) })
}

func groupCells(g result.Group) []string {
	return []string{
		g.Name, prose.Whole(g.Patients), prose.Whole(g.Events),
		prose.Measure(g.Median), prose.Measure(g.MedianLower), prose.Measure(g.MedianUpper),
	}
}

// Describe adds the tests and the models that could be made to the methods paragraph.
func Describe(r *writeup.Report, options model.ClinicalOptions) {
	tested, fitted, checked := false, false, false
	for test := range writeup.Rows(r, result.SurvivalTests) {
		tested, checked = tested || !test.PValue.IsNull(), checked || test.Model != ""
		// A row has no one hazard ratio for over two groups.
		fitted = fitted || !test.HazardRatio.IsNull() || test.DF > 1 && len(r.Comparison(test.ID).Cox) > 0
	}
	if len(options.Recode) > 0 {
		r.Say("Values of %s were recoded as the request states.", prose.Series(slices.Sorted(maps.Keys(options.Recode))))
	}
	if tested {
		describeCurves(r, options)
	}
	if fitted {
		describeModels(r, options)
	}
	if fitted && checked {
		r.Say("Proportional hazards were tested against Kaplan–Meier time %s.", r.Cite(grambschPaper))
	}
}

const grambschPaper = "Grambsch and Therneau (1994). Proportional hazards tests and diagnostics based on weighted residuals. Biometrika."

func describeCurves(r *writeup.Report, options model.ClinicalOptions) {
	if options.Endpoint != "" {
		r.Say("The endpoint was %s.", options.Endpoint)
	}
	if options.MaxTime > 0 {
		r.Say("Follow-up was censored at the time %g.", options.MaxTime)
	}
	permutations := ""
	if options.Permutations > 0 {
		permutations = fmt.Sprintf(", with p-values from up to %s permutations and Benjamini–Hochberg q-values within each layer and kind of split",
			prose.Whole(options.Permutations))
	}
	r.Say("Kaplan–Meier curves were compared by the log-rank test%s.", permutations)
}

func describeModels(r *writeup.Report, options model.ClinicalOptions) {
	adjusted := ""
	if len(options.Covariates) > 0 {
		adjusted = ", adjusted for " + prose.Series(options.Covariates)
	}
	if len(options.Strata) > 0 {
		adjusted += ", stratified by " + prose.Series(options.Strata)
	}
	r.Say("Hazard ratios are from Cox regression with Efron's method for ties%s.", adjusted)
}
