package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/result"
)

// A grouping divides the patients who have outcomes.
type grouping struct {
	variable string
	names    []string
	of       []int     // each patient's group
	score    []float64 // if the Cox model should use this in place of the groups
}

func lowAndHigh(variable string, groups []int) grouping {
	return grouping{variable: variable, names: []string{"low", "high"}, of: groups}
}

// A reportedTest is a log-rank test in the types of a row.
type reportedTest struct {
	chiSquare, p, log10P result.Number
	df                   int
	reason               result.Text
}

func testOf(test survival.Test, err error) reportedTest {
	if err != nil {
		return reportedTest{chiSquare: result.Null(), p: result.Null(), log10P: result.Null(), reason: result.Text(err.Error())}
	}
	p := test.P()
	return reportedTest{result.Number(test.ChiSquare), result.Number(p.Value()), result.Number(p.Log10()), test.DF, ""}
}

// logRank makes the test and its permutations. It fails only if ctx ends.
func logRank(ctx context.Context, cohort *survival.Cohort, permuter *survival.Permuter, groups []int) (reportedTest, result.Number, error) {
	test := testOf(cohort.LogRank(groups))
	if test.reason != "" {
		return test, result.Null(), nil
	}
	p, err := permuter.PValue(ctx, groups)
	return test, result.Number(p), err
}

// compare completes a row that says which comparison this is.
func (o *outcomes) compare(ctx context.Context, g grouping, row result.SurvivalTest) (result.Comparison, error) {
	test, permuted, err := logRank(ctx, o.cohort, o.permuter, g.of)
	if err != nil {
		return result.Comparison{}, err
	}
	row.Patients, row.Events = o.cohort.Patients(), o.cohort.Events()
	row.ChiSquare, row.DF, row.PValue, row.Log10P, row.Reason = test.chiSquare, test.df, test.p, test.log10P, test.reason
	row.PPermutation, row.QValue, row.PRandom, row.HazardRatio = permuted, permuted, result.Null(), result.Null()
	c := result.Comparison{SurvivalTest: row, TimeUnit: result.Text(o.unit), Groups: o.curves(g)}
	if len(g.names) > 2 {
		if c.Pairwise, err = o.pairwise(ctx, g); err != nil {
			return c, err
		}
	}
	return c, o.addCox(ctx, g, &c)
}

func (o *outcomes) curves(g grouping) []result.Group {
	groups := make([]result.Group, len(g.names))
	for i, name := range g.names {
		curve := o.cohort.Curve(g.of, i)
		groups[i] = result.Group{
			Name: name, Patients: curve.Patients, Events: curve.Events, Curve: make([]result.CurvePoint, len(curve.Points)), Samples: make([]string, 0, curve.Patients),
			Median: result.Number(curve.Median.Value), MedianLower: result.Number(curve.Median.Lower), MedianUpper: result.Number(curve.Median.Upper),
		}
		for j, p := range curve.Points {
			groups[i].Curve[j] = result.CurvePoint{
				Time: result.Number(p.Time), AtRisk: p.AtRisk, Events: p.Events, Censored: p.Censored,
				Survival: result.Number(p.Survival.Value), Lower: result.Number(p.Survival.Lower), Upper: result.Number(p.Survival.Upper),
			}
		}
	}
	for patient, group := range g.of {
		groups[group].Samples = append(groups[group].Samples, o.samples[patient])
	}
	return groups
}

func (o *outcomes) pairwise(ctx context.Context, g grouping) (tests []result.PairwiseTest, err error) {
	for first := range g.names {
		for second := first + 1; second < len(g.names); second++ {
			pair, groups := o.cohort.Pair(g.of, first, second)
			test, permuted, err := logRank(quiet(ctx), pair, survival.NewPermuter(pair, o.seed, o.permutations), groups)
			if err != nil {
				return nil, err
			}
			tests = append(tests, result.PairwiseTest{
				First: g.names[first], Second: g.names[second],
				ChiSquare: test.chiSquare, PValue: test.p, Log10P: test.log10P, PPermutation: permuted, Reason: test.reason,
			})
		}
	}
	correct(len(tests), func(i int) (p, q *result.Number) { return &tests[i].PPermutation, &tests[i].QValue })
	return tests, nil
}

func (o *outcomes) addCox(ctx context.Context, g grouping, c *result.Comparison) error {
	var model design
	if g.score == nil {
		model.addLevels(g.variable, g.names, g.of, o.complete)
	} else if !slices.ContainsFunc(g.score, math.IsNaN) {
		model.addSlope(g.variable, g.score)
	}
	own := len(model.terms)
	if own == 0 {
		reason := survival.ErrOneGroup
		if !slices.Contains(o.complete, true) {
			reason = survival.ErrNoPatients
		}
		c.Reason = cmp.Or(c.Reason, result.Text(reason))
		return nil
	}
	model.restrict(o.complete)
	fit, err := o.cohort.Cox(ctx, append(model.columns, o.covariates.columns...))
	c.CoxPatients = fit.Patients
	if reason, ok := errors.AsType[survival.Reason](err); ok {
		c.Reason = cmp.Or(c.Reason, result.Text(reason))
		return nil
	}
	if err != nil {
		return err
	}
	c.Cox = slices.Concat(model.terms, o.covariates.terms)
	for i, coefficient := range fit.Coefficients {
		ratio, p, term := coefficient.HazardRatio(), coefficient.P(), &c.Cox[i]
		term.HazardRatio, term.Lower, term.Upper = result.Number(ratio.Value), result.Number(ratio.Lower), result.Number(ratio.Upper)
		term.PValue, term.Log10P = result.Number(p.Value()), result.Number(p.Log10())
	}
	if len(g.names) == 2 {
		c.HazardRatio = c.Cox[0].HazardRatio
	}
	return nil
}

// correct sets the q-value of each of a family of tests from its p-value.
func correct(tests int, fields func(i int) (p, q *result.Number)) {
	values := make([]float64, tests)
	for i := range values {
		p, _ := fields(i)
		values[i] = float64(*p)
	}
	for i, value := range significance.BenjaminiHochberg(values) {
		_, q := fields(i)
		*q = result.Number(value)
	}
}

// publishComparisons corrects within each layer and kind of split.
func (s *Study) publishComparisons(comparisons []result.Comparison) {
	type family struct {
		layer result.Text
		split result.Split
	}
	families := map[family][]*result.Comparison{}
	for i := range comparisons {
		key := family{comparisons[i].Layer, comparisons[i].Split}
		families[key] = append(families[key], &comparisons[i])
	}
	for _, members := range families {
		correct(len(members), func(i int) (p, q *result.Number) { return &members[i].PPermutation, &members[i].QValue })
	}
	rows := make([]result.SurvivalTest, len(comparisons))
	for i, c := range comparisons {
		rows[i] = c.SurvivalTest
		attach(s, result.ComparisonTable(c.ID), comparisons[i:i+1])
	}
	publish(s, result.SurvivalTests, rows)
}
