package service

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/store"
)

// Results reads the results of a job that has succeeded. Close it when they have been sent.
type Results struct {
	Job       Job
	workspace *Workspace
	leave     func() // set once it has a share of the memory for large reads
}

// A FailedJobError says that a job has ended without results.
type FailedJobError struct{ Job Job }

func (e *FailedJobError) Error() string { return e.Unwrap().Error() }

func (e *FailedJobError) Unwrap() error {
	if e.Job.Failure == nil {
		return problem.New(problem.JobFailed, "The job was canceled, so it has no results.")
	}
	return problem.New(problem.JobFailed, "The job failed: %s", e.Job.Failure.Detail)
}

// Results waits up to wait for a job to succeed.
func (w *Workspace) Results(ctx context.Context, id string, wait time.Duration) (*Results, error) {
	job, err := w.Job(ctx, id, wait)
	switch {
	case err != nil:
		return nil, err
	case !job.State.Ended():
		return nil, problem.New(problem.JobPending, "The job is still %s. Add wait=60 to wait for it.", job.State)
	case !job.Succeeded():
		return nil, &FailedJobError{job}
	}
	return &Results{Job: job, workspace: w}, nil
}

// Close gives back the memory that was set aside for reading.
func (r *Results) Close() {
	if r.leave != nil {
		r.leave()
	}
}

// ReadTable reads all rows of one of a job's tables.
func ReadTable[Row any](ctx context.Context, r *Results, table result.Table[Row]) ([]Row, error) {
	return read(ctx, r, string(table), table.Decode)
}

// Matrix reads one of the job's matrices.
func (r *Results) Matrix(ctx context.Context, name string) (result.Matrix, error) {
	return read(ctx, r, name, result.DecodeMatrix)
}

func read[T any](ctx context.Context, r *Results, name string, decode func(io.Reader) (T, error)) (value T, err error) {
	stored, err := r.workspace.data.OpenResult(ctx, parseID(r.Job.ID), name)
	if errors.Is(err, store.ErrNotFound) {
		return value, problem.New(problem.NotFound, "This %s job has no result %s. It has: %s.%s",
			r.Job.Kind, problem.Quote(name), strings.Join(r.Job.Results, ", "), whatItNeeds[name])
	}
	// A second share could wait for ever on the first.
	if err == nil && r.leave == nil && stored.Size >= largeRead {
		r.leave, err = r.workspace.service.admitRead(ctx, stored)
	}
	if err != nil {
		return value, err
	}
	value, err = decode(stored)
	return value, missing(err, "job", r.Job.ID)
}

var whatItNeeds = map[string]string{
	string(result.Enrichments):   " Enrichment needs gene_sets in the request.",
	string(result.SweepTerms):    " Terms need gene_sets in the request.",
	string(result.SurvivalTests): " Survival needs a clinical table with outcomes in the request.",
	string(result.GeneSurvivals): " Survival needs a clinical table with outcomes in the request.",
	result.Consensus:             " A consensus needs resamples above 0.",
}

// Smaller reads never queue, so they stay quick whatever else goes on.
const largeRead = 4 << 20

func (s *Service) admitRead(ctx context.Context, stored *store.Reader) (leave func(), err error) {
	const decodedSize = 4 // times the stored size, at most
	if stored.Size < largeRead {
		return func() {}, nil
	}
	return s.largeReads.enter(ctx, decodedSize*stored.Size)
}
