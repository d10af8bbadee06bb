package knn

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// searchInformation uses mutual information in bits, on max(2, round(∛n)) equal-frequency bins.
func searchInformation(ctx context.Context, rows [][]float64, _ Similarity, nearest Neighbors) error {
	f, err := NewInformant(ctx, rows)
	if err != nil {
		return err
	}
	locks, counters := newBlockLocks(len(rows)), make([]*counter, parallel.Workers(ctx))
	return kernel.EachBlock(ctx, len(rows), len(rows), true, func(worker, top, left int) error {
		if counters[worker] == nil {
			counters[worker] = f.newCounter()
		}
		scores, err := counters[worker].information(ctx, f, top, left)
		if err != nil {
			return err
		}
		locks.hold(top, left, func() { nearest.offerBlock(scores, top, left) })
		return nil
	})
}

// offerBlock offers the pairs on and above the diagonal.
func (n Neighbors) offerBlock(scores kernel.Matrix[float64], top, left int) {
	var bars [kernel.BlockSize]float64
	columnBars := bars[:min(len(bars), n.Rows()-left)]
	for column := range columnBars {
		columnBars[column] = n.Worst(left+column) - lastDecimal
	}
	for row := range scores.Rows {
		i := top + row
		bar := n.Worst(i) - lastDecimal
		for column, score := range scores.Row(row)[:len(columnBars)] {
			if (score >= bar || score >= columnBars[column]) && i <= left+column {
				n.offerPair(i, left+column, score)
			}
		}
	}
}
