package fusion

import (
	"context"
	"runtime"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// side is the width of a strip, and the height of a tile.
const side = 64

// strips hold a square matrix, padded with zeros, as runs of columns that fit the cache.
type strips []kernel.Matrix[float32]

func newStrip(n int) kernel.Matrix[float32] {
	return kernel.NewMatrix[float32]((n+side-1)/side*side, side)
}

func newStrips(ctx context.Context, n int, fill func(s int, strip kernel.Matrix[float32])) (strips, error) {
	made := make(strips, (n+side-1)/side)
	return made, parallel.For(ctx, len(made), func(_, s int) error {
		made[s] = newStrip(n)
		fill(s, made[s])
		return nil
	})
}

func (m strips) clone(ctx context.Context, n int) (strips, error) {
	return newStrips(ctx, n, func(s int, strip kernel.Matrix[float32]) { copy(strip.Data, m[s].Data) })
}

// tile returns the square in a band of rows and a strip.
func (m strips) tile(band, s int) []float32 { return m[s].Slice(band*side, (band+1)*side).Data }

func (m strips) at(i, j int) *float32 { return &m[j/side].Row(i)[j%side] }

// takeAffinities moves each view's P into strips, so that no P is held twice.
func takeAffinities(ctx context.Context, views []View) (layers []strips, err error) {
	layers = make([]strips, len(views))
	for l := range views {
		p := views[l].full
		views[l].full, views[l].Own = kernel.Matrix[float32]{}, kernel.Matrix[float32]{}
		reclaim(p.Rows)
		layers[l], err = newStrips(ctx, p.Rows, func(s int, strip kernel.Matrix[float32]) {
			for i := range p.Rows {
				copy(strip.Row(i), p.Row(i)[s*side:])
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return layers, nil
}

// reclaim frees the squares that are no longer used, where they are so large that they set the job's peak.
func reclaim(patients int) {
	if patients > 3000 {
		runtime.GC()
	}
}

// sumOf returns the sum of the layers, row by row.
func sumOf(ctx context.Context, layers []strips, n int) (kernel.Matrix[float32], error) {
	reclaim(n)
	total := kernel.NewMatrix[float32](n, n)
	return total, parallel.Ranges(ctx, n, side, func(_, from, to int) error {
		for _, layer := range layers {
			for s, strip := range layer {
				for i := from; i < to; i++ {
					sums := total.Row(i)[s*side : min((s+1)*side, n)]
					for j, v := range strip.Row(i)[:len(sums)] {
						sums[j] += v
					}
				}
			}
		}
		return nil
	})
}

// rescale is [balance] for a matrix that is symmetric already, with twice each row's sum off the
// diagonal as its divisor. It then sets the diagonal to a half.
func (m strips) rescale(ctx context.Context, n int) error {
	halves := make([]float64, len(m)*side)
	for i := range n {
		*m.at(i, i) = 0
	}
	err := parallel.For(ctx, len(m), func(_, s int) error {
		sums := halves[s*side:][:side]
		for i := range n {
			for j, v := range m[s].Row(i)[:side] {
				sums[j] += float64(v)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i, sum := range halves[:n] {
		halves[i] = 0.25 / sum
	}
	err = parallel.For(ctx, len(m), func(_, s int) error {
		for i := range n {
			scaleByBoth(m[s].Row(i), halves[i], halves[s*side:])
		}
		return nil
	})
	for i := range n {
		*m.at(i, i) = 0.5
	}
	return err
}

// sumAfter takes the views' affinities, lets a method work on them if there are several, and returns their sum.
func sumAfter(ctx context.Context, views []View, iterate func(context.Context, []View, []strips) error) (sum kernel.Matrix[float32], err error) {
	n := views[0].full.Rows
	layers, err := takeAffinities(ctx, views)
	if err == nil && len(views) > 1 {
		err = iterate(ctx, views, layers)
	}
	if err != nil {
		return sum, err
	}
	defer reclaim(n)
	return sumOf(ctx, layers, n)
}
