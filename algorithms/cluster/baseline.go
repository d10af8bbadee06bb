package cluster

import (
	"context"
	"math/rand/v2"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// KMeans clusters any points by the best of several runs of k-means++. Benchmarks take it for a baseline.
func KMeans(ctx context.Context, points kernel.Matrix[float64], k int, random *rand.Rand) ([]int, error) {
	return kMeans(ctx, points, k, random)
}
