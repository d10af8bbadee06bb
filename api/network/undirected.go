// Package network gives a job's edges in the forms that programs for graphs take.
package network

import (
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
)

// Undirected makes a row for each pair of genes in a stored network. It holds one module at a time.
func Undirected(edges codec.Stream) codec.RowMaker[result.Edge] {
	return func(add func(...result.Edge)) error {
		var pairs []result.Edge
		places := map[[2]string]int{}
		err := codec.ScanTable(edges, func(block []result.Edge) {
			for _, edge := range block {
				if len(pairs) > 0 && pairs[0].Module != edge.Module {
					add(pairs...)
					pairs, places = nil, map[[2]string]int{}
				}
				place, seen := places[[2]string{edge.Neighbor, edge.Gene}]
				if seen {
					pairs[place] = merge(pairs[place], edge)
					continue
				}
				places[[2]string{edge.Gene, edge.Neighbor}] = len(pairs)
				pairs = append(pairs, edge)
			}
		})
		add(pairs...)
		return err
	}
}

// merge adds up the weights of both directions, so that a gene's still sum to its connectivity.
func merge(edge, reverse result.Edge) result.Edge {
	edge.Weight += reverse.Weight
	edge.PriorScore = max(edge.PriorScore, reverse.PriorScore)
	edge.Similarity = max(edge.Similarity, reverse.Similarity)
	edge.Layers = slices.Clone(edge.Layers)
	for _, layer := range reverse.Layers {
		if !slices.Contains(edge.Layers, layer) {
			edge.Layers = append(edge.Layers, layer)
		}
	}
	return edge
}
