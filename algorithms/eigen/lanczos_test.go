package eigen

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// The operator is diagonal, so its eigenvalues are known. Small ones may repeat, and be of low rank.
func TestLanczosFindsLeadingPairs(t *testing.T) {
	var solver Lanczos
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n := rapid.IntRange(1, 200).Draw(t, "n")
		wanted, spectrum := rapid.IntRange(1, min(n, 30)).Draw(t, "wanted"), make([]float64, n)
		for i := range spectrum {
			spectrum[i] = random.ExpFloat64()
			if n <= fewestSteps && i > 0 {
				spectrum[i] = math.Floor(spectrum[i])
			}
		}
		apply := func(image, vector []float64) error {
			floats.MulTo(image, vector, spectrum)
			return nil
		}
		values, err := solver.Values(apply, n, wanted, 1e-9, random)
		want := slices.Sorted(slices.Values(spectrum))
		slices.Reverse(want)
		if err != nil || !floats.EqualApprox(values, want[:wanted], 1e-6) {
			t.Fatalf("got %v, want %v", values, want[:wanted])
		}
		vectors := solver.Vectors(values, random)
		for i, value := range values {
			vector := vectors.Row(i)
			residual := floats.MulTo(make([]float64, n), vector, spectrum)
			floats.AddScaled(residual, -value, vector)
			if !(floats.Norm(residual, 2) < 1e-3) || math.Abs(floats.Norm(vector, 2)-1) > 1e-9 {
				t.Fatalf("vector %d has the residual %v", i, floats.Norm(residual, 2))
			}
		}
	})
}
