package significance

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"
)

func TestChiSquareTail(t *testing.T) {
	// From R: pchisq(x, df, lower.tail = FALSE, log.p = TRUE).
	for _, c := range []struct {
		x    float64
		df   int
		want float64
	}{
		{0.001, 1, -0.0255507793559506},
		{3.84, 1, -2.99486222718003},
		{100, 1, -52.5381379699525},
		{21.59, 2, -10.795},
		{1100, 1, -553.728231116038},
		{1200, 1, -603.77166137485},
		{5000, 1, -2504.48458784845},
		{2000, 7, -983.929084782182},
		{40, 45, -0.380834581866942},
		{27000, 27000, -0.695438837651479},
		{28000, 27000, -11.4649500836279},
		{45000, 27000, -2109.12305885521},
		{1e+07, 4, -4999984.57505133},
		{0, 3, 0},
		{math.Inf(1), 3, math.Inf(-1)},
	} {
		if got := ChiSquareTail(c.x, c.df); !scalar.EqualWithinRel(float64(got), c.want, 1e-10) {
			t.Errorf("χ² = %g on %d: log p = %.15g, want %.15g", c.x, c.df, got, c.want)
		}
	}
	if p := ChiSquareTail(100, 1); !scalar.EqualWithinRel(p.Value(), 1.523970605e-23, 1e-9) ||
		!scalar.EqualWithinRel(p.Log10(), math.Log10(1.523970605e-23), 1e-9) {
		t.Errorf("χ² = 100: p = %g, log10 p = %g", p.Value(), p.Log10())
	}
	if !math.IsNaN(ChiSquareTail(math.NaN(), 1).Value()) || !math.IsNaN(ChiSquareTail(1, 0).Value()) {
		t.Error("a missing statistic, or no degree of freedom, must give NaN")
	}
}

func TestBenjaminiHochberg(t *testing.T) {
	// From R: p.adjust(p, "BH").
	p := []float64{0.04, math.NaN(), 0.01, 0.03, 0.9, 0.03}
	want := []float64{0.05, math.NaN(), 0.05, 0.05, 0.9, 0.05}
	same := func(a, b float64) bool { return scalar.Same(a, b) || scalar.EqualWithinRel(a, b, 1e-14) }
	if got := BenjaminiHochberg(p); !slices.EqualFunc(got, want, same) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPaddingEqualsListingTheOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, ones := rapid.SliceOf(rapid.Float64Range(0, 1)).Draw(t, "p"), rapid.IntRange(0, 30).Draw(t, "ones")
		want := BenjaminiHochberg(slices.Concat(p, slices.Repeat([]float64{1}, ones)))[:len(p)]
		if got := BenjaminiHochbergPadded(p, ones); !floats.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
