package jobkind

import (
	"context"
	"reflect"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A Result declares a table or a matrix that a job may have. Kinds that share a name share its route.
type Result struct {
	Name, Title, Description string
	// Hint is a sentence that tells a user why a job of this kind may lack it.
	Hint string

	// A table has the type of its rows, and of a page of them.
	Row, Page reflect.Type

	// A matrix has Open. Its layer is "" unless the request names one, which it can if Layer describes that parameter.
	Open  func(ctx context.Context, job *study.Results, layer string) (result.Matrix, error)
	Layer string
	// Unlisted is set for a matrix that Open can make for every job of the kind, and that has no link.
	Unlisted bool
}

// Table declares a table. The fields of its rows give the JSON, the columns, the filters and the schema.
func Table[Row any](name result.Table[Row], title, description string) Result {
	return Result{
		Name: string(name), Title: title, Description: description,
		Row: reflect.TypeFor[Row](), Page: reflect.TypeFor[model.Table[Row]](),
	}
}

// Matrix declares a stored matrix.
func Matrix(name, title, description string) Result {
	open := func(ctx context.Context, job *study.Results, layer string) (result.Matrix, error) {
		return openStored(ctx, job, name, layer)
	}
	return Result{Name: name, Title: title, Description: description, Open: open}
}

// OpenedBy has a matrix made on request.
func (r Result) OpenedBy(open func(ctx context.Context, job *study.Results, layer string) (result.Matrix, error)) Result {
	r.Open = open
	return r
}

// Needing sets the hint.
func (r Result) Needing(hint string) Result {
	r.Hint = hint
	return r
}

// ByLayer lets a request name a layer of a matrix.
func (r Result) ByLayer(description string) Result {
	r.Layer = description
	return r
}

// openStored takes a layer's rows from a matrix of features. For a symmetric matrix, each layer has one of its own.
func openStored(ctx context.Context, job *study.Results, name, layer string) (result.Matrix, error) {
	m, err := job.Matrix(ctx, name)
	if err != nil || layer == "" {
		return m, err
	}
	place, err := job.FindLayer(layer)
	if err != nil {
		return m, err
	}
	if m.Symmetric() {
		return job.Matrix(ctx, result.OfLayer(name, place))
	}
	return m.RowsOfLayer(layer), nil
}

// Result finds one of the kind's results.
func (k Kind) Result(name string) (Result, bool) {
	for _, r := range k.Results {
		if r.Name == name {
			return r, true
		}
	}
	return Result{}, false
}
