// Package fusion joins several layers' patient affinities into one similarity, by HOPES (Xu et al.
// 2019) or SNF (Wang et al. 2014).
//
// A layer has features in rows and patients in columns. Patients are numbered in the order of
// their ids, and every tie goes to the lower number.
package fusion

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// A Space holds a layer's patients as points, and the distances between them.
type Space struct {
	Distances kernel.Matrix[float64]
	// Equidistant says that z-scores were asked for but not used, since they would have put all
	// patients equally far apart, as they do with a full set of principal components.
	Equidistant bool

	means, scales []float64 // of each feature
	points        *kernel.Panels[float64]
}

// Measure computes the Euclidean distances between a layer's patients.
func Measure(ctx context.Context, layer kernel.Matrix[float64], standardize bool) (*Space, error) {
	s := &Space{means: make([]float64, layer.Rows), scales: make([]float64, layer.Rows)}
	var err error
	s.points, err = kernel.PackColumns(ctx, layer.Rows, layer.Columns, func(feature int, row []float64) {
		copy(row, layer.Row(feature))
		deviation := 1.0
		if standardize {
			s.means[feature], deviation = preprocess.ZScore(row)
		} else {
			s.means[feature] = preprocess.Center(row) // changes no distance, and keeps them accurate
		}
		if deviation > 0 {
			s.scales[feature] = 1 / deviation
		} else {
			clear(row) // a feature that does not vary says nothing
		}
	})
	if err != nil {
		return nil, err
	}
	s.Distances = kernel.NewMatrix[float64](layer.Columns, layer.Columns)
	if err := distances(ctx, s.Distances, s.points, s.points); err != nil {
		return nil, err
	}
	if standardize && equidistant(s.Distances) {
		if s, err = Measure(ctx, layer, false); err == nil {
			s.Equidistant = true
		}
	}
	return s, err
}

// distances uses |a − b|² = |a|² + |b|² − 2a·b, and takes what is lost in its rounding as zero.
func distances(ctx context.Context, dst kernel.Matrix[float64], a, b *kernel.Panels[float64]) error {
	if err := kernel.Multiply(ctx, dst, a, b); err != nil {
		return err
	}
	var squaresA, squaresB []float64
	if a == b {
		for i := range dst.Rows {
			squaresA = append(squaresA, dst.Row(i)[i])
		}
		squaresB = squaresA
	} else {
		squaresA, squaresB = kernel.SquaredLengths(a), kernel.SquaredLengths(b)
	}
	return eachRow(ctx, dst.Rows, func(i int) {
		row := dst.Row(i)
		for j, product := range row {
			lengths := squaresA[i] + squaresB[j]
			if row[j] = 0; lengths-2*product >= 1e-12*lengths {
				row[j] = math.Sqrt(lengths - 2*product)
			}
		}
	})
}

// equidistant reports whether all distances between different patients agree to within 0.1%.
func equidistant(d kernel.Matrix[float64]) bool {
	nearest, furthest := math.Inf(1), 0.0
	for i := 1; i < d.Rows; i++ {
		nearest, furthest = min(nearest, floats.Min(d.Row(i)[:i])), max(furthest, floats.Max(d.Row(i)[:i]))
		if furthest > 1.001*nearest {
			return false
		}
	}
	return true
}

// twins returns, for each patient, the first one at distance zero from it.
func (s *Space) twins() []int {
	first := make([]int, s.Distances.Rows)
	for i := range first {
		first[i] = slices.Index(s.Distances.Row(i), 0)
	}
	return first
}

func eachRow(ctx context.Context, rows int, body func(i int)) error {
	return parallel.Ranges(ctx, rows, 32, func(_, from, to int) error {
		for i := from; i < to; i++ {
			body(i)
		}
		return nil
	})
}
