package enrich

import (
	"math"

	"github.com/nacre-omics/nacre/algorithms/significance"
)

// logFactorials holds log n! for each n up to the size of the universe.
type logFactorials []float64

func newLogFactorials(universe int) logFactorials {
	table := make(logFactorials, universe+1)
	for n := range table {
		table[n], _ = math.Lgamma(float64(n + 1))
	}
	return table
}

func (f logFactorials) choose(n, k int) float64 { return f[n] - f[k] - f[n-k] }

// upperTail returns the chance that a random query shares at least overlap genes with a set.
func (f logFactorials) upperTail(overlap, set, query int) significance.LogP {
	universe := len(f) - 1
	switch {
	case overlap <= max(0, set+query-universe):
		return 0
	case overlap*universe >= set*query:
		return f.fallingTail(overlap, set, query)
	}
	// Below the mean, sum the other side: too small an overlap is too large a one with the set's complement.
	return significance.LogP(math.Log1p(-f.fallingTail(query-overlap+1, universe-set, query).Value()))
}

// fallingTail is the upper tail for an overlap at or above the mean. From there the terms fall, so
// they are summed relative to the first, until they no longer matter.
func (f logFactorials) fallingTail(overlap, set, query int) significance.LogP {
	universe := len(f) - 1
	sum := 0.0
	for k, term := overlap, 1.0; term > 1e-17; k++ {
		sum += term
		term *= float64((set-k)*(query-k)) / float64((k+1)*(universe-set-query+k+1))
	}
	return significance.LogP(min(0, f.logChance(overlap, set, query)+math.Log(sum)))
}

// logChance is the log of the chance of exactly that overlap.
func (f logFactorials) logChance(overlap, set, query int) float64 {
	universe := len(f) - 1
	return f.choose(set, overlap) + f.choose(universe-set, query-overlap) - f.choose(universe, query)
}
