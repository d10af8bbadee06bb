package cluster

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A Graph is a dense, symmetric similarity W, ready to be multiplied.
type Graph struct {
	spectral
	offDiagonal *kernel.Panels[float32]
	diagonal    []float64
	strongest   float64 // off the diagonal
}

// NewGraph copies w. All randomness in its methods derives from seed.
func NewGraph(ctx context.Context, w kernel.Matrix[float32], seed uint64) (*Graph, error) {
	g, strongest := &Graph{diagonal: make([]float64, w.Rows)}, make([]float64, w.Rows)
	g.spectral = spectral{n: w.Rows, seed: seed, solver: g}
	var err error
	g.offDiagonal, err = kernel.Pack(ctx, g.n, g.n, func(i int, row []float32) {
		copy(row, w.Row(i))
		g.diagonal[i], row[i] = float64(row[i]), 0
		largest := float32(0)
		for _, v := range row[:i] {
			if v > largest {
				largest = v
			}
		}
		strongest[i] = float64(largest)
	})
	g.strongest = floats.Max(strongest)
	return g, err
}

// multiply sets each image to its vector times W, or times W with a zero diagonal. An image may be its own vector.
func (g *Graph) multiply(ctx context.Context, images, vectors [][]float64, withDiagonal bool) error {
	packed, err := kernel.Pack(ctx, len(vectors), g.n, func(i int, narrowed []float32) {
		for j, v := range vectors[i] {
			narrowed[j] = float32(v)
		}
	})
	if err != nil {
		return err
	}
	return kernel.Product(parallel.WithProgress(ctx, nil), packed, g.offDiagonal, func(block *kernel.Block[float32]) {
		for i := range block.Rows {
			image, vector := images[block.Top+i][block.Left:], vectors[block.Top+i][block.Left:]
			for j, product := range block.Row(i) {
				own := 0.0
				if withDiagonal {
					own = g.diagonal[block.Left+j] * vector[j]
				}
				image[j] = float64(product) + own
			}
		}
	})
}

func (g *Graph) block(wanted int) int { return wanted + 1 }

func (g *Graph) solve(ctx context.Context, problems []*problem, wanted int, tolerance float64, withDiagonal bool) error {
	var subsets, degrees [][]float64
	for _, p := range problems {
		p.scales = make([]float64, g.n)
		subsets, degrees = append(subsets, p.members), append(degrees, p.scales)
	}
	if err := g.multiply(ctx, degrees, subsets, withDiagonal); err != nil {
		return err
	}
	searches := make([]*eigen.Search, len(problems))
	err := parallel.For(ctx, len(problems), func(_, i int) error {
		p := problems[i]
		start := make([][]float64, len(p.start))
		for j, degree := range p.scales {
			p.scales[j] = p.members[j] / math.Sqrt(max(degree, 1e-30))
		}
		for j, vector := range p.start {
			start[j] = floats.MulTo(make([]float64, g.n), vector, p.members)
		}
		searches[i] = eigen.NewSearch(start, wanted, tolerance)
		return nil
	})
	for err == nil {
		var active []int
		var images [][]float64
		for i, search := range searches {
			if !search.Done() {
				vectors, places := search.Pending()
				for j, vector := range vectors {
					floats.MulTo(places[j], vector, problems[i].scales)
				}
				active, images = append(active, i), append(images, places...)
			}
		}
		if len(active) == 0 {
			break
		}
		if err := g.multiply(ctx, images, images, withDiagonal); err != nil {
			return err
		}
		err = parallel.For(ctx, len(active), func(_, task int) error {
			p, search := problems[active[task]], searches[active[task]]
			_, places := search.Pending()
			for _, image := range places {
				floats.Mul(image, p.scales)
			}
			search.Advance()
			if search.Done() {
				p.found = search.Result()
			}
			return nil
		})
	}
	return err
}

// Spectral clusters the similarity w.
func Spectral(ctx context.Context, w kernel.Matrix[float32], clusters int, seed uint64) ([]int, error) {
	g, err := NewGraph(ctx, w, seed)
	if err != nil {
		return nil, err
	}
	spectrum, err := g.Spectrum(ctx, clusters, Rough, true)
	if err != nil {
		return nil, err
	}
	return g.Cluster(ctx, spectrum, clusters)
}
