// Package noise finds the genes that agree with their neighbours more than chance allows.
//
// Every gene has nearest neighbours, even in noise. So some genes are shuffled, which keeps their
// values and cuts their ties to all others, and are given neighbours among the real genes. Their
// densities are the null, and a Gumbel distribution extends it into the tail.
package noise

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

// Genes with an extreme value in the same sample agree closely by chance. They are too rare to shape
// the null of all genes, so the spikiest genes must pass a null of their own too.
const (
	shuffledOfAll   = 500
	shuffledOfSpiky = 140
	spikyShare      = 0.05

	// Shuffled is how many shuffled genes a layer gets.
	Shuffled = shuffledOfAll + shuffledOfSpiky
)

// FewSamples is the number under which a shuffle often puts a gene back into a real module: with four
// treated and four controls, once in 70. The shuffled genes then get their neighbours among shuffled ones.
const FewSamples = 16

// A Layer is genes in rows, with their nearest neighbours.
type Layer struct {
	Values     kernel.Matrix[float64]
	Similarity knn.Similarity
	Neighbors  knn.Neighbors
	// Imputed lists the columns that were filled in, for each row. It is nil if none was.
	// They are left out, since a gap that was filled from neighbours agrees with them.
	Imputed [][]int32
}

// QValues tests each gene's density at each of several numbers of neighbours. It corrects by
// Benjamini–Hochberg over the layer's genes.
func QValues(ctx context.Context, l Layer, ks []int, seed uint64) ([][]float64, error) {
	profiles, err := newProfiles(ctx, l, seed)
	if err != nil {
		return nil, err
	}
	m, err := newMeasure(ctx, profiles)
	if err != nil {
		return nil, err
	}
	densities := kernel.NewMatrix[float64](len(ks), profiles.count())
	if err := profiles.measureDensities(ctx, densities, ks, 0, l.Neighbors, m.agreementOfFound); err != nil {
		return nil, err
	}
	pool := profiles
	if l.Values.Columns < FewSamples {
		pool = profiles.allShuffled()
		if m, err = newMeasure(ctx, pool); err != nil {
			return nil, err
		}
	}
	byChance, err := pool.nearestToShuffled(ctx, m)
	if err != nil {
		return nil, err
	}
	agreement := func(shuffled int, n knn.Neighbor) float64 { return m.agreement(shuffled, n.Row) }
	err = pool.measureDensities(ctx, densities, ks, l.Values.Rows, byChance, agreement)
	q := make([][]float64, len(ks))
	for run, k := range ks {
		q[run] = significance.BenjaminiHochberg(profiles.pValues(densities.Row(run), k))
	}
	return q, err
}

// measureDensities fills a row for each k, for the profiles from first on that have these neighbours.
func (p profiles) measureDensities(
	ctx context.Context, densities kernel.Matrix[float64], ks []int, first int,
	neighbors knn.Neighbors, agreement func(profile int, n knn.Neighbor) float64,
) error {
	return parallel.Ranges(ctx, neighbors.Rows(), 256, func(_, from, to int) error {
		sums := make([]float64, neighbors.K+1)
		for i := from; i < to; i++ {
			for k, neighbor := range neighbors.Of(i) {
				sums[k+1] = sums[k] + max(agreement(first+i, neighbor), 0) // a negative one makes no link
			}
			for run, k := range ks {
				densities.Row(run)[first+i] = fisherZ(sums[k]/float64(k), p.Values.Columns)
			}
		}
		return nil
	})
}

// pValues takes the density of every profile.
func (p profiles) pValues(densities []float64, k int) []float64 {
	values, byChance, least := make([]float64, p.Values.Rows), densities[p.Values.Rows:], leastScale(p.Values.Columns, k)
	ofAll, ofSpiky := fitGumbel(byChance[:shuffledOfAll], least), fitGumbel(byChance[shuffledOfAll:], least)
	for gene := range values {
		values[gene] = ofAll.tail(densities[gene])
	}
	for _, gene := range p.spiky {
		values[gene] = max(values[gene], ofSpiky.tail(densities[gene]))
	}
	return values
}

// fisherZ stops short of infinity, since ranks and tied values of few samples agree perfectly by chance.
func fisherZ(correlation float64, samples int) float64 {
	return math.Atanh(min(correlation, 1) * (1 - 1/float64(samples*samples)))
}

// leastScale is about the scale that Gaussian noise gives. Tied values can make the shuffled genes
// all but equal, and one step up from them is no evidence.
func leastScale(samples, k int) float64 { return 0.25 / math.Sqrt(float64(samples*k)) }

type gumbel struct{ location, scale float64 }

// fitGumbel matches the mean and the standard deviation.
func fitGumbel(values []float64, leastScale float64) gumbel {
	const eulerGamma = 0.5772156649015329
	mean, deviation := stat.MeanStdDev(values, nil)
	scale := max(deviation*math.Sqrt(6)/math.Pi, leastScale)
	return gumbel{mean - eulerGamma*scale, scale}
}

func (g gumbel) tail(x float64) float64 { return -math.Expm1(-math.Exp((g.location - x) / g.scale)) }
