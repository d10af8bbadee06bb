package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/store"
)

// An Input is a dataset that a job read.
type Input struct {
	ID     string       `json:"id" format:"uuid"`
	Kind   dataset.Kind `json:"kind" enum:"matrix,interactions,gene-sets,clinical"`
	Name   string       `json:"name" example:"mrna"`
	SHA256 string       `json:"sha256" doc:"Of the file as it was uploaded."`
}

// A source is a dataset whose content has not been read yet.
type source struct {
	Input
	id      uuid.UUID
	summary dataset.Summary
}

func invalid(format string, args ...any) error {
	return problem.New(problem.InvalidRequest, format, args...)
}

func notFound(err error, field, what, id string) error {
	if errors.Is(err, store.ErrNotFound) {
		return problem.New(problem.NotFound, "%s: this workspace has no %s with the id %s.", field, what, problem.Quote(id))
	}
	return err
}

// find looks up the dataset that a field of the request names, and records it as an input.
func (s *Study) find(ctx context.Context, field, id string, kinds ...dataset.Kind) (source, error) {
	parsed, _ := uuid.Parse(id) // text that is no id finds nothing
	record, err := s.data.Dataset(ctx, parsed)
	if err != nil {
		return source{}, notFound(err, field, "dataset", id)
	}
	found := source{Input: Input{ID: record.ID.String(), Kind: dataset.Kind(record.Kind), Name: record.Name, SHA256: record.SHA256}, id: record.ID}
	if !slices.Contains(kinds, found.Kind) {
		wanted := string(kinds[0])
		for _, kind := range kinds[1:] {
			wanted += " or " + string(kind)
		}
		return source{}, invalid("%s: the dataset %s is of the kind %s, but this field takes %s.", field, problem.Quote(found.Name), found.Kind, wanted)
	}
	if !slices.Contains(s.Uses, record.ID) {
		s.Inputs, s.Uses = append(s.Inputs, found.Input), append(s.Uses, record.ID)
	}
	err = json.Unmarshal(record.Summary, &found.summary)
	return found, err
}

func content[C dataset.Content](ctx context.Context, s *Study, from source) (*C, error) {
	stored, err := s.data.OpenContent(ctx, from.id, dataset.ContentStream)
	if err != nil {
		return nil, notFound(err, problem.Quote(from.Name), "dataset", from.ID)
	}
	return dataset.Decode[C](stored)
}

// A parent is a finished job that another builds on.
type parent struct {
	store.Job
	study   *Study
	summary result.JobSummary
	inputs  []Input
}

// findParent looks up the job that the request's field "job" names, and reads its request.
func findParent[R any](ctx context.Context, s *Study, id string, request *R, kinds ...Kind) (parent, error) {
	parsed, _ := uuid.Parse(id)
	job, err := s.data.Job(ctx, parsed)
	switch {
	case err != nil:
		return parent{}, notFound(err, "job", "job", id)
	case !slices.Contains(kinds, Kind(job.Kind)):
		return parent{}, invalid("job: this is a %s job, but the kind must be one of %v.", job.Kind, kinds)
	case !job.State.Ended():
		return parent{}, problem.New(problem.JobPending, "job: that job is still %s. Wait for it to succeed.", job.State)
	case job.State != store.Succeeded:
		return parent{}, problem.New(problem.JobFailed, "job: that job has the state %s, so it has no results.", job.State)
	}
	s.Uses = append(s.Uses, job.ID)
	p := parent{Job: job, study: s}
	err = errors.Join(json.Unmarshal(job.Request, request), json.Unmarshal(job.Summary, &p.summary), json.Unmarshal(job.Inputs, &p.inputs))
	return p, err
}

// replan repeats some of the parent's planning or preparation, without repeating its notes.
func (p parent) replan(step func() error) error {
	notes := p.study.Notes
	err := step()
	p.study.Notes = notes
	if problem.CodeOf(err) == problem.NotFound {
		return invalid("job: a dataset of that job has been deleted, and is needed again. Upload it and run the job anew. (%v)", err)
	}
	return err
}

func parentTable[Row any](ctx context.Context, p parent, table result.Table[Row]) ([]Row, error) {
	stored, err := p.study.data.OpenResult(ctx, p.ID, string(table))
	if err != nil {
		return nil, notFound(err, "job", "job", p.ID.String())
	}
	return table.Decode(stored)
}
