package clam

import (
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A system is p = W·p for a few columns of memberships. It has only the genes from which a path
// leads to the seeds, the genes fixed at 1 in those columns, since all others have 0. Where
// centers are many, that is a small part of the whole.
type system struct {
	genes []int32 // the gene in each row: the seeds, the rest of the core, and then the fringe
	rowOf []int32 // the row of each gene, or −1

	weights *kernel.Sparse[float64] // of the core. A seed's row just repeats its own value
	fringe  *kernel.Sparse[float64]
}

// A topology says which genes' memberships depend on which.
type topology struct {
	// followers lists, for each gene, the genes that are not fixed and have it as a neighbour.
	followers [][]int32
	// The fringe is the genes that no cycle depends on, each after its neighbours. One pass completes
	// them once the core is solved. Where a few hubs are everyone's neighbours, that is most genes.
	fringe   []int32
	inFringe []bool
}

func (g *Graph) topology() topology {
	fixed := slices.Clone(g.Outliers)
	for _, center := range g.Centers {
		fixed[center] = true
	}
	t := topology{inFringe: make([]bool, len(fixed))}
	t.followers = group(len(fixed), func(add func(gene, value int32)) {
		for gene := range fixed {
			if neighbors, _ := g.Weights.Row(gene); !fixed[gene] {
				for _, neighbor := range neighbors {
					add(neighbor, int32(gene))
				}
			}
		}
	})
	followersLeft := make([]int, len(fixed))
	peelIfFree := func(gene int32) {
		if followersLeft[gene] == 0 && !fixed[gene] {
			t.fringe, t.inFringe[gene] = append(t.fringe, gene), true
		}
	}
	for gene, followers := range t.followers {
		followersLeft[gene] = len(followers)
		peelIfFree(int32(gene))
	}
	for i := 0; i < len(t.fringe); i++ {
		neighbors, _ := g.Weights.Row(int(t.fringe[i]))
		for _, neighbor := range neighbors {
			followersLeft[neighbor]--
			peelIfFree(neighbor)
		}
	}
	slices.Reverse(t.fringe)
	return t
}

// newSystem orders the core outwards from the seeds, so that one sweep carries memberships far.
func newSystem(g *Graph, t topology, seeds []int) system {
	s, entries := system{rowOf: slices.Repeat([]int32{-1}, len(t.followers))}, len(seeds)
	add := func(gene int32) { s.rowOf[gene], s.genes = int32(len(s.genes)), append(s.genes, gene) }
	for _, seed := range seeds {
		add(int32(seed))
	}
	for row := 0; row < len(s.genes); row++ {
		for _, follower := range t.followers[s.genes[row]] {
			if t.inFringe[follower] {
				continue
			}
			if entries++; s.rowOf[follower] < 0 {
				add(follower)
			}
		}
	}
	s.weights, s.fringe = kernel.NewSparse[float64](entries), kernel.NewSparse[float64](0)
	for row := range seeds {
		s.weights.Append(row, 1)
		s.weights.EndRow()
	}
	for _, gene := range s.genes[len(seeds):] {
		s.appendWeights(s.weights, g, gene)
		s.weights.EndRow()
	}
	for _, gene := range t.fringe {
		if s.appendWeights(s.fringe, g, gene) {
			s.fringe.EndRow()
			add(gene)
		}
	}
	return s
}

// appendWeights adds a gene's weights on the genes that have a row, and reports whether there are any.
func (s system) appendWeights(to *kernel.Sparse[float64], g *Graph, gene int32) (found bool) {
	neighbors, weights := g.Weights.Row(int(gene))
	for i, neighbor := range neighbors {
		if row := s.rowOf[neighbor]; row >= 0 {
			to.Append(int(row), weights[i])
			found = true
		}
	}
	return found
}
