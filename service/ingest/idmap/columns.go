package idmap

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// The names of columns, as keys.
var (
	symbolNames = table.Words(`symbol approvedsymbol genesymbol genesymbols officialsymbol hugosymbol externalgenename
		hgncsymbol mgisymbol genename genenames geneassignment genes gene to`)
	aliasNames = table.Words(`alias aliases synonym synonyms genesynonym externalsynonym aliassymbol aliassymbols prevsymbol
		previoussymbols symbolfromnomenclatureauthority`)
	// ownIDNames head the ids that the table is about. A platform's other columns describe its probes' targets.
	ownIDNames = table.Words(`id idref probesetid`)
	idNames    = regexp.MustCompile(`^(geneid|hgncid|mgiid|locustag|dbxrefs|from|affy.*|agilent.*|illumina.*|.*probe(id)?)$` +
		`|stableid|ensembl.*id|^ensembl$|ensgene|entrez|ncbigene(id)?$|uniprot|swissprot|refseq`)
)

// A format reads the rows of one kind of file.
type format interface {
	// read reports whether the row has a symbol.
	read(r *table.Row, genes *collector) bool
	names() []string
}

// columns is the format of every table but a GTF.
type columns struct {
	header       []string
	symbol       int
	isAssignment bool // Affymetrix's "NM_000546 // TP53 // …"
	others       []column
}

type column struct {
	place        int
	role         role
	isList       bool
	hasDatabases bool // NCBI's "Ensembl:ENSG…"
}

func (o Options) isHeader(cells []string) bool {
	return table.Mentions(cells, o.IDColumn, o.SymbolColumn) || slices.ContainsFunc(table.NameKeys(cells), func(key string) bool {
		return symbolNames.Has(key) || ownIDNames.Has(key) || idNames.MatchString(key) && len(key) < 40
	})
}

func findFormat(t *table.Reader, options Options) (format, error) {
	if first := t.FirstWideRow(); isGTF(first) {
		t.StartWithoutHeader(first)
		return &gtf{}, nil
	}
	if first := t.FindHeader(options.isHeader, false); options.isHeader(table.HeaderNames(first)) {
		t.StartBelow(first)
	} else {
		t.StartWithoutHeader(first)
		t.Width = first.Size()
	}
	if err := t.CheckHead(); err != nil {
		return nil, err
	}
	id, err := t.Column("id_column", options.IDColumn)
	if err != nil {
		return nil, err
	}
	symbol, err := findSymbols(t, options.SymbolColumn, id)
	if err != nil {
		return nil, err
	}
	c := &columns{header: t.Header, symbol: symbol, others: []column{{place: id}}}
	c.isAssignment = t.Header != nil && table.NameKey(t.Header[symbol]) == "geneassignment"
	if id == table.NoColumn {
		c.others = findOthers(t, symbol)
	}
	return c, nil
}

func findSymbols(t *table.Reader, option string, id int) (int, error) {
	if option != "" {
		return t.Column("symbol_column", option)
	}
	holdsIDs := func(column int) bool {
		return column == id || t.Every(column, func(cell []byte) bool { return table.IsInteger(cell) || isEnsemblOrProbe(cell) })
	}
	keys := table.NameKeys(t.Header)
	for _, name := range symbolNames {
		column := slices.Index(keys, name)
		if column >= 0 && (name == "symbol" && column != id || !holdsIDs(column)) {
			return column, nil
		}
	}
	decimals := table.CountRows(t.Head, func(r *table.Row) bool {
		return table.IsNumeric(r.Cell(1)) && !table.IsInteger(r.Cell(1))
	})
	switch {
	case t.Width != 2 || decimals > 0 && 2*decimals >= len(t.Head):
		return 0, ingest.InvalidFile("No column is known to hold gene symbols. Say which does with symbol_column=. The first row is %s.",
			problem.List(slices.Concat(t.Header, t.Head[0].Strings())[:t.Width], 20))
	case id == 1 || holdsIDs(1) && !holdsIDs(0) && !t.Every(1, table.IsInteger):
		return 0, nil
	}
	return 1, nil
}

func isEnsemblOrProbe(cell []byte) bool {
	return bytes.HasSuffix(cell, []byte("_at")) || bytes.HasPrefix(cell, []byte("ENS")) && ids.IsAccession(string(cell))
}

// findOthers returns the columns of ids and of aliases.
func findOthers(t *table.Reader, symbol int) (others []column) {
	keys := append(table.NameKeys(t.Header), make([]string, t.Width)...)[:t.Width]
	own := ownIDNames.Find(keys)
	for place, key := range keys {
		isFirst := place == 0 && !t.Every(0, table.IsInteger) || t.Width == 2
		switch {
		case place == symbol:
		case aliasNames.Has(key):
			others = append(others, column{place: place, role: asAlias, isList: true})
		case own == table.NoColumn && idNames.MatchString(key):
			others = append(others, column{place: place, isList: true, hasDatabases: key == "dbxrefs"})
		case place == own || own == table.NoColumn && isFirst:
			others = append(others, column{place: place})
		}
	}
	return others
}

func (c *columns) names() []string {
	if c.header == nil {
		return nil
	}
	names := []string{c.header[c.symbol]}
	for _, other := range c.others {
		names = append(names, c.header[other.place])
	}
	return names
}

func (c *columns) read(r *table.Row, genes *collector) (hasSymbol bool) {
	for _, symbol := range c.symbols(r.Cell(c.symbol)) {
		hasSymbol = true
		gene := genes.gene(symbol)
		for _, other := range c.others {
			for _, name := range other.namesIn(r.Cell(other.place)) {
				genes.add(gene, other.role, name)
			}
		}
	}
	return hasSymbol
}

// mostMeanings is enough to make an id ambiguous. More would let one row fill the memory with pairs.
const mostMeanings = 20

func (c *columns) symbols(cell []byte) [][]byte {
	var symbols [][]byte
	if c.isAssignment {
		for assignment := range bytes.SplitSeq(cell, []byte("///")) {
			if fields := bytes.Split(assignment, []byte("//")); len(fields) > 1 {
				symbols = append(symbols, split(fields[1])...)
			}
		}
	} else {
		symbols = split(cell)
	}
	slices.SortFunc(symbols, bytes.Compare)
	symbols = slices.CompactFunc(symbols, bytes.Equal)
	return symbols[:min(len(symbols), mostMeanings)]
}

func (c column) namesIn(cell []byte) [][]byte {
	if !c.isList {
		return [][]byte{cell}
	}
	names := split(cell)
	if !c.hasDatabases {
		return names
	}
	for i, name := range names {
		_, names[i], _ = bytes.Cut(name, []byte(":"))
	}
	return slices.DeleteFunc(names, table.IsInteger) // OMIM's numbers would pass for Entrez's
}

// split cuts a list at "|", ";", "," and "///", and drops the blanks.
func split(cell []byte) [][]byte {
	cell = bytes.ReplaceAll(cell, []byte("///"), []byte("|"))
	items := bytes.FieldsFunc(cell, func(r rune) bool { return r == '|' || r == ';' || r == ',' })
	for i, item := range items {
		items[i] = table.Trim(item)
	}
	return slices.DeleteFunc(items, isBlank)
}
