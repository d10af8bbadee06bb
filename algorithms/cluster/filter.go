package cluster

import (
	"context"
	"math"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A filter applies polynomials of A = D^(−1/2)·W·D^(−1/2) to the bases of several subspaces, which
// stand side by side in its columns. It holds D^(−1/2)·x for a vector x, on which A acts as D⁻¹·W.
type filter struct {
	w                 *kernel.Sparse[float32]
	current, previous kernel.Matrix[float32] // a row for each patient
}

const (
	mostGain    = 1e4 // of one direction over another in a filter. More would drown the weaker in float32's rounding
	mostDegree  = 40
	rowsPerTask = 256
)

func newFilter(w *kernel.Sparse[float32], columns int) *filter {
	width := kernel.Padded[float32](columns)
	return &filter{w, kernel.NewMatrix[float32](w.Rows(), width), kernel.NewMatrix[float32](w.Rows(), width)}
}

// A line is the polynomial slope·A + intercept.
type line struct{ slope, intercept float64 }

// multiply returns A times each basis.
func (f *filter) multiply(ctx context.Context, spaces []*subspace) ([]kernel.Matrix[float64], error) {
	lines := make([]line, len(spaces))
	for i := range lines {
		lines[i].slope = 1
	}
	return f.chebyshev(ctx, spaces, lines, 1)
}

// sharpen returns each basis times a polynomial that is small from −1 to its last eigenvalue, and rises steeply beyond.
func (f *filter) sharpen(ctx context.Context, spaces []*subspace) ([]kernel.Matrix[float64], error) {
	lines, degree := make([]line, len(spaces)), float64(mostDegree)
	for i, s := range spaces {
		// The cut stays far enough below 1 for the highest degree to damp what lies under it.
		cut := min(max(s.values[len(s.values)-1], -0.9), 1-4.0/(mostDegree*mostDegree))
		lines[i] = line{2 / (cut + 1), (1 - cut) / (cut + 1)}
		degree = min(degree, math.Acosh(mostGain)/math.Acosh(lines[i].slope+lines[i].intercept))
	}
	return f.chebyshev(ctx, spaces, lines, int(degree))
}

// chebyshev returns T_degree(line) times each basis, by T_{k+1} = 2·line·T_k − T_{k−1}.
func (f *filter) chebyshev(ctx context.Context, spaces []*subspace, lines []line, degree int) ([]kernel.Matrix[float64], error) {
	if err := f.load(ctx, spaces); err != nil {
		return nil, err
	}
	products := make([]kernel.Matrix[float32], parallel.Workers(ctx))
	for k := range degree {
		factor := float64(min(k+1, 2))
		err := parallel.Ranges(ctx, f.current.Rows, rowsPerTask, func(worker, from, to int) error {
			if products[worker].Data == nil {
				products[worker] = kernel.NewMatrix[float32](rowsPerTask, f.current.Columns)
			}
			product := products[worker].Slice(0, to-from)
			f.w.Multiply(product, from, f.current)
			f.recur(spaces, lines, factor, product, from)
			return nil
		})
		if err != nil {
			return nil, err
		}
		f.current, f.previous = f.previous, f.current
	}
	return f.unload(ctx, spaces)
}

// recur sets previous to factor·line·current − previous, in the rows from first whose product with W is given.
func (f *filter) recur(spaces []*subspace, lines []line, factor float64, product kernel.Matrix[float32], first int) {
	left, width := 0, product.Columns
	sums, current, previous := product.Data, f.current.Data[first*width:], f.previous.Data[first*width:]
	for i, s := range spaces {
		size, slope, intercept := s.basis.Rows, factor*lines[i].slope, float32(factor*lines[i].intercept)
		for row, scale := range s.scales[first : first+product.Rows] {
			at := row*width + left
			recurRow(previous[at:at+size], sums[at:at+size], current[at:at+size], float32(slope*scale*scale), intercept)
		}
		left += size
	}
}

func recurRow(previous, sums, current []float32, slope, intercept float32) {
	sums, current = sums[:len(previous)], current[:len(previous)]
	for j, old := range previous {
		previous[j] = slope*sums[j] + intercept*current[j] - old
	}
}

func (f *filter) load(ctx context.Context, spaces []*subspace) error {
	clear(f.previous.Data)
	return f.eachColumn(ctx, spaces, func(space, vector, column, from, to int) {
		s := spaces[space]
		for i, v := range s.basis.Row(vector)[from:to] {
			f.current.Data[(from+i)*f.current.Columns+column] = float32(v * s.scales[from+i])
		}
	})
}

func (f *filter) unload(ctx context.Context, spaces []*subspace) ([]kernel.Matrix[float64], error) {
	results := make([]kernel.Matrix[float64], len(spaces))
	for i, s := range spaces {
		results[i] = kernel.NewMatrix[float64](s.basis.Rows, s.basis.Columns)
	}
	return results, f.eachColumn(ctx, spaces, func(space, vector, column, from, to int) {
		result := results[space].Row(vector)[from:to]
		for i, scale := range spaces[space].scales[from:to] {
			if scale > 0 {
				result[i] = float64(f.current.Data[(from+i)*f.current.Columns+column]) / scale
			}
		}
	})
}

// eachColumn visits each vector of each basis, in runs of patients [from, to) that fit the cache.
func (f *filter) eachColumn(ctx context.Context, spaces []*subspace, visit func(space, vector, column, from, to int)) error {
	return parallel.Ranges(ctx, f.current.Rows, rowsPerTask, func(_, from, to int) error {
		column := 0
		for space, s := range spaces {
			for vector := range s.basis.Rows {
				visit(space, vector, column, from, to)
				column++
			}
		}
		return nil
	})
}
