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
func (h HOPES) Fuse(ctx context.Context, views []View) (fused kernel.Matrix[float32], err error) {
	if fused, err = sumAfter(ctx, views, h.iterate); err != nil {
		return fused, err
	}
	return fused, balance(parallel.WithProgress(ctx, nil), fused, func(i int) float64 { return kernel.Sum(fused.Row(i)) })
}

// iterate keeps each layer's anchor W − U_i in place of U_i. The U_i sum to zero, so the anchors' mean is the last W.
func (h HOPES) iterate(ctx context.Context, views []View, layers []strips) (err error) {
	n, anchors := views[0].local.Rows(), make([]strips, len(layers))
	reclaim(n)
	for l, layer := range layers {
		if anchors[l], err = layer.clone(ctx, n); err != nil { // which makes the first U_i zero
			return err
		}
	}
	d := newDiffuser(ctx, n, slices.Concat(layers, anchors), anchorUpdates(len(layers))...)
	paths := slices.Repeat([]*kernel.Sparse[float32]{h.paths(views)}, len(layers))
	pull := 2*h.Alpha + 2*h.Beta*float64(len(layers))
	rounds := penalties(pull + 2)
	done := parallel.Steps(ctx, len(rounds))
	for _, penalty := range rounds {
		if err := d.alongRows(ctx, paths); err != nil {
			return err
		}
		divisor := pull + penalty
		for l, view := range views {
			step := view.localBeside(1/divisor, penalty/divisor, d.height())
			if err := d.alongColumns(ctx, step, layers[l], anchors[l]); err != nil {
				return err
			}
			view.drawTowardsLocal(layers[l], divisor)
		}
		done()
	}
	return nil
}

// penalties returns each round's ρ. A late round moves W by about pull/ρ of itself, in a direction that
// differs from the last by what the rounds before moved it. Once float32 cannot show that difference,
// the remaining rounds are taken as one step of their joint length.
func penalties(pull float64) (rounds []float64) {
	for round := range hopesRounds {
		penalty := firstPenalty * math.Pow(10, float64(round))
		if next, earlier := pull/(10*penalty), 100*pull/penalty; next*earlier < 0x1p-22 {
			return append(rounds, penalty*0.9/(1-math.Pow(10, float64(round-hopesRounds))))
		}
		rounds = append(rounds, penalty)
	}
	return rounds
}

// anchorUpdates gives each next anchor, 2W − W_i + anchor_i − the anchors' mean, as shares of the layers and the anchors.
func anchorUpdates(layers int) [][]float32 {
	updates, share := make([][]float32, layers), 1/float32(layers)
	for l := range updates {
		updates[l] = slices.Concat(slices.Repeat([]float32{2 * share}, layers), slices.Repeat([]float32{-share}, layers))
		updates[l][l]--
		updates[l][layers+l]++
	}
	return updates
}

// localBeside returns a·S, with b·I beside it from the given column.
func (v View) localBeside(a, b float64, column int) *kernel.Sparse[float32] {
	both := kernel.NewSparse[float32](v.local.Entries() + v.local.Rows())
	for i := range v.local.Rows() {
		neighbors, weights := v.local.Row(i)
		for k, j := range neighbors {
			both.Append(int(j), float32(a*float64(weights[k])))
		}
		both.Append(column+i, float32(b))
		both.EndRow()
	}
	return both
}

// drawTowardsLocal adds a round's terms in S and Ω to w, which has been divided by the rest of the divisor.
func (v View) drawTowardsLocal(w strips, divisor float64) {
	for i := range v.local.Rows() {
		neighbors, weights := v.local.Row(i)
		for k, j := range neighbors {
			entry := w.at(i, int(j))
			*entry = float32((float64(*entry)*divisor + 2*float64(weights[k])) / (divisor + 2))
		}
	}
}

// paths returns (2αI + 2βT) / (C − 1). The divisor turns the sum of the other layers into their mean.
func (h HOPES) paths(views []View) *kernel.Sparse[float32] {
	n := views[0].local.Rows()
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
