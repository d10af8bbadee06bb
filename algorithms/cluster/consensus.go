package cluster

import (
	"context"
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// resampleAccuracy is far finer than the noise that resampling adds.
const resampleAccuracy = 1e-3

// Resample clusters random 80% subsets of the patients (Monti et al. 2003). Labels are those of the
// whole cohort, and each subset starts from the whole's spectrum.
func (g *spectral) Resample(ctx context.Context, whole Spectrum, labels []int, resamples int) (*Draws, error) {
	draws, clusters := newDraws(labels, resamples), slices.Max(labels)+1
	batch, done := max(1, kernel.BlockSize/(clusters+1)), parallel.Steps(ctx, resamples)
	for first := 0; first < resamples; first += batch {
		problems, subsets := make([]*problem, min(batch, resamples-first)), make([][]int, batch)
		for i := range problems {
			subsets[i] = Sample(random.Stream(g.seed, "resample", first+i), g.n, max((4*g.n+4)/5, clusters))
			problems[i] = &problem{members: make([]float64, g.n), start: whole.Vectors[:min(clusters+1, len(whole.Vectors))]}
			for _, patient := range subsets[i] {
				problems[i].members[patient] = 1
			}
		}
		if err := g.solver.solve(ctx, problems, clusters, resampleAccuracy, true); err != nil {
			return nil, err
		}
		found := make([][]int, len(problems))
		err := parallel.For(ctx, len(problems), func(_, i int) (err error) {
			defer done()
			points := embed(problems[i].found.Vectors, subsets[i])
			found[i], err = kMeans(ctx, points, clusters, random.Stream(g.seed, "resample k-means", first+i))
			return err
		})
		if err != nil {
			return nil, err
		}
		for i := range found {
			draws.record(first+i, subsets[i], found[i])
		}
	}
	return draws, nil
}

// Draws hold the clusters of each resample, from which any pair's consensus follows.
type Draws struct {
	Labels []int // of the whole cohort
	// Words has, for each patient and each 64 resamples, a group of words: one that says where it was
	// drawn, then one for each binary digit of its cluster.
	Words []uint64
}

func newDraws(labels []int, resamples int) *Draws {
	d := &Draws{Labels: slices.Clone(labels)}
	d.Words = make([]uint64, len(labels)*d.group()*((resamples+63)/64))
	return d
}

func (d *Draws) group() int  { return 1 + bits.Len(uint(slices.Max(d.Labels))) }
func (d *Draws) stride() int { return len(d.Words) / len(d.Labels) }

// Of returns a patient's words.
func (d *Draws) Of(patient int) []uint64 { return d.Words[patient*d.stride():][:d.stride()] }

func (d *Draws) record(resample int, subset, labels []int) {
	group, stride := d.group(), d.stride()
	for i, patient := range subset {
		digits := uint64(labels[i])<<1 | 1
		for w := range group {
			d.Words[patient*stride+resample/64*group+w] |= (digits >> w & 1) << (resample % 64)
		}
	}
}

// Consensus returns a function that gives the share of a pair's joint draws in which it fell in one
// cluster. A pair that was never drawn together follows the labels of the whole cohort.
func (d *Draws) Consensus() Consensus {
	group, stride := d.group(), d.stride()
	return func(i, j int) float32 {
		a, b := d.Words[i*stride:][:stride], d.Words[j*stride:][:stride]
		together, drawn := 0, 0
		for at := 0; at < len(a); at += group {
			both, differ := a[at]&b[at], uint64(0)
			for w := at + 1; w < at+group; w++ {
				differ |= a[w] ^ b[w]
			}
			together, drawn = together+bits.OnesCount64(both&^differ), drawn+bits.OnesCount64(both)
		}
		switch {
		case drawn > 0:
			return float32(together) / float32(drawn)
		case d.Labels[i] == d.Labels[j]:
			return 1
		}
		return 0
	}
}

// Matrix returns the consensus of all pairs.
func (d *Draws) Matrix(ctx context.Context) (kernel.Matrix[float32], error) {
	matrix, consensus := kernel.NewMatrix[float32](len(d.Labels), len(d.Labels)), d.Consensus()
	return matrix, kernel.FillSymmetric(parallel.WithProgress(ctx, nil), matrix, consensus)
}
