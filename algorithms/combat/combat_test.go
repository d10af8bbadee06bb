package combat

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

func corrected(t testing.TB, rows [][]float64, batches []int, covariates ...[]float64) (values []float64, unchanged []int) {
	t.Helper()
	design, err := NewDesign(batches, covariates)
	if err != nil {
		t.Fatal(err)
	}
	m := kernel.Matrix[float64]{Rows: len(rows), Columns: len(batches), Data: slices.Concat(rows...)}
	unchanged, err = Correct(t.Context(), m, design)
	if err != nil {
		t.Fatal(err)
	}
	return m.Data, unchanged
}

// The expected values come from R's sva 3.46, through scripts/combat_fixtures.R.
func TestMatchesSVA(t *testing.T) {
	text, err := os.ReadFile(cmp.Or(os.Getenv("NACRE_COMBAT_FIXTURES"), "testdata/layers.json"))
	if err != nil {
		t.Fatal(err)
	}
	var layers []struct {
		Values, Covariates, Corrected [][]float64
		Batches                       []int
	}
	if err := json.Unmarshal(text, &layers); err != nil || len(layers) == 0 {
		t.Fatalf("%d layers: %v", len(layers), err)
	}
	for i, layer := range layers {
		got, _ := corrected(t, layer.Values, layer.Batches, layer.Covariates...)
		furthest := floats.Distance(got, slices.Concat(layer.Corrected...), math.Inf(1))
		t.Logf("layer %d differs by at most %.2g", i, furthest)
		if furthest > 1e-8 || floats.HasNaN(got) {
			t.Fail()
		}
	}
}

func TestDesignsThatCannotBeFitted(t *testing.T) {
	batches := []int{0, 0, 0, 1, 1, 1}
	sex, site := []float64{0, 1, 0, 1, 0, 1}, []float64{5, 5, 5, 7, 7, 7}
	for name, c := range map[string]struct {
		batches    []int
		covariates [][]float64
		want       error
	}{
		"lone sample":         {[]int{0, 0, 1, 2, 2}, nil, &LoneSampleError{1}},
		"confounded":          {batches, [][]float64{sex, site}, &ConfoundedError{1}},
		"confounded together": {batches, [][]float64{sex, {5, 6, 5, 8, 7, 8}}, &ConfoundedError{1}},
		"repeated":            {batches, [][]float64{sex, sex, {3, 3, 3, 3, 3, 3}}, nil},
		"saturated":           {[]int{0, 0, 1, 1}, [][]float64{{0, 1, 0, 0}, {0, 0, 0, 1}}, ErrSaturated},
	} {
		if _, err := NewDesign(c.batches, c.covariates); !errors.Is(err, c.want) && !reflect.DeepEqual(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestDegenerateFeaturesStayFinite(t *testing.T) {
	batches, group := []int{0, 0, 0, 1, 1, 1}, []float64{0, 1, 0, 1, 0, 1}
	twin := []float64{1, 2, 4, 7, 8, 12}
	got, unchanged := corrected(t, [][]float64{twin, twin, group, {3, 3, 3, 1, 2, 5}}, batches, group)
	if floats.HasNaN(got) || !slices.Equal(unchanged, []int{2, 3}) || !slices.Equal(got[12:18], group) {
		t.Errorf("got %v, with %v unchanged", got, unchanged)
	}
	if got, _ := corrected(t, [][]float64{twin, group}, make([]int, 6)); !slices.Equal(got[:6], twin) {
		t.Errorf("a single batch changes %v to %v", twin, got[:6])
	}
}

func BenchmarkCorrect(b *testing.B) {
	random, m := rand.New(rand.NewPCG(1, 1)), kernel.NewMatrix[float64](20000, 500)
	batches, group := make([]int, m.Columns), make([]float64, m.Columns)
	for j := range batches {
		batches[j], group[j] = j/100, float64(j%2)
	}
	for i := range m.Data {
		m.Data[i] = random.NormFloat64()
	}
	for b.Loop() {
		design, err := NewDesign(batches, [][]float64{group})
		if err == nil {
			_, err = Correct(b.Context(), m, design)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
