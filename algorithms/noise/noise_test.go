package noise

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
)

var matrices = flag.Int("matrices", 100, "how many matrices of noise to test")

var similarities = []knn.Similarity{
	knn.Pearson, knn.AbsPearson, knn.Spearman, knn.Cosine, knn.Euclidean, knn.MutualInformation,
}

// A shape draws a value. Its trait is a standard normal number that is the gene's own.
type shape struct {
	name string
	draw func(r *rand.Rand, trait float64) float64
}

var shapes = []shape{
	{"normal", func(r *rand.Rand, _ float64) float64 { return r.NormFloat64() }},
	{"log-normal", func(r *rand.Rand, _ float64) float64 { return math.Exp(r.NormFloat64()) }},
	{"own levels", func(r *rand.Rand, trait float64) float64 { return 8 + 2*trait + math.Exp(-trait/2)*r.NormFloat64() }},
	{"own skews", func(r *rand.Rand, trait float64) float64 { return math.Exp(0.5 * math.Abs(trait) * r.NormFloat64()) }},
	{"exponential", func(r *rand.Rand, _ float64) float64 { return r.ExpFloat64() }},
	{"low counts", func(r *rand.Rand, trait float64) float64 {
		return math.Log2(1 + math.Floor(math.Exp(trait+1)*r.ExpFloat64()))
	}},
	{"calls", func(r *rand.Rand, _ float64) float64 { return math.Round(0.6 * r.NormFloat64()) }},
}

func draw(r *rand.Rand, s shape, genes, samples int) kernel.Matrix[float64] {
	values := kernel.NewMatrix[float64](genes, samples)
	for gene := range genes {
		for row := values.Row(gene); slices.Max(row) == slices.Min(row); {
			trait := r.NormFloat64()
			for i := range row {
				row[i] = s.draw(r, trait)
			}
		}
	}
	return values
}

// dense returns the genes with q ≤ 0.05 at 10 neighbours.
func dense(t *testing.T, l Layer) (genes []int) {
	t.Helper()
	var err error
	l.Neighbors, err = knn.Search(t.Context(), l.Values, l.Similarity, 10)
	if err != nil {
		t.Fatal(err)
	}
	q, err := QValues(t.Context(), l, []int{10}, 1)
	if err != nil {
		t.Fatal(err)
	}
	for gene, value := range q[0] {
		if !(value > 0.05) {
			genes = append(genes, gene)
		}
	}
	return genes
}

func TestNoiseHasNoDenseGenes(t *testing.T) {
	sizes := []int{5, 6, 7, 8, 10, 14, 20, 30, 50, 100, 200}
	failed := 0
	for trial := range *matrices {
		r := rand.New(rand.NewPCG(uint64(trial), 0))
		s, similarity := shapes[trial%len(shapes)], similarities[trial%len(similarities)]
		genes, samples := []int{100, 600, 2000}[r.IntN(3)], sizes[trial%len(sizes)]
		found := dense(t, Layer{Values: draw(r, s, genes, samples), Similarity: similarity})
		if len(found) > 0 {
			failed++
			t.Logf("%d × %d, %s, %s: %d dense genes", genes, samples, s.name, similarity, len(found))
		}
	}
	t.Logf("%d of %d matrices have a dense gene", failed, *matrices)
	if 20*failed > *matrices {
		t.Error("that is over 5%")
	}
}

func TestPlantedGenesAreDense(t *testing.T) {
	const planted, samples = 20, 60
	for _, similarity := range similarities {
		r := rand.New(rand.NewPCG(1, 0))
		values := draw(r, shapes[0], 5000, samples)
		for sample := range samples {
			activity := 2 * r.NormFloat64()
			for gene := range planted {
				values.Row(gene)[sample] += activity
			}
		}
		found := dense(t, Layer{Values: values, Similarity: similarity})
		inside, _ := slices.BinarySearch(found, planted)
		if inside < planted/2 || len(found)-inside > 3 {
			t.Errorf("%s finds %d of the %d planted genes, and %d others", similarity, inside, planted, len(found)-inside)
		}
	}
}

// The expected neighbours come from the exact search, on the real genes and one shuffled gene.
func TestShuffledGenesGetTheNeighborsOfTheirSimilarity(t *testing.T) {
	const genes, samples, k = 150, 30, 3
	for _, similarity := range similarities {
		values := draw(rand.New(rand.NewPCG(2, 0)), shapes[2], genes, samples)
		p, err := newProfiles(t.Context(), Layer{Values: values, Similarity: similarity, Neighbors: knn.NewNeighbors(genes, k)}, 1)
		if err != nil {
			t.Fatal(err)
		}
		m, err := newMeasure(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		nearest, err := p.nearestToShuffled(t.Context(), m)
		if err != nil {
			t.Fatal(err)
		}
		for shuffled, source := range p.sources[:10] {
			swapped := kernel.Matrix[float64]{Rows: genes, Columns: samples, Data: slices.Clone(values.Data)}
			p.read(swapped.Row(source), genes+shuffled)
			exact, err := knn.Search(t.Context(), swapped, similarity, genes-1)
			if err != nil {
				t.Fatal(err)
			}
			all := exact.Of(source)
			for rank, got := range nearest.Of(shuffled) {
				at := slices.IndexFunc(all, func(n knn.Neighbor) bool { return n.Row == got.Row })
				if math.Abs(all[at].Similarity-all[rank].Similarity) > 1e-4*all[rank].Similarity {
					t.Errorf("%s: neighbour %d of shuffled gene %d is really number %d", similarity, rank, shuffled, at)
				}
			}
		}
	}
}

// One shuffle in 70 gives a gene the pattern of four treated samples again.
func TestTreatmentInEightSamplesIsDense(t *testing.T) {
	const genes, responding = 3000, 300
	r := rand.New(rand.NewPCG(1, 2))
	values := kernel.NewMatrix[float64](genes, 8)
	for i := range values.Data {
		values.Data[i] = r.NormFloat64()
		if i/8 < responding && i%8 < 4 {
			values.Data[i] += 6
		}
	}
	found := dense(t, Layer{Values: values, Similarity: knn.Pearson})
	among, _ := slices.BinarySearch(found, responding)
	if among < responding/2 || len(found)-among > among/4 {
		t.Errorf("%d of %d responding genes are dense, and %d others", among, responding, len(found)-among)
	}
}
