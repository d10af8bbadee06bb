package clam

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// MinScoredGenes is how many of a module's genes a layer must measure to score it.
const MinScoredGenes = 3

// Scores sum up a set of genes, with a value for each sample.
type Scores struct {
	Eigengene  []float64 // the first principal component, with unit variance
	Mean       []float64 // of the genes, with those opposed to the eigengene negated
	Dispersion []float64 // their standard deviation, likewise
}

// The accuracies of an eigengene.
const (
	Exact     = 1e-10
	SignsOnly = 1e-3 // enough to tell which genes to negate
)

// A Scorer scores sets of genes. It reuses its space, so it serves one goroutine.
type Scorer struct{ space []float64 }

// Score sums up the given rows of a z-scored layer. If ctx ends, the scores mean nothing.
func (s *Scorer) Score(ctx context.Context, layer kernel.Matrix[float64], rows []int, accuracy float64) Scores {
	samples, width := layer.Columns, kernel.Padded(layer.Columns)
	if len(s.space) < len(rows)*width {
		s.space = make([]float64, len(rows)*width)
	}
	genes, weights := kernel.Matrix[float64]{Rows: len(rows), Columns: width, Data: s.space}, make([]float64, len(rows))
	for i, row := range rows {
		clear(genes.Row(i)[copy(genes.Row(i), layer.Row(row)):])
		weights[i] = 1 / float64(len(rows))
	}
	average := make([]float64, width)
	kernel.Combine(average, genes, weights)

	eigengene := firstComponent(ctx, genes, average, accuracy)[:samples]
	preprocess.ZScore(eigengene)
	if kernel.Dot(eigengene, average) < 0 {
		floats.Scale(-1, eigengene)
	}
	for i := range weights {
		if kernel.Dot(eigengene, genes.Row(i)) < 0 {
			weights[i] = -weights[i]
		}
	}
	scores := Scores{Eigengene: eigengene, Mean: average[:samples], Dispersion: make([]float64, samples)}
	kernel.Combine(average, genes, weights)
	for i, weight := range weights {
		sign := math.Copysign(1, weight)
		for sample, z := range genes.Row(i)[:samples] {
			deviation := sign*z - average[sample]
			scores.Dispersion[sample] += deviation * deviation
		}
	}
	for sample, squares := range scores.Dispersion {
		scores.Dispersion[sample] = kernel.Round12(math.Sqrt(squares / float64(len(rows)-1)))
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
