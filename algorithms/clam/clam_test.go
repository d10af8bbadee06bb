package clam

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
)

// randomGraph joins layers that share some genes. Few samples and few levels make many ties.
func randomGraph(t *rapid.T) *Graph {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	genes, levels := rapid.IntRange(3, 200).Draw(t, "genes"), rapid.SampledFrom([]int{2, 1000}).Draw(t, "levels")
	k := rapid.IntRange(1, min(genes-2, 6)).Draw(t, "k")
	layers := make([]Neighborhood, rapid.IntRange(1, 3).Draw(t, "layers"))
	for l := range layers {
		size := genes - min(l, 1)*random.IntN(genes-k)
		values := kernel.NewMatrix[float64](size, 3+random.IntN(6))
		for i := range size {
			for row := values.Row(i); slices.Max(row) == slices.Min(row); {
				for j := range row {
					row[j] = float64(random.IntN(levels))
				}
			}
		}
		neighbors, err := knn.Search(t.Context(), values, knn.Pearson, k)
		if err != nil {
			t.Fatal(err)
		}
		layers[l] = Neighborhood{Genes: slices.Sorted(slices.Values(random.Perm(genes)[:size])), Neighbors: neighbors, K: k}
	}
	return Combine(genes, layers)
}

// denseMemberships solves the system by gonum's LU decomposition.
func denseMemberships(t *rapid.T, g *Graph) *mat.Dense {
	n := g.Weights.Rows()
	system, fixed := mat.NewDense(n, n, nil), mat.NewDense(n, len(g.Centers)+1, nil)
	for gene := range n {
		system.Set(gene, gene, 1)
		neighbors, weights := g.Weights.Row(gene)
		if center := slices.Index(g.Centers, gene); center >= 0 {
			fixed.Set(gene, center, 1)
		} else if g.Outliers[gene] {
			fixed.Set(gene, len(g.Centers), 1)
		} else {
			for i, neighbor := range neighbors {
				system.Set(gene, int(neighbor), -weights[i])
			}
		}
	}
	var solved mat.Dense
	if err := solved.Solve(system, fixed); err != nil {
		t.Fatalf("the tie rule should make the system non-singular: %v", err)
	}
	return &solved
}

func TestMembershipsMatchADenseSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, assignment := randomGraph(t), rapid.SampledFrom([]Assignment{Balanced, Max}).Draw(t, "assignment")
		memberships, err := Solve(t.Context(), g, assignment)
		if err != nil {
			t.Fatal(err)
		}
		const tolerance = 1e-6
		want, partition, modules := denseMemberships(t, g), memberships.Assign(1, nil), len(g.Centers)
		scales := slices.Repeat([]float64{1}, modules)
		for c := range scales {
			if assignment == Balanced {
				scales[c] = 1 / floats.Sum(mat.Col(nil, c, want))
			}
		}
		for gene, placed := range partition.Genes {
			row := want.RawRowView(gene)
			lead := row[modules] - slices.Max(append(slices.Clone(row[:modules]), 0))
			if math.Abs(lead) > tolerance && placed.Outlier != (lead > 0) {
				t.Fatalf("gene %d has %v, but is placed %+v", gene, row, placed)
			}
			if placed.Outlier {
				continue
			}
			center, ranks := slices.Index(g.Centers, partition.Modules[placed.Module].Center), floats.MulTo(make([]float64, modules), row[:modules], scales)
			if math.Abs(placed.Membership-row[center]) > tolerance || ranks[center] < slices.Max(ranks)-tolerance {
				t.Fatalf("gene %d has %v, but is placed %+v", gene, row, placed)
			}
		}
	})
}

// The expected scores are worked out from the formula at ApplyPrior.
func TestPriorScores(t *testing.T) {
	g := &Graph{Weights: kernel.NewSparse[float64](0)}
	for gene := range 4 {
		for neighbor := 1; gene == 0 && neighbor < 4; neighbor++ {
			g.Weights.Append(neighbor, 1.0/3)
		}
		g.Weights.EndRow()
	}
	// Gene 0 has two regulators and two partners: gene 1, and gene 4, which was not measured.
	prior := Prior{Genes: 5, Regulators: [][]int{{0, 1, 2}, {0, 2}, {1, 3}}, Pairs: []Pairs{{First: []int32{0, 1, 4, 0}, Second: []int32{1, 0, 0, 0}}}}
	if err := g.ApplyPrior(t.Context(), prior, 2); err != nil {
		t.Fatal(err)
	}
	boost := math.Exp(2 * 1.5 / 4)
	if _, weights := g.Weights.Row(0); !slices.Equal(g.PriorScores[0], []float64{1.5 / 4, 1.5 / 4, 0}) || math.Abs(weights[2]-1/(2*boost+1)) > 1e-15 {
		t.Errorf("the scores are %v, and the weights %v", g.PriorScores[0], weights)
	}
}
