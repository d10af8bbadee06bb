package modules

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

func report(r *writeup.Report, request model.CLAMRequest, summary result.ModuleSummary) {
	r.Subject = "Gene modules by CLAM"
	r.Find("CLAM found %s among %s from %s, leaving %s without a module.", prose.Count(summary.Modules, "module"),
		prose.Count(summary.Genes, "gene"), prose.Count(len(summary.Layers), "layer"), prose.Count(summary.Unassigned, "gene"))
	if summary.NoiseModules != nil && *summary.NoiseModules > 0 {
		r.Find("It dissolved %s that shuffled data would give too.", prose.Count(*summary.NoiseModules, "module"))
	}
	if summary.MovedByPriors != nil && len(request.Priors) > 0 {
		r.Find("The priors changed the module of %s.", prose.Count(*summary.MovedByPriors, "gene"))
	}

	s := r.Section("Modules", "A module is a group of genes that vary together, around a center.")
	subject := "Each module's genes are"
	if isStratified(summary) {
		subject = "Within each group of genes that the same layers measure, a module's genes are"
	}
	shown, why := enrichment.Report(r, subject), "the module with the strongest enrichment"
	if shown == 0 {
		shown, why = 1, "the largest module"
	}
	if hasHubs(r) {
		s.Lead += " A gene's kME says how closely it follows its module."
	}
	if summary.Modules > 0 {
		s.Lead += " The figure shows " + why + ". The last section lists every module, with its genes."
		writeup.Draw(s, result.Network, url.Values{"module": {fmt.Sprint(shown)}})
	}
	reportTraits(r, request.ModuleTestOptions)
	tests := madeTests(r)
	reportSurvival(r, tests)
	listModules(r, tests)
	describe(r, request, summary, tests)
}

func isStratified(summary result.ModuleSummary) bool {
	return summary.Strata != nil && *summary.Strata > 1
}

const subtypesCaveat = "Where a layer helped make the subtypes, its p-values for them only rank the modules."

// reportTraits adds the finding and the section on traits, if the job has any.
func reportTraits(r *writeup.Report, options model.ModuleTestOptions) {
	if !r.Has(string(result.ModuleTraits)) {
		return
	}
	significant := writeup.First(writeup.Where(writeup.Rows(r, result.ModuleTraits), func(t result.ModuleTrait) bool {
		return t.QValue <= significance.Level
	}), byEvidence)
	if significant.Total == 0 {
		r.Find("No correlation of a module with a trait reached q ≤ 0.05.")
	} else {
		best := significant.Items[0]
		r.Find("Module %d follows “%s” most clearly (in %s, %s, %s). In all, %s of modules with traits reached q ≤ 0.05.",
			best.Module, best.Name(), best.Layer, correlation(best), writeup.Equation("q", best.QValue),
			prose.Count(significant.Total, "correlation"))
		if options.Subtypes != "" {
			r.Findings[len(r.Findings)-1] += " " + subtypesCaveat
		}
	}
	s := r.Section("Traits", "A module's eigengene sums up its genes in each sample. "+
		"It is correlated with each measured trait, and with each level of a category against the rest.")
	if options.Subtypes != "" {
		s.Lead += " " + subtypesCaveat
	}
	writeup.Draw(s, result.ModuleTraits, nil)
	significant.AddTo(s, "Correlations with q ≤ 0.05.", string(result.ModuleTraits),
		[]string{"Module", "Layer", "Trait", "Correlation", "Patients", "q"}, traitCells)
}

func byEvidence(a, b result.ModuleTrait) int {
	return cmp.Or(cmp.Compare(a.QValue, b.QValue), cmp.Compare(a.PValue, b.PValue), cmp.Compare(b.Correlation, a.Correlation))
}

func correlation(t result.ModuleTrait) string {
	return prose.Unbroken("r = " + prose.Decimal(t.Correlation))
}

func traitCells(t result.ModuleTrait) []string {
	return []string{
		prose.Whole(t.Module), t.Layer, t.Name(), prose.Decimal(t.Correlation), prose.Whole(t.Patients), writeup.Probability(t.QValue),
	}
}

