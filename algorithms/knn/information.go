package knn

import (
	"context"
	"math"
	"math/bits"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// binned rows have, for each bin, the set of columns that fall in it.
type binned struct {
	bins, words int
	columns     int
	sets        []uint64  // by row, then bin
	sizes       []int     // likewise
	xLogX       []float64 // c·log2(c) for each count
	rowTerms    []float64 // Σ xLogX over each row's bins
}

// searchInformation uses mutual information in bits, on max(2, round(∛n)) equal-frequency bins.
func searchInformation(ctx context.Context, rows [][]float64, _ Similarity, nearest Neighbors) error {
	b, err := bin(ctx, rows)
	if err != nil {
		return err
	}
	locks := newBlockLocks(len(rows))
	scratch := kernel.NewMatrix[float64](parallel.Workers(ctx), kernel.BlockSize*kernel.BlockSize)
	return kernel.EachBlock(ctx, len(rows), len(rows), true, func(worker, top, left int) error {
		bottom, right := min(top+kernel.BlockSize, len(rows)), min(left+kernel.BlockSize, len(rows))
		scores, rest := scratch.Row(worker)[:0], make([]int, b.bins)
		for i := top; i < bottom && ctx.Err() == nil; i++ {
			for j := max(i, left); j < right; j++ {
				scores = append(scores, b.information(i, j, rest))
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		locks.hold(top, left, func() {
			for i := top; i < bottom; i++ {
				for j := max(i, left); j < right; j, scores = j+1, scores[1:] {
					if near := scores[0] + 1e-12; near >= nearest.Worst(i) || near >= nearest.Worst(j) {
						nearest.offerPair(i, j, scores[0])
					}
				}
			}
		})
		return nil
	})
}

func bin(ctx context.Context, rows [][]float64) (*binned, error) {
	n := len(rows[0])
	b := &binned{bins: max(2, int(math.Round(math.Cbrt(float64(n))))), words: (n + 63) / 64, columns: n}
	b.sets, b.sizes = make([]uint64, len(rows)*b.bins*b.words), make([]int, len(rows)*b.bins)
	b.xLogX, b.rowTerms = make([]float64, n+1), make([]float64, len(rows))
	for count := 1; count <= n; count++ {
		b.xLogX[count] = float64(count) * math.Log2(float64(count))
	}
	return b, parallel.For(ctx, len(rows), func(_, i int) error {
		for column, rank := range averageRanks(rows[i]) {
			set := i*b.bins + int(rank*float64(b.bins))/n
			b.sets[set*b.words+column/64] |= 1 << (column % 64)
			b.sizes[set]++
		}
		for _, size := range b.sizes[i*b.bins:][:b.bins] {
			b.rowTerms[i] += b.xLogX[size]
		}
		return nil
	})
}

// information is H(i) + H(j) − H(i, j). The last row and column of the joint table follow from its margins.
func (b *binned) information(i, j int, rest []int) float64 {
	last, joint := b.bins-1, 0.0
	copy(rest, b.sizes[j*b.bins:])
	for x := range last {
		mine, theirs, left := b.sets[(i*b.bins+x)*b.words:][:b.words], b.sets[j*b.bins*b.words:], b.sizes[i*b.bins+x]
		for y := range last {
			count, other := 0, theirs[y*len(mine):][:len(mine)]
			for w, word := range mine {
				count += bits.OnesCount64(word & other[w])
			}
			joint += b.xLogX[count]
			left, rest[y] = left-count, rest[y]-count
		}
		joint += b.xLogX[left]
		rest[last] -= left
	}
	for _, count := range rest {
		joint += b.xLogX[count]
	}
	return (joint + b.xLogX[b.columns] - b.rowTerms[i] - b.rowTerms[j]) / float64(b.columns)
}
