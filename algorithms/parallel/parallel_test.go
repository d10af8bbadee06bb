package parallel

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func TestNestedLoopsVisitEachTaskOnceWithinThePool(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		threads, outer, inner := rapid.IntRange(1, 8).Draw(t, "threads"), rapid.IntRange(0, 20).Draw(t, "outer"), rapid.IntRange(0, 20).Draw(t, "inner")
		ctx, visits := WithPool(t.Context(), NewPool(threads)), make([]atomic.Int32, outer*inner)
		var running atomic.Int32
		err := For(ctx, outer, func(_, i int) error {
			busy := make([]atomic.Bool, Workers(ctx))
			return Ranges(ctx, inner, 3, func(worker, from, to int) error {
				defer running.Add(-1)
				defer busy[worker].Store(false)
				if running.Add(1) > int32(threads) || busy[worker].Swap(true) {
					return errors.New("too many at once")
				}
				for j := from; j < to; j++ {
					visits[i*inner+j].Add(1)
				}
				return nil
			})
		})
		for i := range visits {
			if err != nil || visits[i].Load() != 1 {
				t.Fatalf("task %d ran %d times: %v", i, visits[i].Load(), err)
			}
		}
	})
}

func TestLoopsStop(t *testing.T) {
	ctx, cancel := context.WithCancel(WithPool(t.Context(), NewPool(4)))
	const endless = 1 << 40
	failure := errors.New("failure")
	if err := For(ctx, endless, func(int, int) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("after an error, got %v", err)
	}
	func() {
		defer func() {
			if cause, _ := recover().(string); !strings.HasPrefix(cause, "in a helper") {
				t.Errorf("after a panic, got %q", cause)
			}
		}()
		_ = For(ctx, endless, func(worker, _ int) error {
			if worker > 0 {
				panic("in a helper")
			}
			return nil
		})
	}()
	if err := For(ctx, endless, func(int, int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel, got %v", err)
	}
}

func TestProgressOfAPart(t *testing.T) {
	var got float64
	Steps(Part(Part(WithProgress(t.Context(), func(fraction float64) { got = fraction }), 1, 2), 0, 2), 4)()
	if want := 0.5 + 0.25/4; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
