package modules

import (
	"cmp"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/service/result"
)

// hubsListed is how many of its leading genes a module's row names.
const hubsListed = 10

// A centrality says how central each gene is in its module.
type centrality struct {
	genes     []result.Centrality
	hubs      [][]int   // of each module
	explained []float64 // for each module, the share of its genes' variance in its eigengenes
}

func (f *finder) centralityOf(graph *clam.Graph, found clustering, s scores) centrality {
	kme, explained := make([]mean, len(found.Genes)), make([]mean, len(found.Modules))
	for _, m := range s.modules {
		for i, row := range m.rows {
			kme[f.neighborhoods[m.layer].Genes[row]].add(m.KME[i])
			explained[m.module].add(m.KME[i] * m.KME[i])
		}
	}
	c := centrality{genes: make([]result.Centrality, len(found.Genes))}
	for gene, connectivity := range found.connectivity(graph) {
		c.genes[gene] = result.Centrality{KME: result.Number(kme[gene].value()), Connectivity: result.Number(connectivity)}
	}
	for module, m := range found.Modules {
		ranked := c.rank(m.Genes, joinsOpposites(f.options.Similarity))
		c.hubs = append(c.hubs, slices.Clone(ranked[:min(len(ranked), hubsListed)]))
		c.explained = append(c.explained, explained[module].value())
	}
	return c
}

// rank numbers those of a module's genes that have a kME, and returns them in that order.
func (c centrality) rank(genes []int, unsigned bool) []int {
	strength := func(gene int) float64 {
		if unsigned {
			return math.Abs(float64(c.genes[gene].KME))
		}
		return float64(c.genes[gene].KME)
	}
	ranked := slices.DeleteFunc(slices.Clone(genes), func(gene int) bool { return c.genes[gene].KME.IsNull() })
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(strength(b), strength(a)) })
	for place, gene := range ranked {
		c.genes[gene].Rank = result.Label(place + 1)
	}
	return ranked
}

// joinsOpposites reports whether a gene that mirrors a module belongs to it as much as one that follows it.
func joinsOpposites(similarity string) bool {
	return slices.Contains([]knn.Similarity{knn.AbsPearson, knn.MutualInformation}, knn.Similarity(similarity))
}

// connectivity adds up the weights of the edges that leave or reach each gene within its module.
func (c clustering) connectivity(graph *clam.Graph) []float64 {
	sums := make([]float64, len(c.Genes))
	for gene, placed := range c.Genes {
		if placed.Module < 0 {
			sums[gene] = math.NaN()
			continue
		}
		neighbors, weights := graph.Weights.Row(gene)
		for i, neighbor := range neighbors {
			if c.Genes[neighbor].Module == placed.Module {
				sums[gene] += weights[i]
				sums[neighbor] += weights[i]
			}
		}
	}
	return sums
}

type mean struct{ sum, count float64 }

func (m *mean) add(value float64) { m.sum, m.count = m.sum+value, m.count+1 }

func (m mean) value() float64 { return kernel.Round12(m.sum / m.count) }
