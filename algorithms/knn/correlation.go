package knn

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// unit is the length that rows are scaled to before rounding to int16. Their products fit an int32.
const unit = math.MaxInt16

// searchCorrelation serves every similarity that is the cosine between two vectors.
func searchCorrelation(ctx context.Context, rows [][]float64, similarity Similarity, nearest Neighbors) error {
	inverseLengths, roundingErrors := make([]float64, len(rows)), make([]float64, len(rows))
	rounded, err := kernel.Pack(ctx, len(rows), len(rows[0]), func(i int, vector []int16) {
		if similarity == Spearman {
			rows[i] = order.AverageRanks(rows[i])
		}
		if similarity != Cosine {
			floats.AddConst(-kernel.Sum(rows[i])/float64(len(vector)), rows[i])
		}
		inverseLengths[i] = 1 / math.Sqrt(kernel.Dot(rows[i], rows[i]))
		roundingErrors[i] = roundScaled(vector, rows[i], unit*inverseLengths[i])
	})
	if err != nil {
		return err
	}
	// |(a+e)·(b+f) − a·b| ≤ |a||f| + |b||e| + |e||f|. The last term covers the 12 decimals.
	worst := slices.Max(roundingErrors)
	s := newScreen(nearest, len(rows), int32(2*unit*worst+worst*worst)+2, similarity == AbsPearson)
	s.exact = func(i, j int) float64 {
		r := kernel.Dot(rows[i], rows[j]) * (inverseLengths[i] * inverseLengths[j])
		if s.absolute {
			r = math.Abs(r)
		}
		return kernel.Round12(min(r, 1))
	}
	if err := kernel.IntegerProduct(ctx, rounded, rounded, s.sift); err != nil {
		return err
	}
	return parallel.Ranges(ctx, len(rows), 256, func(_, from, to int) error {
		for i := from; i < to; i++ {
			s.settle(i)
		}
		return nil
	})
}

// roundScaled sets rounded to scale·values, and returns the length of the rounding error.
func roundScaled(rounded []int16, values []float64, scale float64) float64 {
	squares := 0.0
	for i, v := range values {
		whole := math.RoundToEven(v * scale)
		rounded[i] = int16(whole)
		squares += (v*scale - whole) * (v*scale - whole)
	}
	return math.Sqrt(squares)
}

// A screen keeps, for each row, a shortlist of all rows whose rough score leaves them a chance.
type screen struct {
	nearest  Neighbors
	exact    func(i, j int) float64
	margin   int32 // bounds the error of a rough score
	absolute bool
	locks    blockLocks

	bars       []int32 // a rough score at or below the row's bar has no chance
	shortlists []candidate
	lengths    []int32
	room       int
}

type candidate struct{ score, row int32 }

func newScreen(nearest Neighbors, rows int, margin int32, absolute bool) *screen {
	room := nearest.K + max(nearest.K/2, 13)
	s := &screen{
		nearest: nearest, margin: margin, absolute: absolute, locks: newBlockLocks(rows),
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
		const wordsPerRow = kernel.BlockSize / 64
		for w, word := range marks[:block.Rows*wordsPerRow] {
			for ; word != 0; word &= word - 1 {
				row, column := w/wordsPerRow, w%wordsPerRow*64+bits.TrailingZeros64(word)
				if column >= block.Columns {
					break
				}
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
		bar := max(s.bars[row], list[k-1].score-2*s.margin)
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

// settle scores a row's shortlist exactly, and empties it.
func (s *screen) settle(row int) {
	for _, c := range s.shortlists[row*s.room:][:s.lengths[row]] {
		s.nearest.Offer(row, Neighbor{int(c.row), s.exact(row, int(c.row))})
	}
	s.lengths[row] = 0
}
