package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Expected values come from package slices.

func TestExtentPassesOverGaps(t *testing.T) {
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) {
		values := randomMatrix[float64](random, 1, awkward.Draw(t, "length")).Data
		for range random.IntN(2 * len(values)) {
			values[random.IntN(len(values))] = math.NaN()
		}
		present := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
		wantLowest, wantHighest := slices.Min(append(present, math.Inf(1))), slices.Max(append(present, math.Inf(-1)))
		if lowest, highest, gaps := Extent(values); lowest != wantLowest || highest != wantHighest || gaps != len(values)-len(present) {
			t.Fatalf("got %v to %v with %d gaps, of %v", lowest, highest, gaps, values)
		}
	})
}

func TestInsertKeepsTheGreatest(t *testing.T) {
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) {
		kept := slices.Repeat([]int32{math.MinInt32}, Lanes*rapid.IntRange(1, 5).Draw(t, "vectors"))
		all := slices.Clone(kept)
		for range awkward.Draw(t, "values") {
			all = append(all, random.Int32N(200)-100)
			Insert(kept, all[len(all)-1])
		}
		slices.Sort(all)
		slices.Reverse(all)
		if !slices.Equal(kept, all[:len(kept)]) {
			t.Fatalf("got %v, want %v", kept, all[:len(kept)])
		}
	})
}
