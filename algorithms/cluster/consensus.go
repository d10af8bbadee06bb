package cluster

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// resampleAccuracy is far finer than the noise that resampling adds.
const resampleAccuracy = 1e-3

// Consensus clusters random 80% subsets of the patients (Monti et al. 2003). It returns, for each
// pair, the share of its joint draws in which it fell in one cluster. A pair that was never drawn
// together follows the labels of the whole cohort. Each subset starts from the whole's spectrum.
func (g *Graph) Consensus(ctx context.Context, whole Spectrum, labels []int, clusters, resamples int) (kernel.Matrix[float32], error) {
	draws := newDraws(g.n, clusters, resamples)
	batch, done := max(1, kernel.BlockSize/(clusters+1)), parallel.Steps(ctx, resamples)
	for first := 0; first < resamples; first += batch {
		problems, subsets := make([]*problem, min(batch, resamples-first)), make([][]int, batch)
		for i := range problems {
			subsets[i] = random.Stream(g.seed, "resample", first+i).Perm(g.n)[:max((4*g.n+4)/5, clusters)]
			slices.Sort(subsets[i])
			problems[i] = &problem{members: make([]float64, g.n), start: whole.Vectors[:min(clusters+1, len(whole.Vectors))]}
			for _, patient := range subsets[i] {
				problems[i].members[patient] = 1
			}
		}
		if err := g.solve(ctx, problems, clusters, resampleAccuracy, true); err != nil {
			return kernel.Matrix[float32]{}, err
		}
		found := make([][]int, len(problems))
		err := parallel.For(ctx, len(problems), func(_, i int) (err error) {
			defer done()
			points := embed(problems[i].search.Result().Vectors, subsets[i])
			found[i], err = kMeans(ctx, points, clusters, random.Stream(g.seed, "resample k-means", first+i))
			return err
		})
		if err != nil {
			return kernel.Matrix[float32]{}, err
		}
		for i := range found {
			draws.record(first+i, subsets[i], found[i])
		}
	}
	consensus := kernel.NewMatrix[float32](g.n, g.n)
	return consensus, parallel.For(ctx, g.n, func(_, i int) error {
		for j := range g.n {
			if together, drawn := draws.count(i, j); drawn > 0 {
				consensus.Row(i)[j] = float32(together) / float32(drawn)
			} else if labels[i] == labels[j] {
				consensus.Row(i)[j] = 1
			}
		}
		return nil
	})
}

// draws hold, for each patient and each 64 resamples, a word that says where it was drawn, then a
// word for each binary digit of its cluster.
type draws struct {
	group, stride int
	words         []uint64
}

func newDraws(patients, clusters, resamples int) *draws {
	group := 1 + bits.Len(uint(clusters-1))
	stride := group * ((resamples + 63) / 64)
	return &draws{group: group, stride: stride, words: make([]uint64, patients*stride)}
}

func (d *draws) record(resample int, subset, labels []int) {
	for i, patient := range subset {
		digits := uint64(labels[i])<<1 | 1
		for w := range d.group {
			d.words[patient*d.stride+resample/64*d.group+w] |= (digits >> w & 1) << (resample % 64)
		}
	}
}

func (d *draws) count(i, j int) (together, drawn int) {
	a, b := d.words[i*d.stride:][:d.stride], d.words[j*d.stride:][:d.stride]
	for at := 0; at < len(a); at += d.group {
		both, differ := a[at]&b[at], uint64(0)
		for w := at + 1; w < at+d.group; w++ {
			differ |= a[w] ^ b[w]
		}
		together, drawn = together+bits.OnesCount64(both&^differ), drawn+bits.OnesCount64(both)
	}
	return together, drawn
}

// Stability is each patient's mean consensus with the rest of its cluster, or NaN if it is alone.
func Stability(consensus kernel.Matrix[float32], labels []int) []float64 {
	stability := make([]float64, len(labels))
	for i := range stability {
		sum, others := 0.0, 0.0
		for j, share := range consensus.Row(i) {
			if labels[j] == labels[i] && j != i {
				sum, others = sum+float64(share), others+1
			}
		}
		if stability[i] = math.NaN(); others > 0 {
			stability[i] = sum / others
		}
	}
	return stability
}

// PAC is the proportion of ambiguous pairs: those with a consensus strictly between 0.1 and 0.9.
func PAC(consensus kernel.Matrix[float32]) float64 {
	ambiguous, n := 0, consensus.Rows
	for i := range n {
		for _, share := range consensus.Row(i)[:i] {
			if 0.1 < share && share < 0.9 {
				ambiguous++
			}
		}
	}
	return float64(ambiguous) / float64(n*(n-1)/2)
}