// madeTests returns the survival tests that could be made, strongest first.
func madeTests(r *writeup.Report) []result.SurvivalTest {
	made := writeup.Where(writeup.Rows(r, result.SurvivalTests), func(t result.SurvivalTest) bool { return !t.PValue.IsNull() })
	return slices.SortedStableFunc(made, func(a, b result.SurvivalTest) int {
		return cmp.Or(cmp.Compare(a.PPermutation, b.PPermutation), cmp.Compare(a.Log10P, b.Log10P))
	})
}

func reportSurvival(r *writeup.Report, tests []result.SurvivalTest) {
	if !r.Has(string(result.SurvivalTests)) {
		return
	}
	if len(tests) == 0 {
		r.Find("No module's survival could be tested.")
		return
	}
	best := tests[0]
	verdict := ""
	if best.QValue > significance.Level && !slices.ContainsFunc(tests, stands) {
		verdict = "No module is clearly linked to survival. "
	}
	r.Find("%s%s The strongest is the median split of module %d's %s in %s, with %s.",
		verdict, survivalTally(tests), best.Module, best.Split, best.Layer, evidence(best))
	s := r.Section("Survival", "A module's mean and its dispersion are each tested in two ways. "+
		"The curves and the log-rank test split the patients at the median, and adjust for nothing. "+
		"The Cox model takes the score itself, with any covariates, so the two can disagree. "+
		"The curves are those of the best of many tests, so judge them by q.")
	writeup.Draw(s, result.ComparisonTable(best.ID), nil)
	shown, source := writeup.FirstOf(tests), string(result.SurvivalTests)
	shown.AddTo(s, "Median splits, by the unadjusted log-rank test.", source,
		[]string{"Module", "Layer", "Score", "Permutation p", "q", "Random-set p"}, splitCells)
	shown.AddTo(s, "Slopes of the same scores, for one standard deviation, by Cox regression.", source,
		[]string{"Module", "Layer", "Score", "Hazard ratio", "95% limits", "p", "Model"},
		func(t result.SurvivalTest) []string { return slopeCells(r.Comparison(t.ID)) })
}

func scoreCells(t result.SurvivalTest) []string {
	return []string{prose.Whole(int(t.Module)), string(t.Layer), string(t.Split)}
}

func splitCells(t result.SurvivalTest) []string {
	return append(scoreCells(t), writeup.Probability(t.PPermutation), writeup.Probability(t.QValue), writeup.Probability(t.PRandom))
}

// slopeCells relies on the score being the model's first term.
func slopeCells(c result.Comparison) []string {
	if len(c.Cox) == 0 {
		return append(scoreCells(c.SurvivalTest), prose.None, prose.None, prose.None, prose.None)
	}
	var variables []string
	for _, term := range c.Cox {
		variables = append(variables, term.Variable)
	}
	slope := c.Cox[0]
	return append(scoreCells(c.SurvivalTest), prose.Decimal(slope.HazardRatio),
		prose.Decimal(slope.Lower)+" to "+prose.Decimal(slope.Upper), writeup.Probability(slope.PValue),
		cmp.Or(string(c.Model), strings.Join(slices.Compact(variables), " + ")))
}

func stands(t result.SurvivalTest) bool { return t.QValue <= significance.Level }

// survivalTally says how many tests stand after correction, and how many of those are specific to their module.
func survivalTally(tests []result.SurvivalTest) string {
	all := prose.Count(len(tests), "test") + " of modules against survival"
	if tests[0].QValue.IsNull() {
		return fmt.Sprintf("Without permutations, there is no correction for the %s.", all)
	}
	standing, specific, controlled := 0, 0, false
	for _, t := range tests {
		if !stands(t) {
			continue
		}
		standing++
		controlled = controlled || !t.PRandom.IsNull()
		if t.PRandom <= significance.Level {
			specific++
		}
	}
	tally := fmt.Sprintf("Of %s, %s reached q ≤ 0.05", all, wholeOrNone(standing))
	if controlled {
		tally += fmt.Sprintf(", and %s of those did better than random gene sets", wholeOrNone(specific))
	}
	return tally + "."
}

func wholeOrNone(n int) string {
	if n == 0 {
		return "none"
	}
	return prose.Whole(n)
}

func evidence(t result.SurvivalTest) string {
	if t.PPermutation.IsNull() {
		return writeup.Equation("p", t.PValue) + " by the χ² approximation"
	}
	return writeup.Equation("p", t.PPermutation) + " by permutation and " + writeup.Equation("q", t.QValue)
}
