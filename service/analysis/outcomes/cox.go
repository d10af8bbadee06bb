package outcomes

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/result"
)

// A design is the columns of a Cox model, and the rows that will report them.
type design struct {
	terms   []result.CoxTerm
	columns [][]float64
}

func (d *design) add(term result.CoxTerm, column []float64) {
	d.terms, d.columns = append(d.terms, term), append(d.columns, column)
}

func (d *design) addSlope(variable string, values []float64) {
	d.add(result.CoxTerm{Term: variable, Variable: variable, Type: "slope"}, values)
}

// addLevels compares each level with the first, counting only the patients who are in the model.
func (d *design) addLevels(variable string, levels []string, places []int, inModel []bool) (added int) {
	occurs := make([]bool, len(levels))
	for patient, place := range places {
		if inModel[patient] {
			occurs[place] = true
		}
	}
	reference := slices.Index(occurs, true)
	for level, name := range levels {
		if !occurs[level] || level == reference {
			continue
		}
		indicator := make([]float64, len(places))
		for patient, place := range places {
			if place == level {
				indicator[patient] = 1
			}
		}
		d.add(result.CoxTerm{
			Term: variable + name, Variable: variable, Type: "level",
			Level: result.Text(name), Reference: result.Text(levels[reference]),
		}, indicator)
		added++
	}
	return added
}

// restrict marks the patients who lack a covariate in the first column, so that the fit leaves them out.
func (d *design) restrict(complete []bool) {
	d.columns[0] = slices.Clone(d.columns[0])
	for patient, has := range complete {
		if !has {
			d.columns[0][patient] = math.NaN()
		}
	}
}

// addCox fits the grouping and the covariates. A fit that cannot be made becomes the comparison's reason.
func (f *FollowUp) addCox(ctx context.Context, g Grouping, c *result.Comparison) error {
	err := f.fitCox(ctx, g, c)
	if reason, isReason := errors.AsType[survival.Reason](err); isReason {
		c.Reason = cmp.Or(c.Reason, result.Text(reason))
		return nil
	}
	return err
}

func (f *FollowUp) fitCox(ctx context.Context, g Grouping, c *result.Comparison) error {
	var own design
	if g.Score == nil {
		own.addLevels(g.Variable, g.Names, g.Of, f.complete)
	} else if !slices.ContainsFunc(g.Score, math.IsNaN) {
		own.addSlope(g.Variable, g.Score)
	}
	switch {
	case len(own.terms) == 0 && !slices.Contains(f.complete, true):
		return survival.ErrNoPatients
	case len(own.terms) == 0:
		return survival.ErrOneGroup
	}
	own.restrict(f.complete)
	fit, err := f.Cohort.Cox(ctx, slices.Concat(own.columns, f.covariates.columns))
	c.CoxPatients = fit.Patients
	if err != nil {
		return err
	}
	c.Cox = slices.Concat(own.terms, f.covariates.terms)
	for i, coefficient := range fit.Coefficients {
		ratio, p, term := coefficient.HazardRatio(), coefficient.P(), &c.Cox[i]
		term.HazardRatio, term.Lower, term.Upper = result.Number(ratio.Value), result.Number(ratio.Lower), result.Number(ratio.Upper)
		term.PValue, term.Log10P = result.Number(p.Value()), result.Number(p.Log10())
	}
	if len(g.Names) == 2 {
		c.HazardRatio = c.Cox[0].HazardRatio
	}
	return nil
}
