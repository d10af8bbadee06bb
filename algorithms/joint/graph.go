package joint

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
)

// Points returns a row for each patient, in which each factor is scaled once more by its root mean square.
func Points(scores kernel.Matrix[float64]) kernel.Matrix[float64] { return stretched(scores, scores) }

// stretched is [Points] for other patients' scores on the same factors.
func stretched(others, scores kernel.Matrix[float64]) kernel.Matrix[float64] {
	scales := make([]float64, scores.Rows)
	for factor := range scales {
		scales[factor] = math.Sqrt(meanSquare(scores.Row(factor)))
	}
	points := others.Transposed()
	for i := range points.Rows {
		floats.Mul(points.Row(i), scales)
	}
	return points
}

// Graph links each point to its K nearest. A point's links are affinities that sum to 1, and the
// graph is their average with their transpose.
func Graph(ctx context.Context, points kernel.Matrix[float64], k fusion.Kernel) (*kernel.Sparse[float32], error) {
	nearest, err := knn.Nearest(ctx, points, min(k.Neighbors, points.Rows-1))
	if err != nil {
		return nil, err
	}
	reaches, _ := reachesOf(nearest, points.Rows)
	weights := kernel.NewMatrix[float64](points.Rows, nearest.K)
	for i, reach := range reaches {
		affinities(weights.Row(i), nearest.Of(i), reach, reaches, k)
	}
	return symmetric(nearest, weights), nil
}

// reachesOf returns each point's mean distance to its nearest, and the floor put under it: a tenth of their mean.
func reachesOf(nearest knn.Neighbors, points int) (reaches []float64, floor float64) {
	reaches = make([]float64, points)
	for i := range reaches {
		reaches[i] = meanDistance(nearest.Of(i))
	}
	floor = max(0.1*kernel.Sum(reaches)/float64(points), 1e-12) // above 0 even if all neighbours are twins
	for i := range reaches {
		reaches[i] = max(reaches[i], floor)
	}
	return reaches, floor
}

func meanDistance(neighbors []knn.Neighbor) (mean float64) {
	for _, n := range neighbors {
		mean -= n.Similarity
	}
	return mean / float64(len(neighbors))
}

// affinities sets weights to those of a point with the given reach to its neighbours, scaled to sum to 1.
func affinities(weights []float64, neighbors []knn.Neighbor, reach float64, reaches []float64, k fusion.Kernel) {
	for place, n := range neighbors {
		weights[place] = k.Density(-n.Similarity, reach+reaches[n.Row])
	}
	floats.Scale(1/kernel.Sum(weights), weights)
}

func symmetric(nearest knn.Neighbors, weights kernel.Matrix[float64]) *kernel.Sparse[float32] {
	type link struct {
		other  int32
		weight float32
	}
	// A counting sort gives each point its links, outgoing and incoming.
	n, ends := weights.Rows, make([]int, weights.Rows+1)
	for i := range n {
		for _, neighbor := range nearest.Of(i) {
			ends[neighbor.Row+1]++
		}
	}
	for i := range n {
		ends[i+1] += ends[i] + nearest.K
	}
	links := make([]link, ends[n])
	for i := range n {
		for place, neighbor := range nearest.Of(i) {
			j, half := neighbor.Row, float32(weights.Row(i)[place]/2)
			links[ends[i]], links[ends[j]] = link{int32(j), half}, link{int32(i), half}
			ends[i]++
			ends[j]++
		}
	}
	graph, sums, first := kernel.NewSparse[float32](len(links)), make([]float32, n), 0
	for _, end := range ends[:n] {
		for _, l := range links[first:end] {
			sums[l.other] += l.weight
		}
		for _, l := range links[first:end] {
			if sums[l.other] > 0 {
				graph.Append(int(l.other), sums[l.other])
				sums[l.other] = 0
			}
		}
		graph.EndRow()
		first = end
	}
	return graph
}

// Distinct counts the points that differ from each other, up to limit.
func Distinct(points kernel.Matrix[float64], limit int) int {
	var firsts []int
	for i := 0; i < points.Rows && len(firsts) < limit; i++ {
		seen := slices.ContainsFunc(firsts, func(j int) bool { return slices.Equal(points.Row(i), points.Row(j)) })
		if !seen {
			firsts = append(firsts, i)
		}
	}
	return len(firsts)
}
