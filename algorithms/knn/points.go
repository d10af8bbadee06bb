package knn

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// Nearest returns the k < points.Rows nearest others of each point, with minus the Euclidean distance
// as their similarity. It suits points of few dimensions that lie around the origin.
func Nearest(ctx context.Context, points kernel.Matrix[float64], k int) (Neighbors, error) {
	twins, err := findTwins(ctx, points)
	if err != nil {
		return Neighbors{}, err
	}
	firsts := make([]int, len(twins))
	for i, group := range twins {
		firsts[i] = group[0]
	}
	distinct := points.Select(firsts)
	nearest, err := NearestAmong(ctx, distinct, distinct, min(k+1, distinct.Rows))
	if err != nil {
		return Neighbors{}, err
	}
	return twins.expand(ctx, nearest, points.Rows, k)
}

// radius is the length of the longest point on the grid. Half its square is under radius · 2¹⁵,
// so it fits two int16 digits in base radius, and every score fits an int32.
const radius = 1 << 14

// NearestAmong is [Nearest] for the k ≤ points.Rows points that are nearest to each query.
//
// It rounds both to a grid, where q·p − |p|²/2 = (|q|² − |q − p|²)/2 is one product in int16.
func NearestAmong(ctx context.Context, queries, points kernel.Matrix[float64], k int) (Neighbors, error) {
	scale := radius / max(longest(queries), longest(points), 1e-300)
	left, err := roundToGrid(ctx, queries, scale, func(int) (int16, int16) { return radius, 1 })
	if err != nil {
		return Neighbors{}, err
	}
	right, err := roundToGrid(ctx, points, scale, func(square int) (int16, int16) {
		return int16(-square / 2 / radius), int16(-square / 2 % radius)
	})
	if err != nil {
		return Neighbors{}, err
	}
	nearest := NewNeighbors(queries.Rows, k)
	// The grid changes each of two distances by at most both errors. The rest covers the halving.
	slack := 2*(left.worstError+right.worstError) + 2
	s := newScreen(nearest, func(query int, bar int32) int32 {
		distance := min(math.Sqrt(float64(left.squares[query])-2*float64(bar)), 2*radius)
		return int32(slack*(distance+slack/2)) + 2
	})
	s.exact = func(i, j int) float64 { return -math.Sqrt(kernel.SquaredDistance(queries.Row(i), points.Row(j))) }
	return nearest, s.search(ctx, left.vectors, right.vectors)
}

func longest(points kernel.Matrix[float64]) float64 {
	square := 0.0
	for i := range points.Rows {
		square = max(square, kernel.Dot(points.Row(i), points.Row(i)))
	}
	return math.Sqrt(square)
}

// A grid holds points rounded to whole numbers.
type grid struct {
	vectors    *kernel.Panels[int16]
	squares    []int   // of their lengths
	worstError float64 // the furthest that rounding moved one
}

// roundToGrid ends each vector with the two values that tail gives for its squared length.
func roundToGrid(ctx context.Context, points kernel.Matrix[float64], scale float64, tail func(square int) (int16, int16)) (grid, error) {
	squares, errors, size := make([]int, points.Rows), make([]float64, points.Rows), points.Columns
	vectors, err := kernel.Pack(ctx, points.Rows, size+2, func(i int, vector []int16) {
		errors[i] = kernel.RoundScaled(vector, points.Row(i), scale)
		for _, v := range vector[:size] {
			squares[i] += int(v) * int(v)
		}
		vector[size], vector[size+1] = tail(squares[i])
	})
	return grid{vectors, squares, slices.Max(errors)}, err
}
