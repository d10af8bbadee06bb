package service

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/store"
)

// Check makes every check that ids and sizes allow, and queues nothing.
func (w *Workspace) Check(ctx context.Context, kind jobkind.Kind, request json.RawMessage) (model.DryRun, error) {
	s := w.NewStudy()
	defer s.Close()
	plan, err := w.plan(ctx, s, kind, request)
	if err != nil {
		return model.DryRun{}, err
	}
	return model.DryRun{Request: plan.Request(), Notes: s.Notes, MemoryBytes: plan.MemoryBytes}, nil
}

func (w *Workspace) plan(ctx context.Context, s *study.Study, kind jobkind.Kind, request json.RawMessage) (jobkind.Planned, error) {
	plan, err := Analyse(ctx, w, "Name fewer datasets, or smaller ones.", func(ctx context.Context) (jobkind.Planned, error) {
		return kind.Plan(ctx, s, request)
	})
	if err != nil {
		return plan, err
	}
	return plan, cmp.Or(w.service.checkMemory(kind, plan.MemoryBytes), w.service.checkRoom(ctx, w.data))
}

// Submit checks a job and queues it.
func (w *Workspace) Submit(ctx context.Context, kind jobkind.Kind, request json.RawMessage, idempotencyKey string) (model.Job, error) {
	submitted, err := kind.Complete(request)
	if err != nil {
		return model.Job{}, err
	}
	retry := store.JobRetry{Key: idempotencyKey, Same: func(firstKind string, first json.RawMessage) bool {
		first, err := kind.Complete(first) // an earlier release may have stored it, with fewer fields
		return err == nil && firstKind == string(kind.Name) && bytes.Equal(first, submitted)
	}}
	record, err := w.data.RetriedJob(ctx, retry)
	if err == nil {
		return jobOf(record)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return model.Job{}, err
	}
	s := w.NewStudy()
	defer s.Close()
	plan, err := w.plan(ctx, s, kind, submitted)
	if err != nil {
		return model.Job{}, err
	}
	record, err = w.data.AddJob(ctx, store.Submission{
		Job: store.Job{
			Kind: string(kind.Name), Name: plan.Name, Version: w.service.Version, MemoryBytes: plan.MemoryBytes,
			Request: plan.Request(), Inputs: model.Encode(s.Inputs()), Notes: model.Encode(s.Notes),
		},
		Submitted: submitted, Uses: idsOf(s.Inputs()), Retry: retry, MaxQueued: w.service.Limits.QueuedJobs,
	})
	switch {
	case errors.Is(err, store.ErrQueueFull):
		return model.Job{}, problem.New(problem.QueueFull, "This workspace is at its limit of %d queued jobs (--max-queued-jobs). Let some start, or cancel some.", w.service.Limits.QueuedJobs)
	case errors.Is(err, store.ErrNotFound):
		return model.Job{}, problem.New(problem.NotFound, "One of the job's inputs has just been deleted.")
	case err != nil:
		return model.Job{}, err
	}
	return jobOf(record)
}

// CancelJob stops a job. One that has ended stays as it is.
func (w *Workspace) CancelJob(ctx context.Context, id string) (model.Job, error) {
	record, err := w.data.CancelJob(ctx, parseID(id))
	if err != nil {
		return model.Job{}, missing(err, "job", id)
	}
	return jobOf(record)
}

// DeleteJob cancels a job, and removes it with its results.
func (w *Workspace) DeleteJob(ctx context.Context, id string) error {
	return missing(w.data.DeleteJob(ctx, parseID(id)), "job", id)
}

// Job finds a job, and waits up to wait for it to end.
func (w *Workspace) Job(ctx context.Context, id string, wait time.Duration) (job model.Job, err error) {
	err = w.Follow(ctx, id, wait, func(latest model.Job) error { job = latest; return nil })
	return job, err
}

// Follow calls see with the job now, after each change, and at least once a second, until the job
// ends, the time is up or the server shuts down.
func (w *Workspace) Follow(ctx context.Context, id string, limit time.Duration, see func(model.Job) error) error {
	changed, stop := w.service.store.Watch(parseID(id))
	defer stop()
	timeUp := time.After(limit)
	for last := limit == 0; ; {
		record, err := w.data.Job(ctx, parseID(id))
		if err != nil {
			return missing(err, "job", id)
		}
		job, err := jobOf(record)
		if err == nil {
			err = see(job)
		}
		if err != nil || last || job.State.Ended() {
			return err
		}
		select {
		case <-changed:
		case <-time.After(time.Second):
		case <-timeUp:
			last = true
		case <-w.service.draining:
			last = true
		case <-ctx.Done():
			return ctx.Err()
		}
		if err := w.checkKey(ctx); err != nil {
			return err
		}
	}
}
