package subtypes

import (
	"context"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// byFusion is HOPES or SNF.
type byFusion struct{ fusion.Method }

func (byFusion) needsFactors() bool { return false }

// fused is a similarity of every pair of patients.
type fused struct {
	*job
	graph   *cluster.Graph
	byLayer [][]int
}

func (m byFusion) relate(ctx context.Context, j *job, prepared []input.Prepared, _ *joint.Factors) (similarity, error) {
	patients, layers := j.cohort.Patients, j.numeric(prepared)
	views, err := fusion.Views(j.Stage(ctx, "affinity", 0.3), layers, len(patients), kernelOf(j.options), m.Method)
	if err != nil {
		return nil, err
	}
	for i, view := range views {
		if view.Equidistant {
			message := fmt.Sprintf("%s was not z-scored, as that would put all patients equally far apart. Principal components do that.", prepared[i])
			j.Notes.AddCount("not_standardized", message, 1, nil)
		}
	}
	if err := j.chooseCount(fusion.DistinctPatients(views, layers, len(patients))); err != nil {
		return nil, err
	}
	byLayer, err := j.useOwnAffinities(ctx, views)
	if err != nil {
		return nil, err
	}
	whole, err := m.Fuse(j.Stage(ctx, "fusion", 0.55), views)
	if err != nil {
		return nil, err
	}
	j.PublishMatrix(result.Similarity, symmetric(patients, whole))
	graph, err := cluster.NewGraph(ctx, whole, j.options.Seed)
	return fused{j, graph, byLayer}, err
}

// useOwnAffinities stores and clusters each layer's affinities, before the fusion takes their memory.
func (j *job) useOwnAffinities(ctx context.Context, views []fusion.View) (byLayer [][]int, err error) {
	byLayer = make([][]int, len(views))
	store := func() error {
		for l := 0; l < len(views) && ctx.Err() == nil; l++ {
			j.SpoolMatrix(result.OfLayer(result.Similarity, l), symmetric(order.Pick(j.cohort.Patients, j.cohort.Members[l]), views[l].Own))
		}
		return nil
	}
	steps := []func() error{store}
	for l, view := range views {
		steps = append(steps, func() (err error) {
			byLayer[l], err = cluster.Spectral(ctx, view.Own, min(j.count, view.Own.Rows), j.options.Seed)
			return err
		})
	}
	return byLayer, parallel.For(ctx, len(steps), func(_, i int) error { return steps[i]() })
}

func symmetric(patients []string, m kernel.Matrix[float32]) result.Matrix {
	return result.Matrix{Samples: patients, Scan: result.Dense(m.Data, m.Columns)}
}

func (f fused) survey(ctx context.Context, most int) (s survey, err error) {
	var spectra [2]cluster.Spectrum // without the diagonal, and with it
	err = parallel.For(ctx, len(spectra), func(_, i int) (err error) {
		spectra[i], err = f.graph.Spectrum(ctx, most+1-i, cluster.Rough, i == 1)
		return err
	})
	if err != nil {
		return s, err
	}
	s.spectrum, s.pieces, s.vectors = spectra[0], spectra[0].Pieces(), spectra[1].Vectors
	s.partitions, err = partitionEach(ctx, 2, most, func(count int) ([]int, []float64, error) {
		labels, err := f.graph.Cluster(ctx, spectra[1], count)
		if err != nil {
			return nil, nil, err
		}
		silhouettes, err := f.silhouettes(ctx, labels)
		return labels, silhouettes, err
	})
	return s, err
}

// divide finds the clusters and the principal components, side by side.
func (f fused) divide(ctx context.Context, s survey, count int) (*clustering, error) {
	c := &clustering{count: count, byLayer: f.byLayer}
	steps := []func() error{
		func() (err error) {
			if c.spectrum, err = f.graph.Spectrum(ctx, count+1, cluster.Fine, true, s.vectors...); err != nil {
				return err
			}
			c.labels, err = f.graph.Cluster(ctx, c.spectrum, count)
			return err
		},
		func() (err error) {
			c.components, err = f.graph.Components(ctx, 3)
			return err
		},
	}
	return c, parallel.For(ctx, len(steps), func(_, i int) error { return steps[i]() })
}

// resample replaces the labels by those of the consensus matrix.
func (f fused) resample(ctx context.Context, c *clustering) (cluster.Consensus, cluster.Peers, error) {
	draws, err := f.graph.Resample(ctx, c.spectrum, c.labels, f.options.Resamples)
	if err != nil {
		return nil, cluster.Peers{}, err
	}
	all, err := draws.Matrix(ctx)
	if err != nil {
		return nil, cluster.Peers{}, err
	}
	if err := f.storeDraws(draws); err != nil {
		return nil, cluster.Peers{}, err
	}
	if c.labels, err = cluster.Spectral(study.Quiet(ctx), all, c.count, f.options.Seed); err != nil {
		return nil, cluster.Peers{}, err
	}
	consensus := func(i, j int) float32 { return all.Data[i*all.Columns+j] }
	return consensus, cluster.NewPeers(c.labels, len(c.labels), f.options.Seed), nil
}

func (f fused) silhouettes(ctx context.Context, labels []int) ([]float64, error) {
	return f.graph.Silhouettes(ctx, labels)
}
