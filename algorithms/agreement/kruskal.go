package agreement

import (
	"cmp"
	"math"
	"slices"
)

// KruskalWallis tests whether the values differ between the clusters, by their average ranks.
// It also returns the number of patients who have both, even if the test cannot be made.
func KruskalWallis(clusters []int, values []float64) (test Test, patients int, err error) {
	var order []int
	for patient, cluster := range clusters {
		if cluster >= 0 && !math.IsNaN(values[patient]) {
			order = append(order, patient)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	groups := make([]int, len(order))
	for i, patient := range order {
		groups[i] = clusters[patient]
	}
	n, count := len(order), len(renumber(groups))

	// H is (n − 1) times the share of the ranks' sum of squares that lies between the clusters.
	// In that form it needs no separate correction for ties.
	sums, sizes := make([]float64, count), make([]float64, count)
	squares, distinct := 0.0, 0
	for from, to := 0, 0; from < n; from, distinct = to, distinct+1 {
		for to < n && values[order[to]] == values[order[from]] {
			to++
		}
		centredRank := float64(from+to-n) / 2
		for _, group := range groups[from:to] {
			sums[group] += centredRank
			sizes[group]++
			squares += centredRank * centredRank
		}
	}
	if err := untestable(count, distinct); err != nil {
		return Test{}, n, err
	}
	between := 0.0
	for group, sum := range sums {
		between += sum * sum / sizes[group]
	}
	return Test{Statistic: float64(n-1) * between / squares, DF: count - 1}, n, nil
}
