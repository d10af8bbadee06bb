package modules

import (
	"slices"

	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

func reportSweep(r *writeup.Report, request model.SweepRequest, summary result.SweepSummary) {
	r.Subject = "Gene modules at several numbers of neighbours"
	ks := slices.Sorted(slices.Values(request.Neighbors))
	reportRuns(r, ks, summary.Genes)
	reportStableTerms(r, ks)

	input.DescribeLayers(r, request.Seed, request.Layers, summary.Layers)
	r.Say("Modules were found with CLAM %s, from each gene's k nearest neighbours by %s in each layer, for k = %s.",
		r.Cite(clamPaper), similarities[knn.Similarity(request.Similarity)], prose.Wholes(ks))
	describePriors(r, request.ModuleOptions)
	enrichment.Describe(r, "Modules", request.EnrichmentOptions)
}

func reportRuns(r *writeup.Report, ks []int, genes int) {
	sizes := map[int][]int{} // by k, largest first
	for run := range writeup.Rows(r, result.SweepRuns) {
		sizes[run.Neighbors] = append(sizes[run.Neighbors], run.Size)
	}
	table := writeup.Table{
		Caption: "The modules at each k. Their genes are in the result “" + string(result.SweepRuns) + "”.",
		Header:  []string{"k", "Modules", "Genes in the largest", "Genes in none"},
	}
	for _, k := range ks {
		largest, placed := 0, 0
		for _, size := range sizes[k] {
			largest, placed = max(largest, size), placed+size
		}
		table.Rows = append(table.Rows,
			[]string{prose.Whole(k), prose.Whole(len(sizes[k])), prose.Whole(largest), prose.Whole(genes - placed)})
	}
	r.Section("Modules", "k is the number of neighbours that each gene has. More give fewer and larger modules.").
		Tables = []writeup.Table{table}

	var ends []string
	for _, k := range slices.Compact([]int{ks[0], ks[len(ks)-1]}) {
		ends = append(ends, prose.Count(len(sizes[k]), "module")+" with "+prose.Count(k, "neighbour"))
	}
	r.Find("Among %s, CLAM found %s.", prose.Count(genes, "gene"), prose.Series(ends))
}

func reportStableTerms(r *writeup.Report, ks []int) {
	if !r.Has(string(result.SweepTerms)) {
		return
	}
	terms := writeup.Rows(r, result.SweepTerms)
	independent := writeup.Where(terms, func(t result.SweepTerm) bool { return !t.UsedAsPrior })
	enriched := writeup.First(independent, nil)
	stable := writeup.First(writeup.Where(independent, func(t result.SweepTerm) bool { return t.Stable }), nil)
	all, aside := writeup.First(terms, nil), ""
	if all.Total > enriched.Total {
		aside = ", apart from the libraries that were priors"
	}
	if stable.Total == 0 {
		r.Find("No term is enriched at every number of neighbours%s.", aside)
	} else {
		best := stable.Items[0]
		r.Find("Of %s enriched at some number of neighbours, %s held at all of them%s. The strongest is “%s” (%s at best).",
			prose.Count(enriched.Total, "term"), prose.Whole(stable.Total), aside,
			prose.Term(best.Term, best.Description), writeup.Equation("q", best.QValue))
	}
	if all.Total == 0 {
		return
	}
	s := r.Section("Terms", "A term that some module has at q ≤ 0.05, whatever k is, does not hang on that choice.")
	all.AddTo(s, "Enriched terms, the most stable first.", string(result.SweepTerms),
		[]string{"Term", "Library", "Enriched at k", "Smallest q"}, func(t result.SweepTerm) []string {
			library, at := t.Library, prose.Wholes(t.Neighbors)
			if t.UsedAsPrior {
				library += " (prior)"
			}
			if len(t.Neighbors) == len(ks) {
				at = "all"
			}
			return []string{prose.Term(t.Term, t.Description), library, at, writeup.Probability(t.QValue)}
		})
}
