// Package clam finds gene modules in several omics layers at once (Chen et al. 2023).
//
// Genes are numbered in the order of their ids, and every tie goes to the lower number.
package clam

import (
	"cmp"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
)

// A Neighborhood is one layer's nearest neighbours.
type Neighborhood struct {
	Genes     []int // the gene in each of the layer's rows, rising
	Neighbors knn.Neighbors
	K         int // how many of them to use
}

// linked returns a row's neighbours of positive similarity, and the sum of those similarities.
func (n Neighborhood) linked(row int) (links []knn.Neighbor, total float64) {
	links = n.Neighbors.Of(row)[:n.K]
	for i, link := range links {
		if link.Similarity <= 0 {
			return links[:i], total
		}
		total += link.Similarity
	}
	return links, total
}

// Links returns the neighbours that a gene is linked to. It has none if the layer does not measure it.
func (n Neighborhood) Links(gene int) []knn.Neighbor {
	row, measured := slices.BinarySearch(n.Genes, gene)
	if !measured {
		return nil
	}
	links, _ := n.linked(row)
	return links
}

// A Graph joins the layers' neighbourhoods.
type Graph struct {
	Weights     *kernel.Sparse[float64] // a row sums to 1, unless it is empty
	PriorScores [][]float64             // beside the weights; nil without a prior
	Centers     []int                   // rising
	Outliers    []bool
}

// Combine adds up the layers' weights, and finds the centers and the outliers.
func Combine(genes int, layers []Neighborhood) *Graph {
	g := &Graph{Weights: combineWeights(genes, layers), Outliers: slices.Repeat([]bool{true}, genes)}
	for _, layer := range layers {
		g.findPeaksAndDips(layer)
	}
	slices.Sort(g.Centers)
	g.Centers = slices.Compact(g.Centers)
	return g
}

func combineWeights(genes int, layers []Neighborhood) *kernel.Sparse[float64] {
	entries := 0
	for _, layer := range layers {
		entries += len(layer.Genes) * layer.K
	}
	weights, sums, nextRow := kernel.NewSparse[float64](entries), make([]float64, genes), make([]int, len(layers))
	var neighbors []int
	for gene := range genes {
		linkedLayers := 0.0
		for l, layer := range layers {
			row := nextRow[l]
			if row == len(layer.Genes) || layer.Genes[row] != gene {
				continue
			}
			nextRow[l]++
			links, total := layer.linked(row)
			for _, link := range links {
				neighbor := layer.Genes[link.Row]
				if sums[neighbor] == 0 {
					neighbors = append(neighbors, neighbor)
				}
				sums[neighbor] += link.Similarity / total
			}
			if len(links) > 0 {
				linkedLayers++
			}
		}
		for _, neighbor := range neighbors {
			weights.Append(neighbor, sums[neighbor]/linkedLayers)
			sums[neighbor] = 0
		}
		weights.EndRow()
		neighbors = neighbors[:0]
	}
	return weights
}

// findPeaksAndDips compares densities within one layer. A peak in any layer is a center, while an
// outlier must be a deep dip in all of them.
func (g *Graph) findPeaksAndDips(layer Neighborhood) {
	density := make([]float64, len(layer.Genes))
	for row := range density {
		_, total := layer.linked(row)
		density[row] = kernel.Round12(total / float64(layer.K))
	}
	mean, squares := kernel.Sum(density)/float64(len(density)), 0.0
	for _, d := range density {
		squares += (d - mean) * (d - mean)
	}
	sparseBelow := kernel.Round12(mean - 2*math.Sqrt(squares/float64(len(density)-1)))
	for row, gene := range layer.Genes {
		links, _ := layer.linked(row)
		if len(links) == 0 {
			continue
		}
		denser := 0
		for _, link := range links {
			if cmp.Or(cmp.Compare(density[link.Row], density[row]), row-link.Row) > 0 {
				denser++
			}
		}
		if denser == 0 {
			g.Centers = append(g.Centers, gene)
		}
		if denser < len(links) || density[row] >= sparseBelow {
			g.Outliers[gene] = false
		}
	}
}
