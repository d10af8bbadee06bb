package significance

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Student is the t distribution, ready for many p-values.
type Student struct{ df, logBeta float64 }

// NewStudent takes finite degrees of freedom above 0.
func NewStudent(df float64) Student { return Student{df, mathext.Lbeta(df/2, 0.5)} }

// TwoSided returns P(|T| ≥ |t|), which is the incomplete beta function I_x(df / 2, 1 / 2) at x = df / (df + t²).
func (s Student) TwoSided(t float64) LogP {
	a, ratio := s.df/2, t*t/s.df
	if math.IsNaN(ratio) || math.IsInf(ratio, 1) {
		return LogP(-ratio)
	}
	x, rest := 1/(1+ratio), ratio/(1+ratio)
	logFront := -a*math.Log1p(ratio) + math.Log(rest)/2 - s.logBeta // x^a (1 − x)^½ / B(a, ½)
	const bulk = 9                                                  // up to this t², the series is the quicker
	if t*t < min(bulk, s.df) {
		return LogP(math.Log1p(-2 * math.Exp(logFront) * betaSeries(0.5, a, rest)))
	}
	return LogP(logFront + math.Log(betaFraction(a, 0.5, x)/a))
}

// betaSeries and betaFraction both give I_x(a, b) · a B(a, b) / (x^a (1 − x)^b). See DLMF 8.17.8 and 8.17.22.
func betaSeries(a, b, x float64) (sum float64) {
	for k, term := 0.0, 1.0; term > 1e-16*sum; k++ {
		sum += term
		term *= (a + b + k) * x / (a + 1 + k)
	}
	return sum
}

// betaFraction evaluates 1 / (1 + d₁ / (1 + d₂ / (1 + …))) by the recurrence of its convergents.
func betaFraction(a, b, x float64) float64 {
	earlierTop, earlierBottom, value := 0.0, 1.0, 1.0 // scaled so that the latest bottom is 1
	for m := 0.0; m < 1000; m++ {
		odd := -(a + m) * (a + b + m) * x / ((a + 2*m) * (a + 2*m + 1))
		even := (m + 1) * (b - m - 1) * x / ((a + 2*m + 1) * (a + 2*m + 2))
		top, bottom := value+odd*earlierTop, 1+odd*earlierBottom
		scale, before := 1/(bottom+even), value
		earlierTop, earlierBottom, value = top*scale, bottom*scale, (top+even*value)*scale
		if math.Abs(value-before) < 1e-13*value {
			break
		}
	}
	return value
}
