package study

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	"github.com/nacre-omics/nacre/service/codec"
)

// A Saver stores one of a job's streams.
type Saver func(context.Context, codec.Writable) error

// ahead stores large results, one at a time, while the job goes on.
type ahead struct {
	ctx     context.Context
	stop    context.CancelFunc
	save    Saver
	running sync.WaitGroup
	turn    sync.Mutex
	err     error
}

// SaveAhead says where matrices, and tables that are published aside, go. The saving ends with ctx.
func (s *Study) SaveAhead(ctx context.Context, save Saver) {
	s.ahead.save = save
	s.ahead.ctx, s.ahead.stop = context.WithCancel(ctx)
}

// add returns at once. It calls done when write will not be called any more.
func (a *ahead) add(name string, write func(io.Writer) error, done func()) {
	a.running.Go(func() {
		defer done()
		a.turn.Lock()
		defer a.turn.Unlock()
		if a.err = cmp.Or(a.err, a.ctx.Err()); a.err == nil {
			a.err = a.save(a.ctx, codec.Writable{Name: name, Write: recovering(write)})
		}
	})
}

// recovering lets a panic fail the job, and not the process.
func recovering(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return write(w)
	}
}

func (a *ahead) wait() error {
	a.running.Wait()
	return a.err
}

func (a *ahead) close() {
	if a.stop != nil {
		a.stop()
	}
	a.running.Wait()
}
