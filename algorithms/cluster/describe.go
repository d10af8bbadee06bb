package cluster

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// MostAutomatic is the largest number of clusters that the automatic choice considers.
func MostAutomatic(patients int) int { return max(2, min(10, patients/3)) }

// Survey returns, at index c from 2 to most, the eigengap c·(λ_c − λ_{c+1}) with W's diagonal
// zeroed, and the mean silhouette of a spectral clustering into c. A gap is NaN without a next eigenvalue.
func (g *Graph) Survey(ctx context.Context, most int) (gaps, silhouettes []float64, err error) {
	var spectra [2]Spectrum // without the diagonal, and with it
	err = parallel.For(ctx, len(spectra), func(_, i int) (err error) {
		spectra[i], err = g.Spectrum(ctx, most+1-i, Rough, i == 1)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	gaps, silhouettes = slices.Repeat([]float64{math.NaN()}, most+1), make([]float64, most+1)
	for c, values := 2, spectra[0].Values; c < len(values); c++ {
		gaps[c] = float64(c) * (values[c-1] - values[c])
	}
	done := parallel.Steps(ctx, most-1)
	return gaps, silhouettes, parallel.For(ctx, most-1, func(_, task int) error {
		defer done()
		labels, err := g.Cluster(ctx, spectra[1], most-task)
		if err != nil {
			return err
		}
		each, err := g.Silhouettes(ctx, labels)
		silhouettes[most-task] = kernel.Sum(each) / float64(g.n)
		return err
	})
}

// Silhouettes uses the distance 1 − W_ij / (the largest entry off the diagonal).
// A patient that is alone in its cluster scores 0.
func (g *Graph) Silhouettes(ctx context.Context, labels []int) ([]float64, error) {
	clusters := slices.Max(labels) + 1
	sums, sizes := make([][]float64, clusters), make([]float64, clusters)
	for c := range sums {
		sums[c] = make([]float64, g.n)
	}
	for i, label := range labels {
		sums[label][i] = 1
		sizes[label]++
	}
	if err := g.multiply(ctx, sums, sums, false); err != nil {
		return nil, err
	}
	silhouettes := make([]float64, g.n)
	for i, own := range labels {
		within, nearest := max(0, 1-sums[own][i]/g.strongest/(sizes[own]-1)), math.Inf(1)
		for c := range sums {
			if c != own {
				nearest = min(nearest, max(0, 1-sums[c][i]/g.strongest/sizes[c]))
			}
		}
		if sizes[own] > 1 && nearest != within {
			silhouettes[i] = (nearest - within) / max(nearest, within)
		}
	}
	return silhouettes, nil
}

// Components returns the patients' scores on the first principal components of W's rows. Each is
// signed so that its largest score in absolute value is positive.
func (g *Graph) Components(ctx context.Context, wanted int) ([][]float64, error) {
	search := eigen.NewSearch(eigen.RandomStart(random.Stream(g.seed, "components", 0), wanted+1, g.n), wanted, Fine)
	for !search.Done() { // the operator is H·W·W·H, where H centres
		vectors, images := search.Pending()
		for i, image := range images {
			copy(image, vectors[i])
			preprocess.Center(image)
		}
		for range 2 {
			if err := g.multiply(ctx, images, images, true); err != nil {
				return nil, err
			}
		}
		for _, image := range images {
			preprocess.Center(image)
		}
		search.Advance()
	}
	pairs := search.Result()
	for i, vector := range pairs.Vectors {
		floats.Scale(math.Copysign(math.Sqrt(max(pairs.Values[i], 0)), floats.Max(vector)+floats.Min(vector)), vector)
	}
	return pairs.Vectors, nil
}
