package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

const significant = 0.05

func (b *builder) modules() {
	var request analysis.CLAMRequest
	b.err, b.Subtitle = json.Unmarshal(b.Job.Request, &request), "Gene modules by CLAM"
	summary, modules := b.Job.Summary, rowsOf(b, result.Modules)
	b.find("CLAM found %s among %s from %s, leaving %s without a module.", count(summary.Modules, "module"), count(summary.Genes, "gene"),
		count(len(summary.Layers), "layer"), count(summary.Unassigned, "gene"))

	s := b.section("Modules", "A module is a group of genes that vary together, around a center.")
	addTable(s, "The modules, largest first.", string(result.Modules), modules, []string{"Module", "Center", "Genes", "Strongest members"}, func(m result.Module) []string {
		return []string{whole(m.Module), m.Center, whole(m.Size), few(m.Genes)}
	})
	shown, why := 1, "the largest module"
	if terms := b.enrichment("Each module's genes are"); len(terms) > 0 {
		shown, why = int(terms[0].Module), "the module with the strongest enrichment"
	}
	if len(modules) > 0 {
		s.Lead += " The figure shows " + why + "."
		b.draw(s, figure.Network(modules[shown-1], rowsOf(b, result.Network)))
	}
	b.moduleSurvival()
	b.moduleMethods(request)
}

// byEvidence drops the tests that could not be made, and sorts the rest.
func byEvidence(tests []result.SurvivalTest) []result.SurvivalTest {
	tests = slices.DeleteFunc(tests, func(t result.SurvivalTest) bool { return t.PValue.IsNull() })
	slices.SortStableFunc(tests, func(a, b result.SurvivalTest) int {
		return cmp.Or(cmp.Compare(a.PPermutation, b.PPermutation), cmp.Compare(a.Log10P, b.Log10P))
	})
	return tests
}

// survivalTally says how many tests stand after correction, and how many of those are specific to their module.
func survivalTally(tests []result.SurvivalTest) string {
	all := count(len(tests), "test") + " of modules against survival"
	if tests[0].QValue.IsNull() {
		return fmt.Sprintf("Without permutations, there is no correction for the %s.", all)
	}
	corrected, compared, specific := 0, false, 0
	for _, t := range tests {
		if t.QValue <= significant {
			corrected, compared = corrected+1, compared || !t.PRandom.IsNull()
			if t.PRandom <= significant {
				specific++
			}
		}
	}
	tally := fmt.Sprintf("Of %s, %s reached q ≤ 0.05", all, wholeOrNone(corrected))
	if compared {
		tally += fmt.Sprintf(", and %s of those did better than random gene sets", wholeOrNone(specific))
	}
	return tally + "."
}

func evidence(t result.SurvivalTest) string {
	if t.PPermutation.IsNull() {
		return equation("p", t.PValue) + " by the χ² approximation"
	}
	return equation("p", t.PPermutation) + " by permutation and " + equation("q", t.QValue)
}

func (b *builder) moduleSurvival() {
	if !b.has(string(result.SurvivalTests)) {
		return
	}
	tests := byEvidence(rowsOf(b, result.SurvivalTests))
	if len(tests) == 0 {
		b.find("No module's survival could be tested.")
		return
	}
	best := tests[0]
	b.find("%s The strongest is module %d's %s in %s, with %s.", survivalTally(tests), best.Module, best.Split, best.Layer, evidence(best))
	s := b.section("Survival", "Patients are split at the median of a module's mean or dispersion. The curves are those of the best of many tests, so judge them by q.")
	b.draw(s, figure.KaplanMeier(b.comparison(best.ID)))
	addTable(s, "Module survival. Hazard ratios are for one standard deviation of the mean or dispersion.", string(result.SurvivalTests), tests, []string{"Module", "Layer", "Split", "Hazard ratio", "Permutation p", "q", "Random-set p"}, func(t result.SurvivalTest) []string {
		return []string{whole(int(t.Module)), string(t.Layer), string(t.Split), decimal(t.HazardRatio), probability(t.PPermutation), probability(t.QValue), probability(t.PRandom)}
	})
}
