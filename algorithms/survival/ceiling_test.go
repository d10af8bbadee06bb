package survival

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// The expected values are the exact statistics, which other tests compare with R.
func TestCeilingsAreNeverUnderTheStatistic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stream := random.Stream(rapid.Uint64().Draw(t, "seed"), "test", 0)
		n, groups := rapid.IntRange(20, 700).Draw(t, "patients"), rapid.IntRange(2, 9).Draw(t, "groups")
		times, eventShare := rapid.SampledFrom([]int{3, 50, 1e6}).Draw(t, "times"), rapid.Float64Range(0.02, 1).Draw(t, "events")
		outcomes, labels, members := make([]Outcome, n), make([]int, n), newSubset(n)
		for i := range outcomes {
			outcomes[i] = Outcome{Time: float64(stream.IntN(times)), Event: stream.Float64() < eventShare}
			labels[i] = min(stream.IntN(groups), stream.IntN(groups))
			members[i/64] |= uint64(min(labels[i], 1)) << (i % 64)
		}
		terms := NewCohort(outcomes).terms
		many := newManyGroups(terms, groups)
		if ceiling, exact := many.ceiling(labels), many.test(labels).ChiSquare; ceiling < exact {
			t.Errorf("%d groups have a ceiling of %v and a χ² of %v", groups, ceiling, exact)
		}
		if ceiling, exact := newSubsetCeiling(terms).of(members), testSubset(terms, members).ChiSquare; ceiling < exact {
			t.Errorf("a subset has a ceiling of %v and a χ² of %v", ceiling, exact)
		}
	})
}

// The expected chance is the share of random subsets that reach the χ².
func TestAProvenTailIsNeverExceeded(t *testing.T) {
	const chance, draws = 0.01, 3000
	proven := 0
	rapid.Check(t, func(t *rapid.T) {
		stream := random.Stream(rapid.Uint64().Draw(t, "seed"), "test", 0)
		n := rapid.IntRange(10, 300).Draw(t, "patients")
		size, permuter := rapid.IntRange(1, n/2).Draw(t, "size"), NewPermuter(randomCohort(stream, n), 1, draws)
		bar := 5.0
		for bar < 1000 && !isBeyond(permuter.cohort.terms, size, bar, chance) {
			bar *= 1.2
		}
		shuffle, reached := permuter.newShuffler([]int{size, n - size}), 0
		for draw := range draws {
			reached += order.OneIf(shuffle(permuter.streams.Source(draw), 0) >= bar)
		}
		if proven += order.OneIf(bar < 60); reached > chance*draws {
			t.Errorf("%d draws reach %v", reached, bar)
		}
	})
	if proven == 0 {
		t.Error("no usual χ² was proven rare")
	}
}
