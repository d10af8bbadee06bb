package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// Sample returns size of the numbers below n, or all if they are no more, in rising order.
func Sample(stream *rand.Rand, n, size int) []int {
	drawn := make([]bool, n)
	for _, i := range stream.Perm(n)[:min(size, n)] {
		drawn[i] = true
	}
	sample := make([]int, 0, min(size, n))
	for i := range n {
		if drawn[i] {
			sample = append(sample, i)
		}
	}
	return sample
}

// Peers are the patients that each is compared with, in rising order.
type Peers struct {
	Sample    []int   // an even sample of the cohort
	ByCluster [][]int // a sample of each cluster
}

// NewPeers takes all patients if there are at most size. Of more, it draws about that many, with at
// least 50 from each cluster that has them.
func NewPeers(labels []int, size int, seed uint64) Peers {
	const fewest = 50
	stream := random.Stream(seed, "peers", 0)
	peers := Peers{Sample(stream, len(labels), size), make([][]int, slices.Max(labels)+1)}
	for patient, label := range labels {
		peers.ByCluster[label] = append(peers.ByCluster[label], patient)
	}
	for c, members := range peers.ByCluster {
		peers.ByCluster[c] = order.Pick(members, Sample(stream, len(members), max(fewest, len(members)*size/len(labels))))
	}
	return peers
}

// A Consensus says how often two patients cluster together, from 0 to 1.
type Consensus func(i, j int) float32

// Fill sets row to patient i's consensus with each patient.
func (c Consensus) Fill(i int, row []float32) {
	for j := range row {
		row[j] = c(i, j)
	}
}

// Stability is each patient's mean consensus with the other peers of its cluster, or NaN if it is alone.
func (c Consensus) Stability(ctx context.Context, labels []int, peers Peers) ([]float64, error) {
	stability := make([]float64, len(labels))
	return stability, parallel.Ranges(ctx, len(labels), 64, func(_, from, to int) error {
		for i := from; i < to; i++ {
			sum, others := 0.0, 0.0
			for _, j := range peers.ByCluster[labels[i]] {
				if j != i {
					sum, others = sum+float64(c(i, j)), others+1
				}
			}
			stability[i] = sum / others
		}
		return nil
	})
}

// PAC is the proportion of ambiguous pairs among the patients: those with a consensus strictly between 0.1 and 0.9.
func (c Consensus) PAC(ctx context.Context, patients []int) (float64, error) {
	n := len(patients)
	ambiguous := make([]float64, n)
	err := parallel.For(ctx, n, func(_, place int) error {
		count := 0
		for _, j := range patients[:place] {
			share := c(patients[place], j)
			if 0.1 < share && share < 0.9 {
				count++
			}
		}
		ambiguous[place] = float64(count)
		return nil
	})
	return kernel.Sum(ambiguous) / float64(n*(n-1)/2), err
}

// silhouette takes a patient's mean distances to the others of each cluster. One that is alone scores 0.
func silhouette(distances []float64, own int, alone bool) float64 {
	within, nearest := distances[own], math.Inf(1)
	for c, distance := range distances {
		if c != own {
			nearest = min(nearest, distance)
		}
	}
	if alone || nearest == within {
		return 0
	}
	return (nearest - within) / max(nearest, within)
}

// Silhouettes scores the given patients by their Euclidean distances to the peers. Points has a row for each patient.
func Silhouettes(ctx context.Context, points kernel.Matrix[float64], labels []int, peers Peers, patients []int) ([]float64, error) {
	ctx = parallel.WithProgress(ctx, nil)
	pack := func(patients []int) (*kernel.Panels[float64], error) {
		return kernel.Pack(ctx, len(patients), points.Columns, func(i int, point []float64) { copy(point, points.Row(patients[i])) })
	}
	others, err := pack(slices.Concat(peers.ByCluster...))
	if err != nil {
		return nil, err
	}
	const band = 16
	silhouettes, squares := make([]float64, len(patients)), kernel.SquaredLengths(others)
	spaces := make([]kernel.Matrix[float64], parallel.Workers(ctx))
	return silhouettes, parallel.Ranges(ctx, len(patients), band, func(worker, from, to int) error {
		if spaces[worker].Data == nil {
			spaces[worker] = kernel.NewMatrix[float64](band, len(squares))
		}
		products, distances := spaces[worker], make([]float64, len(peers.ByCluster))
		own, err := pack(patients[from:to])
		if err != nil {
			return err
		}
		if err := kernel.Multiply(ctx, products, own, others); err != nil {
			return err
		}
		for row, patient := range patients[from:to] {
			square, first := kernel.Dot(points.Row(patient), points.Row(patient)), 0
			for c, members := range peers.ByCluster {
				distances[c] = sumOfDistances(square, squares[first:], products.Row(row)[first:][:len(members)])
				first += len(members)
				if _, among := slices.BinarySearch(members, patient); among {
					distances[c] /= float64(len(members) - 1)
				} else {
					distances[c] /= float64(len(members))
				}
			}
			silhouettes[from+row] = silhouette(distances, labels[patient], len(peers.ByCluster[labels[patient]]) == 1)
		}
		return nil
	})
}

// sumOfDistances uses |a − b|² = |a|² + |b|² − 2a·b, and takes what is lost in its rounding as zero.
func sumOfDistances(square float64, squares, products []float64) (sum float64) {
	squares = squares[:len(products)]
	for j, product := range products {
		lengths := square + squares[j]
		if lengths-2*product > 1e-12*lengths {
			sum += math.Sqrt(lengths - 2*product)
		}
	}
	return sum
}
