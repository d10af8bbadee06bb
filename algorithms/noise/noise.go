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
	byChance, err := profiles.nearestToShuffled(ctx, m)
	if err != nil {
		return nil, err
	}
	genes := l.Values.Rows
	densities := kernel.NewMatrix[float64](len(ks), profiles.count())
	err = parallel.Ranges(ctx, profiles.count(), 256, func(_, from, to int) error {
		sums := make([]float64, l.Neighbors.K+1)
		for i := from; i < to; i++ {
			if i < genes {
				accumulate(sums, l.Neighbors.Of(i), func(n knn.Neighbor) float64 { return m.agreementOfFound(i, n) })
			} else {
				accumulate(sums, byChance.Of(i-genes), func(n knn.Neighbor) float64 { return m.agreement(i, n.Row) })
			}
			for run, k := range ks {
				densities.Row(run)[i] = fisherZ(sums[k]/float64(k), l.Values.Columns)
			}
		}
		return nil
	})
	q := make([][]float64, len(ks))
	for run, k := range ks {
		q[run] = significance.BenjaminiHochberg(profiles.pValues(densities.Row(run), k))
	}
	return q, err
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

// accumulate sets sums[k] to the agreement with the first k neighbours. A negative one makes no link.
func accumulate(sums []float64, neighbors []knn.Neighbor, agreement func(knn.Neighbor) float64) {
	for k, neighbor := range neighbors {
		sums[k+1] = sums[k] + max(agreement(neighbor), 0)
	}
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
