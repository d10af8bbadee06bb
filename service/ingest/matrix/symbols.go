package matrix

import (
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

var symbolNames = table.Words(`symbol genesymbol hugosymbol hgncsymbol mgisymbol externalgenename genename genenames
	geneshortname pggenes genes gene`)

// A symbolColumn collects the gene symbols that stand beside Ensembl or UniProt ids.
type symbolColumn struct {
	column  int
	symbols []string // for each row that was kept; nil if there is no such column
}

func findSymbols(t *table.Reader, idColumn int, transposed bool) symbolColumn {
	keys := table.NameKeys(t.Header)
	keys[idColumn] = ""
	accessions := table.CountRows(t.Head, func(r *table.Row) bool { return ids.IsAccession(string(r.Cell(idColumn))) })
	if transposed || 2*accessions <= len(t.Head) {
		return symbolColumn{column: table.NoColumn}
	}
	return symbolColumn{column: symbolNames.Find(keys)}
}

// add takes the symbol of the current row.
func (s *symbolColumn) add(t *table.Reader) {
	if s.column == table.NoColumn {
		return
	}
	cell := t.Row.Cell(s.column)
	if table.IsMissing(cell) {
		cell = nil
	}
	s.symbols = append(s.symbols, t.Keep(cell))
}
