// Package quality checks samples and layers: which samples stand out or repeat, whether layers
// describe the same patients, and which traits show in the principal components.
//
// A layer has a row for each feature, none of them constant, and a column for each sample.
// Nothing here changes it, or holds samples × samples of a large cohort.
package quality

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// A Layer is prepared values, and whether its features count alike.
type Layer struct {
	Values      kernel.Matrix[float64]
	Standardize bool
}

// NewLayer does not standardize principal components, which would put all samples equally far apart.
func NewLayer(values kernel.Matrix[float64], standardize bool) Layer {
	return Layer{values, standardize && !holdsComponents(values)}
}

// holdsComponents reports whether neighbouring features correlate far less than chance would have them.
func holdsComponents(m kernel.Matrix[float64]) bool {
	var correlations []float64
	for i := 1; i < min(m.Rows, 20); i++ {
		correlations = append(correlations, math.Abs(stat.Correlation(m.Row(i-1), m.Row(i), nil)))
	}
	return preprocess.Median(correlations) < 0.01/math.Sqrt(float64(m.Columns))
}

// center takes a feature's mean away, and its scale too if the layer asks for that.
func (l Layer) center(row []float64) {
	switch {
	case slices.Min(row) == slices.Max(row): // as it may be among some of the samples
		clear(row)
	case l.Standardize:
		preprocess.ZScore(row)
	default:
		preprocess.Center(row)
	}
}

func (l Layer) centeredRow(i int, row []float64) {
	copy(row, l.Values.Row(i))
	l.center(row)
}

// gram returns the product of each vector with each.
func gram(ctx context.Context, vectors *kernel.Panels[float64], count int) (kernel.Matrix[float64], error) {
	products := kernel.NewMatrix[float64](count, count)
	return products, kernel.Multiply(ctx, products, vectors, vectors)
}

// seededSubset returns at most so many of the numbers below n, rising.
func seededSubset(seed uint64, purpose string, n, most int) []int {
	subset := random.Stream(seed, purpose, 0).Perm(n)[:min(n, most)]
	slices.Sort(subset)
	return subset
}

// scaleToUnitLength divides by the largest value first, so that no square overflows. Zeros become NaN.
func scaleToUnitLength(v []float64) {
	floats.Scale(1/floats.Norm(v, math.Inf(1)), v)
	floats.Scale(1/math.Sqrt(kernel.Dot(v, v)), v)
}
