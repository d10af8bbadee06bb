package idmap

import (
	"bytes"

	"github.com/nacre-omics/nacre/service/ingest/table"
)

// gtf reads the attributes in a GTF's last column, as in: gene_id "ENSG…"; gene_name "TP53";
type gtf struct{ ids [][]byte }

const attributesColumn = 8

func isGTF(r *table.Row) bool {
	return table.IsInteger(r.Cell(3)) && bytes.Contains(r.Cell(attributesColumn), []byte(`gene_id "`))
}

func (*gtf) names() []string { return nil }

func (g *gtf) read(r *table.Row, genes *collector) bool {
	var symbol []byte
	g.ids = g.ids[:0]
	for attribute := range bytes.SplitSeq(r.Cell(attributesColumn), []byte(";")) {
		name, value, _ := bytes.Cut(bytes.TrimSpace(attribute), []byte(" "))
		value = bytes.Trim(value, `" `)
		switch string(name) {
		case "gene_name", "gene": // the second is RefSeq's
			symbol = value
		case "gene_id", "transcript_id", "protein_id":
			g.ids = append(g.ids, value)
		case "db_xref":
			if entrez, found := bytes.CutPrefix(value, []byte("GeneID:")); found {
				g.ids = append(g.ids, entrez)
			}
		}
	}
	if isBlank(symbol) {
		return false
	}
	gene := genes.gene(symbol)
	for _, id := range g.ids {
		genes.add(gene, asID, id)
	}
	return true
}
