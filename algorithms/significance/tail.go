// Package significance computes p-values in logs, and corrects them for multiple testing.
package significance

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// A LogP is the natural logarithm of a p-value. It stays exact where the p-value underflows.
type LogP float64

// Value returns the p-value, which is 0 below about 1e-323.
func (p LogP) Value() float64 { return math.Exp(float64(p)) }

// Log10 returns the p-value's base-10 logarithm.
func (p LogP) Log10() float64 { return float64(p) / math.Ln10 }

// ChiSquareTail returns P(X ≥ x) for a χ² variable X. It is NaN if x is, or if df is under 1.
func ChiSquareTail(x float64, df int) LogP {
	switch {
	case math.IsNaN(x) || df < 1:
		return LogP(math.NaN())
	case x <= 0:
		return 0
	case math.IsInf(x, 1):
		return LogP(math.Inf(-1))
	}
	const nearUnderflow = 1e-250
	shape := float64(df) / 2
	if p := math.Erfc(math.Sqrt(x / 2)); df == 1 && p > nearUnderflow { // the same, far faster
		return LogP(math.Log(p))
	}
	if p := mathext.GammaIncRegComp(shape, x/2); p > nearUnderflow {
		return LogP(math.Log(p))
	}
	return farGammaTail(shape, x/2)
}

// farGammaTail sums Q(a, x) = x^(a−1) e^(−x) / Γ(a) · (1 + (a−1)/x + (a−1)(a−2)/x² + …).
// The series is asymptotic: it needs x above a, and in the hundreds.
func farGammaTail(a, x float64) LogP {
	sum := 0.0
	for term, factor := 1.0, a-1; math.Abs(term) > 1e-17; factor-- {
		sum += term
		term *= factor / x
	}
	logGamma, _ := math.Lgamma(a)
	return LogP((a-1)*math.Log(x) - x - logGamma + math.Log(sum))
}
