package matrix

import (
	"context"
	"io"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
)

// Kind declares matrices. Their values are a stream of their own, so that ids can be read without them.
var Kind = ingest.Declare(ingest.Declaration[Options, dataset.MatrixSummary]{
	Name:  dataset.KindMatrix,
	Title: "Upload a matrix",
	Description: "Features in rows and samples in columns, or the other way round with transpose. " +
		"Also long tables, and the files of GEO, GDC, cBioPortal, MaxQuant, FragPipe, DIA-NN, Olink and others.",
	Read:  readContent,
	Write: writeStored,
})

func readContent(ctx context.Context, source ingest.Source, options Options) (ingest.Content, ingest.Report[dataset.MatrixSummary], error) {
	m, report, err := Read(ctx, source, options)
	if err != nil {
		return ingest.Content{}, report, err
	}
	streams := []codec.Writable{ingest.Record(&m.Matrix), codec.Copy(codec.ValuesStream, m.Values())}
	return ingest.Content{Streams: streams, Close: func() { m.Close() }}, report, nil
}

func writeStored(out io.Writer, open func(string) (codec.Stream, error), separator byte) error {
	values, err := open(codec.ValuesStream)
	if err != nil {
		return err
	}
	return ingest.WriteWhole(func(out io.Writer, m *dataset.Matrix, separator byte) error {
		return Write(out, m, values, separator)
	})(out, open, separator)
}
