package clinical

import (
	"context"
	"io"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
)

// Kind declares clinical tables.
var Kind = ingest.Declare(ingest.Declaration[Options, dataset.ClinicalSummary]{
	Name:        dataset.KindClinical,
	Title:       "Upload a clinical table",
	Description: "A row for each patient, with a time and an event. Every other column can serve as a covariate.",
	Read:        readContent,
	Write:       ingest.WriteWhole(Write),
})

// readContent unpacks one column at a time as it stores them.
func readContent(ctx context.Context, source ingest.Source, options Options) (ingest.Content, ingest.Report[dataset.ClinicalSummary], error) {
	t, report, err := Read(ctx, source, options)
	write := func(w io.Writer) error { return codec.WriteRecordInParts(w, &t.Clinical, "columns", t.Column) }
	return ingest.Content{Streams: []codec.Writable{{Name: codec.ContentStream, Write: write}}, Close: func() {}}, report, err
}
