package joint

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// Vote places so many new patients among the factors, and gives each the share of its affinities to
// its K nearest that goes to each subtype. Layer l of the newcomers has the features of the factors'
// layer l, and no gaps. No newcomer's votes depend on another.
func (f *Factors) Vote(
	ctx context.Context, subtypeOf []int, subtypes int, k fusion.Kernel, layers []fusion.Layer, newcomers int,
) (kernel.Matrix[float64], error) {
	votes := kernel.NewMatrix[float64](newcomers, subtypes)
	scores, err := f.place(ctx, layers, newcomers)
	if err != nil {
		return votes, err
	}
	points := Points(f.Scores)
	own, err := knn.Nearest(parallel.Part(ctx, 0, 2), points, min(k.Neighbors, points.Rows-1))
	if err != nil {
		return votes, err
	}
	nearest, err := knn.NearestAmong(parallel.Part(ctx, 1, 2), stretched(scores, f.Scores), points, own.K)
	if err != nil {
		return votes, err
	}
	reaches, floor := reachesOf(own, points.Rows)
	weights := make([]float64, nearest.K)
	for i := range newcomers {
		neighbors := nearest.Of(i)
		affinities(weights, neighbors, max(floor, meanDistance(neighbors)), reaches, k)
		for place, n := range neighbors {
			votes.Row(i)[subtypeOf[n.Row]] += weights[place]
		}
	}
	return votes, nil
}

// place returns new patients' scores. One who lacks a layer gets its components by the cohort's regression.
func (f *Factors) place(ctx context.Context, layers []fusion.Layer, newcomers int) (kernel.Matrix[float64], error) {
	projected := make([]Components, len(layers))
	for l, layer := range layers {
		scores, err := f.Layers[l].project(ctx, layer.Values)
		if err != nil {
			return scores, err
		}
		projected[l] = Components{Scores: scores, Patients: layer.Patients}
	}
	covariance, err := f.stack.covariance(ctx)
	if err != nil {
		return covariance, err
	}
	s := newStack(f.contributing(projected), newcomers)
	if err := s.regress(ctx, covariance, nil); err != nil {
		return covariance, err
	}
	return f.axes.scores(s.values), nil
}
