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
func (s SNF) Fuse(ctx context.Context, views []View) (fused kernel.Matrix[float32], err error) {
	if len(views) == 1 {
		return views[0].full, nil
	}
	if fused, err = sumAfter(ctx, views, s.iterate); err != nil {
		return fused, err
	}
	defer halveDiagonal(fused)
	return fused, balance(parallel.WithProgress(ctx, nil), fused, func(i int) float64 { return 2 * offDiagonalSum(fused.Row(i), i) })
}

func (s SNF) iterate(ctx context.Context, views []View, layers []strips) error {
	n, locals := views[0].local.Rows(), make([]*kernel.Sparse[float32], len(views))
	for l, view := range views {
		locals[l] = view.local
	}
	d, done := newDiffuser(ctx, n, layers), parallel.Steps(ctx, s.Iterations)
	for range s.Iterations {
		if err := d.alongRows(ctx, locals); err != nil {
			return err
		}
		for l, layer := range layers {
			if err := d.alongColumns(ctx, locals[l], layer); err != nil {
				return err
			}
			if err := layer.rescale(ctx, n); err != nil {
				return err
			}
		}
		done()
	}
	return nil
}

func halveDiagonal[T kernel.Float](p kernel.Matrix[T]) {
	for i := range p.Rows {
		p.Row(i)[i] = 0.5
	}
}
