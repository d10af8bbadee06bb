package survival

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// The expected values are from coxph with strata, anova, concordance and cox.zph. See scripts/groups_fixtures.R.
func TestStratifiedModels(t *testing.T) {
	type fixture struct {
		Time, Rare                    []float64
		Event, Group, Site            []int
		Age, LikelihoodRatio          []nullable
		Coefficients, Proportionality [][]nullable
		Concordance                   float64
	}
	for number, f := range readJSON[[]fixture](t, "testdata/models.json") {
		t.Run(fmt.Sprint(number+1), func(t *testing.T) {
			outcomes, design, rareEvents := make([]Outcome, len(f.Time)), [][]float64{nil, nil, numbers(f.Age), f.Rare}, 0.0
			for i, group := range f.Group {
				outcomes[i] = Outcome{f.Time[i], f.Event[i] == 1}
				design[0], design[1] = append(design[0], float64(order.OneIf(group == 1))), append(design[1], float64(order.OneIf(group == 2)))
				rareEvents += f.Rare[i] * float64(f.Event[i])
			}
			fit, fitErr := NewCohort(outcomes).Cox(t.Context(), design, f.Site)
			smaller, smallerErr := NewCohort(outcomes).Cox(t.Context(), design[2:], f.Site)
			if err := errors.Join(fitErr, smallerErr); err != nil {
				t.Fatal(err)
			}
			tests, err := fit.Proportionality(t.Context(), [][]int{{0, 1}, {2}, {3}, {0, 1, 2, 3}})
			if err != nil {
				t.Fatal(err)
			}
			if rareEvents == 0 { // R gives the number at which it stopped
				f.Coefficients[3] = []nullable{nullable(math.NaN()), nullable(math.NaN()), nullable(math.NaN())}
				expect(t, "the degrees of freedom", []float64{float64(tests[2].DF)}, 0)
				tests, f.Proportionality = slices.Delete(tests, 2, 3), slices.Delete(f.Proportionality, 2, 3)
			}
			for j, c := range fit.Coefficients {
				expect(t, fmt.Sprint("coefficient ", j), []float64{c.Value, c.StandardError, c.P().Value()}, numbers(f.Coefficients[j])...)
			}
			for j, test := range tests {
				expect(t, fmt.Sprint("proportionality ", j), test.numbers(), numbers(f.Proportionality[j])...)
			}
			expect(t, "the likelihood ratio", fit.Beyond(smaller).numbers(), numbers(f.LikelihoodRatio)...)
			expect(t, "the concordance", []float64{fit.Concordance()}, f.Concordance)
		})
	}
}

func TestProportionalityNeedsSeveralTimes(t *testing.T) {
	fit, err := cohortOf("1 1 1 2+ 2+ 2+").Cox(t.Context(), [][]float64{{0, 1, 1, 0, 0, 1}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if tests, err := fit.Proportionality(t.Context(), [][]int{{0}}); err != nil || tests[0].DF != 0 {
		t.Errorf("got %v and %v", tests, err)
	}
}
