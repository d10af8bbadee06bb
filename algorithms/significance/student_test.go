package significance

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
)

// The expected values are R's log(2) + pt(-t, df, log.p = TRUE).
func TestStudent(t *testing.T) {
	ts := []float64{0.01, 1.5, 2.99, 3.01, 8, 60}
	for df, wants := range map[float64][]float64{
		1:     {-0.006386334824, -0.9826066086, -1.582448915, -1.588664926, -2.53619765, -4.546019849},
		4.5:   {-0.007579434083, -1.608343084, -3.359541575, -3.380952257, -7.135792299, -16.07570697},
		500:   {-0.00800669219, -2.008084699, -5.833693822, -5.898178912, -32.37204965, -529.3023839},
		1e+07: {-0.008010712683, -2.012796984, -5.881792089, -5.947454012, -34.3201844, -1803.996311},
	} {
		for i, want := range wants {
			if got := NewStudent(df).TwoSided(-ts[i]); !scalar.EqualWithinAbsOrRel(float64(got), want, 1e-9, 1e-6) {
				t.Errorf("t = %v on %v df: log p is %v, want %v", ts[i], df, got, want)
			}
		}
	}
	s := NewStudent(3)
	if s.TwoSided(0).Value() != 1 || s.TwoSided(math.Inf(1)).Value() != 0 || !math.IsNaN(s.TwoSided(math.NaN()).Value()) {
		t.Error("the p-values of 0, infinity and NaN are not 1, 0 and NaN")
	}
}
