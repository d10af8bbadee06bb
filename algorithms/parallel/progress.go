package parallel

import (
	"context"
	"sync/atomic"
)

type progressKey struct{}

// span maps the progress of one piece of work onto its share of the whole.
type span struct {
	report       func(fraction float64)
	start, width float64
}

// WithProgress sends the progress of work under ctx to report, as a fraction of the whole.
// Reports come from many goroutines and may arrive out of order. A nil report silences them.
func WithProgress(ctx context.Context, report func(fraction float64)) context.Context {
	return context.WithValue(ctx, progressKey{}, span{report: report, width: 1})
}

// Part returns a context for piece number i of n equal pieces of the work under ctx.
func Part(ctx context.Context, i, n int) context.Context {
	whole, _ := ctx.Value(progressKey{}).(span)
	width := whole.width / float64(n)
	return context.WithValue(ctx, progressKey{}, span{whole.report, whole.start + float64(i)*width, width})
}

// Steps declares that the work under ctx takes total steps. Call done after each, from any goroutine.
func Steps(ctx context.Context, total int) (done func()) {
	s, _ := ctx.Value(progressKey{}).(span)
	if s.report == nil {
		return func() {}
	}
	var count atomic.Int64
	return func() {
		s.report(s.start + s.width*min(1, float64(count.Add(1))/float64(total)))
	}
}
