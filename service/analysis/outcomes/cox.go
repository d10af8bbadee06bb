package outcomes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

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
	own, err := f.designOf(g)
	if err != nil {
		return err
	}
	fit, err := f.Cohort.Cox(ctx, slices.Concat(own.columns, f.covariates.columns), f.strata)
	c.CoxPatients, c.CoxEvents = fit.Patients, new(fit.Events)
	if err != nil {
		return err
	}
	alone, err := f.fitAlone(ctx)
	if err != nil {
		return err
	}
	c.Cox = slices.Concat(own.terms, f.covariates.terms)
	c.Model = f.formula(c.Cox, fit)
	for i, coefficient := range fit.Coefficients {
		setEstimate(&c.Cox[i], coefficient, c.Model)
	}
	if len(g.Names) == 2 {
		first := c.Cox[0]
		c.HazardRatio, c.HazardLower, c.HazardUpper, c.HazardP = first.HazardRatio, first.Lower, first.Upper, first.PValue
		c.Reason = cmp.Or(c.Reason, first.Reason)
	}
	nameConfounders(c, fit.Coefficients[len(own.terms):], alone.Coefficients)
	if test := fit.Beyond(*alone); test.DF > 0 {
		c.LikelihoodRatio, c.LikelihoodRatioDF, c.LikelihoodRatioP = result.Number(test.ChiSquare), &test.DF, result.Number(test.P().Value())
	}
	c.Concordance = result.Number(fit.Concordance())
	return testProportionality(ctx, fit, c)
}

func (f *FollowUp) designOf(g Grouping) (own design, err error) {
	if g.Score == nil {
		f.addLevels(&own, g.Variable, g.Names, g.Of)
	} else if !slices.ContainsFunc(g.Score, math.IsNaN) {
		f.addSlope(&own, g.Variable, g.Score)
	}
	switch {
	case !slices.ContainsFunc(f.strata, func(stratum int) bool { return stratum >= 0 }):
		return own, survival.ErrNoPatients
	case len(own.terms) == 0:
		return own, survival.ErrOneGroup
	}
	return own, nil
}

// formula names the variables that took part in a fit.
func (f *FollowUp) formula(terms []result.CoxTerm, fit survival.Fit) result.Text {
	var parts []string
	for i, term := range terms {
		if fit.Coefficients[i].Reason != survival.ErrSingular {
			parts = append(parts, term.Variable)
		}
	}
	parts = slices.Compact(parts)
	if f.strataNames != nil {
		parts = append(parts, "strata("+strings.Join(f.strataNames, ", ")+")")
	}
	return result.Text(strings.Join(parts, " + "))
}

func setEstimate(term *result.CoxTerm, coefficient survival.Coefficient, model result.Text) {
	ratio, p := coefficient.HazardRatio(), coefficient.P()
	term.HazardRatio, term.Lower, term.Upper = result.Number(ratio.Value), result.Number(ratio.Lower), result.Number(ratio.Upper)
	term.PValue, term.Log10P, term.Model = result.Number(p.Value()), result.Number(p.Log10()), model
	switch {
	case coefficient.Reason == "":
	case *term.Events == 0:
		term.Reason = result.Text(fmt.Sprintf("no patient with %s had an event", termName(*term)))
	default:
		term.Reason = result.Text(fmt.Sprintf("%s has no estimate: %s", termName(*term), coefficient.Reason))
	}
}

func termName(term result.CoxTerm) string {
	if term.Level == "" {
		return problem.Quote(term.Variable)
	}
	return term.Variable + " " + problem.Quote(string(term.Level))
}

// nameConfounders finds the covariates' terms that can be estimated alone, but not beside the grouping.
func nameConfounders(c *result.Comparison, beside, alone []survival.Coefficient) {
	terms := c.Cox[len(c.Cox)-len(alone):]
	for i := range terms {
		if beside[i].Reason == survival.ErrSingular && alone[i].Reason != survival.ErrSingular {
			terms[i].Reason = result.Text(termName(terms[i]) + " is confounded with the groups, so their hazard ratios include its effect")
			c.Reason = cmp.Or(c.Reason, terms[i].Reason)
		}
	}
}

// testProportionality tests each variable, and then all together.
func testProportionality(ctx context.Context, fit survival.Fit, c *result.Comparison) error {
	var sets [][]int
	for i, term := range c.Cox {
		if i == 0 || term.Variable != c.Cox[i-1].Variable {
			sets = append(sets, nil)
		}
		sets[len(sets)-1] = append(sets[len(sets)-1], i)
	}
	tests, err := fit.Proportionality(ctx, append(sets, order.Places(len(c.Cox))))
	if err != nil {
		return err
	}
	for variable, terms := range sets {
		for _, i := range terms {
			c.Cox[i].ProportionalP = result.Number(tests[variable].P().Value())
		}
	}
	c.ProportionalP = result.Number(tests[len(sets)].P().Value())
	return nil
}
