package study

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// Results reads what a job that has succeeded stored. A result that it lacks is [ErrNotFound].
type Results struct {
	Job    model.Job
	Limits Limits // of the studies that it starts
	source Source
}

// NewResults returns the results of one of the source's jobs.
func NewResults(source Source, job model.Job) *Results {
	return &Results{Job: job, Limits: Limits{Layers: math.MaxInt}, source: source}
}

// Has reports whether the job has that result.
func (r *Results) Has(name string) bool { return slices.Contains(r.Job.Results, name) }

// Open opens one of the job's streams.
func (r *Results) Open(ctx context.Context, name string) (codec.Stream, error) {
	return r.source.OpenResult(ctx, r.Job.ID, name)
}

// Study starts a study of the job's own source, for a result that is made on request.
func (r *Results) Study() *Study { return New(r.source, r.Limits) }

// Matrix opens one of the job's stored matrices.
func (r *Results) Matrix(ctx context.Context, name string) (result.Matrix, error) {
	stream, err := r.Open(ctx, name)
	if err != nil {
		return result.Matrix{}, err
	}
	return codec.OpenMatrix(stream)
}

// ScanTable calls visit with each block of one of the job's tables.
func ScanTable[Row any](ctx context.Context, r *Results, table result.Table[Row], visit func([]Row)) error {
	stream, err := r.Open(ctx, string(table))
	if err != nil {
		return err
	}
	return codec.ScanTable(stream, visit)
}

// ReadTable returns all rows of one of the job's tables. It suits one with a row for each gene or patient.
func ReadTable[Row any](ctx context.Context, r *Results, table result.Table[Row]) ([]Row, error) {
	stream, err := r.Open(ctx, string(table))
	if err != nil {
		return nil, err
	}
	return codec.ReadTable[Row](stream)
}

// Comparison reads one of the job's survival comparisons.
func (r *Results) Comparison(ctx context.Context, id string) (*result.Comparison, error) {
	stream, err := r.Open(ctx, string(result.ComparisonTable(id)))
	if err != nil {
		return nil, err
	}
	return codec.ReadRecord[result.Comparison](stream)
}

// FindLayer returns the place of a layer in the job's summary.
func (r *Results) FindLayer(name string) (int, error) {
	summary, err := model.Decode[struct {
		Layers []result.LayerSummary `json:"layers"`
	}](r.Job.Summary)
	if err != nil {
		return 0, err
	}
	var names []string
	for _, layer := range summary.Layers {
		names = append(names, layer.Name)
	}
	if place := slices.Index(names, name); place >= 0 {
		return place, nil
	}
	return 0, problem.Invalid("layer: the job has no layer %s. It has %s.", problem.Quote(name), problem.List(names, len(names)))
}
