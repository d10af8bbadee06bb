package knn

import (
	"context"
	"math"
	"math/bits"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// binned rows have, for each bin, the set of columns that fall in it.
type binned struct {
	bins, columns int
	// words[w] holds columns 64w… of every set, by row and then by bin. That makes the inner loop long.
	words    [][]uint64
	xLogX    []float64 // c·log2(c) for each count
	rowTerms []float64 // Σ xLogX over each row's bins
}

// searchInformation uses mutual information in bits, on max(2, round(∛n)) equal-frequency bins.
func searchInformation(ctx context.Context, rows [][]float64, _ Similarity, nearest Neighbors) error {
	b, err := bin(ctx, rows)
	if err != nil {
		return err
	}
	locks := newBlockLocks(len(rows))
	scratch := kernel.NewMatrix[float64](parallel.Workers(ctx)*kernel.BlockSize, kernel.BlockSize)
	return kernel.EachBlock(ctx, len(rows), len(rows), true, func(worker, top, left int) error {
		bottom, width := min(top+kernel.BlockSize, len(rows)), min(kernel.BlockSize, len(rows)-left)
		scoresOf := func(i int) []float64 { return scratch.Row(worker*kernel.BlockSize + i - top)[:width] }
		counts := make([]int, width*b.bins)
		for i := top; i < bottom; i++ {
			if b.information(scoresOf(i), i, left, counts); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		locks.hold(top, left, func() {
			for i := top; i < bottom; i++ {
				for column, score := range scoresOf(i) {
					if j, near := left+column, score+lastDecimal; (near >= nearest.Worst(i) || near >= nearest.Worst(j)) && i <= j {
						nearest.offerPair(i, j, score)
					}
				}
			}
		})
		return nil
	})
}

func bin(ctx context.Context, rows [][]float64) (*binned, error) {
	n := len(rows[0])
	b := &binned{bins: max(2, int(math.Round(math.Cbrt(float64(n))))), columns: n, xLogX: make([]float64, n+1), rowTerms: make([]float64, len(rows))}
	for range (n + 127) / 128 * 2 { // they are read in pairs
		b.words = append(b.words, make([]uint64, len(rows)*b.bins))
	}
	for count := 1; count <= n; count++ {
		b.xLogX[count] = float64(count) * math.Log2(float64(count))
	}
	return b, parallel.For(ctx, len(rows), func(_, i int) error {
		sizes := make([]int, b.bins)
		for column, rank := range order.AverageRanks(rows[i]) {
			bin := int(rank*float64(b.bins)) / n
			b.words[column/64][i*b.bins+bin] |= 1 << (column % 64)
			sizes[bin]++
		}
		for _, size := range sizes {
			b.rowTerms[i] += b.xLogX[size]
		}
		return nil
	})
}

// information sets scores to H(i) + H(j) − H(i, j), for the rows j from first on.
func (b *binned) information(scores []float64, i, first int, counts []int) {
	clear(scores)
	for set := i * b.bins; set < (i+1)*b.bins; set++ {
		clear(counts)
		for w := 0; w < len(b.words); w += 2 {
			low, high := b.words[w], b.words[w+1]
			countShared(counts, low[set], high[set], low[first*b.bins:], high[first*b.bins:])
		}
		for j := range scores {
			joint := 0.0
			for _, count := range counts[j*b.bins:][:b.bins] {
				joint += b.xLogX[count]
			}
			scores[j] += joint
		}
	}
	for j, joint := range scores {
		scores[j] = (joint + b.xLogX[b.columns] - b.rowTerms[i] - b.rowTerms[first+j]) / float64(b.columns)
	}
}

// countShared adds to each count the columns that two words of one set share with those of another.
func countShared(counts []int, low, high uint64, lows, highs []uint64) {
	lows, highs = lows[:len(counts)], highs[:len(counts)]
	for k := range counts {
		counts[k] += bits.OnesCount64(low&lows[k]) + bits.OnesCount64(high&highs[k])
	}
}
