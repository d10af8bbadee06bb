package clam

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A Prior holds known interactions. Genes that were not measured have the numbers after those that were.
type Prior struct {
	Regulators [][]int // the distinct targets of each transcription factor, miRNA or pathway
	Pairs      []Pairs
	Genes      int // measured or not
}

// IsEmpty reports whether the prior has no source at all.
func (p Prior) IsEmpty() bool { return len(p.Regulators)+len(p.Pairs) == 0 }

// Pairs are undirected interactions. They may repeat.
type Pairs struct{ First, Second []int32 }

// ApplyPrior multiplies each weight by exp(strength · score), and scales each row to 1 again.
func (g *Graph) ApplyPrior(ctx context.Context, prior Prior, strength float64) (err error) {
	g.PriorScores, err = g.Support(ctx, prior)
	if err != nil {
		return err
	}
	for gene, scores := range g.PriorScores {
		_, weights := g.Weights.Row(gene)
		for i, score := range scores {
			weights[i] *= math.Exp(strength * score)
		}
		floats.Scale(1/kernel.Sum(weights), weights)
	}
	return nil
}

// Support returns, beside each weight,
//
//	score(x,y) = ([y is a partner of x] + Σ_r 1/n_r) / d(x).
//
// The sum is over the regulators that x and y share, n_r counts x's neighbours that r targets, and
// d(x) counts x's regulators and partners.
func (g *Graph) Support(ctx context.Context, prior Prior) ([][]float64, error) {
	genes := g.Weights.Rows()
	regulatorsOf := group(genes, func(add func(gene, value int32)) {
		for r, targets := range prior.Regulators {
			for _, gene := range targets {
				add(int32(gene), int32(r))
			}
		}
	})
	partnersOf := group(genes, func(add func(gene, value int32)) {
		for _, pairs := range prior.Pairs {
			for i, first := range pairs.First {
				if second := pairs.Second[i]; first != second {
					add(first, second)
					add(second, first)
				}
			}
		}
	})
	support := make([][]float64, genes)
	return support, parallel.Ranges(ctx, genes, 1024, func(_, from, to int) error {
		targeted, partnerOf := make([]int32, len(prior.Regulators)), make([]int, prior.Genes)
		for gene := from; gene < to; gene++ {
			degree := len(regulatorsOf[gene])
			for _, partner := range partnersOf[gene] {
				if partnerOf[partner] != gene+1 {
					partnerOf[partner], degree = gene+1, degree+1
				}
			}
			neighbors, _ := g.Weights.Row(gene)
			scores := sharedRegulation(regulatorsOf, gene, neighbors, targeted)
			for i, neighbor := range neighbors {
				if partnerOf[neighbor] == gene+1 {
					scores[i]++
				}
				scores[i] /= float64(max(degree, 1))
			}
			support[gene] = scores
		}
		return nil
	})
}

// sharedRegulation returns Σ_r 1/n_r for each neighbour. The scratch space targeted is all zero
// between calls; during one it holds n_r + 1 for the gene's own regulators.
func sharedRegulation(regulatorsOf [][]int32, gene int, neighbors, targeted []int32) []float64 {
	for _, r := range regulatorsOf[gene] {
		targeted[r] = 1
	}
	for _, neighbor := range neighbors {
		for _, r := range regulatorsOf[neighbor] {
			targeted[r] += min(targeted[r], 1)
		}
	}
	scores := make([]float64, len(neighbors))
	for i, neighbor := range neighbors {
		for _, r := range regulatorsOf[neighbor] {
			if targeted[r] > 0 {
				scores[i] += 1 / float64(targeted[r]-1)
			}
		}
	}
	for _, r := range regulatorsOf[gene] {
		targeted[r] = 0
	}
	return scores
}

// group lists the values that each measured gene is given. It runs each twice, to allocate once.
func group(genes int, each func(add func(gene, value int32))) [][]int32 {
	counts, total := make([]int, genes), 0
	each(func(gene, _ int32) {
		if int(gene) < genes {
			counts[gene]++
			total++
		}
	})
	lists, space := make([][]int32, genes), make([]int32, total)
	for gene, count := range counts {
		lists[gene], space = space[:0:count], space[count:]
	}
	each(func(gene, value int32) {
		if int(gene) < genes {
			lists[gene] = append(lists[gene], value)
		}
	})
	return lists
}
