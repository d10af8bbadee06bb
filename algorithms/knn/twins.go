package knn

import (
	"context"
	"hash/maphash"
	"slices"
	"unsafe"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// twins are groups of identical rows, in order of their first row. Copy-number data is full of
// them, and no margin can separate them, so each group is searched once.
type twins [][]int

func findTwins(ctx context.Context, rows kernel.Matrix[float64]) (twins, error) {
	seed, hashes := maphash.MakeSeed(), make([]uint64, rows.Rows)
	err := parallel.Ranges(ctx, rows.Rows, 1024, func(_, from, to int) error {
		for i := from; i < to; i++ {
			hashes[i] = maphash.Bytes(seed, unsafe.Slice((*byte)(unsafe.Pointer(&rows.Row(i)[0])), 8*rows.Columns))
		}
		return nil
	})
	groups, groupOf, numbers := make(twins, 0, rows.Rows), make(map[uint64]int, rows.Rows), make([]int, rows.Rows)
	for i, hash := range hashes {
		if g, seen := groupOf[hash]; seen && slices.Equal(rows.Row(i), rows.Row(groups[g][0])) {
			groups[g] = append(groups[g], i)
			continue
		}
		groupOf[hash], numbers[i] = len(groups), i
		groups = append(groups, numbers[i:i+1:i+1])
	}
	return groups, err
}

// expand turns the nearest groups of each group into the nearest other rows of each row.
func (t twins) expand(ctx context.Context, nearest Neighbors, rows, k int) (Neighbors, error) {
	expanded := NewNeighbors(rows, k)
	return expanded, parallel.Ranges(ctx, len(t), 1024, func(_, from, to int) error {
		for g := from; g < to; g++ {
			for _, row := range t[g] {
				for _, near := range nearest.Of(g) {
					for _, other := range t[near.Row] {
						if other != row && !expanded.Offer(row, Neighbor{other, near.Similarity}) {
							break
						}
					}
				}
			}
		}
		return nil
	})
}
