package correlate

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// The expected values come from gonum's correlation and t distribution, on the patients who have the trait.
func TestMatchesStudentsT(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for trial := range 200 {
		scale := []float64{1, 1e-200, 1e200}[trial%3]
		var score, values, x, y []float64
		for len(x) < 3+trial {
			s, v := random.NormFloat64(), random.NormFloat64()
			v += 0.3 * s
			if random.IntN(5) == 0 {
				v = math.NaN()
			} else {
				x, y = append(x, s), append(y, v)
			}
			score, values = append(score, s), append(values, scale*v)
		}
		trait, testable := NewTrait(values)
		r, p := trait.Test(score)
		wantR, df := stat.Correlation(x, y, nil), float64(len(x)-2)
		wantP := 2 * distuv.StudentsT{Sigma: 1, Nu: df}.CDF(-math.Abs(wantR)*math.Sqrt(df/(1-wantR*wantR)))
		if !testable || trait.Patients() != len(x) || !(math.Abs(r-wantR) < 1e-12) || !(math.Abs(p/wantP-1) < 1e-8) {
			t.Errorf("of %d patients, r is %v and p %v, want %v and %v", len(x), r, p, wantR, wantP)
		}
	}
}

func TestWhatCannotBeTested(t *testing.T) {
	for _, values := range [][]float64{nil, {1, 2, math.NaN()}, {0.1, 0.1, 0.1, math.NaN()}} {
		if _, testable := NewTrait(values); testable {
			t.Errorf("%v is testable", values)
		}
	}
	trait, _ := NewTrait([]float64{1, 2, 3, math.NaN()})
	if r, p := trait.Test([]float64{5, 5, 5, 6}); !math.IsNaN(r) || !math.IsNaN(p) {
		t.Errorf("a constant score has r = %v and p = %v", r, p)
	}
}
