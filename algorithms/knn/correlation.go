package knn

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
)

// searchCorrelation serves the similarities that are the cosine between two centred vectors.
func searchCorrelation(ctx context.Context, rows [][]float64, similarity Similarity, nearest Neighbors) error {
	inverseLengths, roundingErrors := make([]float64, len(rows)), make([]float64, len(rows))
	rounded, err := kernel.Pack(ctx, len(rows), len(rows[0]), func(i int, vector []int16) {
		if similarity == Spearman {
			rows[i] = order.AverageRanks(rows[i])
		}
		floats.AddConst(-kernel.Sum(rows[i])/float64(len(vector)), rows[i])
		inverseLengths[i] = 1 / math.Sqrt(kernel.Dot(rows[i], rows[i]))
		roundingErrors[i] = kernel.RoundScaled(vector, rows[i], kernel.Unit*inverseLengths[i])
	})
	if err != nil {
		return err
	}
	margin := 2 * int32(productError(roundingErrors))
	s := newScreen(nearest, func(int32) int32 { return margin })
	s.mutual, s.absolute = true, similarity == AbsPearson
	s.exact = func(i, j int) float64 {
		r := kernel.Dot(rows[i], rows[j]) * (inverseLengths[i] * inverseLengths[j])
		if s.absolute {
			r = math.Abs(r)
		}
		return kernel.Round12(min(r, 1))
	}
	return s.search(ctx, rounded, rounded)
}

// productError bounds what rounding does to a product: |(a+e)·(b+f) − a·b| ≤ |a||f| + |b||e| + |e||f|.
// The 2 that it adds covers the 12 decimals.
func productError(roundingErrors []float64) float64 {
	worst := slices.Max(roundingErrors)
	return 2*kernel.Unit*worst + worst*worst + 2
}
