package service

import (
	"context"
	"errors"
	"time"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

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
	const longest = time.Minute // others wait meanwhile
	bounded, cancel := context.WithTimeout(w.Computing(ctx), longest)
	defer cancel()
	answer, err = run(bounded)
	if err != nil && errors.Is(bounded.Err(), context.DeadlineExceeded) {
		err = problem.New(problem.LimitExceeded, "This request took over %.0f seconds, which is the limit. %s If the server is busy, try again later.",
			longest.Seconds(), advice)
	}
	return answer, err
}

// Computing returns a context whose work shares the server's threads.
func (w *Workspace) Computing(ctx context.Context) context.Context {
	return parallel.WithPool(ctx, w.service.pool)
}
