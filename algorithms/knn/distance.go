package knn

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// lastDecimal is how far rounding can move a similarity.
const lastDecimal = 1e-12

// searchEuclidean uses the similarity 1 / (1 + distance).
func searchEuclidean(ctx context.Context, rows [][]float64, _ Similarity, nearest Neighbors) error {
	return searchSpace(ctx, nearest, space{
		rows: len(rows), dimensions: len(rows[0]),
		place:      func(point []float64, i int) { copy(point, rows[i]) },
		similarity: func(i, j int) float64 { return 1 / (1 + math.Sqrt(kernel.SquaredDistance(rows[i], rows[j]))) },
		squaredDistanceAt: func(similarity float64) float64 {
			distance := 1/max(similarity, 0) - 1
			return distance * distance
		},
	})
}

// searchCosine goes by distance too: between vectors of length 1, its square is 2 − 2·cosine.
// That tells apart rows far from zero, whose cosines are all near 1.
func searchCosine(ctx context.Context, rows [][]float64, _ Similarity, nearest Neighbors) error {
	inverseLengths := make([]float64, len(rows))
	for i, row := range rows {
		inverseLengths[i] = 1 / math.Sqrt(kernel.Dot(row, row))
	}
	return searchSpace(ctx, nearest, space{
		rows: len(rows), dimensions: len(rows[0]),
		place: func(point []float64, i int) { floats.ScaleTo(point, inverseLengths[i], rows[i]) },
		similarity: func(i, j int) float64 {
			return min(kernel.Dot(rows[i], rows[j])*(inverseLengths[i]*inverseLengths[j]), 1)
		},
		squaredDistanceAt: func(similarity float64) float64 { return 2 - 2*similarity },
	})
}
