package clam

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// MinScoredGenes is how many of a module's genes a layer must measure to score it.
const MinScoredGenes = 3

// A Component is the first principal component of a set of genes.
type Component struct {
	Eigengene []float64 // for each sample, with unit variance
	KME       []float64 // each gene's correlation with it
}

// Scores sum up a set of genes, with a value for each sample.
type Scores struct {
	Component
	Mean       []float64 // of the genes, with those opposed to the eigengene negated
	Dispersion []float64 // their standard deviation, likewise
}

// The accuracies of an eigengene.
const (
	Exact     = 1e-10
	SignsOnly = 1e-3 // enough to tell which genes to negate
)

// A Scorer scores sets of genes, which are rows of a z-scored layer. It reuses its space, so it serves
// one goroutine. If ctx ends, its results mean nothing.
type Scorer struct {
	genes kernel.Matrix[float64] // the latest set, padded
}

// Score signs the eigengene like the genes' average, and negates the genes that are opposed to it.
func (s *Scorer) Score(ctx context.Context, layer kernel.Matrix[float64], rows []int, accuracy float64) Scores {
	component, _ := s.Component(ctx, layer, rows, slices.Repeat([]float64{1}, len(rows)), accuracy)
	return s.summarize(component, component.KME)
}

// ScoreAs negates the genes whose kME was negative in another cohort, so that the scores mean the same in both.
func (s *Scorer) ScoreAs(ctx context.Context, layer kernel.Matrix[float64], rows []int, kme []float64) Scores {
	component, _ := s.Component(ctx, layer, rows, kme, Exact)
	return s.summarize(component, kme)
}

// Component also returns the genes' average, after negating those whose sign is negative. The
// eigengene is signed like that average.
func (s *Scorer) Component(
	ctx context.Context, layer kernel.Matrix[float64], rows []int, signs []float64, accuracy float64,
) (c Component, average []float64) {
	samples := layer.Columns
	s.load(layer, rows)
	average = s.average(signs)
	c = Component{Eigengene: firstComponent(ctx, s.genes, average, accuracy)[:samples], KME: make([]float64, len(rows))}
	preprocess.ZScore(c.Eigengene)
	if kernel.Dot(c.Eigengene, average) < 0 {
		floats.Scale(-1, c.Eigengene)
	}
	for i := range c.KME {
		c.KME[i] = kernel.Round12(kernel.Dot(c.Eigengene, s.genes.Row(i)) / float64(samples-1))
	}
	return c, average[:samples]
}

func (s *Scorer) load(layer kernel.Matrix[float64], rows []int) {
	width := kernel.Padded[float64](layer.Columns)
	space := slices.Grow(s.genes.Data[:0], len(rows)*width)
	s.genes = kernel.Matrix[float64]{Rows: len(rows), Columns: width, Data: space[:len(rows)*width]}
	for i, row := range rows {
		copy(s.genes.Row(i), layer.Row(row))
		clear(s.genes.Row(i)[layer.Columns:])
	}
}

func (s *Scorer) average(signs []float64) []float64 {
	weights, average := make([]float64, len(signs)), make([]float64, s.genes.Columns)
	for i, sign := range signs {
		weights[i] = math.Copysign(1/float64(len(signs)), sign)
	}
	kernel.Combine(average, s.genes, weights)
	return average
}

func (s *Scorer) summarize(c Component, signs []float64) Scores {
	samples := len(c.Eigengene)
	scores := Scores{Component: c, Mean: s.average(signs)[:samples], Dispersion: make([]float64, samples)}
	for i := range signs {
		sign := math.Copysign(1, signs[i])
		for sample, z := range s.genes.Row(i)[:samples] {
			deviation := sign*z - scores.Mean[sample]
			scores.Dispersion[sample] += deviation * deviation
		}
	}
	for sample, squares := range scores.Dispersion {
		scores.Dispersion[sample] = kernel.Round12(math.Sqrt(squares / float64(len(signs)-1)))
	}
	return scores
}

// firstComponent returns the leading eigenvector of genesᵀ·genes.
func firstComponent(ctx context.Context, genes kernel.Matrix[float64], average []float64, accuracy float64) []float64 {
	// The average is a good start, but it is zero if the genes cancel, so mix them unevenly too.
	loadings, start := make([]float64, genes.Rows), make([]float64, genes.Columns)
	for i := range loadings {
		loadings[i] = math.Sin(float64(i*i+1)) / float64(genes.Rows)
	}
	kernel.Combine(start, genes, loadings)
	floats.Add(start, average)
	search := eigen.NewSearch([][]float64{start}, 1, accuracy)
	for !search.Done() {
		if ctx.Err() != nil {
			return start
		}
		vectors, images := search.Pending()
		for i := range loadings {
			loadings[i] = kernel.Dot(genes.Row(i), vectors[0])
		}
		kernel.Combine(images[0], genes, loadings)
		search.Advance()
	}
	return search.Result().Vectors[0]
}
