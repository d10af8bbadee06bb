package order

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Expected orders come from package slices.
func TestSortsAgreeWithSlices(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		values, words, mask := make([]float64, random.IntN(300)), []uint64{}, random.Uint64()&random.Uint64()&random.Uint64()
		for i := range values {
			kinds := []float64{0, math.Copysign(0, -1), math.Inf(-1), math.Inf(1), random.NormFloat64(), -1e9 + random.Float64(), float64(random.IntN(3))}
			values[i], words = kinds[random.IntN(len(kinds))], append(words, random.Uint64()&mask)
		}
		want := Places(len(values))
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
		if got := Rising(values); !slices.Equal(got, want) {
			t.Errorf("got the places %v, want %v", got, want)
		}
		sorted := slices.Sorted(slices.Values(words))
		if SortWords(words); !slices.Equal(words, sorted) {
			t.Errorf("got the words %v, want %v", words, sorted)
		}
	})
}
