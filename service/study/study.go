// Package study is one run of a pipeline: what it reads, how far it has come, what it notices and what it finds.
//
// A pipeline reaches stored data only through a [Source]. The service gives it a workspace, and
// package studytest gives it one in memory.
package study

import (
	"context"
	"errors"
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/scratch"
)

// A Source is the datasets and jobs that a study may read. What it lacks is [ErrNotFound].
type Source interface {
	Dataset(ctx context.Context, id string) (model.Dataset, error)
	Job(ctx context.Context, id string) (model.Job, error)
	OpenContent(ctx context.Context, dataset, stream string) (codec.Stream, error)
	OpenResult(ctx context.Context, job, stream string) (codec.Stream, error)
}

// ErrNotFound says that a [Source] has no such dataset, job or stream.
var ErrNotFound = errors.New("not found")

// Limits bound what a request may ask for.
type Limits struct {
	Layers int
	// Need waits until the study may hold so many bytes in all. It is nil for a job, whose memory is set aside already.
	Need func(ctx context.Context, bytes int) error
}

// A Study is one pass through a pipeline. Only Progress may be called from outside while it runs.
// Close it once its results are stored.
type Study struct {
	Notes  result.Notes
	Limits Limits
	progress

	source            Source
	datasets, parents []model.Input
	reserved          int
	maps              idMaps
	absent            map[layerKey][]string

	results []string // the names of those that have a route of their own
	streams []codec.Writable
	tables  scratch.Buffer
	ahead   ahead
	failure error // the first in writing a table
}

// New returns a study of the source's data.
func New(source Source, limits Limits) *Study {
	return &Study{Notes: result.Notes{}, Limits: limits, source: source}
}

// Close frees the tables that were published, and stops any saving.
func (s *Study) Close() {
	s.tables.Close()
	s.ahead.close()
}

// Reserve makes room for so many more bytes. A check or a direct analysis calls it before it holds much.
func (s *Study) Reserve(ctx context.Context, bytes int) error {
	s.reserved += bytes
	if s.Limits.Need == nil {
		return nil
	}
	return s.Limits.Need(ctx, s.reserved)
}

// Briefly runs a step that keeps nothing of what it reserves, so that the next can use the same room.
func (s *Study) Briefly(step func() error) error {
	before := s.reserved
	defer func() { s.reserved = before }()
	return step()
}

// Inputs lists the datasets that were read, and then the jobs that were built on.
func (s *Study) Inputs() []model.Input {
	return append(append([]model.Input{}, s.datasets...), s.parents...)
}

// NoteSamples names every sample, since a reader must be able to tell who was analysed.
func (s *Study) NoteSamples(code, message string, samples []string) {
	samples = slices.Compact(slices.SortedFunc(slices.Values(samples), ids.Compare))
	s.Notes.AddCount(code, message, len(samples), samples)
}
