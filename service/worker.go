package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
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
	kind, failure := s.Catalog.Job(model.JobKind(attempt.Kind))
	failure = cmp.Or(failure, s.checkMemory(kind, attempt.MemoryBytes))
	if failure == nil {
		release, err := s.awaitMemory(ctx, attempt)
		if err != nil {
			return err
		}
		defer release()
		failure = s.checkRoom(ctx, attempt.Workspace)
	}
	// A start that is cut short may still commit, and could then not be handed back.
	interruptions, err := attempt.Start(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	if interruptions >= maxInterruptions {
		failure = problem.New(problem.Interrupted, "The job was cut short %d times, as its worker or the database stopped. "+
			"If its worker ran out of memory, lower --job-memory. Then submit it again.", interruptions)
	}
	log, started := s.Log.With("job", attempt.JobID, "kind", attempt.Kind), time.Now()
	study := study.New(source{attempt.Workspace}, study.Limits{Layers: s.Limits.Layers})
	if failure == nil {
		log.Info("job started")
		if failure = s.run(ctx, attempt, kind, study); failure == nil {
			log.Info("job succeeded", "seconds", time.Since(started).Seconds())
			return nil
		}
	}
	if ctx.Err() != nil || errors.Is(failure, store.ErrSuperseded) || store.IsUnavailable(failure) {
		log.Info("job stopped")
		return failure
	}
	explained := s.Explain(failure)
	if explained.Code == problem.Internal {
		log.Error("job failed", "error", failure)
	} else {
		log.Info("job failed", "code", explained.Code) // the detail may name patients
	}
	ending := store.Ending{State: string(model.Failed), Version: s.Version, Error: model.Encode(explained), Timings: model.Encode(study.Timings())}
	if len(study.Notes) > 0 {
		ending.Notes = model.Encode(study.Notes)
	}
	return attempt.Finish(ctx, ending)
}

// run plans the job again, since a plan is not stored, then runs it and saves its results.
func (s *Service) run(ctx context.Context, attempt *store.Attempt, kind jobkind.Kind, study *study.Study) (err error) {
	working, stop := whileWanted(ctx, func() error {
		progress := study.Progress()
		return attempt.Report(ctx, progress.Stage, progress.Fraction)
	})
	defer stop()
	defer study.Close()
	study.SaveAhead(working, func(ctx context.Context, stream codec.Writable) error { return attempt.Save(ctx, store.Stream(stream)) })
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		} else if err != nil && working.Err() != nil {
			err = context.Cause(working)
		}
	}()
	summary, request, err := s.compute(working, kind, study, attempt.Submitted)
	if err != nil {
		return err
	}
	timings := study.Timings()
	saving := study.Stage(working, "saving", 1)
	results, streams, err := study.Output()
	if err != nil {
		return err
	}
	return attempt.Finish(saving, store.Ending{
		State: string(model.Succeeded), Version: s.Version, Request: request, Notes: model.Encode(study.Notes),
		Summary: summary, Timings: model.Encode(timings), Results: results, Streams: toStore(streams),
	})
}

// compute runs the pipeline within its time. Saving does not count, so that finished work is never lost to the limit.
func (s *Service) compute(ctx context.Context, kind jobkind.Kind, study *study.Study, submitted json.RawMessage) (summary, request json.RawMessage, err error) {
	limit := time.Duration(s.Limits.JobSeconds * float64(time.Second))
	ctx, cancel := context.WithTimeoutCause(ctx, limit, problem.New(problem.LimitExceeded,
		"The job ran for %s, which is this server's limit (--job-timeout). Its timings show which stage was slow.", limit))
	defer cancel()
	plan, err := kind.Plan(study.Stage(ctx, "planning", 0.02), study, submitted)
	if err == nil {
		summary, err = plan.Run(ctx)
	}
	if err != nil {
		return nil, nil, cmp.Or(context.Cause(ctx), err)
	}
	return summary, plan.Request(), nil
}

// awaitMemory sets the job's memory aside, once the jobs before it have left enough.
func (s *Service) awaitMemory(ctx context.Context, attempt *store.Attempt) (release func(), err error) {
	waiting, stop := whileWanted(ctx, func() error { return attempt.Check(ctx) })
	defer stop()
	return s.memory.claimForJob(waiting, attempt.Workspace.Name(), attempt.MemoryBytes)
}

// whileWanted returns a context that ends once ask says [store.ErrSuperseded]. Any other error will
// show when the job next needs the database.
func whileWanted(ctx context.Context, ask func() error) (wanted context.Context, stop func()) {
	wanted, cancel := context.WithCancelCause(ctx)
	var asking sync.WaitGroup
	asking.Go(func() {
		for {
			select {
			case <-wanted.Done():
				return
			case <-time.After(reportEvery):
			}
			if errors.Is(ask(), store.ErrSuperseded) {
				cancel(store.ErrSuperseded)
			}
		}
	})
	return wanted, func() { cancel(nil); asking.Wait() }
}
