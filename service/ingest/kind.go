package ingest

import (
	"context"
	"encoding/json"
	"io"
	"reflect"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
)

// A Declaration is all that there is to say about a kind of dataset. Its routes and its schema follow.
type Declaration[Options, Summary any] struct {
	Name               dataset.Kind
	Title, Description string // of its upload route
	// Read parses a file. The query tags of Options give the route's parameters.
	Read func(context.Context, Source, Options) (Content, Report[Summary], error)
	// Write writes a table that uploads to the same dataset.
	Write Writer
}

// Content is a parsed file, ready to be stored.
type Content struct {
	Streams []codec.Writable
	Close   func()
}

// A Writer writes a stored dataset, whose streams open finds, with separator between the cells.
type Writer func(out io.Writer, open func(stream string) (codec.Stream, error), separator byte) error

// A Kind is a [Declaration] without its types, so that all kinds fit in one list.
type Kind struct {
	Name               dataset.Kind
	Title, Description string
	Options, Summary   reflect.Type
	Read               func(ctx context.Context, source Source, options reflect.Value) (Content, Report[json.RawMessage], error)
	Write              Writer
}

// Declare makes a kind of dataset, for the catalog.
func Declare[Options, Summary any](d Declaration[Options, Summary]) Kind {
	return Kind{
		Name: d.Name, Title: d.Title, Description: d.Description, Write: d.Write,
		Options: reflect.TypeFor[Options](), Summary: reflect.TypeFor[Summary](),
		Read: func(ctx context.Context, source Source, options reflect.Value) (Content, Report[json.RawMessage], error) {
			content, report, err := d.Read(ctx, source, options.Interface().(Options))
			return content, Report[json.RawMessage]{Summary: model.Encode(report.Summary), Notes: report.Notes}, err
		},
	}
}

// Record is the stream that holds a dataset's content.
func Record[C any](content *C) codec.Writable {
	return codec.Writable{Name: codec.ContentStream, Write: func(w io.Writer) error { return codec.WriteRecord(w, content) }}
}

// ReadWhole adapts the reader of a kind whose content is one record.
func ReadWhole[C, Options, Summary any](
	read func(context.Context, Source, Options) (*C, Report[Summary], error),
) func(context.Context, Source, Options) (Content, Report[Summary], error) {
	return func(ctx context.Context, source Source, options Options) (Content, Report[Summary], error) {
		content, report, err := read(ctx, source, options)
		return Content{Streams: []codec.Writable{Record(content)}, Close: func() {}}, report, err
	}
}

// WriteWhole adapts the writer of a kind whose content is one record.
func WriteWhole[C any](write func(io.Writer, *C, byte) error) Writer {
	return func(out io.Writer, open func(string) (codec.Stream, error), separator byte) error {
		stream, err := open(codec.ContentStream)
		if err != nil {
			return err
		}
		content, err := codec.ReadRecord[C](stream)
		if err != nil {
			return err
		}
		return write(out, content, separator)
	}
}
