package survival

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A likelihood is the log partial likelihood and its derivatives.
type likelihood struct {
	logLikelihood float64
	gradient      []float64
	information   kernel.Matrix[float64] // its upper triangle
}

// A coxPoint is the likelihood at one choice of coefficients.
type coxPoint struct {
	likelihood
	beta   []float64
	factor mat.Cholesky // of the information
	step   []float64    // Newton's; nil if the information is singular
}

func (m *coxModel) at(ctx context.Context, beta []float64) (*coxPoint, error) {
	sums, err := m.sum(ctx, beta, func(float64) float64 { return 1 })
	point, size := &coxPoint{likelihood: sums, beta: beta}, len(beta)
	if err != nil || size == 0 {
		return point, err
	}
	var step mat.VecDense
	if point.factor.Factorize(mat.NewSymDense(size, sums.information.Data)) &&
		point.factor.SolveVecTo(&step, mat.NewVecDense(size, sums.gradient)) == nil {
		point.step = step.RawVector().Data
	}
	return point, nil
}

func (m *coxModel) logHazards(beta []float64) []float64 {
	logHazards := make([]float64, m.design.Rows)
	for row := range logHazards {
		logHazards[row] = kernel.Dot(m.design.Row(row), beta)
	}
	return logHazards
}

// sum evaluates the likelihood, with each time's part in the derivatives multiplied by its weight.
func (m *coxModel) sum(ctx context.Context, beta []float64, weightAt func(time float64) float64) (likelihood, error) {
	sums := likelihood{gradient: make([]float64, len(beta)), information: kernel.NewMatrix[float64](len(beta), len(beta))}
	logHazards := m.logHazards(beta)
	for _, stratum := range m.strata {
		if err := m.addStratum(ctx, &sums, stratum, logHazards, weightAt); err != nil {
			return sums, err
		}
	}
	return sums, nil
}

// addStratum makes one pass from the latest time, as the risk set grows. The k-th of d tied events,
// from 0, faces a risk set that holds only 1 − k/d of each of the tied patients.
func (m *coxModel) addStratum(ctx context.Context, sums *likelihood, stratum []moment, logHazards []float64, weightAt func(float64) float64) error {
	size := len(sums.gradient)
	risk, tied, mean := newHazardSums(size), newHazardSums(size), make([]float64, size)
	shift := math.Inf(-1) // the largest log hazard so far; hazards are relative to it, and cannot overflow
	for _, moment := range stratum {
		if err := ctx.Err(); err != nil {
			return err
		}
		if top := floats.Max(logHazards[moment.from:moment.to]); top > shift {
			floats.Scale(math.Exp(shift-top), risk)
			shift = top
		}
		weight := weightAt(moment.time)
		for row := moment.from; row < moment.to; row++ {
			x, logHazard := m.design.Row(row), logHazards[row]-shift
			if m.hadEvent[row] {
				tied.add(x, math.Exp(logHazard))
				sums.logLikelihood += logHazard
				floats.AddScaled(sums.gradient, weight, x)
			} else {
				risk.add(x, math.Exp(logHazard))
			}
		}
		if moment.events == 0 {
			continue
		}
		for range moment.events {
			floats.AddScaled(risk, 1/float64(moment.events), tied)
			risk.addCovariance(sums.information.Data, mean, weight)
			sums.logLikelihood -= math.Log(risk.total())
			floats.AddScaled(sums.gradient, -weight, mean)
		}
		clear(tied)
	}
	return nil
}

// hazardSums holds, over patients with hazards h and covariates x: Σ h, then Σ h x, then the upper
// triangle of Σ h x xᵀ, row by row.
type hazardSums []float64

func newHazardSums(covariates int) hazardSums {
	return make(hazardSums, 1+covariates+covariates*(covariates+1)/2)
}

func (s hazardSums) total() float64 { return s[0] }

func (s hazardSums) add(x []float64, hazard float64) {
	s[0] += hazard
	next := 1 + len(x)
	for j := range x {
		weighted := hazard * x[j]
		s[1+j] += weighted
		for _, other := range x[j:] {
			s[next] += weighted * other
			next++
		}
	}
}

// addCovariance sets mean to the hazard-weighted mean of x, and adds weight times its covariance to
// the upper triangle of dst.
func (s hazardSums) addCovariance(dst, mean []float64, weight float64) {
	size, share := len(mean), 1/s.total()
	floats.ScaleTo(mean, share, s[1:1+size])
	next := 1 + size
	for j := range size {
		for k := j; k < size; k++ {
			dst[j*size+k] += weight * (s[next]*share - mean[j]*mean[k])
			next++
		}
	}
}
