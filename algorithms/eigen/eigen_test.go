package eigen

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// The operator is a reflected diagonal matrix, so its eigenvalues are known by construction.
func TestFindsRepeatedEigenvalues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n := rapid.IntRange(1, 150).Draw(t, "n")
		wanted, levels := rapid.IntRange(1, min(n, 11)).Draw(t, "wanted"), rapid.SampledFrom([]int{1, 3, 100}).Draw(t, "levels")
		spread := rapid.SampledFrom([]float64{1, 0.05}).Draw(t, "spread") // a narrow one makes images nearly their vectors
		spectrum, mirror := make([]float64, n), RandomStart(random, 1, n)[0]
		for i := range spectrum {
			spectrum[i] = 1 - spread*float64(random.IntN(levels))/float64(levels)
		}
		reflect := func(v []float64) { floats.AddScaled(v, -2*floats.Dot(v, mirror)/floats.Dot(mirror, mirror), mirror) }
		apply := func(image, vector []float64) {
			copy(image, vector)
			reflect(image)
			floats.Mul(image, spectrum)
			reflect(image)
		}
		search := NewSearch(RandomStart(random, wanted, n), wanted, 1e-9)
		for !search.Done() {
			vectors, images := search.Pending()
			for i := range vectors {
				apply(images[i], vectors[i])
			}
			search.Advance()
		}
		got, rising, image := search.Result(), slices.Sorted(slices.Values(spectrum)), make([]float64, n)
		for i := range wanted {
			apply(image, got.Vectors[i])
			floats.AddScaled(image, -got.Values[i], got.Vectors[i])
			if math.Abs(got.Values[i]-rising[n-1-i]) > 1e-8 || floats.Norm(image, 2) > 1e-8 {
				t.Fatalf("pair %d has value %v and residual %v, want value %v", i, got.Values[i], floats.Norm(image, 2), rising[n-1-i])
			}
		}
	})
}
