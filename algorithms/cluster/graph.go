// Package cluster finds subtypes in a matrix of patient similarities, and measures how firm they are.
//
// Clusters are numbered from 0, largest first.
package cluster

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// A Graph is a symmetric similarity W, ready to be multiplied.
type Graph struct {
	n           int
	seed        uint64
	offDiagonal *kernel.Panels[float32]
	diagonal    []float64
	strongest   float64 // off the diagonal
}

// NewGraph copies w. All randomness in its methods derives from seed.
func NewGraph(ctx context.Context, w kernel.Matrix[float32], seed uint64) (*Graph, error) {
	g, strongest := &Graph{n: w.Rows, seed: seed, diagonal: make([]float64, w.Rows)}, make([]float64, w.Rows)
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

// A problem asks for the leading eigenvectors of D^(−1/2)·W·D^(−1/2), within a subset of the patients.
type problem struct {
	members []float64 // 1 for each patient in the subset, else 0
	start   [][]float64
	scales  []float64 // D^(−1/2), and 0 outside the subset
	search  *eigen.Search
}

// solve advances the problems in step, so that one pass over W serves them all.
func (g *Graph) solve(ctx context.Context, problems []*problem, wanted int, tolerance float64, withDiagonal bool) error {
	var subsets, degrees [][]float64
	for _, p := range problems {
		p.scales = make([]float64, g.n)
		subsets, degrees = append(subsets, p.members), append(degrees, p.scales)
	}
	if err := g.multiply(ctx, degrees, subsets, withDiagonal); err != nil {
		return err
	}
	err := parallel.For(ctx, len(problems), func(_, i int) error {
		p := problems[i]
		start := make([][]float64, len(p.start))
		for j, degree := range p.scales {
			p.scales[j] = p.members[j] / math.Sqrt(max(degree, 1e-30))
		}
		for j, vector := range p.start {
			start[j] = floats.MulTo(make([]float64, g.n), vector, p.members)
		}
		p.search = eigen.NewSearch(start, wanted, tolerance)
		return nil
	})
	for err == nil {
		var active []*problem
		var images [][]float64
		for _, p := range problems {
			if !p.search.Done() {
				vectors, places := p.search.Pending()
				for i, vector := range vectors {
					floats.MulTo(places[i], vector, p.scales)
				}
				active, images = append(active, p), append(images, places...)
			}
		}
		if len(active) == 0 {
			break
		}
		if err = g.multiply(ctx, images, images, withDiagonal); err != nil {
			break
		}
		err = parallel.For(ctx, len(active), func(_, i int) error {
			_, places := active[i].search.Pending()
			for _, image := range places {
				floats.Mul(image, active[i].scales)
			}
			active[i].search.Advance()
			return nil
		})
	}
	return err
}

// A Spectrum holds the leading eigenpairs of D^(−1/2)·W·D^(−1/2).
type Spectrum struct {
	eigen.Pairs
	Scales []float64 // D^(−1/2)
}

// The accuracies of a spectrum. Products in float32 allow little more than the finer.
const (
	Fine  = 5e-6
	Rough = 1e-4 // enough for k-means, and for eigenvalues to about 7 decimals
)

// Spectrum finds the wanted leading eigenpairs, with W's diagonal or with a zero one.
func (g *Graph) Spectrum(ctx context.Context, wanted int, accuracy float64, withDiagonal bool) (Spectrum, error) {
	p := &problem{members: make([]float64, g.n), start: eigen.RandomStart(random.Stream(g.seed, "eigenvectors", 0), wanted+1, g.n)}
	floats.AddConst(1, p.members)
	if err := g.solve(ctx, []*problem{p}, wanted, accuracy, withDiagonal); err != nil {
		return Spectrum{}, err
	}
	return Spectrum{Pairs: p.search.Result(), Scales: p.scales}, nil
}

// Cluster is spectral clustering on the leading vectors of a spectrum of g.
func (g *Graph) Cluster(ctx context.Context, spectrum Spectrum, clusters int) ([]int, error) {
	return kMeans(ctx, embed(spectrum.Vectors[:clusters], nil), clusters, random.Stream(g.seed, "k-means", clusters))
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

// embed makes a point of unit length for each of the given patients, or for all if that is nil.
func embed(vectors [][]float64, patients []int) kernel.Matrix[float64] {
	n := len(patients)
	if patients == nil {
		n = len(vectors[0])
	}
	points := kernel.NewMatrix[float64](n, len(vectors))
	for i := range n {
		point, patient := points.Row(i), i
		if patients != nil {
			patient = patients[i]
		}
		for k, vector := range vectors {
			point[k] = vector[patient]
		}
		floats.Scale(1/math.Sqrt(max(kernel.Dot(point, point), 1e-300)), point)
	}
	return points
}
