package survival

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/random"
)

// cohortOf reads times such as "1 2 2+", where + marks a censored one.
func cohortOf(times string) *Cohort {
	var outcomes []Outcome
	for field := range strings.FieldsSeq(times) {
		time, censored := strings.CutSuffix(field, "+")
		outcomes = append(outcomes, Outcome{parse(time), !censored})
	}
	return NewCohort(outcomes)
}

// randomCohort has tied times, and 30% censoring.
func randomCohort(r *rand.Rand, patients int) *Cohort {
	outcomes := make([]Outcome, patients)
	for i := range outcomes {
		outcomes[i] = Outcome{float64(r.IntN(patients)), r.Float64() < 0.7}
	}
	return NewCohort(outcomes)
}

func curveOf(times string) Curve {
	cohort := cohortOf(times)
	return cohort.Curve(make([]int, cohort.Patients()), 0)
}

func TestCurves(t *testing.T) {
	// From R's survfit.
	nan := math.NaN()
	curve := curveOf("1 2 2 2+ 3 4+")
	for i, want := range [][]float64{{5. / 6, 6}, {0.5, 5}, {0.25, 2}} {
		expect(t, "survival and at risk", []float64{curve.Points[i].Survival.Value, float64(curve.Points[i].AtRisk)}, want...)
	}
	expect(t, "limits at 2", curve.Points[1].Survival.numbers(), 0.5, 0.2246303, 1)
	expect(t, "counts", []float64{float64(curve.Patients), float64(curve.Events)}, 6, 4)
	expect(t, "survival at 0", curveOf("0 1 2+ 3").Points[0].Survival.numbers()[:1], 0.75)
	expect(t, "survival of 0", curveOf("1 2").Points[1].Survival.numbers(), 0, nan, nan)
	expect(t, "near ties", curveOf("0.3 0.30000000000000004 1").numbers()[:4], 0.3, 3, 2, 0)
	for times, want := range map[string]float64{"1 2 3 4": 2.5, "1 2+ 3+": nan, "1 2 3+ 4+": 2, "": nan} {
		expect(t, "median of "+times, curveOf(times).Median.numbers()[:1], want)
	}
}

func TestGroupNeverAtRiskAddsNoDegreeOfFreedom(t *testing.T) {
	cohort := cohortOf("2 4 6 3 5 7 1+ 1+")
	for _, o := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}, {7, 3, 5}} {
		groups := []int{o[0], o[0], o[0], o[1], o[1], o[1], o[2], o[2]}
		pair, sides := cohort.Pair(groups, o[0], o[1])
		whole, wholeErr := cohort.LogRank(groups)
		paired, pairErr := pair.LogRank(sides)
		if err := errors.Join(wholeErr, pairErr); err != nil || !slices.Equal(sides, []int{0, 0, 0, 1, 1, 1}) {
			t.Fatalf("sides %v, error %v", sides, err)
		}
		expect(t, "all groups", whole.numbers(), 0.48487626, 1, 0.48622183) // from R's survdiff
		expect(t, "the pair", paired.numbers(), 0.48487626, 1, 0.48622183)
	}
}

func TestImpossibleLogRankTests(t *testing.T) {
	for _, c := range []struct {
		times  string
		groups []int
		want   error
	}{
		{"", nil, ErrOneGroup},
		{"1 2 3", []int{2, 2, 2}, ErrOneGroup},
		{"1+ 2+ 3+", []int{0, 1, 1}, ErrNoEvents},
		{"1+ 2 3", []int{0, 1, 1}, ErrNoContrast},
		{"2 2 2", []int{0, 1, 2}, ErrNoContrast},
	} {
		_, testErr := cohortOf(c.times).LogRank(c.groups)
		p, permuteErr := NewPermuter(cohortOf(c.times), 1, 100).PValue(t.Context(), c.groups)
		if !errors.Is(testErr, c.want) || !errors.Is(permuteErr, c.want) || !math.IsNaN(p) {
			t.Errorf("%q: got %v, %v and p = %g, want %v", c.times, testErr, permuteErr, p, c.want)
		}
	}
}

