package modules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

// A column says something about each module that it can, by the module's number.
type column struct {
	heading string
	cells   map[int]string
}

// bestTests are the columns on terms, traits and survival. The tests come strongest first.
func bestTests(r *writeup.Report, tests []result.SurvivalTest) []column {
	return []column{
		{"Top term", enrichment.BestOfModules(r)}, {"Top trait", bestTraits(r)}, {"Best median split", bestSplits(tests)},
	}
}

// withColumns adds those columns that have anything to say, given the module in each row.
func withColumns(table writeup.Table, modules []int, columns ...column) writeup.Table {
	for _, c := range columns {
		if len(c.cells) == 0 {
			continue
		}
		table.Header = append(table.Header, c.heading)
		for i, module := range modules {
			table.Rows[i] = append(table.Rows[i], cmp.Or(c.cells[module], prose.None))
		}
	}
	return table
}

func bestTraits(r *writeup.Report) map[int]string {
	best := map[int]result.ModuleTrait{}
	for row := range writeup.Rows(r, result.ModuleTraits) {
		other, seen := best[row.Module]
		if !row.QValue.IsNull() && (!seen || byEvidence(row, other) < 0) {
			best[row.Module] = row
		}
	}
	cells := map[int]string{}
	for module, row := range best {
		cells[module] = fmt.Sprintf("%s, in %s; %s, %s", row.Name(), row.Layer, correlation(row), writeup.Verdict(row.QValue))
	}
	return cells
}

func bestSplits(tests []result.SurvivalTest) map[int]string {
	cells := map[int]string{}
	for _, t := range slices.Backward(tests) {
		evidence := writeup.Verdict(t.QValue)
		if t.QValue.IsNull() {
			evidence = writeup.Equation("p", t.PValue) + ", uncorrected"
		}
		cells[int(t.Module)] = fmt.Sprintf("%s, in %s; %s", t.Split, t.Layer, evidence)
	}
	return cells
}

// listModules adds a section with a row for every module, and its genes beneath.
func listModules(r *writeup.Report, tests []result.SurvivalTest) {
	const hubsShown, longList = 5, 200
	table := writeup.Table{Caption: "The modules, largest first.", Header: []string{"Module", "Genes"}}
	var modules []int
	ranked, hubs := rankedGenes(r), column{"Hubs", map[int]string{}}
	for m := range writeup.Rows(r, result.Modules) {
		genes := writeup.Detail{Title: "Genes, by membership", Text: strings.Join(ranked[m.Module], ", "), Folded: m.Size > longList}
		if len(m.Hubs) > 0 {
			genes.Title = "Genes, by kME"
			hubs.cells[m.Module] = strings.Join(m.Hubs[:min(len(m.Hubs), hubsShown)], ", ")
		}
		modules, table.Details = append(modules, m.Module), append(table.Details, genes)
		table.Rows = append(table.Rows, []string{prose.Whole(m.Module), prose.Whole(m.Size)})
	}
	if len(modules) == 0 {
		return
	}
	s := r.Section("Every module", "Any test shown is the module's best of many, and n.s. marks q over 0.05.")
	if len(hubs.cells) > 0 {
		s.Lead += " Hubs are the genes that follow a module's eigengene most closely."
	}
	s.Tables = append(s.Tables, withColumns(withColumns(table, modules, hubs), modules, bestTests(r, tests)...))
}

// rankedGenes lists each module's genes, hubs first.
func rankedGenes(r *writeup.Report) map[int][]string {
	members := map[int][]result.Gene{}
	for gene := range writeup.Rows(r, result.Genes) {
		kept := result.Gene{Gene: gene.Gene, Membership: gene.Membership, Centrality: gene.Centrality}
		members[int(gene.Module)] = append(members[int(gene.Module)], kept)
	}
	names := map[int][]string{}
	for module, genes := range members {
		slices.SortStableFunc(genes, result.HubsFirst)
		for _, gene := range genes {
			names[module] = append(names[module], gene.Gene)
		}
	}
	return names
}
