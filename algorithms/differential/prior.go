package differential

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

// A prior is the scaled inverse χ² distribution from which the features' true variances come.
type prior struct{ variance, df float64 }

// fitPrior matches the mean and the variance of the log variances, each of which has df degrees of freedom.
func fitPrior(variances []float64, df float64) prior {
	n := len(variances)
	if n == 1 {
		return prior{}
	}
	floored, logs := slices.Clone(variances), make([]float64, n)
	slices.Sort(floored)
	floor := 1e-5 * cmp.Or((floored[(n-1)/2]+floored[n/2])/2, 1) // keeps a variance of 0 from the logarithm
	for i, v := range floored {
		floored[i] = max(v, floor)
		logs[i] = math.Log(floored[i])
	}
	mean, spread := stat.MeanVariance(logs, nil)
	excess := spread - trigamma(df/2)
	if excess <= 0 { // they differ no more than sampling explains
		return prior{stat.Mean(floored, nil), math.Inf(1)}
	}
	half := trigammaInverse(excess)
	return prior{math.Exp(mean - logBias(df/2) + logBias(half)), 2 * half}
}

// shrink returns a feature's posterior variance.
func (p prior) shrink(variance, df float64) float64 {
	if math.IsInf(p.df, 1) {
		return p.variance
	}
	return (df*variance + p.df*p.variance) / (df + p.df)
}

// logBias is the mean of log(χ² / df), for df = 2 · half.
func logBias(half float64) float64 { return mathext.Digamma(half) - math.Log(half) }

func trigamma(x float64) float64 { return mathext.Zeta(2, x) }

// trigammaInverse uses Newton's method on 1 / trigamma, which is nearly linear. Its derivative needs ψ″ = −2 ζ(3, x).
func trigammaInverse(y float64) float64 {
	x := 0.5 + 1/y
	for range 50 {
		at := trigamma(x)
		step := at * (1 - at/y) / (2 * mathext.Zeta(3, x))
		x -= step
		if math.Abs(step) < 1e-12*x {
			break
		}
	}
	return x
}
