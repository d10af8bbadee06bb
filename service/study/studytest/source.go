// Package studytest runs pipelines with no HTTP and no database. A [Lab] reads files as uploads are
// read, and keeps datasets and results in memory, in their stored form.
package studytest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study"
)

// A Source is a [study.Source] in memory. The zero value is ready for use.
type Source struct {
	datasets []model.Dataset
	jobs     []model.Job
	streams  map[streamKey][]byte
}

type streamKey struct{ owner, name string }

func (s *Source) newID() string {
	return fmt.Sprintf("00000000-0000-7000-8000-%012d", len(s.streams)+len(s.jobs))
}

func (s *Source) keep(owner string, streams []codec.Writable) error {
	if s.streams == nil {
		s.streams = map[streamKey][]byte{}
	}
	for _, stream := range streams {
		stored, err := written(stream)
		if err != nil {
			return err
		}
		s.streams[streamKey{owner, stream.Name}] = stored
	}
	return nil
}

func written(stream codec.Writable) ([]byte, error) {
	var stored bytes.Buffer
	err := stream.Write(&stored)
	return stored.Bytes(), err
}

// Add reads a file. The options are of the kind's own type, or nil.
func (s *Source) Add(ctx context.Context, kind ingest.Kind, name, file string, options any) (model.Dataset, error) {
	given := reflect.New(kind.Options).Elem()
	if options != nil {
		given.Set(reflect.ValueOf(options))
	}
	content, report, err := kind.Read(ctx, ingest.Source{Body: strings.NewReader(file), OpenDataset: study.ContentOpener(s)}, given)
	if err != nil {
		return model.Dataset{}, err
	}
	defer content.Close()
	d := model.Dataset{
		ID: s.newID(), Kind: kind.Name, Name: name, Bytes: int64(len(file)), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(file))),
		Summary: report.Summary, Notes: report.Notes,
	}
	s.datasets = append(s.datasets, d)
	return d, s.keep(d.ID, content.Streams)
}

// Delete removes a dataset.
func (s *Source) Delete(id string) {
	s.datasets = slices.DeleteFunc(s.datasets, func(d model.Dataset) bool { return d.ID == id })
}

// NewStudy starts a study of the source, under the server's default limits.
func (s *Source) NewStudy() *study.Study { return study.New(s, study.Limits{Layers: 16}) }

// Run plans and runs a job, and keeps its results. The request is JSON, and is not checked against its schema.
func (s *Source) Run(ctx context.Context, kind jobkind.Kind, request string) (*study.Results, error) {
	run := s.NewStudy()
	defer run.Close()
	var ahead []codec.Writable
	run.SaveAhead(ctx, func(_ context.Context, stream codec.Writable) error {
		stored, err := written(stream)
		ahead = append(ahead, codec.Copy(stream.Name, bytes.NewReader(stored)))
		return err
	})
	plan, err := kind.Plan(ctx, run, []byte(request))
	if err != nil {
		return nil, err
	}
	summary, err := plan.Run(ctx)
	if err != nil {
		return nil, err
	}
	results, streams, err := run.Output()
	if err != nil {
		return nil, err
	}
	job := model.Job{
		ID: s.newID(), Kind: kind.Name, Name: plan.Name, State: model.Succeeded, Version: "test", MemoryBytes: plan.MemoryBytes,
		Request: plan.Request(), Inputs: run.Inputs(), Summary: summary, Notes: run.Notes, Results: results,
	}
	s.jobs = append(s.jobs, job)
	return study.NewResults(s, job), s.keep(job.ID, append(ahead, streams...))
}

// Edit changes a job's record, to stand for one that another release stored.
func (s *Source) Edit(id string, change func(*model.Job)) {
	change(&s.jobs[slices.IndexFunc(s.jobs, func(j model.Job) bool { return j.ID == id })])
}

// Replace swaps one of a job's streams, likewise.
func (s *Source) Replace(job string, stream codec.Writable) error {
	return s.keep(job, []codec.Writable{stream})
}

// Dataset implements [study.Source].
func (s *Source) Dataset(_ context.Context, id string) (model.Dataset, error) {
	return find(s.datasets, func(d model.Dataset) bool { return d.ID == id })
}

// Job implements [study.Source].
func (s *Source) Job(_ context.Context, id string) (model.Job, error) {
	return find(s.jobs, func(j model.Job) bool { return j.ID == id })
}

func find[Item any](items []Item, wanted func(Item) bool) (item Item, err error) {
	at := slices.IndexFunc(items, wanted)
	if at < 0 {
		return item, study.ErrNotFound
	}
	return items[at], nil
}

// OpenContent implements [study.Source].
func (s *Source) OpenContent(_ context.Context, dataset, name string) (codec.Stream, error) {
	stored, found := s.streams[streamKey{dataset, name}]
	if !found {
		return nil, study.ErrNotFound
	}
	return bytes.NewReader(stored), nil
}

// OpenResult implements [study.Source].
func (s *Source) OpenResult(ctx context.Context, job, name string) (codec.Stream, error) {
	return s.OpenContent(ctx, job, name)
}
