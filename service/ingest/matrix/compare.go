package matrix

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// present returns the values that are not NaN, sorted.
func present(values []float64) []float64 {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	slices.Sort(values)
	return values
}

// gap is the Kolmogorov–Smirnov distance between two sorted lists: 0 for one distribution, 1 for no overlap.
func gap(a, b []float64) float64 {
	if len(a) == 0 || len(b) == 0 {
		return math.NaN()
	}
	return stat.KolmogorovSmirnov(a, nil, b, nil)
}

// wholeShare is the share of whole numbers among the values other than 0.
func wholeShare(values []float64) float64 {
	whole, all := 0.0, 0.0
	for _, v := range values {
		if v != 0 && !math.IsNaN(v) {
			all++
			if v == math.Trunc(v) {
				whole++
			}
		}
	}
	return whole / all
}

// rankCorrelation is Spearman's, over the rows that both have.
func rankCorrelation(a, b []float64) float64 {
	var x, y []float64
	for i := range a {
		if !math.IsNaN(a[i]) && !math.IsNaN(b[i]) {
			x, y = append(x, a[i]), append(y, b[i])
		}
	}
	if len(x) < 2 {
		return math.NaN()
	}
	return stat.Correlation(order.AverageRanks(x), order.AverageRanks(y), nil)
}
