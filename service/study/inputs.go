package study

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// Dataset looks up the dataset that a field of the request names, and records it as an input.
func (s *Study) Dataset(ctx context.Context, field, id string, kinds ...dataset.Kind) (model.Dataset, error) {
	d, err := s.source.Dataset(ctx, id)
	if err != nil {
		return d, notFound(err, field, "dataset", id)
	}
	if !slices.Contains(kinds, d.Kind) {
		return d, problem.Invalid("%s: the dataset %s is of the kind %s, but this field takes %s.",
			field, problem.Quote(d.Name), d.Kind, anyOf(kinds))
	}
	s.datasets = withInput(s.datasets, model.Input{ID: d.ID, Kind: model.InputKind(d.Kind), Name: d.Name, SHA256: d.SHA256})
	s.noteUpload(d)
	return d, nil
}

// noteUpload repeats a dataset's notes, since what its upload left out is missing from the results too.
func (s *Study) noteUpload(d model.Dataset) {
	for _, note := range d.Notes {
		note.Code = "upload_" + note.Code
		note.Message = "Upload of " + problem.Quote(d.Name) + ": " + note.Message
		isNoted := slices.ContainsFunc(s.Notes, func(other result.Note) bool { return reflect.DeepEqual(other, note) })
		if !isNoted {
			s.Notes = append(s.Notes, note)
		}
	}
}

// Open opens one of a dataset's streams.
func (s *Study) Open(ctx context.Context, d model.Dataset, name string) (codec.Stream, error) {
	stream, err := s.source.OpenContent(ctx, d.ID, name)
	return stream, notFound(err, problem.Quote(d.Name), "dataset", d.ID)
}

// Content reads a dataset's content, which is one of the types in package dataset.
func Content[C any](ctx context.Context, s *Study, d model.Dataset) (*C, error) {
	stream, err := s.Open(ctx, d, codec.ContentStream)
	if err != nil {
		return nil, err
	}
	bytes, err := codec.RecordBytes(stream)
	if err != nil {
		return nil, err
	}
	if err := s.Reserve(ctx, bytes+workingBytes(d.Kind, bytes)); err != nil {
		return nil, err
	}
	return codec.ReadRecord[C](stream)
}

// workingBytes bounds what checks make of a dataset's content: keys and indexes of its ids, and its sets cut down.
func workingBytes(kind dataset.Kind, content int) int {
	switch kind {
	case dataset.KindClinical: // only a few columns are worked on
		return content / 8
	case dataset.KindMatrix: // all of it is ids
		return 6 * content
	}
	return content
}

// A Parent is a finished job that another builds on. A study may have several.
type Parent[Request, Summary any] struct {
	*Results
	Request Request
	Summary Summary

	study *Study
	field string
}

// OpenParent looks up the job that a field of the request names, and records it as an input.
func OpenParent[Request, Summary any](ctx context.Context, s *Study, field, id string, kinds ...model.JobKind) (p Parent[Request, Summary], err error) {
	job, err := s.source.Job(ctx, id)
	switch {
	case err != nil:
		return p, notFound(err, field, "job", id)
	case !slices.Contains(kinds, job.Kind):
		return p, problem.Invalid("%s: this is a %s job, but the field takes %s.", field, job.Kind, anyOf(kinds))
	case !job.State.Ended():
		return p, problem.New(problem.JobPending, "%s: that job is still %s. Wait for it to succeed.", field, job.State)
	case !job.Succeeded():
		return p, problem.New(problem.JobFailed, "%s: that job has the state %s, so it has no results.", field, job.State)
	}
	s.parents = withInput(s.parents, model.Input{ID: job.ID, Kind: model.InputKind(job.Kind), Name: job.Name})
	p.Results, p.study, p.field = NewResults(s.source, job), s, field
	if p.Request, err = model.Decode[Request](job.Request); err != nil {
		return p, err
	}
	p.Summary, err = model.Decode[Summary](job.Summary)
	return p, err
}

// Repeat repeats some of the parent's planning or preparation, without repeating its notes.
func (p Parent[Request, Summary]) Repeat(step func() error) error {
	notes := p.study.Notes
	err := step()
	p.study.Notes = notes
	p.study.maps.useful = ids.FirstMaps(len(p.study.maps.named)) // the parent has checked its own
	if problem.CodeOf(err) == problem.NotFound {
		return problem.Invalid("%s: a dataset of that job has been deleted, and is needed again. Upload it and run the job anew. (%v)", p.field, err)
	}
	return err
}

func withInput(inputs []model.Input, input model.Input) []model.Input {
	if slices.Contains(inputs, input) {
		return inputs
	}
	return append(inputs, input)
}

func anyOf[Kind ~string](kinds []Kind) string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return english.WordSeries(names, "or")
}

func notFound(err error, field, what, id string) error {
	if errors.Is(err, ErrNotFound) {
		return problem.New(problem.NotFound, "%s: this workspace has no %s with the id %s.", field, what, problem.Quote(id))
	}
	return err
}
