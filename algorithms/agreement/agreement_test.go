package agreement

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/random"
)

func (t Test) numbers() []float64 { return []float64{t.Statistic, float64(t.DF), t.P().Value()} }

func TestMeasures(t *testing.T) {
	// From scikit-learn's normalized_mutual_info_score (geometric) and adjusted_rand_score, then
	// SciPy's linear_sum_assignment and chi2_contingency (correction=False).
	for name, c := range map[string]struct {
		clusters, labels []int
		want             []float64 // NMI, adjusted Rand, accuracy; then χ², df and p if there is a test
	}{
		"two by two": {
			[]int{0, 0, 0, 0, 0, 1, 1, 1, 1, 1}, []int{0, 0, 0, 0, 1, 0, 1, 1, 1, 1},
			[]float64{0.278071905113, 0.28, 0.8, 3.6, 1, 0.0577795711236},
		},
		"more labels, with gaps": {
			[]int{1, 1, 1, 1, 3, 3, 3, 3, 3, 7, 7, 7, 7, -1, 1}, []int{0, 0, 2, 5, 2, 2, 2, 9, 0, 5, 5, 9, 9, 2, -1},
			[]float64{0.39047252802, 0.123989218329, 0.538461538462, 9.47916666667, 6, 0.148368940967},
		},
		"greedy matching fails": {
			[]int{0, 0, 0, 0, 0, 1, 1, 2}, []int{0, 0, 0, 1, 1, 0, 0, 1},
			[]float64{0.312193516508, -0.0155440414508, 0.5, 2.88, 2, 0.236927758682},
		},
		"independent": {
			[]int{0, 0, 1, 1}, []int{0, 1, 0, 1},
			[]float64{0, -0.5, 0.5, 0, 1, 1},
		},
		"the same partition": {
			[]int{0, 0, 1, 1, 2}, []int{2, 2, 0, 0, 1},
			[]float64{1, 1, 1, 10, 4, 0.0404276819945},
		},
		"all alone": {
			[]int{0, 1, 2}, []int{0, 1, 2},
			[]float64{1, 1, 1, 6, 4, 0.199148273471},
		},
		"one label": {
			[]int{0, 0, 1}, []int{4, 4, 4},
			[]float64{0, 0, 0.666666666667},
		},
		"one of each": {
			[]int{0, 0}, []int{1, 1},
			[]float64{1, 1, 1},
		},
	} {
		table := NewTable(c.clusters, c.labels)
		got := []float64{table.NMI(), table.AdjustedRand(), table.Accuracy()}
		if test, err := table.ChiSquare(); err == nil {
			got = append(got, test.numbers()...)
		}
		if !floats.EqualApprox(got, c.want, 1e-10) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestTableLeavesOutWhatIsMissing(t *testing.T) {
	table := NewTable([]int{3, 1, 3, -1, 2, 3}, []int{5, 0, 5, 4, -1, 0})
	if table.Patients != 4 || !slices.Equal(table.Clusters, []int{1, 3}) || !slices.Equal(table.Labels, []int{0, 5}) ||
		!slices.Equal(slices.Concat(table.Counts...), []int{1, 0, 1, 2}) {
		t.Errorf("got %+v", table)
	}
	empty := NewTable([]int{0}, []int{-1})
	if !math.IsNaN(empty.NMI()) || !math.IsNaN(empty.AdjustedRand()) || !math.IsNaN(empty.Accuracy()) {
		t.Error("measures of no patients must be NaN")
	}
}

func TestKruskalWallis(t *testing.T) {
	// From R's kruskal.test.
	want := []float64{4.16061452514, 2, 0.124891831717}
	test, patients, err := KruskalWallis(
		[]int{0, 0, 0, 0, 2, 2, 2, 2, 5, 5, 5, 5, 5, 6, -1},
		[]float64{2.9, 3, 2.5, 2.5, 3.8, 2.7, 4, 2.5, 2.8, 3.8, 3.7, 5, 5, math.NaN(), 1})
	if err != nil || patients != 13 || !floats.EqualApprox(test.numbers(), want, 1e-10) {
		t.Errorf("got %v for %d patients, %v; want %v", test.numbers(), patients, err, want)
	}
}

func TestImpossibleTests(t *testing.T) {
	for want, clusters := range map[error][]int{ErrNoPatients: {-1, -1, -1}, ErrOneCluster: {1, 1, 1}, ErrOneValue: {0, 1, -1}} {
		_, tableErr := NewTable(clusters, []int{4, 4, 5}).ChiSquare()
		_, _, rankErr := KruskalWallis(clusters, []float64{4, 4, 5})
		if !errors.Is(tableErr, want) || !errors.Is(rankErr, want) {
			t.Errorf("got %v and %v, want %v", tableErr, rankErr, want)
		}
	}
}

func TestAccuracyIsTheBestOfAllMatchings(t *testing.T) {
	const most = 6
	matchings := combin.Permutations(most, most)
	rapid.Check(t, func(t *rapid.T) {
		r := random.Stream(rapid.Uint64().Draw(t, "seed"), "test", 0)
		patients, rows, columns := 1+r.IntN(100), 1+r.IntN(most), 1+r.IntN(most)
		clusters, labels := make([]int, patients), make([]int, patients)
		for i := range patients {
			clusters[i], labels[i] = r.IntN(rows), r.IntN(columns)
		}
		best := 0
		for _, labelOf := range matchings {
			right := 0
			for i, cluster := range clusters {
				if labelOf[cluster] == labels[i] {
					right++
				}
			}
			best = max(best, right)
		}
		if got, want := NewTable(clusters, labels).Accuracy(), float64(best)/float64(patients); got != want {
			t.Fatalf("got %g, want %g", got, want)
		}
	})
}

func TestAccuracyAgainstALabelForEachPatient(t *testing.T) {
	clusters, labels := make([]int, 20_000), make([]int, 20_000)
	for i := range labels {
		clusters[i], labels[i] = i%10, i
	}
	if got := NewTable(clusters, labels).Accuracy(); got != 10.0/20_000 {
		t.Errorf("got %g, where each cluster can match one patient", got)
	}
}
