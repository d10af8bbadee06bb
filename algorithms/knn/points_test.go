package knn

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// The expected neighbours come from sorting all distances.
func TestNearestPointsMatchSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		points := kernel.NewMatrix[float64](rapid.IntRange(2, 300).Draw(t, "points"), rapid.IntRange(1, 40).Draw(t, "dimensions"))
		step, k := rapid.SampledFrom([]float64{1e-9, 2}).Draw(t, "step"), rapid.IntRange(1, min(points.Rows-1, 30)).Draw(t, "k")
		for i := range points.Data {
			points.Data[i] = step * math.Round(random.NormFloat64()/step) // a coarse step makes twins and ties
		}
		points.Data[0] += rapid.SampledFrom([]float64{0, 1e3, 1e6}).Draw(t, "outlier")
		nearest, err := Nearest(t.Context(), points, k)
		if err != nil {
			t.Fatal(err)
		}
		for i := 0; i < points.Rows; i += 7 {
			var all []Neighbor
			for j := range points.Rows {
				all = append(all, Neighbor{j, -math.Sqrt(kernel.SquaredDistance(points.Row(i), points.Row(j)))})
			}
			all = slices.Delete(all, i, i+1)
			slices.SortStableFunc(all, func(a, b Neighbor) int { return cmp.Compare(b.Similarity, a.Similarity) })
			if !slices.Equal(nearest.Of(i), all[:k]) {
				t.Fatalf("point %d has %v, want %v", i, nearest.Of(i), all[:k])
			}
		}
	})
}
