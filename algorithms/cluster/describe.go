package cluster

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// MostAutomatic is the largest number of clusters that the automatic choice considers.
func MostAutomatic(patients int) int { return max(2, min(10, patients/3)) }

// Eigengap returns c·(λ_c − λ_{c+1}), or NaN if the spectrum has no next eigenvalue.
func (s Spectrum) Eigengap(c int) float64 {
	if c >= len(s.Values) {
		return math.NaN()
	}
	return float64(c) * (s.Values[c-1] - s.Values[c])
}

// Pieces counts the eigenvalues that are all but 1. Each stands for a part of the graph with next to no link to the rest.
func (s Spectrum) Pieces() (pieces int) {
	for pieces < len(s.Values) && s.Values[pieces] > 1-1e-5 {
		pieces++
	}
	return pieces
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
	silhouettes, distances := make([]float64, g.n), make([]float64, clusters)
	for i, own := range labels {
		for c, size := range sizes {
			if c == own {
				size--
			}
			distances[c] = max(0, 1-sums[c][i]/g.strongest/size)
		}
		silhouettes[i] = silhouette(distances, own, sizes[own] == 1)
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
