// Package parallel holds the one parallel loop that all algorithms use, and their progress reports.
//
// Loops share a [Pool] of processors, so they may nest and run in many jobs at once without
// crowding the machine. No result may depend on which worker ran which task.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A Pool lends spare processors to loops. A loop's caller always works too, so none ever waits.
type Pool struct{ lent chan struct{} }

// NewPool returns a pool in which one loop runs on at most threads processors.
func NewPool(threads int) *Pool {
	return &Pool{lent: make(chan struct{}, max(threads, 1)-1)}
}

var defaultPool = NewPool(runtime.GOMAXPROCS(0))

type poolKey struct{}

// WithPool makes the loops under ctx use pool, in place of one with every processor.
func WithPool(ctx context.Context, pool *Pool) context.Context {
	return context.WithValue(ctx, poolKey{}, pool)
}

func poolOf(ctx context.Context) *Pool {
	if pool, ok := ctx.Value(poolKey{}).(*Pool); ok {
		return pool
	}
	return defaultPool
}

// Workers bounds the worker numbers that loops under ctx hand out. Use it to size scratch space.
func Workers(ctx context.Context) int { return cap(poolOf(ctx).lent) + 1 }

// For calls body for each task in [0, tasks), starting them in order. Calls that overlap in time
// have different worker numbers. It stops at the first error or when ctx ends, so a task should
// take well under a second. A panic in any task is raised again in the caller.
func For(ctx context.Context, tasks int, body func(worker, task int) error) error {
	l := &loop{ctx: ctx, pool: poolOf(ctx), tasks: int64(tasks), body: body}
	l.work(0)
	l.helpers.Wait()
	if l.panicked != "" {
		panic(l.panicked)
	}
	if l.err != nil {
		return l.err
	}
	return ctx.Err()
}

// Ranges is [For] over [0, n) in pieces [from, to) of the given size.
func Ranges(ctx context.Context, n, size int, body func(worker, from, to int) error) error {
	return For(ctx, (n+size-1)/size, func(worker, task int) error {
		return body(worker, task*size, min(n, (task+1)*size))
	})
}

type loop struct {
	ctx     context.Context
	pool    *Pool
	tasks   int64
	body    func(worker, task int) error
	next    atomic.Int64
	helpers sync.WaitGroup
	hired   int // touched by worker 0 alone

	failure  sync.Once
	err      error
	panicked string
}

func (l *loop) work(worker int) {
	defer func() {
		if cause := recover(); cause != nil {
			l.stop(nil, fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
	}()
	for l.ctx.Err() == nil {
		task := l.next.Add(1) - 1
		if task >= l.tasks {
			return
		}
		if worker == 0 {
			l.hire(l.tasks - task - 1)
		}
		if err := l.body(worker, int(task)); err != nil {
			l.stop(err, "")
		}
	}
}

// hire takes whatever processors have come free, up to one for each task that is left.
func (l *loop) hire(tasksLeft int64) {
	for l.hired < cap(l.pool.lent) && int64(l.hired) < tasksLeft {
		select {
		case l.pool.lent <- struct{}{}:
			l.hired++
			worker := l.hired
			l.helpers.Go(func() {
				defer func() { <-l.pool.lent }()
				l.work(worker)
			})
		default:
			return
		}
	}
}

func (l *loop) stop(err error, panicked string) {
	l.next.Store(l.tasks)
	l.failure.Do(func() { l.err, l.panicked = err, panicked })
}
