package knn

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A screen keeps, for each row, a shortlist of all rows whose rough score leaves them a chance.
// It hardly branches on scores, since each such branch would often be guessed wrong.
type screen struct {
	nearest Neighbors
	exact   func(i, j int) float64
	// margin says how far a rough score must be below another in its row to be surely worse. It may shrink as the bar rises.
	margin   func(bar int32) int32
	absolute bool
	mutual   bool // the product is of the rows with themselves, so each score serves two of them
	locks    blockLocks

	bars []int32 // a rough score at or below the row's bar has no chance
	// lists holds, row after row: the best scores in order, the margin, the shortlist's length, and its pairs of score and row.
	lists        []int32
	size, ranked int // of each, and of its best scores, which are at least K
}

// noScore is below any real one, even by a margin.
const noScore = -(1<<30 + 1<<29)

func newScreen(nearest Neighbors, margin func(bar int32) int32) *screen {
	rows, room := nearest.Rows(), nearest.K+max(nearest.K/2, 13)
	s := &screen{nearest: nearest, margin: margin, locks: newBlockLocks(rows), ranked: (nearest.K + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes}
	s.size = s.ranked + 2 + 2*room
	// The highest bar keeps the padding after the last row unmarked.
	s.bars = append(slices.Repeat([]int32{noScore}, rows), slices.Repeat([]int32{math.MaxInt32}, kernel.BlockSize)...)
	s.lists = make([]int32, rows*s.size)
	for row := range rows {
		list := s.lists[row*s.size:]
		for i := range s.ranked {
			list[i] = noScore
		}
		list[s.ranked] = margin(noScore)
	}
	return s
}

// sift takes the pairs with a chance from a block of rough scores.
func (s *screen) sift(block *kernel.Block[int32]) {
	mutual := s.mutual && block.Top != block.Left
	other, columnBars := block.Top, s.bars[s.nearest.Rows():]
	if mutual {
		other, columnBars = block.Left, s.bars[block.Left:]
	}
	s.locks.hold(block.Top, other, func() {
		s.setFirstBars(block)
		for row, column := range kernel.Above(block, s.bars[block.Top:], columnBars, s.absolute) {
			score, i, j := block.At(row, column), block.Top+row, block.Left+column
			if s.absolute {
				score = max(score, -score)
			}
			if mutual { // most pass only one bar, so that row goes first
				swap := (i ^ j) & -order.OneIf(s.bars[j] < s.bars[i])
				if i, j = i^swap, j^swap; score > s.bars[j] {
					s.admit(j, score, i)
				}
			}
			if score > s.bars[i] {
				s.admit(i, score, j)
			}
		}
	})
}

// setFirstBars spares most of the work on a row's first block. K runs of its scores have K maxima,
// so the least of those is no better than the Kth best.
func (s *screen) setFirstBars(block *kernel.Block[int32]) {
	run := block.Columns / s.nearest.K
	for row := block.Top; run > 0 && row < block.Top+block.Rows && s.bars[row] == noScore; row++ {
		least := int32(math.MaxInt32)
		for scores := block.Row(row - block.Top)[:run*s.nearest.K]; len(scores) > 0; scores = scores[run:] {
			least = min(least, slices.Max(scores[:run]))
		}
		s.bars[row] = least - s.margin(noScore)
	}
}

// admit puts another row in a row's shortlist, and raises the bar.
func (s *screen) admit(row int, score int32, other int) {
	list, k := s.lists[row*s.size:][:s.size], s.ranked
	kernel.Insert(list[:k], score)
	s.bars[row] = max(s.bars[row], list[s.nearest.K-1]-list[k])
	end := k + 2 + int(list[k+1])
	list[end], list[end+1] = score, int32(other)
	if list[k+1] += 2; end+2 == len(list) {
		const leastRoom = 8
		if s.prune(row); k+2+int(list[k+1])+leastRoom > len(list) {
			s.settle(row)
		}
	}
}

// prune drops from a shortlist what has fallen behind its bar, and returns the rest.
func (s *screen) prune(row int) []int32 {
	list, k := s.lists[row*s.size:][:s.size], s.ranked
	list[k] = s.margin(s.bars[row])
	pairs, kept, bar := list[k+2:][:list[k+1]], 0, max(s.bars[row], list[s.nearest.K-1]-list[k])
	for i := 0; i+1 < len(pairs); i += 2 {
		score := pairs[i]
		pairs[kept], pairs[kept+1] = score, pairs[i+1]
		kept += 2 * order.OneIf(score > bar)
	}
	list[k+1] = int32(kept)
	return pairs[:kept]
}

// settle scores a row's shortlist exactly, and empties it.
func (s *screen) settle(row int) {
	pairs := s.prune(row)
	for i := 1; i < len(pairs); i += 2 {
		s.nearest.Offer(row, Neighbor{int(pairs[i]), s.exact(row, int(pairs[i]))})
	}
	s.lists[row*s.size+s.ranked+1] = 0
}

// search screens the product of two sets of vectors, and fills the lists of the first.
func (s *screen) search(ctx context.Context, rows, others *kernel.Panels[int16]) error {
	product := kernel.IntegerProduct
	if s.mutual {
		product = kernel.SymmetricProduct
	}
	if err := product(ctx, rows, others, s.sift); err != nil {
		return err
	}
	return parallel.Ranges(ctx, s.nearest.Rows(), 256, func(_, from, to int) error {
		for i := from; i < to; i++ {
			s.settle(i)
		}
		return nil
	})
}
