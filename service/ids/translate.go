package ids

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
)

// A Translator turns ids into gene symbols. Its zero value changes nothing.
type Translator struct {
	current      map[string]bool
	ids, aliases meanings
}

// A MapSet has a bit for each of a translator's first 63 maps. The last bit stands for all others.
type MapSet uint64

func mapNumber(i int) MapSet { return 1 << min(i, 63) }

// FirstMaps is the set of the first n maps.
func FirstMaps(n int) MapSet { return mapNumber(n) - 1 }

// Has reports whether the map with that number, from 0, is in the set.
func (s MapSet) Has(i int) bool { return s&mapNumber(i) != 0 }

// A meaning is the symbol for an id, or "" if it has several, and the maps that have the id.
type meaning struct {
	symbol string
	maps   MapSet
}

type meanings map[string]meaning

func (m meanings) add(id, symbol string, from MapSet) {
	key := idKey(id)
	other, known := m[key]
	switch {
	case !known:
	case Gene(other.symbol) == Gene(symbol):
		symbol = other.symbol
	default:
		symbol = ""
	}
	m[key] = meaning{symbol, other.maps | from}
}

var versionedRefSeq = regexp.MustCompile(`^[NX][MPR]_\d+\.\d+$`)

func idKey(id string) string { return withoutRefSeqVersion(Gene(id)) }

func withoutRefSeqVersion(key string) string {
	if len(key) > 2 && key[2] == '_' && versionedRefSeq.MatchString(key) {
		key, _, _ = strings.Cut(key, ".")
	}
	return key
}

// NewTranslator joins maps. Those with aliases know which symbols are current, so they bring the
// others' up to date: an old platform's probe then meets today's symbol.
func NewTranslator(maps []*dataset.IDMap) Translator {
	t := Translator{map[string]bool{}, meanings{}, meanings{}}
	for i, m := range maps {
		if m.HasAliases() {
			t.add(m.Genes, mapNumber(i))
		}
	}
	updated := make([][]dataset.MappedGene, len(maps))
	for i, m := range maps {
		if !m.HasAliases() {
			updated[i] = t.update(m.Genes)
		}
	}
	for i, genes := range updated {
		t.add(genes, mapNumber(i))
	}
	return t
}

func (t Translator) add(genes []dataset.MappedGene, from MapSet) {
	for _, gene := range genes {
		t.current[Gene(gene.Symbol)] = true
		for _, id := range gene.IDs {
			t.ids.add(id, gene.Symbol, from)
		}
		for _, alias := range gene.Aliases {
			t.aliases.add(alias, gene.Symbol, from)
		}
	}
}

// update renames a map's genes, but never to a symbol that the map has for another of them.
func (t Translator) update(genes []dataset.MappedGene) []dataset.MappedGene {
	own := make(map[string]bool, len(genes))
	for _, gene := range genes {
		own[Gene(gene.Symbol)] = true
	}
	updated := slices.Clone(genes)
	for i, gene := range genes {
		found, outcome := t.lookUp(gene.Symbol, idKey(gene.Symbol))
		if outcome.Changed() && !own[Gene(found.symbol)] {
			updated[i].Symbol = found.symbol
		}
	}
	return updated
}

// An Outcome is what became of an id. Only the last two change it.
type Outcome int

// The outcomes.
const (
	Unknown Outcome = iota
	Ambiguous
	Current
	ByID
	ByAlias
)

// Changed reports whether the id was replaced.
func (o Outcome) Changed() bool { return o >= ByID }

// A Translation is what became of a list of ids.
type Translation struct {
	Symbols  []string  // for each id, or else the id itself
	Outcomes []Outcome // nil without maps
	Maps     MapSet    // those that changed an id
}

// Cut parts the translation of two lists that were joined, after the first n ids.
func (t Translation) Cut(n int) (first, second Translation) {
	first, second = t, t
	first.Symbols, second.Symbols = t.Symbols[:n], t.Symbols[n:]
	if t.Outcomes != nil {
		first.Outcomes, second.Outcomes = t.Outcomes[:n], t.Outcomes[n:]
	}
	return first, second
}

// Translate translates a list of ids. Aliases count only if a quarter of the list is known: among
// metabolites, ADP is not the gene that once had that name.
func (t Translator) Translate(list []string) Translation {
	if len(t.current) == 0 {
		return Translation{Symbols: list}
	}
	found, outcomes := make([]meaning, len(list)), make([]Outcome, len(list))
	known := 0
	for i, key := range Genes(list) {
		found[i], outcomes[i] = t.lookUp(list[i], withoutRefSeqVersion(key))
		if outcomes[i] != Unknown {
			known++
		}
	}
	translation := Translation{Symbols: slices.Clone(list), Outcomes: outcomes}
	for i, outcome := range outcomes {
		switch {
		case outcome == ByAlias && 4*known < len(list):
			outcomes[i] = Unknown
		case outcome.Changed():
			translation.Symbols[i] = found[i].symbol
			translation.Maps |= found[i].maps
		}
	}
	return translation
}

// lookUp lets a current symbol win over an id, and an id over an alias.
func (t Translator) lookUp(id, key string) (meaning, Outcome) {
	if t.current[key] {
		return meaning{}, Current
	}
	found, outcome := t.byID(id, key), ByID
	if found.maps == 0 {
		found, outcome = t.aliases[key], ByAlias
	}
	switch {
	case found.maps == 0:
		return found, Unknown
	case outcome == ByAlias && miRNAName.MatchString(fold(id)): // its targets are listed under that name
		return found, Unknown
	case found.symbol == "":
		return found, Ambiguous
	}
	return found, outcome
}

func (t Translator) byID(id, key string) meaning {
	if found, known := t.ids[key]; known {
		return found
	}
	if _, entrez, _ := strings.Cut(id, "|"); isDigits(entrez) { // as in TCGA's "?|10357"
		return t.ids[entrez]
	}
	if uniProt.MatchString(key) {
		return t.proteinGroup(key)
	}
	return meaning{}
}

// proteinGroup reads ids such as P04637-2;Q53GA5, whose known members must agree.
func (t Translator) proteinGroup(group string) (shared meaning) {
	for member := range strings.SplitSeq(group, ";") {
		accession := strings.TrimPrefix(strings.TrimPrefix(member, "SP|"), "TR|")
		if end := strings.IndexAny(accession, "-|"); end >= 0 {
			accession = accession[:end]
		}
		found, known := t.ids[accession]
		switch {
		case known && shared.maps != 0 && found.symbol != shared.symbol:
			return meaning{maps: shared.maps}
		case known:
			shared = meaning{found.symbol, shared.maps | found.maps}
		}
	}
	return shared
}

// noSymbol matches a blank, a number, and a date that a spreadsheet made of MARCH1 and of MARC1 alike.
var noSymbol = regexp.MustCompile(`^\d*([-/.].*)?$`)

// OwnMap returns the map that a matrix's column of symbols makes. A cell such as "A;B" names two genes.
func OwnMap(m *dataset.Matrix) *dataset.IDMap {
	own := &dataset.IDMap{}
	for i, cell := range m.Symbols {
		for symbol := range strings.SplitSeq(cell, ";") {
			symbol = strings.TrimSpace(symbol)
			if !noSymbol.MatchString(symbol) {
				own.Genes = append(own.Genes, dataset.MappedGene{Symbol: symbol, IDs: m.Features[i : i+1]})
			}
		}
	}
	slices.SortFunc(own.Genes, func(a, b dataset.MappedGene) int { return strings.Compare(a.Symbol, b.Symbol) })
	return own
}
