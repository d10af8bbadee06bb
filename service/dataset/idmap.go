package dataset

import "slices"

// KindIDMap holds the gene symbols that other ids stand for.
const KindIDMap Kind = "id-map"

// An IDMap lists genes, in the order of their symbols.
type IDMap struct {
	Genes []MappedGene `json:"genes"`
}

// A MappedGene is a symbol and what else it is called. Both lists are sorted and distinct.
type MappedGene struct {
	Symbol  string   `json:"symbol"`
	IDs     []string `json:"ids"`     // accessions, probes, antibodies
	Aliases []string `json:"aliases"` // synonyms and former symbols, which count only where no symbol or id matches
}

// HasAliases reports whether the map tells current symbols from former ones.
func (m *IDMap) HasAliases() bool {
	return slices.ContainsFunc(m.Genes, func(gene MappedGene) bool { return len(gene.Aliases) > 0 })
}

// FirstIDs returns at most so many of the ids and aliases.
func (m *IDMap) FirstIDs(most int) []string {
	first := []string{}
	for i := 0; i < len(m.Genes) && len(first) < most; i++ {
		first = slices.Concat(first, m.Genes[i].IDs, m.Genes[i].Aliases)
	}
	return first[:min(len(first), most)]
}

// An IDMapSummary shows how an id map was read.
type IDMapSummary struct {
	Genes         int      `json:"genes" doc:"Distinct symbols."`
	IDs           int      `json:"ids" doc:"Pairs of an id and a symbol."`
	Aliases       int      `json:"aliases" doc:"Pairs of an alias and a symbol."`
	Columns       []string `json:"columns,omitempty" doc:"The columns that were read, starting with that of the symbols."`
	FirstFeatures []string `json:"first_features" doc:"The first few symbols, to show a misread at once." example:"A1BG,A1CF"`
	FirstIDs      []string `json:"first_ids" doc:"The first few ids." example:"ENSG00000121410"`
}
