package mutations

import (
	"context"
	"io"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Kind declares tables of mutations.
var Kind = ingest.Declare(ingest.Declaration[Options, dataset.MutationSummary]{
	Name:  dataset.KindMutations,
	Title: "Upload mutations",
	Description: "A MAF, cBioPortal's mutation file, or a table of sample and gene. Only non-silent changes count. " +
		"The dataset also serves as a layer of 0 and 1.",
	Read:  readContent,
	Write: ingest.WriteWhole(Write),
})

func readContent(ctx context.Context, source ingest.Source, options Options) (ingest.Content, Report, error) {
	m, read, err := Read(ctx, source, options)
	values := codec.Writable{Name: codec.ValuesStream, Write: func(w io.Writer) error { return writeCalls(w, m) }}
	return ingest.Content{Streams: []codec.Writable{ingest.Record(m), values}, Close: func() {}}, read, err
}

// writeCalls writes the matrix of genes by samples, with 1 for mutated.
func writeCalls(w io.Writer, m *dataset.Mutations) error {
	out, row := codec.NewRowWriter(w, len(m.Samples)), make([]float64, len(m.Samples))
	for i, change := range m.Changes {
		row[change.Sample] = 1
		if i+1 < len(m.Changes) && m.Changes[i+1].Gene == change.Gene {
			continue
		}
		if err := out.Write(row); err != nil {
			return err
		}
		clear(row)
	}
	return out.Flush()
}

// Write writes a row for each mutated gene of each sample, and one without a gene for a sample that has none.
func Write(w io.Writer, m *dataset.Mutations, separator byte) error {
	out, mutated := table.NewWriter(w, separator), make([]bool, len(m.Samples))
	if err := out.Row("sample", "gene", "effect"); err != nil {
		return err
	}
	for _, change := range m.Changes {
		mutated[change.Sample] = true
		if err := out.Row(m.Samples[change.Sample], m.Genes[change.Gene], string(change.Effect)); err != nil {
			return err
		}
	}
	for sample, name := range m.Samples {
		if mutated[sample] {
			continue
		}
		if err := out.Row(name, table.MissingText, table.MissingText); err != nil {
			return err
		}
	}
	return out.Flush()
}
