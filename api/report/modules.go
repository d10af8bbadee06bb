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
	b.find("%s in %s form %s. %s in none.", count(summary.Genes, "gene"), count(len(summary.Layers), "layer"), count(summary.Modules, "module"),
		count(summary.Unassigned, "gene")+map[bool]string{true: " is", false: " are"}[summary.Unassigned == 1])

	s := b.section("Modules", "A module is a group of genes that vary together, around a center.")
	addTable(s, "The modules, largest first.", string(result.Modules), modules, []string{"Module", "Center", "Genes", "Strongest members"}, func(m result.Module) []string {
		return []string{whole(m.Module), m.Center, whole(m.Size), few(m.Genes)}
	})
	shown := 1
	if terms := b.enrichment(); len(terms) > 0 {
		shown = int(terms[0].Module)
	}
	if len(modules) > 0 {
		b.draw(s, figure.Network(modules[shown-1], rowsOf(b, result.Network)))
	}
	b.moduleSurvival()
	b.moduleMethods(request)
}

// enrichment adds its section, and returns the rows by rising q.
func (b *builder) enrichment() []result.Enrichment {
	if !b.has(string(result.Enrichments)) {
		return nil
	}
	rows := rowsOf(b, result.Enrichments)
	slices.SortStableFunc(rows, func(a, b result.Enrichment) int {
		return cmp.Or(cmp.Compare(a.QValue, b.QValue), cmp.Compare(a.Log10P, b.Log10P))
	})
	strong := slices.DeleteFunc(slices.Clone(rows), func(e result.Enrichment) bool { return e.QValue > significant })
	independent := slices.DeleteFunc(slices.Clone(strong), func(e result.Enrichment) bool { return e.UsedAsPrior })
	subject := func(e result.Enrichment) string {
		if e.Module == 0 {
			return "the core genes"
		}
		return fmt.Sprint("module ", e.Module)
	}
	if len(independent) == 0 {
		b.find("No term of a library that was not a prior is enriched at q ≤ 0.05.")
	} else {
		best := independent[0]
		b.find("%s of libraries that were not priors reach q ≤ 0.05. The strongest is %s, in %s: %d of %s, q = %s.",
			count(len(independent), "enrichment test"), termName(best), subject(best), best.Overlap, count(best.QuerySize, "gene"), probability(best.QValue))
	}
	s := b.section("Enrichment", "The universe is the analysed genes. A library that was also a prior shaped the modules, so its rows are partly circular.")
	b.draw(s, figure.Enrichment(rows))
	addTable(s, "Terms with q ≤ 0.05.", string(result.Enrichments), strong, []string{"In", "Term", "Library", "Overlap", "Fold", "q"}, func(e result.Enrichment) []string {
		library := e.Library
		if e.UsedAsPrior {
			library += " (prior)"
		}
		return []string{subject(e), termName(e), library, fmt.Sprintf("%d\u00a0of\u00a0%d", e.Overlap, e.SetSize), measure(e.FoldEnrichment), probability(e.QValue)}
	})
	return rows
}

// byEvidence drops the tests that could not be made, and sorts the rest.
func byEvidence(tests []result.SurvivalTest) []result.SurvivalTest {
	tests = slices.DeleteFunc(tests, func(t result.SurvivalTest) bool { return t.PValue.IsNull() })
	slices.SortStableFunc(tests, func(a, b result.SurvivalTest) int {
		return cmp.Or(cmp.Compare(a.PPermutation, b.PPermutation), cmp.Compare(a.Log10P, b.Log10P))
	})
	return tests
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
	corrected, specific := 0, 0
	for _, t := range tests {
		if t.QValue <= significant {
			if corrected++; t.PRandom <= significant {
				specific++
			}
		}
	}
	best := tests[0]
	b.find("Of %s of modules, %d reach q ≤ 0.05, and %d of those also beat random gene sets. The smallest permutation p is %s (q = %s), for module %d's %s in %s.",
		count(len(tests), "survival test"), corrected, specific, probability(best.PPermutation), probability(best.QValue), best.Module, best.Split, best.Layer)
	s := b.section("Survival", "Patients are split at the median of a module's mean or dispersion. The curves are those of the best of many tests, so judge them by q.")
	b.draw(s, figure.KaplanMeier(b.comparison(best.ID)))
	addTable(s, "Module survival.", string(result.SurvivalTests), tests, []string{"Module", "Layer", "Split", "Hazard ratio per SD", "Permutation p", "q", "Random-set p"}, func(t result.SurvivalTest) []string {
		return []string{whole(int(t.Module)), string(t.Layer), string(t.Split), decimal(t.HazardRatio), probability(t.PPermutation), probability(t.QValue), probability(t.PRandom)}
	})
}
