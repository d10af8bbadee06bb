// Package idmap reads and writes maps from ids to gene symbols.
package idmap

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/guess"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Options say how to read an id map.
type Options struct {
	ingest.TableOptions
	IDColumn     string `query:"id_column" doc:"The only column of ids to read, by name or by number from 1. By default, all that are known to hold ids or aliases."`
	SymbolColumn string `query:"symbol_column" doc:"The column of gene symbols, by name or by number from 1."`
}

const columnOptions = "id_column= and symbol_column="

// Read reads NCBI's gene_info, HGNC's complete set, a BioMart export, a GTF, a GEO platform table, or two columns.
func Read(ctx context.Context, source ingest.Source, options Options) (*dataset.IDMap, ingest.Report[dataset.IDMapSummary], error) {
	var report ingest.Report[dataset.IDMapSummary]
	t, err := table.Open(ctx, source, options.TableOptions, options.isHeader)
	if err != nil {
		return nil, report, err
	}
	defer t.Close()
	kind := guess.Of(t)
	if options == (Options{}) && isOtherKind(t, kind) {
		return nil, report, kind.Refusal(columnOptions)
	}
	if options.Transpose {
		if err := t.Transpose(options.isHeader, false); err != nil {
			return nil, report, err
		}
	}
	format, err := findFormat(t, options)
	if err != nil {
		return nil, report, kind.Explain(err, columnOptions, guess.IDMap, guess.Pairs)
	}
	genes := &collector{table: t, numbers: map[string]int{}, seen: map[string]struct{}{}}
	var withoutSymbol ingest.Tally
	for t.Next() {
		if !format.read(&t.Row, genes) {
			withoutSymbol.AddLine(t.Row.First)
		}
	}
	if t.Err != nil {
		return nil, report, t.Err
	}
	withoutSymbol.Note(&t.Notes, "rows_without_symbol", "Rows without a gene symbol were left out.")
	m := genes.finish()
	report.Summary, report.Notes = summarize(m, format.names()), t.AllNotes()
	if report.Summary.IDs+report.Summary.Aliases == 0 {
		err := ingest.InvalidFile("No row has both an id and a gene symbol. Say which columns hold them with %s.", columnOptions)
		return nil, report, kind.Explain(err, columnOptions, guess.IDMap, guess.Pairs)
	}
	return m, report, nil
}

// isOtherKind allows a MAF, which has ids beside symbols, and UniProt's From and To, which look like any pairs.
func isOtherKind(t *table.Reader, kind guess.Kind) bool {
	if kind == guess.Pairs {
		return table.NameKey(string(t.FirstWideRow().Cell(0))) != "from"
	}
	return kind == guess.Clinical || kind == guess.Variants || kind == guess.Ontology
}

func summarize(m *dataset.IDMap, columns []string) dataset.IDMapSummary {
	summary := dataset.IDMapSummary{Genes: len(m.Genes), Columns: columns, FirstIDs: m.FirstIDs(ingest.Previewed)}
	for _, gene := range m.Genes {
		summary.IDs += len(gene.IDs)
		summary.Aliases += len(gene.Aliases)
		if len(summary.FirstFeatures) < ingest.Previewed {
			summary.FirstFeatures = append(summary.FirstFeatures, gene.Symbol)
		}
	}
	return summary
}

// Write writes a row for each id of each gene. Its first row has its aliases too.
func Write(w io.Writer, m *dataset.IDMap, separator byte) error {
	out := table.NewWriter(w, separator)
	if err := out.Row("id", "symbol", "aliases"); err != nil {
		return err
	}
	for _, gene := range m.Genes {
		ids, aliases := gene.IDs, strings.Join(gene.Aliases, "|")
		if len(ids) == 0 {
			ids = []string{table.MissingText}
		}
		for _, id := range ids {
			if err := out.Row(id, gene.Symbol, cmp.Or(aliases, table.MissingText)); err != nil {
				return err
			}
			aliases = ""
		}
	}
	return out.Flush()
}
