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

// A space makes points of rows, so that the nearer of two is the more similar.
type space struct {
	rows, dimensions  int
	place             func(point []float64, row int)
	similarity        func(i, j int) float64
	squaredDistanceAt func(similarity float64) float64
}

// centre is the median of each coordinate, over some evenly spread rows. Any point would give the same
// neighbours. One amid the rest spreads their directions widest.
func (s space) centre() []float64 {
	sample := kernel.NewMatrix[float64](min(s.rows, 63), s.dimensions)
	for i := range sample.Rows {
		s.place(sample.Row(i), i*s.rows/sample.Rows)
	}
	centre, column := make([]float64, s.dimensions), make([]float64, sample.Rows)
	for k := range centre {
		for i := range column {
			column[i] = sample.Row(i)[k]
		}
		slices.Sort(column)
		centre[k] = column[len(column)/2]
	}
	return centre
}

// A spaceSearch sees each point from the centre, as a radius and a direction. By the law of cosines,
// d² = a² + b² − 2ab·cos. An int16 product gives the cosines. Points are in order of radius,
// so a block's radii are close, and each of its rows needs one bar for the cosine.
type spaceSearch struct {
	space
	nearest Neighbors
	locks   blockLocks
	margin  float64 // the most by which a product falls short of unit²·cos

	rowAt   []int
	radii   []float64
	reaches []float64 // a squared distance beyond which no point can enter the row's list
	easiest []float64 // the radius at which the least cosine brings another point within that
}

func searchSpace(ctx context.Context, nearest Neighbors, in space) error {
	s := &spaceSearch{space: in, nearest: nearest, locks: newBlockLocks(in.rows)}
	s.reaches, s.easiest = slices.Repeat([]float64{math.Inf(1)}, s.rows), make([]float64, s.rows)
	directions, err := s.sortByRadius(ctx)
	if err != nil {
		return err
	}
	return kernel.IntegerProduct(ctx, directions, directions, s.sift)
}

// sortByRadius returns the directions, in that order.
func (s *spaceSearch) sortByRadius(ctx context.Context) (*kernel.Panels[int16], error) {
	centre, radii, roundingErrors := s.centre(), make([]float64, s.rows), make([]float64, s.rows)
	eachPoint := func(rows []int, visit func(at int, point []float64)) error {
		return parallel.Ranges(ctx, len(rows), kernel.BlockSize, func(_, from, to int) error {
			point := make([]float64, s.dimensions)
			for at := from; at < to; at++ {
				s.place(point, rows[at])
				floats.Sub(point, centre)
				visit(at, point)
			}
			return nil
		})
	}
	s.rowAt = order.Places(s.rows)
	if err := eachPoint(s.rowAt, func(at int, point []float64) { radii[at] = floats.Norm(point, 2) }); err != nil {
		return nil, err
	}
	slices.SortFunc(s.rowAt, func(i, j int) int { return cmp.Compare(radii[i], radii[j]) })
	s.radii = order.Pick(radii, s.rowAt)
	directions := kernel.NewPanels[int16](s.rows, s.dimensions)
	err := eachPoint(s.rowAt, func(at int, point []float64) {
		if s.radii[at] > 1e-100 { // any closer is the centre itself, to far more than 12 decimals
			direction := make([]int16, len(point))
			roundingErrors[at] = kernel.RoundScaled(direction, point, kernel.Unit/s.radii[at])
			directions.Set(at, direction)
		}
	})
	s.margin = productError(roundingErrors)
	return directions, err
}

// sift scores exactly the pairs of a block that may be within either row's reach.
func (s *spaceSearch) sift(block *kernel.Block[int32]) {
	s.locks.hold(block.Top, block.Left, func() {
		var rowBars, columnBars [kernel.BlockSize]int32
		s.setBars(rowBars[:block.Rows], block.Top, s.radii[block.Left:][:block.Columns])
		s.setBars(columnBars[:block.Columns], block.Left, s.radii[block.Top:][:block.Rows])
		for row, column := range kernel.Above(block, rowBars[:], columnBars[:], false) {
			p, q := block.Top+row, block.Left+column
			a, b, cosine := s.radii[p], s.radii[q], (float64(block.At(row, column))+s.margin)/(kernel.Unit*kernel.Unit)
			if p > q || shrunk(a*a+b*b)-2*a*b*cosine > max(s.reaches[p], s.reaches[q]) {
				continue
			}
			s.nearest.offerPair(s.rowAt[p], s.rowAt[q], s.similarity(s.rowAt[p], s.rowAt[q]))
			s.shortenReach(p)
			s.shortenReach(q)
		}
	})
}

// setBars finds, for the points from first on, a product that is too low with a point of any of the other radii.
// The cosine that brings two within reach, (a² + b² − reach) / 2ab, is least at b² = a² − reach.
func (s *spaceSearch) setBars(bars []int32, first int, others []float64) {
	least, most := math.Float64bits(others[0]), math.Float64bits(others[len(others)-1]) // whose order is that of the radii, and faster
	for i := range bars {
		a, reach := s.radii[first+i], s.reaches[first+i]
		b := math.Float64frombits(min(max(math.Float64bits(s.easiest[first+i]), least), most))
		bar := (shrunk(a*a+b*b)-reach)/(2*a*b)*(kernel.Unit*kernel.Unit) - s.margin
		switch {
		case bar >= math.MaxInt32:
			bars[i] = math.MaxInt32
		case bar > math.MinInt32:
			bars[i] = int32(bar)
		default: // NaN too, which a point at the centre can give
			bars[i] = math.MinInt32
		}
	}
}

func (s *spaceSearch) shortenReach(at int) {
	s.reaches[at] = s.squaredDistanceAt(s.nearest.Worst(s.rowAt[at]) - lastDecimal)
	s.easiest[at] = math.Sqrt(max(s.radii[at]*s.radii[at]-s.reaches[at], 0))
}

// shrunk allows for the rounding in a sum of squared radii.
func shrunk(squares float64) float64 { return squares * (1 - 1e-11) }
