package quality

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

const (
	// Peers is how many samples each is compared with, at most, for its medians.
	Peers = 500
	// With fewer features, chance alone puts samples far apart or close together.
	fewestToFlag = 20
)

// A Sample is how one sample relates to the others.
type Sample struct {
	MedianCorrelation  float64 // of its values with theirs
	Nearest            int
	Outlier, Duplicate bool
}

// Samples describes each of at least three samples.
func Samples(ctx context.Context, l Layer, seed uint64) ([]Sample, error) {
	peers := seededSubset(seed, "peers", l.Values.Columns, Peers)
	profiles := kernel.NewMatrix[float64](l.Values.Columns, l.Values.Rows)
	if err := transpose(ctx, profiles, func(i int, row []float64) { copy(row, l.Values.Row(i)) }); err != nil {
		return nil, err
	}
	correlations, err := medianCorrelations(parallel.Part(ctx, 0, 3), profiles, peers)
	if err != nil {
		return nil, err
	}
	if err := transpose(ctx, profiles, l.centeredRow); err != nil {
		return nil, err
	}
	floats.Scale(1/floats.Norm(profiles.Data, math.Inf(1)), profiles.Data) // similarities are kept to 12 decimals
	distances, err := medianDistances(parallel.Part(ctx, 1, 3), profiles, peers)
	if err != nil {
		return nil, err
	}
	nearest, err := knn.Search(parallel.Part(ctx, 2, 3), profiles, knn.Euclidean, 2)
	if err != nil {
		return nil, err
	}
	far, near, canFlag := outlierBound(distances), duplicateBound(nearest, profiles.Rows), l.Values.Rows >= fewestToFlag
	samples := make([]Sample, profiles.Rows)
	for i := range samples {
		first := nearest.Of(i)[0]
		samples[i] = Sample{correlations[i], first.Row, canFlag && distances[i] > far, canFlag && distanceTo(first) <= near}
	}
	return samples, nil
}

// outlierBound is 5 robust standard deviations above the median distance, and at least 1.5 times it.
func outlierBound(distances []float64) float64 {
	const madToDeviation = 1.4826
	values := slices.Clone(distances)
	median := preprocess.Median(values)
	for i, v := range values {
		values[i] = math.Abs(v - median)
	}
	return max(median+5*madToDeviation*preprocess.Median(values), 1.5*median)
}

// duplicateBound is a third of the usual distance to the second nearest, which holds even if every
// sample is there twice.
func duplicateBound(nearest knn.Neighbors, samples int) float64 {
	distances := make([]float64, samples)
	for i := range distances {
		distances[i] = distanceTo(nearest.Of(i)[1])
	}
	return preprocess.Median(distances) / 3
}

func distanceTo(n knn.Neighbor) float64 { return 1/n.Similarity - 1 }

// transpose sets column i of m to the row that fill writes.
func transpose(ctx context.Context, m kernel.Matrix[float64], fill func(i int, row []float64)) error {
	const strip = 8 // the columns in a cache line
	return parallel.Ranges(ctx, m.Columns, strip, func(_, from, to int) error {
		rows := kernel.NewMatrix[float64](to-from, m.Rows)
		for i := range rows.Rows {
			fill(from+i, rows.Row(i))
		}
		for j := range m.Rows {
			for i := range rows.Rows {
				m.Row(j)[from+i] = rows.Row(i)[j]
			}
		}
		return nil
	})
}

// medianCorrelations scales the profiles in place. One with a single value throughout correlates by 0.
func medianCorrelations(ctx context.Context, profiles kernel.Matrix[float64], peers []int) ([]float64, error) {
	for i := range profiles.Rows {
		Layer{Standardize: true}.center(profiles.Row(i))
	}
	return medianOverPeers(ctx, profiles, peers, func(_, _ int, product float64) float64 {
		return product / float64(profiles.Columns-1)
	})
}

func medianDistances(ctx context.Context, profiles kernel.Matrix[float64], peers []int) ([]float64, error) {
	squares := make([]float64, profiles.Rows)
	for i := range squares {
		squares[i] = kernel.Dot(profiles.Row(i), profiles.Row(i))
	}
	return medianOverPeers(ctx, profiles, peers, func(i, j int, product float64) float64 {
		return math.Sqrt(max(squares[i]+squares[j]-2*product, 0))
	})
}

// medianOverPeers returns each profile's median of a measure, over the peers other than itself.
func medianOverPeers(ctx context.Context, profiles kernel.Matrix[float64], peers []int,
	measure func(i, j int, product float64) float64,
) ([]float64, error) {
	packed, err := kernel.Pack(ctx, len(peers), profiles.Columns, func(i int, v []float64) { copy(v, profiles.Row(peers[i])) })
	if err != nil {
		return nil, err
	}
	medians, done := make([]float64, profiles.Rows), parallel.Steps(ctx, profiles.Rows/kernel.BlockSize+1)
	ctx = parallel.WithProgress(ctx, nil)
	return medians, parallel.Ranges(ctx, profiles.Rows, kernel.BlockSize, func(_, from, to int) error {
		defer done()
		block, products := kernel.NewPanels[float64](to-from, profiles.Columns), kernel.NewMatrix[float64](to-from, len(peers))
		for i := from; i < to; i++ {
			block.Set(i-from, profiles.Row(i))
		}
		if err := kernel.Multiply(ctx, products, block, packed); err != nil {
			return err
		}
		measures := make([]float64, 0, len(peers))
		for i := from; i < to; i++ {
			measures = measures[:0]
			for place, product := range products.Row(i - from) {
				if peers[place] != i {
					measures = append(measures, measure(i, peers[place], product))
				}
			}
			medians[i] = preprocess.Median(measures)
		}
		return nil
	})
}
