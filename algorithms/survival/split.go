package survival

import (
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
)

// MedianSplit puts the scores above the median in group 1, and the rest in group 0. None may be NaN.
func MedianSplit(scores []float64) []int {
	return splitAbove(scores, lowerMedian(slices.Clone(scores)))
}

// TwoMeansSplit cuts the scores into a low group 0 and a high group 1, with the least sum of squares
// within them. Of equally good cuts it takes the lowest. If all scores are equal, all are in group 0.
// None may be NaN.
func TwoMeansSplit(scores []float64) []int {
	if len(scores) == 0 {
		return nil
	}
	sorted := slices.Sorted(slices.Values(scores))
	n, mean := len(sorted), kernel.Sum(sorted)/float64(len(sorted))
	cut, best, lowSum := sorted[n-1], 0.0, 0.0
	for low := 1; low < n; low++ {
		// The sum of squares between the groups, over n. The largest leaves the least within them.
		lowSum += sorted[low-1] - mean
		between := lowSum * lowSum / (float64(low) * float64(n-low))
		if sorted[low-1] < sorted[low] && between > best*(1+1e-12) {
			cut, best = sorted[low-1], between
		}
	}
	return splitAbove(scores, cut)
}

func splitAbove(scores []float64, cut float64) []int {
	groups := make([]int, len(scores))
	for patient, score := range scores {
		groups[patient] = order.OneIf(score > cut)
	}
	return groups
}

// A MedianTester tests the median splits of many scores, such as every gene's, without allocating.
// Each goroutine needs its own.
type MedianTester struct {
	cohort *Cohort
	scores []float64
	high   subset
}

// NewMedianTester returns a MedianTester for the cohort.
func NewMedianTester(cohort *Cohort) *MedianTester {
	return &MedianTester{cohort, scratch[float64](cohort.Patients()), newSubset(cohort.Patients())}
}

// Test is [Cohort.LogRank] on the [MedianSplit] of the scores.
func (t *MedianTester) Test(scores []float64) (Test, error) {
	copy(t.scores, scores)
	median, anyHigh := lowerMedian(t.scores), uint64(0)
	for i := range t.high {
		var word uint64
		for _, patient := range slices.Backward(t.cohort.patientAt[i*64 : min(i*64+64, len(scores))]) {
			word = word<<1 | uint64(order.OneIf(scores[patient] > median))
		}
		t.high[i] = word
		anyHigh |= word
	}
	return t.cohort.checked(testSubset(t.cohort.terms, t.high), 1+order.OneIf(anyHigh != 0))
}

// lowerMedian returns the middle value, or the lower of the middle two: the same values lie above
// it as above the median. It is a quickselect, and reorders the values.
func lowerMedian(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	rank := (len(values) - 1) / 2
	// Sorting what is left after a bounded number of rounds rules out quadratic time.
	for rounds := 2 * bits.Len(uint(len(values))); rounds > 0 && len(values) > 4; rounds-- {
		a, b, c := values[0], values[len(values)/2], values[len(values)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		below := moveToFront(values, func(v float64) bool { return v < pivot })
		if below == 0 { // the pivot is the least value, so split off its ties instead
			if below = moveToFront(values, func(v float64) bool { return v == pivot }); rank < below {
				return pivot
			}
		}
		if rank < below {
			values = values[:below]
		} else {
			values, rank = values[below:], rank-below
		}
	}
	slices.Sort(values)
	return values[rank]
}

// moveToFront partitions the values without branching on them, and counts the chosen ones.
func moveToFront(values []float64, chosen func(float64) bool) (count int) {
	for i, v := range values {
		values[i], values[count] = values[count], v
		count += order.OneIf(chosen(v))
	}
	return count
}
