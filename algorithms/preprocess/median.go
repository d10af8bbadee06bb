package preprocess

import (
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// Median returns the median of values without gaps, in linear time. It reorders them. Of none it is NaN.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	half := len(values) / 2
	upper := nthSmallest(values, half)
	if len(values)%2 == 1 {
		return upper
	}
	return (slices.Max(values[:half]) + upper) / 2
}

// nthSmallest moves the value of rank n, from 0, to that place, with none larger before it (quickselect).
func nthSmallest(values []float64, n int) float64 {
	var pivots random.Source
	for len(values) > 1 {
		pivot := values[pivots.Below(len(values))]
		below := moveFirst(values, pivot)
		if n < below {
			values = values[:below]
			continue
		}
		if below == 0 { // the pivot is the least, and its ties must go too
			below = moveFirst(values, math.Nextafter(pivot, math.Inf(1)))
			if n < below || below == 0 {
				return pivot
			}
		}
		values, n = values[below:], n-below
	}
	return values[0]
}

// moveFirst moves the values under bound to the front, and counts them.
func moveFirst(values []float64, bound float64) (count int) {
	for i, v := range values {
		values[i], values[count] = values[count], v
		count += order.OneIf(v < bound)
	}
	return count
}

// fixedSubset returns at most so many of the numbers below n, rising: one from each equal stretch.
// The place within a stretch looks random, so that it cannot fall in step with a pattern in the data.
func fixedSubset(n, most int) []int {
	var places random.Source
	subset := make([]int, min(n, most))
	for i := range subset {
		from, to := i*n/len(subset), (i+1)*n/len(subset)
		subset[i] = from + places.Below(to-from)
	}
	return subset
}
