package joint

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// A Network is patients who are linked to their nearest.
type Network struct {
	*cluster.SparseGraph
	Points kernel.Matrix[float64]
	Links  *kernel.Sparse[float32]

	scores kernel.Matrix[float64]
}

// Link takes centred, uncorrelated scores, with a column for each patient.
func Link(ctx context.Context, scores kernel.Matrix[float64], k fusion.Kernel, seed uint64) (*Network, error) {
	points := Points(scores)
	links, err := Graph(ctx, points, k)
	if err != nil {
		return nil, err
	}
	return &Network{cluster.NewSparseGraph(links, seed), points, links, scores}, nil
}

// Subtypes clusters the network spectrally, and then moves each patient to the nearest subtype.
func (n *Network) Subtypes(ctx context.Context, spectrum cluster.Spectrum, clusters int) ([]int, error) {
	labels, err := n.Cluster(ctx, spectrum, clusters)
	if err != nil {
		return nil, err
	}
	return refine(ctx, n.scores, labels)
}

const mostLandmarks = 2000

// Clusters divides the layer's patients by that layer alone, into so many groups or as many as differ.
// In a large layer it clusters a sample, and the others start in the cluster of their nearest in it.
func (c Components) Clusters(ctx context.Context, k fusion.Kernel, clusters int, seed uint64) ([]int, error) {
	_, scores := principalAxes(c.Scores) // uncorrelated beyond the accuracy of float32
	landmarks := cluster.Sample(random.Stream(seed, "layer landmarks", 0), scores.Columns, mostLandmarks)
	network, err := Link(ctx, scores.SelectColumns(landmarks), k, seed)
	if err != nil {
		return nil, err
	}
	clusters = Distinct(network.Points, clusters)
	spectrum, err := network.Spectrum(ctx, clusters, cluster.Rough, false)
	if err != nil {
		return nil, err
	}
	sampled, err := network.Cluster(ctx, spectrum, clusters)
	if err != nil {
		return nil, err
	}
	if len(landmarks) == scores.Columns {
		return refine(ctx, scores, sampled)
	}
	nearest, err := knn.NearestAmong(ctx, stretched(scores, network.scores), network.Points, 1)
	if err != nil {
		return nil, err
	}
	labels := make([]int, scores.Columns)
	for i := range labels {
		labels[i] = sampled[nearest.Of(i)[0].Row]
	}
	for place, i := range landmarks { // a landmark's nearest may be its twin
		labels[i] = sampled[place]
	}
	return refine(ctx, scores, labels)
}
