package evaluate

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A side is either the found or the known modules, with all that shuffling leaves unchanged.
type side struct {
	modules   [][]int32 // each one's genes, in rising order
	modulesOf [][]int32 // each gene's modules, in rising order
	weights   []float64 // for each gene, 1 / the number of genes that share a module with it
}

func newSide(genes int, modules [][]int, minSize int) *side {
	s := &side{modulesOf: make([][]int32, genes), weights: make([]float64, genes)}
	for _, module := range modules {
		var members []int32
		for _, gene := range module {
			if gene >= 0 && gene < genes {
				members = append(members, int32(gene))
			}
		}
		slices.Sort(members)
		if members = slices.Compact(members); len(members) < minSize {
			continue
		}
		for _, gene := range members {
			s.modulesOf[gene] = append(s.modulesOf[gene], int32(len(s.modules)))
		}
		s.modules = append(s.modules, members)
	}
	return s
}

// weighGenes fills in the weights.
func (s *side) weighGenes(ctx context.Context) error {
	return parallel.Ranges(ctx, len(s.weights), 64, func(_, from, to int) error {
		metBy := make([]uint8, len(s.weights)) // the last gene to meet each, counted from 1 in this range
		for gene := from; gene < to; gene++ {
			modules, mark, company := s.modulesOf[gene], uint8(gene-from+1), 0
			if len(modules) == 1 {
				s.weights[gene] = 1 / float64(len(s.modules[modules[0]]))
				continue
			}
			for _, module := range modules {
				for _, other := range s.modules[module] {
					company += order.OneIf(metBy[other] != mark)
					metBy[other] = mark
				}
			}
			s.weights[gene] = 1 / float64(max(company, 1))
		}
		return nil
	})
}
