// Package correlate tests Pearson's correlation between a score and a trait that some patients lack.
package correlate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// A Trait is ready to be compared with many scores.
type Trait struct {
	places []int     // of the patients who have a value
	values []float64 // theirs, z-scored
}

// NewTrait takes a value for each patient, or NaN. It reports false if under three have one, or all have the same.
func NewTrait(values []float64) (t Trait, testable bool) {
	for place, value := range values {
		if !math.IsNaN(value) {
			t.places, t.values = append(t.places, place), append(t.values, value)
		}
	}
	return t, len(t.values) >= 3 && standardize(t.values)
}

// standardize z-scores values of any size, unless they are constant.
func standardize(values []float64) bool {
	low, high := slices.Min(values), slices.Max(values)
	if low == high {
		return false
	}
	for i := range values {
		values[i] /= max(-low, high)
	}
	preprocess.ZScore(values)
	return true
}

// Patients counts those who have a value.
func (t Trait) Patients() int { return len(t.places) }

// Test returns the correlation and its two-sided p-value by Student's t. Both are NaN if the
// score is the same in all of the trait's patients.
func (t Trait) Test(score []float64) (r, p float64) {
	picked, n := order.Pick(score, t.places), float64(t.Patients())
	if !standardize(picked) {
		return math.NaN(), math.NaN()
	}
	r = max(-1, min(kernel.Dot(picked, t.values)/(n-1), 1))
	return r, mathext.RegIncBeta((n-2)/2, 0.5, (1-r)*(1+r))
}
