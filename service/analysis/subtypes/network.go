package subtypes

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
)

// mostPeers is about how many others a patient is compared with, which keeps the work linear.
const mostPeers = 2000

// byFactors is the joint method.
type byFactors struct{}

func (byFactors) needsFactors() bool { return true }

// A network is a similarity of each patient to its nearest in the factors.
type network struct {
	*job
	graph   *joint.Network
	factors *joint.Factors
}

func (byFactors) relate(ctx context.Context, j *job, layers []input.Prepared, factors *joint.Factors) (similarity, error) {
	if err := j.publishFactors(j.Stage(ctx, "loadings", 0.25), factors, layers); err != nil {
		return nil, err
	}
	graph, err := joint.Link(j.Stage(ctx, "neighbors", 0.4), factors.Scores, kernelOf(j.options), j.options.Seed)
	if err != nil {
		return nil, err
	}
	enough := max(j.options.Clusters, cluster.MostAutomatic(len(j.cohort.Patients)))
	if err := j.chooseCount(joint.Distinct(graph.Points, enough)); err != nil {
		return nil, err
	}
	for i, layer := range factors.Layers {
		j.AttachMatrix(result.OfLayer(componentScores, i), scoreMatrix(layer.Scores, order.Pick(j.cohort.Patients, layer.Patients)))
	}
	return network{j, graph, factors}, j.storeLinks(graph.Links)
}

// survey looks only at the number that was asked for, if the job is bare.
func (n network) survey(ctx context.Context, most int) (s survey, err error) {
	least := 2
	if bare(n.options) {
		least, most = n.options.Clusters, n.options.Clusters
	}
	if s.spectrum, err = n.graph.Spectrum(ctx, most+1, cluster.Rough, false); err != nil {
		return s, err
	}
	s.pieces = n.graph.Pieces()
	s.partitions, err = partitionEach(ctx, least, most, func(count int) ([]int, []float64, error) {
		labels, err := n.graph.Subtypes(ctx, s.spectrum, count)
		if err != nil {
			return nil, nil, err
		}
		peers := n.peers(labels)
		silhouettes, err := cluster.Silhouettes(ctx, n.graph.Points, labels, peers, peers.Sample)
		return labels, silhouettes, err
	})
	return s, err
}

func (n network) divide(ctx context.Context, s survey, count int) (*clustering, error) {
	chosen := s.partitions[slices.IndexFunc(s.partitions, func(p partition) bool { return p.count == count })]
	c := &clustering{count: count, labels: chosen.labels, spectrum: s.spectrum, byLayer: make([][]int, len(n.factors.Layers))}
	c.spectrum.Vectors = s.spectrum.Vectors[:min(count+1, len(s.spectrum.Vectors))]
	for factor := range 3 {
		scores := make([]float64, len(c.labels)) // the patients do not vary beyond the last factor
		if factor < n.factors.Scores.Rows {
			scores = n.factors.Scores.Row(factor)
		}
		c.components = append(c.components, scores)
	}
	return c, parallel.For(ctx, len(c.byLayer), func(_, l int) (err error) {
		c.byLayer[l], err = n.factors.Layers[l].Clusters(parallel.WithProgress(ctx, nil), kernelOf(n.options), count, n.options.Seed)
		return err
	})
}

// resample keeps the labels of the whole cohort.
func (n network) resample(ctx context.Context, c *clustering) (cluster.Consensus, cluster.Peers, error) {
	draws, err := n.graph.Resample(ctx, c.spectrum, c.labels, n.options.Resamples)
	if err != nil {
		return nil, cluster.Peers{}, err
	}
	return draws.Consensus(), n.peers(c.labels), n.storeDraws(draws)
}

func (n network) silhouettes(ctx context.Context, labels []int) ([]float64, error) {
	return cluster.Silhouettes(ctx, n.graph.Points, labels, n.peers(labels), order.Places(len(labels)))
}

func (n network) peers(labels []int) cluster.Peers {
	return cluster.NewPeers(labels, mostPeers, n.options.Seed)
}
