package service

import (
	"context"
	"strings"
	"time"

	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// Results are those of a job that has succeeded.
type Results struct {
	*study.Results
	Kind jobkind.Kind
}

// A FailedJobError says that a job has ended without results.
type FailedJobError struct{ Job model.Job }

func (e *FailedJobError) Error() string { return e.Unwrap().Error() }

func (e *FailedJobError) Unwrap() error {
	if e.Job.Error == nil {
		return problem.New(problem.JobFailed, "The job was canceled, so it has no results.")
	}
	return problem.New(problem.JobFailed, "The job failed: %s", e.Job.Error.Detail)
}

// Results waits up to wait for a job to succeed.
func (w *Workspace) Results(ctx context.Context, id string, wait time.Duration) (Results, error) {
	job, err := w.Job(ctx, id, wait)
	switch {
	case err != nil:
		return Results{}, err
	case !job.State.Ended():
		return Results{}, problem.New(problem.JobPending, "The job is still %s. Add wait=60 to wait for it.", job.State)
	case !job.Succeeded():
		return Results{}, &FailedJobError{job}
	}
	results := study.NewResults(w.source(), job)
	need := w.studyLimits().Need
	results.Limits.Need = func(ctx context.Context, bytes int) error { // a result that is made on request is an analysis
		if err := w.AwaitTurn(ctx); err != nil {
			return err
		}
		return need(ctx, bytes)
	}
	kind, err := w.service.Catalog.Job(job.Kind)
	return Results{results, kind}, err
}

// Find returns the declaration of one of the results, or says why the job lacks it.
func (r Results) Find(name string) (jobkind.Result, error) {
	declared, known := r.Kind.Result(name)
	if known && (r.Has(name) || declared.Unlisted) {
		return declared, nil
	}
	detail := "This " + string(r.Job.Kind) + " job has no result " + problem.Quote(name) + ". It has: " + strings.Join(r.Job.Results, ", ") + "."
	return declared, problem.New(problem.NotFound, "%s", strings.TrimSpace(detail+" "+declared.Hint))
}
