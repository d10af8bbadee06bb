package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/store"
)

const (
	// A job that keeps killing its worker must not do so for ever.
	maxInterruptions = 3
	// How often a running job reports progress, which is also how it learns that it was canceled.
	reportEvery = 200 * time.Millisecond
)

// Work runs queued jobs until ctx ends, and then hands back those that are running.
func (s *Service) Work(ctx context.Context, workers int) {
	s.store.Work(ctx, workers, func(jobCtx context.Context, attempt *store.Attempt) error {
		err := s.attempt(parallel.WithPool(jobCtx, s.pool), attempt)
		if err != nil && ctx.Err() != nil {
			patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
			defer cancel()
			return errors.Join(err, attempt.HandBack(patience))
		}
		return err
	})
}

// attempt returns nil once the job has ended, well or badly. After an error it is run again.
func (s *Service) attempt(ctx context.Context, attempt *store.Attempt) error {
	failure := s.checkMemory(attempt.MemoryBytes)
	if failure == nil {
		if err := s.jobMemory.Acquire(ctx, attempt.MemoryBytes); err != nil {
			return err
		}
		defer s.jobMemory.Release(attempt.MemoryBytes)
	}
	interruptions, err := attempt.Start(ctx)
	if err != nil {
		return err
	}
	if interruptions >= maxInterruptions {
		failure = problem.New(problem.Interrupted, "The job was cut short %d times, as its worker or the database stopped. "+
			"If its worker ran out of memory, lower --job-memory. Then submit it again.", interruptions)
	}
	log, started, study := s.Log.With("job", attempt.JobID, "kind", attempt.Kind), time.Now(), s.study(attempt.Workspace)
	if failure == nil {
		log.Info("job started")
		if failure = s.run(ctx, attempt, study); failure == nil {
			log.Info("job succeeded", "seconds", time.Since(started).Seconds())
			return nil
		}
	}
	explained := s.Explain(failure)
	if ctx.Err() != nil || errors.Is(failure, store.ErrSuperseded) || explained.Code == problem.Unavailable {
		log.Info("job stopped")
		return failure
	}
	if explained.Code == problem.Internal {
		log.Error("job failed", "error", failure)
	} else {
		log.Info("job failed", "code", explained.Code) // the detail may name patients
	}
	outcome := store.Outcome{State: store.Failed, Version: s.Version, Error: document(explained), Timings: document(study.Timings())}
	if len(study.Notes) > 0 {
		outcome.Notes = document(study.Notes)
	}
	return attempt.Finish(ctx, outcome)
}

// run plans the job again, since a plan is not stored, then runs it and saves its results.
func (s *Service) run(ctx context.Context, attempt *store.Attempt, study *analysis.Study) (err error) {
	working, stop := context.WithCancelCause(ctx)
	var reporter sync.WaitGroup
	reporter.Go(func() { report(ctx, working.Done(), attempt, study, stop) })
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		} else if err != nil && working.Err() != nil {
			err = context.Cause(working)
		}
		stop(nil)
		reporter.Wait()
	}()
	request, err := analysis.NewRequest(analysis.Kind(attempt.Kind))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(attempt.Submitted, request); err != nil {
		return err
	}
	plan, err := request.Plan(study.Stage(working, "planning", 0.02), study)
	if err != nil {
		return err
	}
	if err := plan.Run(working); err != nil {
		return err
	}
	timings := study.Timings()
	return attempt.Finish(study.Stage(working, "saving", 1), store.Outcome{
		State: store.Succeeded, Version: s.Version, Request: document(request), Notes: document(study.Notes),
		Summary: document(study.Summary), Timings: document(timings), Results: study.Results, Streams: study.Streams,
	})
}

func report(ctx context.Context, done <-chan struct{}, attempt *store.Attempt, study *analysis.Study, stop context.CancelCauseFunc) {
	for {
		select {
		case <-done:
			return
		case <-time.After(reportEvery):
		}
		// Any other error will show when the job next needs the database.
		if stage, fraction := study.Progress(); errors.Is(attempt.Report(ctx, stage, fraction), store.ErrSuperseded) {
			stop(store.ErrSuperseded)
		}
	}
}
