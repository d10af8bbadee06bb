package modules

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// publishNetwork writes the edges that stay within a module.
func publishNetwork(ctx context.Context, s *study.Study, f *finder, graph *clam.Graph, found clustering) error {
	backed, err := f.backedEdges(ctx, graph)
	if err != nil {
		return err
	}
	study.PublishAside(s, result.Network, func(ctx context.Context, addRanges codec.RangeAdder[result.Edge]) error {
		const edgesPerRange = 4096
		genes, makers := slices.Concat(found.members()...), make([]*edgeMaker, parallel.Workers(ctx))
		genesPerRange := 1 + edgesPerRange*graph.Weights.Rows()/(1+graph.Weights.Entries())
		return addRanges(ctx, len(genes), genesPerRange, func(worker, from, to int, add func(...result.Edge)) {
			if makers[worker] == nil {
				makers[worker] = &edgeMaker{finder: f, graph: graph, backed: backed, placeOf: make([]int, f.genes.Size())}
			}
			for _, gene := range genes[from:to] {
				module := found.Genes[gene].Module
				neighbors, _ := graph.Weights.Row(gene)
				edges := makers[worker].edgesOf(gene, module)
				for i, neighbor := range neighbors {
					if found.Genes[neighbor].Module == module {
						add(edges[i : i+1]...)
					}
				}
			}
		})
	})
	return nil
}

// backedEdges says, for each prior and each gene, which of the gene's edges that prior supports.
func (f *finder) backedEdges(ctx context.Context, graph *clam.Graph) ([][][]bool, error) {
	backed := make([][][]bool, len(f.priors))
	for p := range f.priors {
		support, err := graph.Support(ctx, f.onePrior(p))
		if err != nil {
			return nil, err
		}
		backed[p] = make([][]bool, len(support))
		for gene, scores := range support {
			backed[p][gene] = make([]bool, len(scores))
			for i, score := range scores {
				backed[p][gene][i] = score > 0
			}
		}
	}
	return backed, nil
}

type edgeMaker struct {
	*finder
	graph   *clam.Graph
	backed  [][][]bool
	placeOf []int         // of each neighbour among the latest gene's
	edges   []result.Edge // the latest gene's, whose space is used again
}

// edgesOf returns an edge beside each of a gene's weights. They last until the next call.
func (e *edgeMaker) edgesOf(gene, module int) []result.Edge {
	neighbors, weights := e.graph.Weights.Row(gene)
	for len(e.edges) < len(neighbors) {
		e.edges = append(e.edges, result.Edge{Priors: []string{}})
	}
	edges := e.edges[:len(neighbors)]
	for i, neighbor := range neighbors {
		e.placeOf[neighbor] = i
		edges[i] = result.Edge{
			Module: module + 1, Gene: e.genes.Names[gene], Neighbor: e.genes.Names[neighbor],
			Weight: result.Number(weights[i]), Layers: edges[i].Layers[:0], Priors: edges[i].Priors[:0],
		}
		for p, prior := range e.priors {
			edges[i].PriorScore = result.Number(e.graph.PriorScores[gene][i])
			if e.backed[p][gene][i] {
				edges[i].Priors = append(edges[i].Priors, prior.Name)
			}
		}
	}
	for layer, neighborhood := range e.neighborhoods {
		for _, link := range neighborhood.Links(gene) {
			edge := &edges[e.placeOf[neighborhood.Genes[link.Row]]]
			edge.Layers = append(edge.Layers, e.layers[layer].Name)
			edge.Similarity = max(edge.Similarity, result.Number(link.Similarity))
		}
	}
	return edges
}
