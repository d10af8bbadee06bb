package agreement

import (
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// KruskalWallis tests whether the values differ between the clusters, by their average ranks.
// It also returns the number of patients who have both, even if the test cannot be made.
func KruskalWallis(clusters []int, values []float64) (test Test, patients int, err error) {
	var known []int
	for patient, cluster := range clusters {
		if cluster >= 0 && !math.IsNaN(values[patient]) {
			known = append(known, patient)
		}
	}
	groups, ranks := order.Pick(clusters, known), order.AverageRanks(order.Pick(values, known))
	n, count := len(known), len(renumber(groups))
	distinct := len(slices.Compact(slices.Sorted(slices.Values(ranks))))
	if err := untestable(count, distinct); err != nil {
		return Test{}, n, err
	}

	// H is (n − 1) times the share of the ranks' sum of squares that lies between the clusters.
	// In that form it needs no separate correction for ties.
	sums, sizes := make([]float64, count), make([]float64, count)
	squares, between := 0.0, 0.0
	for i, group := range groups {
		centredRank := ranks[i] - float64(n-1)/2
		sums[group] += centredRank
		sizes[group]++
		squares += centredRank * centredRank
	}
	for group, sum := range sums {
		between += sum * sum / sizes[group]
	}
	return Test{Statistic: float64(n-1) * between / squares, DF: count - 1}, n, nil
}
