package joint

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/kernel"
)

const refineRounds = 10

// refine moves each patient to the nearest subtype under a shared covariance, leaving it out of its
// own subtype's mean. It stops before a subtype would fall under 2 patients. No label may be unused.
func refine(ctx context.Context, scores kernel.Matrix[float64], labels []int) ([]int, error) {
	count := slices.Max(labels) + 1
	for range refineRounds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		moved := nearestSubtypes(scores, labels, sizesOf(labels, count))
		if slices.Equal(moved, labels) || slices.Min(sizesOf(moved, count)) < 2 {
			break
		}
		labels = moved
	}
	return cluster.NumberBySize(slices.Clone(labels), count), nil
}

func sizesOf(labels []int, count int) []float64 {
	sizes := make([]float64, count)
	for _, label := range labels {
		sizes[label]++
	}
	return sizes
}

func nearestSubtypes(scores kernel.Matrix[float64], labels []int, sizes []float64) []int {
	means := kernel.NewMatrix[float64](scores.Rows, len(sizes))
	for factor := range means.Rows {
		sums := means.Row(factor)
		for patient, score := range scores.Row(factor) {
			sums[labels[patient]] += score
		}
		floats.Div(sums, sizes)
	}
	whiten := whitening(scores, means, sizes)
	points, centers := whiten.Times(scores), whiten.Times(means).Transposed()
	squares, products := make([]float64, points.Columns), centers.Times(points)
	for factor := range points.Rows {
		for patient, v := range points.Row(factor) {
			squares[patient] += v * v
		}
	}
	nearest, shortest := make([]int, len(labels)), slices.Repeat([]float64{math.Inf(1)}, len(labels))
	for subtype, size := range sizes {
		square := kernel.Dot(centers.Row(subtype), centers.Row(subtype))
		leftOut := math.Pow(size/max(size-1, 1), 2)
		for patient, product := range products.Row(subtype) {
			distance := squares[patient] + square - 2*product
			if labels[patient] == subtype {
				distance *= leftOut
			}
			if distance < shortest[patient] {
				nearest[patient], shortest[patient] = subtype, distance
			}
		}
	}
	return nearest
}

// whitening returns the matrix that makes the covariance within subtypes, with a ridge, the identity.
// Factors are centred and uncorrelated, so that covariance is their strengths less that of the means.
func whitening(scores, means kernel.Matrix[float64], sizes []float64) kernel.Matrix[float64] {
	factors := means.Rows
	within, trace := kernel.NewMatrix[float64](factors, factors), 0.0
	weighted := make([]float64, len(sizes))
	for i := range factors {
		floats.MulTo(weighted, means.Row(i), sizes)
		for j := range factors {
			within.Row(i)[j] = -kernel.Dot(weighted, means.Row(j)) / float64(scores.Columns)
		}
		within.Row(i)[i] += meanSquare(scores.Row(i))
		trace += within.Row(i)[i]
	}
	floor := 1e-9 * meanSquare(scores.Row(0)) // for subtypes that are single points
	addToDiagonal(within, factors, max(ridge*trace/float64(factors), floor))
	return inverseOfCorner(lowerRoot(within), factors)
}
