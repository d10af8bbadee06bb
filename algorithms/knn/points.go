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
	nearest, err := searchGrid(ctx, distinct, distinct, min(k+1, distinct.Rows), true)
	if err != nil {
		return Neighbors{}, err
	}
	return twins.expand(ctx, nearest, points.Rows, k)
}

// radius is the length of the longest point on the grid. Half its square is under radius · 2¹⁵,
// so it fits two int16 digits in base radius, and every score fits an int32.
const radius = 1 << 14

// NearestAmong is [Nearest] for the k ≤ points.Rows points that are nearest to each query.
func NearestAmong(ctx context.Context, queries, points kernel.Matrix[float64], k int) (Neighbors, error) {
	return searchGrid(ctx, queries, points, k, false)
}

// searchGrid rounds both to a grid, where −|q − p|²/2 = q·p − |q|²/2 − |p|²/2 is one product in int16.
// Mutual says that the queries are the points.
func searchGrid(ctx context.Context, queries, points kernel.Matrix[float64], k int, mutual bool) (Neighbors, error) {
	scale := radius / max(longest(queries), longest(points), 1e-300)
	left, err := roundToGrid(ctx, queries, scale, func(high, low int16) [4]int16 { return [...]int16{high, low, radius, 1} })
	if err != nil {
		return Neighbors{}, err
	}
	right, err := roundToGrid(ctx, points, scale, func(high, low int16) [4]int16 { return [...]int16{radius, 1, high, low} })
	if err != nil {
		return Neighbors{}, err
	}
	nearest := NewNeighbors(queries.Rows, k)
	// The grid changes each of two distances by at most both errors. The rest covers the halving.
	slack := 2*(left.worstError+right.worstError) + 2
	s := newScreen(nearest, func(bar int32) int32 {
		distance := min(math.Sqrt(max(-2*float64(bar), 0)), 2*radius)
		return int32(slack*(distance+slack/2)) + 2
	})
	s.mutual = mutual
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
	worstError float64 // the furthest that rounding moved one
}

// roundToGrid ends each vector with what tail makes of the digits of minus half its squared length.
func roundToGrid(ctx context.Context, points kernel.Matrix[float64], scale float64, tail func(high, low int16) [4]int16) (grid, error) {
	errors, size := make([]float64, points.Rows), points.Columns
	vectors, err := kernel.Pack(ctx, points.Rows, size+4, func(i int, vector []int16) {
		errors[i] = kernel.RoundScaled(vector, points.Row(i), scale)
		square := 0
		for _, v := range vector[:size] {
			square += int(v) * int(v)
		}
		*(*[4]int16)(vector[size:]) = tail(int16(-square/2/radius), int16(-square/2%radius))
	})
	return grid{vectors, slices.Max(errors)}, err
}
