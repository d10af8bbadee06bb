package outcomes

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A Grouping divides the patients of a [FollowUp].
type Grouping struct {
	Variable string
	Names    []string
	Of       []int     // each patient's group
	Score    []float64 // if the Cox model should use this in place of the groups
}

// LowAndHigh names the two groups of a split.
func LowAndHigh(variable string, groups []int) Grouping {
	return Grouping{Variable: variable, Names: []string{"low", "high"}, Of: groups}
}

// A LogRank is a log-rank test in the types of a row.
type LogRank struct {
	ChiSquare, P, Log10P result.Number
	DF                   int
	Reason               result.Text
}

// LogRankOf turns a test that could not be made into nulls and a reason.
func LogRankOf(test survival.Test, reason error) LogRank {
	if reason != nil {
		return LogRank{ChiSquare: result.Null(), P: result.Null(), Log10P: result.Null(), Reason: result.Text(reason.Error())}
	}
	p := test.P()
	return LogRank{ChiSquare: result.Number(test.ChiSquare), P: result.Number(p.Value()), Log10P: result.Number(p.Log10()), DF: test.DF}
}

// testAndPermute fails only if ctx ends.
func testAndPermute(ctx context.Context, cohort *survival.Cohort, permuter *survival.Permuter, groups []int) (LogRank, result.Number, error) {
	test := LogRankOf(cohort.LogRank(groups))
	if test.Reason != "" {
		return test, result.Null(), nil
	}
	p, err := permuter.PValue(ctx, groups)
	return test, result.Number(p), err
}

// A Comparison lacks its curves until it is written, since a job may make thousands.
type Comparison struct {
	result.Comparison
	followUp *FollowUp
	grouping Grouping
}

// Compare tests a grouping. The row says which comparison this is.
func (f *FollowUp) Compare(ctx context.Context, g Grouping, row result.SurvivalTest) (Comparison, error) {
	c := Comparison{followUp: f, grouping: Grouping{Names: g.Names, Of: g.Of}}
	test, permuted, err := testAndPermute(ctx, f.Cohort, f.permuter, g.Of)
	if err != nil {
		return c, err
	}
	row.Patients, row.Events = f.Cohort.Patients(), f.Cohort.Events()
	row.ChiSquare, row.DF, row.PValue, row.Log10P, row.Reason = test.ChiSquare, test.DF, test.P, test.Log10P, test.Reason
	null := result.Null()
	row.PPermutation, row.QValue, row.PRandom = permuted, permuted, null
	row.HazardRatio, row.HazardLower, row.HazardUpper, row.HazardP = null, null, null, null
	c.SurvivalTest = row
	c.LikelihoodRatio, c.LikelihoodRatioP, c.Concordance, c.ProportionalP = null, null, null, null
	c.TimeUnit, c.Endpoint = result.Text(f.unit), result.Text(f.options.Endpoint)
	if len(g.Names) > 2 {
		if c.Pairwise, err = f.pairwise(study.Quiet(ctx), g); err != nil {
			return c, err
		}
	}
	return c, f.addCox(ctx, g, &c.Comparison)
}

func (f *FollowUp) pairwise(ctx context.Context, g Grouping) ([]result.PairwiseTest, error) {
	var pairs [][2]int
	for first := range g.Names {
		for second := first + 1; second < len(g.Names); second++ {
			pairs = append(pairs, [2]int{first, second})
		}
	}
	tests := make([]result.PairwiseTest, len(pairs))
	err := parallel.For(ctx, len(pairs), func(_, i int) error {
		first, second := pairs[i][0], pairs[i][1]
		pair, groups := f.Cohort.Pair(g.Of, first, second)
		test, permuted, err := testAndPermute(ctx, pair, survival.NewPermuter(pair, f.seed, f.options.Permutations), groups)
		tests[i] = result.PairwiseTest{
			First: g.Names[first], Second: g.Names[second],
			ChiSquare: test.ChiSquare, PValue: test.P, Log10P: test.Log10P, PPermutation: permuted, Reason: test.Reason,
		}
		return err
	})
	significance.SetQValues(tests, func(t *result.PairwiseTest) (p, q *result.Number) { return &t.PPermutation, &t.QValue })
	return tests, err
}

// WithCurves returns the whole comparison.
func (c Comparison) WithCurves() result.Comparison {
	whole := c.Comparison
	whole.Groups = make([]result.Group, len(c.grouping.Names))
	for i, name := range c.grouping.Names {
		whole.Groups[i] = groupOf(name, c.followUp.Cohort.Curve(c.grouping.Of, i))
	}
	for patient, group := range c.grouping.Of {
		whole.Groups[group].Samples = append(whole.Groups[group].Samples, c.followUp.Samples[patient])
	}
	return whole
}

func groupOf(name string, curve survival.Curve) result.Group {
	group := result.Group{
		Name: name, Patients: curve.Patients, Events: curve.Events,
		Median: result.Number(curve.Median.Value), MedianLower: result.Number(curve.Median.Lower), MedianUpper: result.Number(curve.Median.Upper),
		Samples: make([]string, 0, curve.Patients), Curve: make([]result.CurvePoint, len(curve.Points)),
	}
	for i, p := range curve.Points {
		group.Curve[i] = result.CurvePoint{
			Time: result.Number(p.Time), AtRisk: p.AtRisk, Events: p.Events, Censored: p.Censored,
			Survival: result.Number(p.Survival.Value), Lower: result.Number(p.Survival.Lower), Upper: result.Number(p.Survival.Upper),
		}
	}
	return group
}

// Needs is the hint of any result that needs survival.
const Needs = "Survival needs a clinical table with outcomes in the request."

// Result declares what [Publish] adds.
var Result = jobkind.Table(result.SurvivalTests, "Survival tests",
	"For subtypes and markers, or for modules. Each row's curves are at survival/{comparison}.").Needing(Needs)

// Publish sets the q-values within each layer and kind of split, and adds the tests and their curves to the results.
func Publish(s *study.Study, comparisons []Comparison) {
	type family struct {
		layer result.Text
		split result.Split
	}
	rows, families := make([]result.SurvivalTest, len(comparisons)), map[family][]*result.SurvivalTest{}
	for i, c := range comparisons {
		rows[i] = c.SurvivalTest
		families[family{c.Layer, c.Split}] = append(families[family{c.Layer, c.Split}], &rows[i])
	}
	for _, members := range families {
		significance.SetQValues(members, func(t **result.SurvivalTest) (p, q *result.Number) { return &(*t).PPermutation, &(*t).QValue })
	}
	for i, c := range comparisons {
		c.SurvivalTest = rows[i]
		study.Attach(s, result.ComparisonTable(c.ID), []result.Comparison{c.WithCurves()})
	}
	study.Publish(s, result.SurvivalTests, rows)
}
