package fusion

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// HOPES fuses by paths of order 0, 1 and 2, with the weights 1, Alpha and Beta.
type HOPES struct{ Alpha, Beta float64 }

// The penalty ρ rises tenfold each round, which stops the diffusion early. That is what preserves
// the clusters: the exact minimiser of the paper's energy blurs them.
const (
	hopesRounds  = 8
	firstPenalty = 0.5
)

func (HOPES) adjust(kernel.Matrix[float64]) {}

// Fuse runs consensus ADMM. With O_i the mean of the other layers, and T the sum of all S, a round is
//
//	W_i ← (2S_i + S_i·O_i·(2αI + 2βT)ᵀ + ρ(W − U_i)) / (2Ω_i + 2α + 2βC + ρ)
//	W   ← mean of the W_i
//	U_i ← U_i + W_i − W
func (h HOPES) Fuse(ctx context.Context, views []View) (kernel.Matrix[float32], error) {
	layers := copies(views)
	fused, quiet := layers[0], parallel.WithProgress(ctx, nil)
	if len(views) > 1 {
		var err error
		if fused, err = h.iterate(ctx, views, layers); err != nil {
			return fused, err
		}
	}
	return fused, balance(quiet, fused, func(i int) float64 { return kernel.Sum(fused.Row(i)) })
}

// iterate returns the sum of the W_i.
func (h HOPES) iterate(ctx context.Context, views []View, layers []kernel.Matrix[float32]) (kernel.Matrix[float32], error) {
	n, count := layers[0].Rows, float64(len(views))
	d, paths, duals := newDiffuser(ctx, n), h.paths(views), make([]kernel.Matrix[float32], len(views))
	for l := range duals {
		duals[l] = kernel.NewMatrix[float32](n, n)
	}
	done, share := parallel.Steps(ctx, hopesRounds*len(views)), float32(1/count)
	for round := range hopesRounds {
		if err := d.sum(ctx, layers); err != nil {
			return d.total, err
		}
		penalty := firstPenalty * math.Pow(10, float64(round))
		divisor := 2*h.Alpha + 2*h.Beta*count + penalty
		pathWeight, pullWeight := float32(1/divisor), float32(penalty/divisor)
		for l, view := range views {
			err := d.diffuse(ctx, view.local, paths, layers[l], func(i int, diffused []float32) {
				w, u, total := layers[l].Row(i)[:len(diffused)], duals[l].Row(i)[:len(diffused)], d.total.Row(i)[:len(diffused)]
				pending := float32(min(round, 1)) // U_i takes its step for the round before here, to save a pass
				for j, path := range diffused {
					mean := share * total[j]
					u[j] += pending * (w[j] - mean)
					w[j] = pathWeight*path + pullWeight*(mean-u[j])
				}
				neighbors, weights := view.local.Row(i)
				for k, j := range neighbors {
					w[j] = float32((float64(w[j])*divisor + 2*float64(weights[k])) / (divisor + 2))
				}
			})
			if done(); err != nil {
				return d.total, err
			}
		}
	}
	return d.total, d.sum(ctx, layers)
}

// paths returns (2αI + 2βT) / (C − 1). The divisor turns the sum of the other layers into their mean.
func (h HOPES) paths(views []View) *kernel.Sparse[float32] {
	n := views[0].full.Rows
	paths, sums := kernel.NewSparse[float32](n+len(views)*views[0].local.Entries()), make([]float64, n)
	for i := range n {
		columns := []int32{int32(i)}
		sums[i] = 2 * h.Alpha
		for _, view := range views {
			neighbors, weights := view.local.Row(i)
			for k, j := range neighbors {
				sums[j] += 2 * h.Beta * float64(weights[k])
			}
			columns = append(columns, neighbors...)
		}
		slices.Sort(columns)
		for _, j := range slices.Compact(columns) {
			paths.Append(int(j), float32(sums[j]/float64(len(views)-1)))
			sums[j] = 0
		}
		paths.EndRow()
	}
	return paths
}
