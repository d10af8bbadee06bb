package study

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/scratch"
)

// An aside is a table that is written while the job goes on.
type aside struct {
	name    string
	buffer  scratch.Buffer
	writing sync.WaitGroup
	stop    context.CancelFunc
	err     error
}

// PublishAside adds a table that is slow to write, and returns at once. What its rows are made from
// must not change afterwards. The context of makeRows ends when the study is closed.
func PublishAside[Row any](s *Study, table result.Table[Row], makeRows func(ctx context.Context, add func(...Row)) error) {
	s.Offer(string(table))
	ctx, stop := context.WithCancel(context.Background())
	a := &aside{name: string(table), stop: stop}
	s.asides = append(s.asides, a)
	a.writing.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				a.err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		a.err = codec.WriteTable(&a.buffer, func(add func(...Row)) error { return makeRows(ctx, add) })
	})
}

func (a *aside) writable() codec.Writable {
	return codec.Writable{Name: a.name, Write: func(w io.Writer) error {
		a.writing.Wait()
		if a.err != nil {
			return a.err
		}
		return codec.Copy(a.name, &a.buffer).Write(w)
	}}
}

func (a *aside) close() {
	a.stop()
	a.writing.Wait()
	a.buffer.Close()
}
