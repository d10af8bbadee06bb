package fusion

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// SNF is similarity network fusion.
type SNF struct{ Iterations int }

func (SNF) adjust(p kernel.Matrix[float64]) { halveDiagonal(p) }

// Fuse repeats P_i ← S_i·O_i·S_iᵀ, with O_i the mean of the other layers, and returns the mean P_i.
// Constant factors are left out, since each step ends by rescaling.
func (s SNF) Fuse(ctx context.Context, views []View) (kernel.Matrix[float32], error) {
	if len(views) == 1 {
		return views[0].full, nil
	}
	layers, d := copies(views), newDiffuser(ctx, views[0].full.Rows)
	done, quiet := parallel.Steps(ctx, s.Iterations*len(views)), parallel.WithProgress(ctx, nil)
	for range s.Iterations {
		if err := d.sum(ctx, layers); err != nil {
			return d.total, err
		}
		for l, view := range views {
			err := d.diffuse(ctx, view.local, view.local, layers[l], func(i int, row []float32) { copy(layers[l].Row(i), row) })
			if err == nil {
				err = rescale(quiet, layers[l])
			}
			if done(); err != nil {
				return d.total, err
			}
		}
	}
	if err := d.sum(ctx, layers); err != nil {
		return d.total, err
	}
	return d.total, rescale(quiet, d.total)
}

func rescale(ctx context.Context, p kernel.Matrix[float32]) error {
	defer halveDiagonal(p)
	return balance(ctx, p, func(i int) float64 { return 2 * offDiagonalSum(p.Row(i), i) })
}

func halveDiagonal[T kernel.Float](p kernel.Matrix[T]) {
	for i := range p.Rows {
		p.Row(i)[i] = 0.5
	}
}
