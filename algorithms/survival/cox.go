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
	Patients     int           // those who have every covariate; set even if the fit fails
	Coefficients []Coefficient // one for each covariate
}

// A Coefficient is the log hazard ratio for one unit of a covariate.
type Coefficient struct{ Value, StandardError float64 }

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

// Cox regresses the hazard on the covariates, with Efron's handling of ties. It leaves out patients
// who have a NaN. An error is a [Reason] or the context's.
func (c *Cohort) Cox(ctx context.Context, covariates [][]float64) (Fit, error) {
	complete, patients := c.subset(func(patient int) bool {
		return !slices.ContainsFunc(covariates, func(values []float64) bool { return math.IsNaN(values[patient]) })
	})
	fit := Fit{Patients: len(patients)}
	switch {
	case len(patients) == 0:
		return fit, ErrNoPatients
	case complete.events == 0:
		return fit, ErrNoEvents
	case len(covariates) == 0:
		return fit, nil
	}
	model, err := newCoxModel(complete, patients, covariates)
	if err != nil {
		return fit, err
	}
	best, err := maximize(ctx, model)
	if err != nil {
		return fit, err
	}
	var covariance mat.SymDense
	if best.information.InverseTo(&covariance) != nil {
		return fit, ErrSingular
	}
	for j, scale := range model.scales {
		fit.Coefficients = append(fit.Coefficients, Coefficient{best.beta[j] / scale, math.Sqrt(covariance.At(j, j)) / scale})
	}
	return fit, nil
}

// maximize climbs the partial likelihood by Newton's method.
//
// Near a true maximum the steps shrink at once. If the maximum is at infinity, the likelihood
// levels off while each step still changes some patient's hazard by a large factor.
func maximize(ctx context.Context, model *coxModel) (*coxPoint, error) {
	const maxSteps, maxLevelSteps, levelGain, settled = 100, 3, 1e-10, 1e-7
	point, err := model.at(ctx, make([]float64, len(model.scales)))
	if err != nil {
		return nil, err
	}
	if point.step == nil || point.leastPivot() < 1e-11*float64(model.cohort.events) {
		return nil, ErrSingular
	}
	for steps, levelSteps := 0, 0; steps < maxSteps && levelSteps < maxLevelSteps && point.step != nil; steps++ {
		converged := model.largestEffect(point.step) < settled
		levelSteps += oneIf(kernel.Dot(point.gradient, point.step) < levelGain)
		if point, err = climb(ctx, model, point); err != nil {
			return nil, err
		}
		if converged && point.step != nil {
			return point, nil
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
