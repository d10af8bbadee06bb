package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// blocks returns a similarity with planted clusters. Without leakage its top eigenvalue repeats.
func blocks(t *rapid.T) (w kernel.Matrix[float32], truth []int, clusters int) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	clusters, leak := rapid.IntRange(2, 6).Draw(t, "clusters"), rapid.SampledFrom([]float32{0, 0.01}).Draw(t, "leak")
	for c := range clusters {
		truth = append(truth, slices.Repeat([]int{c}, 12+random.IntN(20))...)
	}
	random.Shuffle(len(truth), func(i, j int) { truth[i], truth[j] = truth[j], truth[i] })
	w = kernel.NewMatrix[float32](len(truth), len(truth))
	for i := range truth {
		for j := range i + 1 {
			v := leak * random.Float32()
			if truth[i] == truth[j] {
				v += 0.5 + random.Float32()
			}
			w.Row(i)[j], w.Row(j)[i] = v, v
		}
	}
	return w, numberBySize(truth, clusters), clusters
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestPlantedClustersAreFoundAndStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, truth, clusters := blocks(t)
		g := must(NewGraph(t.Context(), w, 1))
		spectrum := must(g.Spectrum(t.Context(), clusters+1, Fine, true))
		labels := must(g.Cluster(t.Context(), spectrum, clusters))
		consensus := must(g.Consensus(t.Context(), spectrum, labels, clusters, rapid.SampledFrom([]int{1, 5, 70}).Draw(t, "resamples")))
		if !slices.Equal(labels, truth) || PAC(consensus) != 0 || slices.Min(Stability(consensus, labels)) != 1 {
			t.Fatalf("labels %v, want %v; PAC %v", labels, truth, PAC(consensus))
		}
	})
}

// The expected values come from gonum's dense eigendecomposition and principal components.
func TestGapsAndComponentsMatchDense(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, _, clusters := blocks(t)
		n, g := w.Rows, must(NewGraph(t.Context(), w, 1))
		dense, normalized := mat.NewDense(n, n, nil), mat.NewSymDense(n, nil)
		dense.Apply(func(i, j int, _ float64) float64 { return float64(w.Row(i)[j]) }, dense)
		degree := func(i int) float64 { return mat.Sum(dense.RowView(i)) - dense.At(i, i) }
		for i := range n {
			for j := range i {
				normalized.SetSym(i, j, dense.At(i, j)/math.Sqrt(degree(i)*degree(j)))
			}
		}
		var all mat.EigenSym
		all.Factorize(normalized, false)
		values := all.Values(nil)
		gaps, silhouettes, err := g.Survey(t.Context(), 7)
		for c := 2; c <= 7; c++ {
			if want := float64(c) * (values[n-c] - values[n-c-1]); err != nil || math.Abs(gaps[c]-want) > 1e-4 || silhouettes[c] > silhouettes[clusters]+1e-6 {
				t.Fatalf("gap %d is %v, want %v; the silhouettes are %v", c, gaps[c], want, silhouettes)
			}
		}
		var pc stat.PC
		pc.PrincipalComponents(dense, nil)
		for i, scores := range must(g.Components(t.Context(), 3)) {
			if got, want := stat.Variance(scores, nil), pc.VarsTo(nil); math.Abs(got-want[i]) > 1e-4*want[0] {
				t.Fatalf("component %d has the variance %v, want %v", i, got, want[i])
			}
		}
	})
}

func TestKMeansLeavesNoClusterEmpty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 2, 7}), 2, 20).Draw(t, "points")
		k := rapid.IntRange(1, len(values)).Draw(t, "k")
		labels := must(kMeans(t.Context(), kernel.Matrix[float64]{Rows: len(values), Columns: 1, Data: values}, k, rand.New(rand.NewPCG(1, 1))))
		if used := len(slices.Compact(slices.Sorted(slices.Values(labels)))); used != k {
			t.Fatalf("%v uses %d of %d clusters", labels, used, k)
		}
	})
}
