package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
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
	return w, NumberBySize(truth, clusters), clusters
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sparse leaves out w's diagonal and its zeros.
func sparse(w kernel.Matrix[float32]) *SparseGraph {
	links := kernel.NewSparse[float32](0)
	for i := range w.Rows {
		for j, weight := range w.Row(i) {
			if weight > 0 && j != i {
				links.Append(j, weight)
			}
		}
		links.EndRow()
	}
	return NewSparseGraph(links, 1)
}

func TestPlantedClustersAreFoundAndStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, truth, clusters := blocks(t)
		resamples, r := rapid.SampledFrom([]int{1, 5, 70}).Draw(t, "resamples"), rand.New(rand.NewPCG(1, 1))
		for _, g := range []*spectral{&must(NewGraph(t.Context(), w, 1)).spectral, &sparse(w).spectral} {
			spectrum := must(g.Spectrum(t.Context(), clusters+1, Fine, true))
			labels := must(g.Cluster(t.Context(), spectrum, clusters))
			consensus := must(g.Resample(t.Context(), spectrum, labels, resamples)).Consensus()
			pac := must(consensus.PAC(t.Context(), Sample(r, w.Rows, w.Rows)))
			stability := must(consensus.Stability(t.Context(), labels, NewPeers(labels, w.Rows, 1)))
			if !slices.Equal(labels, truth) || pac != 0 || slices.Min(stability) != 1 {
				t.Fatalf("labels %v, want %v; PAC %v", labels, truth, pac)
			}
			if pieces := sparse(w).Pieces(); spectrum.Pieces() != pieces || pieces != 1 && pieces != clusters {
				t.Fatalf("%d pieces by links and %d by eigenvalues, in %d clusters", pieces, spectrum.Pieces(), clusters)
			}
		}
	})
}

// The expected values are worked by hand: for the first point, 1 − 1 / mean(5, 7).
func TestSilhouettesOfPoints(t *testing.T) {
	points, labels := kernel.Matrix[float64]{Rows: 5, Columns: 1, Data: []float64{0, 1, 5, 7, 20}}, []int{0, 0, 1, 1, 2}
	got := must(Silhouettes(t.Context(), points, labels, NewPeers(labels, 5, 1), []int{0, 1, 2, 3, 4}))
	if want := []float64{1 - 1/6.0, 1 - 1/5.0, 1 - 2/4.5, 1 - 2/6.5, 0}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPeersHoldEveryCluster(t *testing.T) {
	labels := slices.Concat(make([]int, 9000), slices.Repeat([]int{1}, 997), []int{2, 2, 2})
	peers := NewPeers(labels, 100, 1).ByCluster
	if len(peers[0]) != 90 || len(peers[1]) != 50 || !slices.Equal(peers[2], []int{9997, 9998, 9999}) {
		t.Errorf("the peers are %v", peers)
	}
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
		spectra := []Spectrum{must(g.Spectrum(t.Context(), 8, Rough, false)), must(sparse(w).Spectrum(t.Context(), 8, Rough, false))}
		silhouette := func(c int) float64 {
			return kernel.Sum(must(g.Silhouettes(t.Context(), must(g.Cluster(t.Context(), spectra[0], c)))))
		}
		for c := 2; c <= 7; c++ {
			for _, spectrum := range spectra {
				if want := float64(c) * (values[n-c] - values[n-c-1]); math.Abs(spectrum.Eigengap(c)-want) > 1e-4 {
					t.Fatalf("gap %d is %v, want %v", c, spectrum.Eigengap(c), want)
				}
			}
			if silhouette(c) > silhouette(clusters)+1e-4 {
				t.Fatalf("%d clusters have a higher silhouette than the %d planted", c, clusters)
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
