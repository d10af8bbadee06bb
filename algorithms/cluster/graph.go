// Package cluster finds subtypes in a dense or sparse matrix of patient similarities, and measures how firm they are.
//
// Clusters are numbered from 0, largest first.
package cluster

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// spectral is the clustering that a [Graph] and a [SparseGraph] share.
type spectral struct {
	n      int
	seed   uint64
	solver solver
}

// A solver finds the eigenpairs of a similarity W.
type solver interface {
	// solve fills in the problems. It advances them in step, so that one pass over W serves them all.
	solve(ctx context.Context, problems []*problem, wanted int, tolerance float64, withDiagonal bool) error
	// block is how many random vectors a search for the wanted ones should start from.
	block(wanted int) int
}

// A problem asks for the leading eigenvectors of D^(−1/2)·W·D^(−1/2), within a subset of the patients.
type problem struct {
	members []float64 // 1 for each patient in the subset, else 0
	start   [][]float64
	scales  []float64 // D^(−1/2), and 0 outside the subset
	found   eigen.Pairs
}

// A Spectrum holds the leading eigenpairs of D^(−1/2)·W·D^(−1/2).
type Spectrum struct {
	eigen.Pairs
	Scales []float64 // D^(−1/2)
}

// The accuracies of a spectrum. Products in float32 allow little more than the finer.
const (
	Fine  = 5e-6
	Rough = 1e-4 // enough for k-means, and for eigenvalues to about 7 decimals
)

// Spectrum finds the wanted leading eigenpairs, with W's diagonal or with a zero one. It is faster
// given guesses at the first vectors.
func (g *spectral) Spectrum(ctx context.Context, wanted int, accuracy float64, withDiagonal bool, guesses ...[]float64) (Spectrum, error) {
	start := eigen.RandomStart(random.Stream(g.seed, "eigenvectors", 0), g.solver.block(wanted), g.n)
	copy(start, guesses)
	p := &problem{members: make([]float64, g.n), start: start}
	floats.AddConst(1, p.members)
	if err := g.solver.solve(ctx, []*problem{p}, wanted, accuracy, withDiagonal); err != nil {
		return Spectrum{}, err
	}
	return Spectrum{Pairs: p.found, Scales: p.scales}, nil
}

// Cluster is spectral clustering on the leading vectors of a spectrum of g.
func (g *spectral) Cluster(ctx context.Context, spectrum Spectrum, clusters int) ([]int, error) {
	return kMeans(ctx, embed(spectrum.Vectors[:clusters], nil), clusters, random.Stream(g.seed, "k-means", clusters))
}

// embed makes a point of unit length for each of the given patients, or for all if that is nil.
func embed(vectors [][]float64, patients []int) kernel.Matrix[float64] {
	n := len(patients)
	if patients == nil {
		n = len(vectors[0])
	}
	points := kernel.NewMatrix[float64](n, len(vectors))
	for i := range n {
		point, patient := points.Row(i), i
		if patients != nil {
			patient = patients[i]
		}
		for k, vector := range vectors {
			point[k] = vector[patient]
		}
		floats.Scale(1/math.Sqrt(max(kernel.Dot(point, point), 1e-300)), point)
	}
	return points
}
