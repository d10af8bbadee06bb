package agreement

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/nacre-omics/nacre/algorithms/random"
)

func tableOfCounts(counts [][]int) Table {
	var clusters, labels []int
	for row := range counts {
		for column, count := range counts[row] {
			for range count {
				clusters, labels = append(clusters, row), append(labels, column)
			}
		}
	}
	return NewTable(clusters, labels)
}

// The expected values are from R's fisher.test. See scripts/groups_fixtures.R.
func TestFisher(t *testing.T) {
	var fixtures []struct {
		Counts    [][]int
		P         float64
		OddsRatio []float64 // as fisher.test gives it, and with its equation solved tightly
	}
	text, err := os.ReadFile("testdata/tables.json")
	if err != nil || json.Unmarshal(text, &fixtures) != nil {
		t.Fatal("unreadable fixtures: ", err)
	}
	for number, f := range fixtures {
		p, method, err := tableOfCounts(f.Counts).Independence(t.Context(), random.Stream(1, "test", number))
		want, margin := Simulated, 0.12*f.P+4*math.Sqrt(f.P/1e5)+1e-5
		if len(f.OddsRatio) > 0 {
			want, margin = Exact, 1e-6*f.P+1e-300
			c := f.Counts
			_, odds := Fourfold{c[0][0], c[0][0] + c[0][1], c[1][0], c[1][0] + c[1][1]}.Fisher()
			if !scalar.EqualWithinRel(min(odds, 1e300), f.OddsRatio[1], 1e-6) {
				t.Errorf("%v: the odds ratio is %v, want %v", c, odds, f.OddsRatio)
			}
		}
		if err != nil || method != want || !scalar.EqualWithinAbs(p.Value(), f.P, margin) {
			t.Errorf("%v: p is %v by %s (%v), want %v by %s", f.Counts, p.Value(), method, err, f.P, want)
		}
	}
}

// Each cell expects 10, so χ² = 4 · 2.5 = 10 on 2 degrees of freedom, and p = e⁻⁵.
func TestFullTablesTakeChiSquare(t *testing.T) {
	p, method, err := tableOfCounts([][]int{{15, 10, 5}, {5, 10, 15}}).Independence(t.Context(), nil)
	if err != nil || method != Pearson || !scalar.EqualWithinRel(float64(p), -5, 1e-12) {
		t.Errorf("log p is %v by %s (%v)", p, method, err)
	}
}
