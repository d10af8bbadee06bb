package outcomes

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/significance"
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
	noun, heading, lead := "subtype", "Subtype", "Outcomes took no part in making the subtypes."
	if c.Split == result.SplitGroups {
		noun, heading, lead = "group", "Group", "The groups are those of the clinical table."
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
		"Median survival ("+prose.TimeUnit(c.TimeUnit)+"). NR is not reached: the curve, or that edge of its band, stays above one half.",
		string(result.ComparisonTable(c.ID)), []string{heading, "Patients", "Events", "Median", "95% limits"}, groupCells)
	if len(c.Cox) > 0 {
		writeup.Draw(s, result.CoxOf(c.ID), nil)
	}
}

func findLogRank(r *writeup.Report, c result.Comparison, noun string) {
	p, how := c.PPermutation, "by permutation"
	if p.IsNull() {
		p, how = c.PValue, "by the χ² approximation"
	}
	best, worst := extremeGroups(c)
	title := func(g result.Group) string {
		if c.Split == result.SplitSubtypes {
			return "Subtype " + g.Name
		}
		return g.Name
	}
	claim := title(worst) + " does worst"
	if isAdjusted(c) {
		claim += " before adjustment"
	}
	differ := "differ"
	verdict := fmt.Sprintf("%s, with %s in %s.", claim, prose.Count(worst.Events, "event"), prose.Count(worst.Patients, "patient"))
	if len(c.Groups) > 2 {
		verdict += " " + title(best) + " does best."
	}
	if p > significance.Level {
		differ, verdict = "do not clearly differ", claim+", but differences of this size could be chance."
	}
	r.Find("The %ss %s in %s (log-rank %s %s, from %s in %s). %s", noun, differ, cmp.Or(c.Endpoint, "survival"),
		writeup.Equation("p", p), how, prose.Count(c.Events, "event"), prose.Count(c.Patients, "patient"), verdict)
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
		differ := "differ"
		if c.LikelihoodRatioP > significance.Level {
			differ = "do not clearly differ"
		}
		r.Find("After adjustment, the %ss %s (likelihood-ratio %s in the Cox model %s, on %s).",
			noun, differ, writeup.Equation("p", c.LikelihoodRatioP), c.Model, prose.Count(c.CoxPatients, "patient"))
	}
	if c.ProportionalP <= significance.Level {
		r.Find("The differences in risk change with time, so each hazard ratio is an average "+
			"(the hazards do not look proportional, %s).", writeup.Equation("p", c.ProportionalP))
	}
}

// extremeGroups returns the groups with the fewest and the most events for the number that the log-rank test expects.
func extremeGroups(c result.Comparison) (best, worst result.Group) {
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
	byExcess := func(a, b result.Group) int { return cmp.Compare(excess(a), excess(b)) }
	// A group that was all censored before the first event expects none.
	tested := slices.DeleteFunc(slices.Clone(c.Groups), func(g result.Group) bool { return math.IsNaN(excess(g)) })
	return slices.MinFunc(tested, byExcess), slices.MaxFunc(tested, byExcess)
}

func groupCells(g result.Group) []string {
	return []string{
		g.Name, prose.Whole(g.Patients), prose.Whole(g.Events),
		timeReached(g.Median), timeReached(g.MedianLower) + " to " + timeReached(g.MedianUpper),
	}
}

func timeReached(time result.Number) string {
	if time.IsNull() {
		return "NR"
	}
	return prose.Measure(time)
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
		permutations = fmt.Sprintf(", with p-values from up to %s and Benjamini–Hochberg q-values within each layer and kind of split",
			prose.Count(options.Permutations, "permutation"))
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
