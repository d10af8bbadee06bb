package clam

import (
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A system is p = W·p for a few columns of memberships. It has only the genes from which a path
// leads to the seeds, the genes fixed at 1 in those columns, since all others have 0. Where
// centers are many, that is a small part of the whole.
type system struct {
	weights *kernel.Sparse[float64] // a seed's row just repeats its own value
	genes   []int32                 // the gene in each row, starting with the seeds
	rowOf   []int32                 // the row of each gene, or −1
}

// followers lists, for each gene, the genes that are not fixed and have it as a neighbour.
func (g *Graph) followers() [][]int32 {
	fixed := slices.Clone(g.Outliers)
	for _, center := range g.Centers {
		fixed[center] = true
	}
	return group(len(fixed), func(add func(gene, value int32)) {
		for gene := range fixed {
			if neighbors, _ := g.Weights.Row(gene); !fixed[gene] {
				for _, neighbor := range neighbors {
					add(neighbor, int32(gene))
				}
			}
		}
	})
}

// newSystem orders genes outwards from the seeds, so that one sweep carries memberships far.
func newSystem(g *Graph, followers [][]int32, seeds []int) system {
	s, entries := system{rowOf: slices.Repeat([]int32{-1}, len(followers))}, len(seeds)
	add := func(gene int32) { s.rowOf[gene], s.genes = int32(len(s.genes)), append(s.genes, gene) }
	for _, seed := range seeds {
		add(int32(seed))
	}
	for row := 0; row < len(s.genes); row++ {
		entries += len(followers[s.genes[row]])
		for _, follower := range followers[s.genes[row]] {
			if s.rowOf[follower] < 0 {
				add(follower)
			}
		}
	}
	s.weights = kernel.NewSparse[float64](entries)
	for row := range seeds {
		s.weights.Append(row, 1)
		s.weights.EndRow()
	}
	for _, gene := range s.genes[len(seeds):] {
		neighbors, weights := g.Weights.Row(int(gene))
		for i, neighbor := range neighbors {
			if row := s.rowOf[neighbor]; row >= 0 {
				s.weights.Append(int(row), weights[i])
			}
		}
		s.weights.EndRow()
	}
	return s
}
