package survival

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A coxModel evaluates Efron's partial likelihood.
type coxModel struct {
	cohort  *Cohort
	moments []moment               // back to the first event: patients who left before it play no part
	design  kernel.Matrix[float64] // positions × covariates, centred and divided by scales
	scales  []float64
}

// newCoxModel takes the covariates of the cohort's patient i from their entry patients[i].
func newCoxModel(cohort *Cohort, patients []int, covariates [][]float64) (*coxModel, error) {
	moments := cohort.moments
	for moments[len(moments)-1].events == 0 {
		moments = moments[:len(moments)-1]
	}
	atRisk := moments[len(moments)-1].to
	if len(covariates) >= atRisk {
		return nil, ErrSingular
	}
	model := &coxModel{cohort: cohort, moments: moments, design: kernel.NewMatrix[float64](atRisk, len(covariates))}
	column := make([]float64, atRisk)
	for j, values := range covariates {
		for position := range column {
			column[position] = values[patients[cohort.patientAt[position]]]
		}
		low, high := floats.Min(column), floats.Max(column)
		if high-low <= 1e-12*max(high, -low) {
			return nil, ErrSingular
		}
		mean := kernel.Sum(column) / float64(atRisk)
		for position, value := range column {
			model.design.Row(position)[j] = (value - mean) / (high - low)
		}
		model.scales = append(model.scales, high-low)
	}
	return model, nil
}

// largestEffect returns the most that a step changes any patient's log hazard.
func (m *coxModel) largestEffect(step []float64) float64 {
	largest := 0.0
	for position := range m.design.Rows {
		largest = max(largest, math.Abs(kernel.Dot(m.design.Row(position), step)))
	}
	return largest
}

// A coxPoint is the likelihood and its derivatives at one choice of coefficients.
type coxPoint struct {
	beta          []float64
	logLikelihood float64
	gradient      []float64
	information   mat.Cholesky
	step          []float64 // Newton's; nil if the information is singular
}

// leastPivot returns the least information on any covariate, given the ones before it.
func (p *coxPoint) leastPivot() float64 {
	factor, least := p.information.RawU(), math.Inf(1)
	for j := range p.beta {
		least = min(least, factor.At(j, j))
	}
	return least * least
}

// at evaluates the likelihood in one pass from the latest time, as the risk set grows. The k-th of
// d tied events, from 0, faces a risk set that holds only 1 − k/d of each of the tied patients.
func (m *coxModel) at(ctx context.Context, beta []float64) (*coxPoint, error) {
	size := len(beta)
	point := &coxPoint{beta: beta, gradient: make([]float64, size)}
	information, mean := make([]float64, size*size), make([]float64, size)
	risk, tied := newHazardSums(size), newHazardSums(size)
	logHazards := make([]float64, m.design.Rows)
	shift := math.Inf(-1) // the largest log hazard so far; hazards are relative to it, and cannot overflow

	for _, moment := range m.moments {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for position := moment.from; position < moment.to; position++ {
			logHazards[position] = kernel.Dot(m.design.Row(position), beta)
		}
		if top := floats.Max(logHazards[moment.from:moment.to]); top > shift {
			floats.Scale(math.Exp(shift-top), risk)
			shift = top
		}
		for position := moment.from; position < moment.to; position++ {
			x, logHazard := m.design.Row(position), logHazards[position]-shift
			if m.cohort.hadEventAt(position) {
				tied.add(x, math.Exp(logHazard))
				point.logLikelihood += logHazard
				floats.Add(point.gradient, x)
			} else {
				risk.add(x, math.Exp(logHazard))
			}
		}
		if moment.events == 0 {
			continue
		}
		for range moment.events {
			floats.AddScaled(risk, 1/float64(moment.events), tied)
			risk.addCovariance(information, mean)
			point.logLikelihood -= math.Log(risk.total())
			floats.Sub(point.gradient, mean)
		}
		clear(tied)
	}

	var step mat.VecDense
	if point.information.Factorize(mat.NewSymDense(size, information)) &&
		point.information.SolveVecTo(&step, mat.NewVecDense(size, point.gradient)) == nil {
		point.step = step.RawVector().Data
	}
	return point, nil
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

// addCovariance sets mean to the hazard-weighted mean of x, and adds its covariance to the upper
// triangle of dst.
func (s hazardSums) addCovariance(dst, mean []float64) {
	size, share := len(mean), 1/s.total()
	floats.ScaleTo(mean, share, s[1:1+size])
	next := 1 + size
	for j := range size {
		for k := j; k < size; k++ {
			dst[j*size+k] += s[next]*share - mean[j]*mean[k]
			next++
		}
	}
}
