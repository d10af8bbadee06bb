package knn

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A screen keeps, for each row, a shortlist of all rows whose rough score leaves them a chance.
type screen struct {
	nearest  Neighbors
	exact    func(i, j int) float64
	absolute bool
	locks    blockLocks

	margins    []int32 // a rough score so far below another in its row is surely worse
	bars       []int32 // a rough score at or below the row's bar has no chance
	shortlists []candidate
	lengths    []int32
	room       int
}

type candidate struct{ score, row int32 }

func newScreen(nearest Neighbors, rows int, margin int32, absolute bool) *screen {
	room := nearest.K + max(nearest.K/2, 13)
	s := &screen{
		nearest: nearest, absolute: absolute, locks: newBlockLocks(rows), margins: slices.Repeat([]int32{margin}, rows),
		bars: make([]int32, rows+kernel.BlockSize), shortlists: make([]candidate, rows*room), lengths: make([]int32, rows), room: room,
	}
	for i := range s.bars {
		s.bars[i] = math.MaxInt32 // keeps the padding after the last row unmarked
		if i < rows {
			s.bars[i] = math.MinInt32
		}
	}
	return s
}

// sift takes the pairs with a chance from a block of rough scores.
func (s *screen) sift(block *kernel.Block[int32]) {
	s.locks.hold(block.Top, block.Left, func() {
		var marks kernel.Marks
		marks.Above(block, s.bars[block.Top:], s.bars[block.Left:], s.absolute)
		for row, column := range marks.All(block) {
			score, i, j := block.Row(row)[column], block.Top+row, block.Left+column
			if s.absolute {
				score = max(score, -score)
			}
			if score > s.bars[i] {
				s.admit(i, candidate{score, int32(j)})
			}
			if score > s.bars[j] && block.Top != block.Left {
				s.admit(j, candidate{score, int32(i)})
			}
		}
	})
}

// admit puts c in a row's shortlist, which is sorted, and raises the bar.
func (s *screen) admit(row int, c candidate) {
	list, length := s.shortlists[row*s.room:][:s.room], int(s.lengths[row])
	at := length
	for ; at > 0 && list[at-1].score < c.score; at-- {
		list[at] = list[at-1]
	}
	list[at] = c
	length++
	if k := s.nearest.K; length >= k {
		bar := max(s.bars[row], list[k-1].score-s.margins[row])
		for list[length-1].score <= bar {
			length--
		}
		s.bars[row] = bar
	}
	s.lengths[row] = int32(length)
	if length == s.room {
		s.settle(row)
	}
}

// siftRows is sift for a product of two sets of vectors, of which only the first has lists.
// After a row's bar has risen, margin gives its new margin.
func (s *screen) siftRows(block *kernel.Block[int32], margin func(row int, bar int32) int32) {
	s.locks.hold(block.Top, block.Top, func() {
		var marks kernel.Marks
		marks.Above(block, s.bars[block.Top:], s.bars[len(s.lengths):], false)
		const wordsPerRow = kernel.BlockSize / 64
		for w, word := range marks[:block.Rows*wordsPerRow] {
			if word == 0 {
				continue
			}
			i, scores := block.Top+w/wordsPerRow, block.Row(w/wordsPerRow)
			for ; word != 0; word &= word - 1 {
				column := w%wordsPerRow*64 + bits.TrailingZeros64(word)
				if column < len(scores) && scores[column] > s.bars[i] {
					s.admit(i, candidate{scores[column], int32(block.Left + column)})
				}
			}
			s.margins[i] = margin(i, s.bars[i])
		}
	})
}

func (s *screen) settleAll(ctx context.Context) error {
	return parallel.Ranges(ctx, len(s.lengths), 256, func(_, from, to int) error {
		for i := from; i < to; i++ {
			s.settle(i)
		}
		return nil
	})
}

// settle scores a row's shortlist exactly, and empties it.
func (s *screen) settle(row int) {
	for _, c := range s.shortlists[row*s.room:][:s.lengths[row]] {
		s.nearest.Offer(row, Neighbor{int(c.row), s.exact(row, int(c.row))})
	}
	s.lengths[row] = 0
}