func TestImpossibleCoxFits(t *testing.T) {
	nan := math.NaN()
	for name, c := range map[string]struct {
		times      string
		covariates [][]float64
		want       error
	}{
		"all missing":          {"1 2", [][]float64{{nan, nan}}, ErrNoPatients},
		"events left out":      {"1 2+ 3+", [][]float64{{nan, 1, 2}}, ErrNoEvents},
		"constant":             {"1 2 3", [][]float64{{0.1, 0.1, 0.1}}, ErrSingular},
		"constant at risk":     {"1+ 2 3 4", [][]float64{{1, 0, 0, 0}}, ErrSingular},
		"collinear":            {"1 2 3 4 5", [][]float64{{1, 3, 2, 5, 1}, {0.3, 0.9, 0.6, 1.5, 0.3}}, ErrSingular},
		"group with no events": {"1 2+ 3 4+ 5 6+", [][]float64{{0, 1, 0, 1, 0, 1}}, ErrDiverged},
		"perfect ordering":     {"1 2 3 4 5", [][]float64{{1, 1.001, 5, 90, 1000}}, ErrDiverged},
	} {
		fit, err := cohortOf(c.times).Cox(t.Context(), c.covariates, nil)
		if err == nil {
			err = fit.Coefficients[len(c.covariates)-1].Reason
		}
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestCoxIgnoresUnits(t *testing.T) {
	r := random.Stream(1, "test", 0)
	cohort, plain, scaled := randomCohort(r, 80), make([]float64, 80), make([]float64, 80)
	for i := range plain {
		plain[i] = r.NormFloat64()
		scaled[i] = 1e12 + 1e9*plain[i]
	}
	first, firstErr := cohort.Cox(t.Context(), [][]float64{plain}, nil)
	second, secondErr := cohort.Cox(t.Context(), [][]float64{scaled}, nil)
	if err := errors.Join(firstErr, secondErr); err != nil {
		t.Fatal(err)
	}
	a, b := first.Coefficients[0], second.Coefficients[0]
	expect(t, "rescaled", []float64{1e9 * b.Value, 1e9 * b.StandardError}, a.Value, a.StandardError)
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cohort := cohortOf("1 2 3 4")
	_, coxErr := cohort.Cox(ctx, [][]float64{{0, 1, 0, 1}}, nil)
	_, permuteErr := NewPermuter(cohort, 1, 1000).PValue(ctx, []int{0, 1, 0, 1})
	if !errors.Is(coxErr, context.Canceled) || !errors.Is(permuteErr, context.Canceled) {
		t.Errorf("got %v and %v", coxErr, permuteErr)
	}
}

// drawScores gives scores with few ties or many.
func drawScores(t *rapid.T) ([]float64, *rand.Rand) {
	r := random.Stream(rapid.Uint64().Draw(t, "seed"), "test", 0)
	scores, levels := make([]float64, rapid.IntRange(1, 200).Draw(t, "patients")), rapid.IntRange(1, 1000).Draw(t, "levels")
	for i := range scores {
		scores[i] = float64(r.IntN(levels))
	}
	return scores, r
}

func TestMedianSplitAndItsTester(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores, r := drawScores(t)
		sorted, n := slices.Sorted(slices.Values(scores)), len(scores)
		groups := MedianSplit(scores)
		if want := splitAbove(scores, (sorted[(n-1)/2]+sorted[n/2])/2); !slices.Equal(groups, want) {
			t.Fatalf("got %v, want %v", groups, want)
		}
		cohort := randomCohort(r, n)
		got, gotErr := NewMedianTester(cohort).Test(scores)
		want, wantErr := cohort.LogRank(groups)
		if !errors.Is(gotErr, wantErr) || got.DF != want.DF || !scalar.EqualWithinAbsOrRel(got.ChiSquare, want.ChiSquare, 1e-11, 1e-11) {
			t.Fatalf("got %v, %v; want %v, %v", got, gotErr, want, wantErr)
		}
	})
}

func TestTwoMeansSplitBeatsEveryCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores, _ := drawScores(t)
		within := func(groups []int) (squares float64) {
			var sides [2][]float64
			for i, group := range groups {
				sides[group] = append(sides[group], scores[i])
			}
			for _, side := range sides {
				if len(side) > 1 {
					squares += stat.Variance(side, nil) * float64(len(side)-1)
				}
			}
			return squares
		}
		groups := TwoMeansSplit(scores)
		if groups[slices.Index(scores, slices.Min(scores))] != 0 {
			t.Fatal("the lowest score is not in group 0")
		}
		least := within(groups)
		for _, cut := range scores {
			if other := within(splitAbove(scores, cut)); other < least*(1-1e-9) {
				t.Fatalf("a cut at %g leaves %g, less than %g", cut, other, least)
			}
		}
	})
}
