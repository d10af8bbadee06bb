package knn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// levels rule out pairs of rows with gaps that lie at different heights, as genes of low and of high expression do.
// A mean squared difference is at least the squared difference of the two means, over the same columns.
type levels struct {
	spans []span // of each row
	bands []band
}

// A span holds a row's mean over the columns that it shares with any other row of few gaps.
type span struct{ low, high float64 }

func (a span) gap(b span) float64 { return max(a.low-b.high, b.low-a.high) }

// A band is a block of rows with similar spans.
type band struct {
	span // around all of theirs
	rows []int
}

func (a span) offset(b span) float64 { return math.Abs(a.low + a.high - b.low - b.high) }

var anywhere = span{-math.MaxFloat64 / 4, math.MaxFloat64 / 4}

func newLevels(ctx context.Context, m kernel.Matrix[float64]) (levels, error) {
	gaps := make([]int, m.Rows)
	for i := range gaps {
		gaps[i] = floats.Count(math.IsNaN, m.Row(i))
	}
	const usualShare = 0.97 // the other rows are compared with all
	few := slices.Sorted(slices.Values(gaps))[int(usualShare*float64(m.Rows))]
	l, classes := levels{spans: make([]span, m.Rows)}, make([]float64, m.Rows)
	err := parallel.For(ctx, m.Rows, func(_, i int) error {
		l.spans[i] = anywhere
		if gaps[i] <= few && gaps[i]+few < m.Columns {
			l.spans[i] = spanOf(m.Row(i), few)
		}
		classes[i] = math.Round(2 * math.Log2(l.spans[i].high-l.spans[i].low)) // one wide span would widen its whole band
		return nil
	})
	rows := order.Places(m.Rows)
	slices.SortFunc(rows, func(i, j int) int {
		return cmp.Or(cmp.Compare(classes[i], classes[j]), cmp.Compare(l.spans[i].low, l.spans[j].low), i-j)
	})
	for members := range slices.Chunk(rows, kernel.BlockSize) {
		b := band{l.spans[members[0]], members}
		for _, i := range members {
			b.low, b.high = min(b.low, l.spans[i].low), max(b.high, l.spans[i].high)
		}
		l.bands = append(l.bands, b)
	}
	return l, err
}

// spanOf returns the means of a row without so many of its highest values, and without as many of its lowest.
func spanOf(row []float64, lost int) span {
	values := slices.DeleteFunc(slices.Clone(row), math.IsNaN)
	slices.Sort(values)
	kept, roundoff := len(values)-lost, 1e-9*max(-values[0], values[len(values)-1])
	return span{kernel.Sum(values[:kept])/float64(kept) - roundoff, kernel.Sum(values[lost:])/float64(kept) + roundoff}
}

// mayReach reports whether a row may be within a mean squared difference of any in a band.
func (l levels) mayReach(row int, reach float64, band int) bool {
	gap := l.spans[row].gap(l.bands[band].span)
	return gap <= 0 || gap*gap <= reach
}
