package analysis

import (
	"context"
	"io"
	"maps"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/store"
)

// A Study is one pass through a pipeline: what it read, what it noticed and what it found.
// Only Progress may be called while the pipeline runs.
type Study struct {
	Inputs  []Input
	Uses    []uuid.UUID // the datasets and jobs that it read
	Notes   result.Notes
	Summary result.JobSummary
	Results []string // the names of those that have a route of their own
	Streams []store.Stream

	data      store.Workspace
	maxLayers int

	mutex           sync.Mutex
	stage           string
	since           time.Time
	fraction, until float64
	timings         map[string]float64
}

// NewStudy returns a study of a workspace's data.
func NewStudy(data store.Workspace, maxLayers int) *Study {
	return &Study{Inputs: []Input{}, Uses: []uuid.UUID{}, Notes: result.Notes{}, data: data, maxLayers: maxLayers, timings: map[string]float64{}}
}

// Stage starts a stage, at whose end the fraction until of the job is done. Work under the
// context that it returns reports its progress.
func (s *Study) Stage(ctx context.Context, name string, until float64) context.Context {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stopClock()
	from := s.until
	s.stage, s.fraction, s.until = name, max(s.fraction, from), until
	return parallel.WithProgress(ctx, func(fraction float64) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.fraction = max(s.fraction, from+fraction*(until-from))
	})
}

func (s *Study) stopClock() {
	if s.stage != "" {
		s.timings[s.stage] += time.Since(s.since).Seconds()
	}
	s.since = time.Now()
}

// Progress returns the stage, and the fraction of the job that is done. It never goes back.
func (s *Study) Progress() (stage string, fraction float64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.stage, s.fraction
}

// Timings returns the seconds spent in each stage so far.
func (s *Study) Timings() map[string]float64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stopClock()
	return maps.Clone(s.timings)
}

// publish adds a table to the results.
func publish[Row any](s *Study, table result.Table[Row], rows []Row) {
	s.Results = append(s.Results, string(table))
	attach(s, table, rows)
}

// attach stores a table that is reached through another result.
func attach[Row any](s *Study, table result.Table[Row], rows []Row) {
	s.Streams = append(s.Streams, store.Stream{Name: string(table), Write: func(w io.Writer) error { return table.Encode(w, rows) }})
}

func (s *Study) publishMatrix(name string, m result.Matrix) {
	s.Results = append(s.Results, name)
	s.attachMatrix(name, m)
}

func (s *Study) attachMatrix(name string, m result.Matrix) {
	s.Streams = append(s.Streams, store.Stream{Name: name, Write: m.Encode})
}

// pick returns the items at the given places.
func pick[Item any](items []Item, places []int) []Item {
	picked := make([]Item, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}

func numbers(values []float64) []result.Number {
	converted := make([]result.Number, len(values))
	for i, v := range values {
		converted[i] = result.Number(v)
	}
	return converted
}

func quiet(ctx context.Context) context.Context { return parallel.WithProgress(ctx, nil) }
