package cluster

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A SparseGraph is a symmetric similarity W with few entries in each row, and none on the diagonal.
//
// Its eigenvectors come from subspace iteration with Chebyshev filters (Zhou et al. 2006), which
// spends its time in products with W, where Lanczos would spend it on keeping long vectors orthogonal.
type SparseGraph struct {
	spectral
	w *kernel.Sparse[float32]
}

// NewSparseGraph keeps w. All randomness in its methods derives from seed.
func NewSparseGraph(w *kernel.Sparse[float32], seed uint64) *SparseGraph {
	g := &SparseGraph{w: w}
	g.spectral = spectral{n: w.Rows(), seed: seed, solver: g}
	return g
}

// Pieces counts the parts of the graph that no link joins.
func (g *SparseGraph) Pieces() (pieces int) {
	reached := make([]bool, g.n)
	for first := range g.n {
		if reached[first] {
			continue
		}
		pieces++
		reached[first] = true
		for queue := []int32{int32(first)}; len(queue) > 0; queue = queue[1:] {
			linked, _ := g.w.Row(int(queue[0]))
			for _, j := range linked {
				if !reached[j] {
					reached[j], queue = true, append(queue, j)
				}
			}
		}
	}
	return pieces
}

// Spare vectors speed the search up.
func (g *SparseGraph) block(wanted int) int { return min(g.n, 2*wanted+8) }

// After so many filters the wanted eigenvalues lie too close to the rest for their vectors to mean anything.
const mostFilters = 30

// A subspace is the state of one problem.
type subspace struct {
	*problem
	basis  kernel.Matrix[float64] // in rows
	values []float64
	done   bool
}

func (g *SparseGraph) solve(ctx context.Context, problems []*problem, wanted int, tolerance float64, _ bool) error {
	// Problems go together as far as they fit one strip.
	groups := slices.Collect(slices.Chunk(problems, max(1, kernel.StripWidth[float32]()/len(problems[0].start))))
	return parallel.For(ctx, len(groups), func(_, i int) error { return g.solveTogether(ctx, groups[i], wanted, tolerance) })
}

func (g *SparseGraph) solveTogether(ctx context.Context, problems []*problem, wanted int, tolerance float64) error {
	active := make([]*subspace, len(problems))
	for i, p := range problems {
		active[i] = g.newSubspace(p)
	}
	f := newFilter(g.w, len(problems)*len(problems[0].start))
	for round := 0; ; round++ {
		images, err := f.multiply(ctx, active)
		if err != nil {
			return err
		}
		for i, s := range active {
			if s.rotate(images[i], wanted) <= tolerance || round == mostFilters {
				s.finish(wanted)
			}
		}
		active = slices.DeleteFunc(active, func(s *subspace) bool { return s.done })
		if len(active) == 0 {
			return nil
		}
		filtered, err := f.sharpen(ctx, active)
		if err != nil {
			return err
		}
		for i, s := range active {
			s.span(filtered[i])
		}
	}
}

func (g *SparseGraph) newSubspace(p *problem) *subspace {
	p.scales = make([]float64, g.n)
	for i := range p.scales {
		degree := 0.0
		linked, weights := g.w.Row(i)
		for k, j := range linked {
			degree += float64(weights[k]) * p.members[j]
		}
		p.scales[i] = p.members[i] / math.Sqrt(max(degree, 1e-20))
	}
	start := kernel.NewMatrix[float64](len(p.start), g.n)
	for i, vector := range p.start {
		floats.MulTo(start.Row(i), vector, p.members)
	}
	s := &subspace{problem: p}
	s.span(start)
	return s
}

// span makes the basis an orthonormal one for the rows of vectors, which it overwrites.
func (s *subspace) span(vectors kernel.Matrix[float64]) {
	kept := 0
	for i := range vectors.Rows {
		copy(vectors.Row(kept), vectors.Row(i))
		if eigen.Orthonormalize(vectors, kept) {
			kept++
		}
	}
	s.basis = vectors.Slice(0, kept)
}

// rotate turns the basis into its best approximate eigenvectors, and returns the largest residual of the wanted.
func (s *subspace) rotate(images kernel.Matrix[float64], wanted int) (residual float64) {
	values, rotation := eigen.Project(s.basis, images)
	s.values, s.basis = values, rotation.Times(s.basis)
	images = rotation.Slice(0, min(wanted, len(values))).Times(images)
	for i := range images.Rows {
		floats.AddScaled(images.Row(i), -values[i], s.basis.Row(i))
		residual = max(residual, math.Sqrt(kernel.Dot(images.Row(i), images.Row(i))))
	}
	return residual
}

func (s *subspace) finish(wanted int) {
	s.done, s.found.Values = true, s.values[:min(wanted, len(s.values))]
	for i := range s.found.Values {
		s.found.Vectors = append(s.found.Vectors, slices.Clone(s.basis.Row(i)))
	}
}
