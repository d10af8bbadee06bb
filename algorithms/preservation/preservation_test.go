package preservation

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

const modules, size, samples = 40, 20, 40

// planted returns a cohort whose genes follow their module, a quarter of them negatively, and a trend
// that all share. Each gene's loading stands for its kME in the first cohort.
func planted(r *rand.Rand) (kernel.Matrix[float64], []Module) {
	layer, found := kernel.NewMatrix[float64](modules*size, samples), make([]Module, modules)
	for gene := range layer.Rows {
		m, loading := &found[gene/size], 0.4+0.5*r.Float64()
		if gene%4 == 0 {
			loading = -loading
		}
		m.Rows, m.KME = append(m.Rows, gene), append(m.KME, loading)
	}
	for sample := range samples {
		trend := 0.3 * r.NormFloat64()
		for _, m := range found {
			activity := r.NormFloat64()
			for i, gene := range m.Rows {
				layer.Row(gene)[sample] = trend + m.KME[i]*activity + 0.5*r.NormFloat64()
			}
		}
	}
	for gene := range layer.Rows {
		preprocess.ZScore(layer.Row(gene))
	}
	return layer, found
}

func run(t *testing.T, layer kernel.Matrix[float64], found []Module) []Result {
	results, err := Test(t.Context(), layer, found, order.Places(layer.Rows), 1)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// The expected values come from every pair's correlation, and from gonum's singular value decomposition.
func TestPlantedModulesArePreserved(t *testing.T) {
	layer, found := planted(rand.New(rand.NewPCG(1, 0)))
	for i, got := range run(t, layer, found[:5]) {
		m := found[i]
		var svd mat.SVD
		var right mat.Dense
		svd.Factorize(mat.NewDense(size, samples, layer.Select(m.Rows).Data), mat.SVDThin)
		svd.VTo(&right)
		density, kme := 0.0, make([]float64, size)
		for a, gene := range m.Rows {
			kme[a] = stat.Correlation(layer.Row(gene), mat.Col(nil, 0, &right), nil)
			for b, other := range m.Rows[:a] {
				sign := math.Copysign(1, m.KME[a]*m.KME[b])
				density += sign * stat.Correlation(layer.Row(gene), layer.Row(other), nil) / (size * (size - 1) / 2)
			}
		}
		connectivity := math.Abs(stat.Correlation(m.KME, kme, nil))
		if !(math.Abs(got.Density.Value-density) < 1e-9 && math.Abs(got.Connectivity.Value-connectivity) < 1e-7) {
			t.Errorf("module %d has %+v, want the values %v and %v", i, got, density, connectivity)
		}
		if !(got.Summary() > 10) {
			t.Errorf("module %d has only %+v", i, got)
		}
	}
}

func TestShuffledGenesAreNotPreserved(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	layer, found := planted(r)
	var zs []float64
	passed := 0
	for _, got := range run(t, layer.Select(r.Perm(layer.Rows)), found) {
		zs = append(zs, got.Summary())
		if !(got.Summary() < 2) {
			passed++
		}
	}
	if mean := stat.Mean(zs, nil); passed > modules/20 || !(math.Abs(mean) < 0.4) {
		t.Errorf("%d of %d pass 2, and the mean Z is %v", passed, modules, mean)
	}
}

func TestAModuleThatIsTheWholePoolHasNoZ(t *testing.T) {
	layer, _ := planted(rand.New(rand.NewPCG(3, 0)))
	whole := Module{Rows: order.Places(5), KME: []float64{0.9, 0.8, 0.7, 0.6, 0.5}}
	if got := run(t, layer.Slice(0, 5), []Module{whole})[0]; !math.IsNaN(got.Summary()) {
		t.Errorf("it has %+v", got)
	}
}
