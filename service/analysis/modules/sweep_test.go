package modules_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func TestSweepEqualsSingleJobs(t *testing.T) {
	lab := studytest.New(t)
	request := fmt.Sprintf(`%s, %s, "gene_sets": [%q]`, lab.SmallLayers("mrna", "protein"), lab.SmallPriors(), lab.GeneSets("sets", lab.Small("sets.gmt")))
	sweep, enrichedAt := lab.Run(modules.Sweep, "%s", request), map[string][]int{}
	for k := 5; k <= 15; k++ {
		single := lab.Run(modules.CLAM, `%s, "neighbors": %d`, request, k)
		var swept []result.Module
		for _, run := range studytest.Rows(sweep, result.SweepRuns, func(r result.SweepRun) bool { return r.Neighbors == k }) {
			swept = append(swept, run.Module)
		}
		expect.Equal(t, fmt.Sprint("the modules at k = ", k), swept, studytest.Rows(single, result.Modules))
		genes := studytest.Rows(single, result.Genes)
		for i, g := range studytest.Rows(sweep, result.SweepGenes, func(g result.SweepGene) bool { return g.Neighbors == k }) {
			expect.Equal(t, g.Gene+"'s module", g.Module, genes[i].Module)
			expect.Equal(t, g.Gene+"'s centrality", fmt.Sprint(g.Centrality), fmt.Sprint(genes[i].Centrality))
		}
		for _, row := range studytest.Rows(single, result.Enrichments, func(e result.Enrichment) bool { return e.QValue <= 0.05 }) {
			enrichedAt[row.Term] = slices.Compact(append(enrichedAt[row.Term], k))
		}
	}
	terms := studytest.Rows(sweep, result.SweepTerms)
	expect.Equal(t, "the number of terms", len(terms), len(enrichedAt))
	for _, term := range terms {
		expect.Equal(t, term.Term+"'s k", term.Neighbors, enrichedAt[term.Term])
		expect.Equal(t, term.Term+"'s stability", term.Stable, len(term.Neighbors) == 11)
	}
	fewest := studytest.Rows(sweep, result.SweepRuns, func(r result.SweepRun) bool { return r.Neighbors == 5 })
	findings, methods := sweep.Report()
	expect.Words(t, findings, fmt.Sprintf("%d modules with 5 neighbours", len(fewest)), "apart from the libraries that were priors")
	expect.Words(t, methods, "for k = 5, 6, 7", "served as priors")
}
