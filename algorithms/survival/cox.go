package survival

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

// A Fit is a Cox proportional-hazards model.
type Fit struct {
	Patients, Events int           // of those who have every covariate; set even if the fit fails
	Coefficients     []Coefficient // one for each covariate

	model *coxModel
	best  *coxPoint
}

// A Coefficient is the log hazard ratio for one unit of a covariate. If the data give it no finite
// value it is NaN, and Reason is [ErrSingular] or [ErrDiverged].
type Coefficient struct {
	Value, StandardError float64
	Reason               Reason
}

// HazardRatio returns the hazard ratio, with Wald's limits.
func (c Coefficient) HazardRatio() Estimate {
	margin := z95 * c.StandardError
	return Estimate{math.Exp(c.Value), math.Exp(c.Value - margin), math.Exp(c.Value + margin)}
}

// P returns the two-sided p-value of Wald's test.
func (c Coefficient) P() significance.LogP {
	z := c.Value / c.StandardError
	return significance.ChiSquareTail(z*z, 1)
}

// Cox regresses the hazard on the covariates, with Efron's handling of ties. Each stratum has a
// baseline hazard of its own; strata may be nil. Patients with a NaN or a negative stratum are left out.
//
// As in R, a covariate that follows from those before it is dropped. Where a coefficient is infinite,
// the others are those of the limit. An error is a [Reason] or the context's.
func (c *Cohort) Cox(ctx context.Context, covariates [][]float64, strata []int) (Fit, error) {
	complete, patients := c.subset(func(patient int) bool {
		lacks := func(values []float64) bool { return math.IsNaN(values[patient]) }
		return !slices.ContainsFunc(covariates, lacks) && (strata == nil || strata[patient] >= 0)
	})
	fit := Fit{Patients: len(patients), Events: complete.events}
	switch {
	case fit.Patients == 0:
		return fit, ErrNoPatients
	case fit.Events == 0:
		return fit, ErrNoEvents
	}
	fit.model = newCoxModel(complete, patients, covariates, strata)
	start, err := fit.model.dropDependent(ctx)
	if err != nil {
		return fit, err
	}
	if fit.best, err = maximize(ctx, fit.model, start); err != nil {
		return fit, err
	}
	fit.Coefficients, err = fit.model.coefficientsAt(fit.best, len(covariates))
	return fit, err
}

func (m *coxModel) coefficientsAt(best *coxPoint, covariates int) ([]Coefficient, error) {
	coefficients := slices.Repeat([]Coefficient{{math.NaN(), math.NaN(), ErrSingular}}, covariates)
	var covariance mat.SymDense
	if len(m.columns) > 0 && best.factor.InverseTo(&covariance) != nil {
		return nil, ErrDiverged
	}
	for j, c := range m.columns {
		// At an infinite maximum the likelihood is flat: along the runaway terms, and any that they swamp.
		const largestError = 1e3
		standardError := math.Sqrt(covariance.At(j, j))
		if standardError > largestError {
			coefficients[c.covariate].Reason = ErrDiverged
		} else {
			coefficients[c.covariate] = Coefficient{Value: best.beta[j] / c.scale, StandardError: standardError / c.scale}
		}
	}
	return coefficients, nil
}

// Beyond returns the likelihood-ratio test of what f adds to a smaller model of the same patients.
// Its DF is 0 if f adds nothing.
func (f Fit) Beyond(smaller Fit) Test {
	return Test{
		ChiSquare: max(0, 2*(f.best.logLikelihood-smaller.best.logLikelihood)),
		DF:        len(f.model.columns) - len(smaller.model.columns),
	}
}

// maximize climbs the partial likelihood by Newton's method.
//
// Near a true maximum the steps shrink at once. If the maximum is at infinity, the likelihood
// levels off while each step still changes some patient's hazard by a large factor.
func maximize(ctx context.Context, model *coxModel, point *coxPoint) (_ *coxPoint, err error) {
	const maxSteps, levelGain, settled, runaway = 100, 1e-9, 1e-7, 0.1
	if len(model.columns) == 0 {
		return point, nil
	}
	for steps := 0; steps < maxSteps && point.step != nil; steps++ {
		effect := model.largestEffect(point.step)
		if effect > runaway && kernel.Dot(point.gradient, point.step) < levelGain {
			return point, nil
		}
		if point, err = climb(ctx, model, point); err != nil || effect < settled {
			return point, err
		}
	}
	return nil, ErrDiverged
}

// climb takes Newton's step, halving it while it overshoots.
func climb(ctx context.Context, model *coxModel, from *coxPoint) (*coxPoint, error) {
	floor := from.logLikelihood - 1e-10*(1+math.Abs(from.logLikelihood)) // allows for rounding
	for length := 1.0; length > 1e-12; length /= 2 {
		to, err := model.at(ctx, floats.AddScaledTo(make([]float64, len(from.beta)), from.beta, length, from.step))
		if err != nil || (to.logLikelihood >= floor && to.step != nil) {
			return to, err
		}
	}
	return nil, ErrDiverged
}
