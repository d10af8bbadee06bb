package differential

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/random"
)

func expect(t *testing.T, what string, got, want []float64) {
	t.Helper()
	near := func(a, b float64) bool { return scalar.EqualWithinRel(a, b, 1e-6) || math.Abs(a)+math.Abs(b) < 1e-10 }
	if !slices.EqualFunc(got, want, near) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func test(t testing.TB, groups []int, covariates [][]float64, values kernel.Matrix[float64]) ([]Contrast, *Scorer) {
	t.Helper()
	design, err := NewDesign(groups, covariates)
	if err != nil {
		t.Fatal(err)
	}
	contrasts, scorer, err := design.Test(t.Context(), values)
	if err != nil {
		t.Fatal(err)
	}
	return contrasts, scorer
}

// The expected values are from limma 3.54 and wilcox.test. See scripts/groups_fixtures.R.
func TestAgainstLimma(t *testing.T) {
	var fixtures []struct {
		Group              []int
		Covariates, Values [][]float64
		Sets               [][]int
		Contrasts          []struct {
			Effect, T, P, AUC, SetP, ScoreP []float64
			SetUp                           []bool
		}
	}
	text, err := os.ReadFile("testdata/layers.json")
	if err != nil || json.Unmarshal(text, &fixtures) != nil {
		t.Fatal("unreadable fixtures: ", err)
	}
	for number, f := range fixtures {
		values := kernel.Matrix[float64]{Rows: len(f.Values), Columns: len(f.Group), Data: slices.Concat(f.Values...)}
		contrasts, scorer := test(t, f.Group, f.Covariates, values)
		scores, err := scorer.Test(t.Context(), f.Sets)
		if err != nil {
			t.Fatal(err)
		}
		for g, got := range contrasts {
			want, where := f.Contrasts[g], fmt.Sprintf("layer %d, group %d: ", number+1, g)
			var logs, wanted []float64
			for i, p := range got.P {
				logs, wanted = append(logs, float64(p)-1), append(wanted, math.Log(want.P[i])-1)
			}
			expect(t, where+"effect", got.Effect, want.Effect)
			expect(t, where+"t", got.T, want.T)
			expect(t, where+"log p − 1", logs, wanted)
			expect(t, where+"AUC", got.AUC, want.AUC)
			for i, set := range f.Sets {
				if p := scorer.P(scores[i][g]).Value(); !scalar.EqualWithinRel(p, want.ScoreP[i], 1e-4) {
					t.Errorf("%sset %d has a score with p = %v, want %v", where, i, p, want.ScoreP[i])
				}
				statistic, p := NewRanking(got.T).Test(set)
				if statistic > 0 != want.SetUp[i] || !scalar.EqualWithinRel(p.Value(), want.SetP[i], 1e-6) {
					t.Errorf("%sset %d has t = %v and p = %v, want p = %v", where, i, statistic, p.Value(), want.SetP[i])
				}
			}
		}
	}
}

func TestAreasCountEveryPair(t *testing.T) {
	shapes := []func(z float64) float64{
		func(z float64) float64 { return z },
		math.Round,
		func(z float64) float64 { return math.Exp(9 * z) },
		func(z float64) float64 { return max(z, 0) },
		func(float64) float64 { return 7 },
	}
	r, groups, values := random.Stream(1, "test", 0), make([]int, 300), kernel.NewMatrix[float64](len(shapes), 300)
	for sample := range groups {
		groups[sample] = r.IntN(4) - 1
		for row, shape := range shapes {
			values.Row(row)[sample] = shape(r.NormFloat64())
		}
	}
	contrasts, _ := test(t, groups, nil, values)
	for g, c := range contrasts {
		for row := range shapes {
			wins, pairs := 0, 0
			for i, a := range values.Row(row) {
				for j, b := range values.Row(row) {
					if groups[i] == g && groups[j] != g && groups[j] >= 0 {
						wins, pairs = wins+order.OneIf(a > b)+order.OneIf(a >= b), pairs+2
					}
				}
			}
			expect(t, fmt.Sprint("shape ", row), c.AUC[row:row+1], []float64{float64(wins) / float64(pairs)})
		}
	}
}

func TestDependentCovariates(t *testing.T) {
	groups, age := []int{0, 0, 0, 1, 1, 1}, []float64{1, 5, 2, 7, 3, 4}
	if d, err := NewDesign(groups, [][]float64{age, {3, 11, 5, 15, 7, 9}, {2, 2, 2, 2, 2, 2}}); err != nil || len(d.basis) != 1 {
		t.Errorf("repeated and constant covariates should be dropped, but gave %v", err)
	}
	_, err := NewDesign(groups, [][]float64{age, {1, 5, 2, 8, 4, 5}})
	if confounded, is := errors.AsType[*ConfoundedError](err); !is || confounded.Covariate != 1 {
		t.Errorf("age plus the group gave %v", err)
	}
	if _, err := NewDesign([]int{0, 0, 1}, [][]float64{age[:3]}); !errors.Is(err, ErrNoResidual) {
		t.Errorf("three terms for three samples gave %v", err)
	}
}

func TestLeadingFeatures(t *testing.T) {
	ranking, set := NewRanking([]float64{1, 4, -3, 2, 9, -8, -5}), order.Places(6)
	if up, down := ranking.Leading(set, 1, 3), ranking.Leading(set, -1, 3); !slices.Equal(up, []int{4, 1, 3}) || !slices.Equal(down, []int{5, 2}) {
		t.Errorf("got %v and %v", up, down)
	}
}

func BenchmarkFeatures(b *testing.B) {
	r, groups, values := random.Stream(1, "test", 0), make([]int, 500), kernel.NewMatrix[float64](20_000, 500)
	for i := range values.Data {
		values.Data[i], groups[i%500] = r.NormFloat64(), i%5
	}
	for b.Loop() {
		test(b, groups, nil, values)
	}
}
