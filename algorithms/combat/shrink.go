package combat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A prior is normal for a batch's shifts, and inverse gamma for its variances. Both match the
// moments of the features' own estimates.
type prior struct{ shiftMean, shiftSpread, varianceMean, varianceSpread float64 }

// shift is the posterior mean of γ, from its estimate on n samples and the current δ².
func (p prior) shift(estimate, variance, n float64) float64 {
	return (p.shiftSpread*n*estimate + variance*p.shiftMean) / (p.shiftSpread*n + variance)
}

// variance is the posterior mean of δ²: (squares/2 + θ) / (n/2 + λ − 1), with λ = 2 + m²/s² and
// θ = m + m³/s². Both sides are multiplied by s², which may be 0.
func (p prior) variance(squares, n float64) float64 {
	m, s2 := p.varianceMean, p.varianceSpread
	return (s2*(squares/2+m) + m*m*m) / (s2*(n/2+1) + m*m)
}

// shrink replaces the estimates for one batch, of n samples, by their posterior means.
func shrink(fits []fit, batch int, n float64) {
	const tolerance, mostRounds = 1e-4, 1000
	ownShifts, ownVariances := make([]float64, len(fits)), make([]float64, len(fits))
	for g, f := range fits {
		ownShifts[g], ownVariances[g] = f.shifts[batch], f.variances[batch]
	}
	var p prior
	p.shiftMean, p.shiftSpread = stat.MeanVariance(ownShifts, nil)
	p.varianceMean, p.varianceSpread = stat.MeanVariance(ownVariances, nil)

	shifts, variances := slices.Clone(ownShifts), slices.Clone(ownVariances)
	for round, moving := 0, true; moving && round < mostRounds; round++ {
		moving = false
		for g, own := range ownShifts {
			shift := p.shift(own, variances[g], n)
			variance := p.variance((n-1)*ownVariances[g]+n*(own-shift)*(own-shift), n)
			// A negative shift never counts as moving. That is sva's rule, and its values depend on it.
			moving = moving || math.Abs(shift-shifts[g])/shifts[g] > tolerance
			moving = moving || math.Abs(variance-variances[g])/variances[g] > tolerance
			shifts[g], variances[g] = shift, variance
		}
	}
	for g, f := range fits {
		f.shifts[batch], f.variances[batch] = shifts[g], variances[g]
	}
}
