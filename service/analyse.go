package service

import (
	"context"
	"errors"
	"time"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// longestAnalysis bounds a direct analysis or a check, since others wait meanwhile.
const longestAnalysis = time.Minute

// AwaitTurn takes a place among the direct analyses and the checks of jobs. Take it before any
// memory, or a request could wait for a place that another holds while it waits for that memory.
func (w *Workspace) AwaitTurn(ctx context.Context) error {
	return busy(w.analysis.Raise(ctx, 1), "concurrent analyses and checks (--max-analyses)")
}

// EndTurn gives up that place.
func (w *Workspace) EndTurn() { w.analysis.Release() }

// NewStudy opens the workspace's data to an analysis. Close it when done.
func (w *Workspace) NewStudy() *study.Study { return study.New(w.source(), w.studyLimits()) }

// studyLimits make a study's memory part of the request's, on top of what that has now.
func (w *Workspace) studyLimits() study.Limits {
	before := w.holding()
	need := func(ctx context.Context, bytes int) error { return w.Need(ctx, before+int64(bytes)) }
	return study.Limits{Layers: w.service.Limits.Layers, Need: need}
}

// Analyse runs a small analysis at once, and then gives up its place. The advice is for one that takes too long.
func Analyse[Answer any](ctx context.Context, w *Workspace, advice string, run func(context.Context) (Answer, error)) (answer Answer, err error) {
	if err := w.AwaitTurn(ctx); err != nil {
		return answer, err
	}
	defer w.EndTurn()
	bounded, cancel := context.WithCancelCause(w.Computing(ctx))
	defer cancel(nil)
	w.clock = startClock(longestAnalysis, func() { cancel(context.DeadlineExceeded) })
	defer func() { w.clock.pause(); w.clock = nil }()
	answer, err = run(bounded)
	if err != nil && errors.Is(context.Cause(bounded), context.DeadlineExceeded) {
		err = problem.New(problem.LimitExceeded, "This request took over %.0f seconds, which is the limit. %s", longestAnalysis.Seconds(), advice)
	}
	return answer, err
}

// A clock rings when its time is up. It stands still while a request waits for memory.
type clock struct {
	timer *time.Timer
	ends  time.Time
}

func startClock(limit time.Duration, ring func()) *clock {
	return &clock{time.AfterFunc(limit, ring), time.Now().Add(limit)}
}

func (c *clock) pause() (resume func()) {
	if c == nil || !c.timer.Stop() {
		return func() {}
	}
	left := time.Until(c.ends)
	return func() {
		c.ends = time.Now().Add(left)
		c.timer.Reset(left)
	}
}

// Computing returns a context whose work shares the server's threads.
func (w *Workspace) Computing(ctx context.Context) context.Context {
	return parallel.WithPool(ctx, w.service.pool)
}
