package modules

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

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

	s := r.Section("Modules", "A module is a group of genes that vary together, around a center.")
	writeup.First(writeup.Rows(r, result.Modules), nil).AddTo(s, "The modules, largest first.", string(result.Modules),
		[]string{"Module", "Center", "Genes", "Strongest members"}, moduleCells)
	shown, why := enrichment.Report(r, "Each module's genes are"), "the module with the strongest enrichment"
	if shown == 0 {
		shown, why = 1, "the largest module"
	}
	if summary.Modules > 0 {
		s.Lead += " The figure shows " + why + "."
		writeup.Draw(s, result.Network, url.Values{"module": {fmt.Sprint(shown)}})
	}
	tests := madeTests(r)
	reportSurvival(r, tests)
	describe(r, request, summary, tests)
}

func moduleCells(m result.Module) []string {
	return []string{prose.Whole(m.Module), m.Center, prose.Whole(m.Size), prose.Few(m.Genes)}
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
	r.Find("%s The strongest is module %d's %s in %s, with %s.", survivalTally(tests), best.Module, best.Split, best.Layer, evidence(best))
	s := r.Section("Survival", "Patients are split at the median of a module's mean or dispersion. "+
		"The curves are those of the best of many tests, so judge them by q.")
	writeup.Draw(s, result.ComparisonTable(best.ID), nil)
	writeup.FirstOf(tests).AddTo(s,
		"Module survival. Hazard ratios are for one standard deviation of the mean or dispersion.", string(result.SurvivalTests),
		[]string{"Module", "Layer", "Split", "Hazard ratio", "Permutation p", "q", "Random-set p"}, testCells)
}

func testCells(t result.SurvivalTest) []string {
	return []string{
		prose.Whole(int(t.Module)), string(t.Layer), string(t.Split), prose.Decimal(t.HazardRatio),
		writeup.Probability(t.PPermutation), writeup.Probability(t.QValue), writeup.Probability(t.PRandom),
	}
}

// survivalTally says how many tests stand after correction, and how many of those are specific to their module.
func survivalTally(tests []result.SurvivalTest) string {
	all := prose.Count(len(tests), "test") + " of modules against survival"
	if tests[0].QValue.IsNull() {
		return fmt.Sprintf("Without permutations, there is no correction for the %s.", all)
	}
	standing, specific, controlled := 0, 0, false
	for _, t := range tests {
		if !(t.QValue <= writeup.Significant) {
			continue
		}
		standing++
		controlled = controlled || !t.PRandom.IsNull()
		if t.PRandom <= writeup.Significant {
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
