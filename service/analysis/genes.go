package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/ids"
)

// A geneIndex numbers distinct genes, or other features, in the order of their keys.
type geneIndex struct{ keys, names []string }

func (g geneIndex) size() int { return len(g.keys) }

// find returns the number of the gene with that id or key, or −1.
func (g geneIndex) find(id string) int {
	if at, found := slices.BinarySearch(g.keys, ids.Gene(id)); found {
		return at
	}
	return -1
}

// findAll is find for each id.
func (g geneIndex) findAll(names []string) []int {
	numbers := make([]int, len(names))
	for i, name := range names {
		numbers[i] = g.find(name)
	}
	return numbers
}

// count returns how many of the ids it has.
func (g geneIndex) count(names []string) int {
	return len(slices.DeleteFunc(g.findAll(names), func(gene int) bool { return gene < 0 }))
}

func (g geneIndex) subset(genes []int) geneIndex {
	return geneIndex{pick(g.keys, genes), pick(g.names, genes)}
}

// indexGenes indexes a list of genes.
func indexGenes(names []string) geneIndex {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = ids.Gene(name)
	}
	index, _ := indexByKey(names, keys)
	return index
}

// indexByKey also returns the number of each name. Of several spellings it keeps the first in sorted order.
func indexByKey(names, keys []string) (index geneIndex, numbers []int) {
	type entry struct {
		key   string
		place int
	}
	entries := make([]entry, len(names))
	for i, key := range keys {
		entries[i] = entry{key, i}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := strings.Compare(a.key, b.key); order != 0 {
			return order
		}
		return cmp.Compare(names[a.place], names[b.place])
	})
	index, numbers = geneIndex{make([]string, 0, len(names)), make([]string, 0, len(names))}, make([]int, len(names))
	for i, e := range entries {
		if i == 0 || e.key != entries[i-1].key {
			index.keys, index.names = append(index.keys, e.key), append(index.names, names[e.place])
		}
		numbers[e.place] = index.size() - 1
	}
	return index, numbers
}

// unite returns all genes of the parts, each spelt as in the first part that has it.
func unite(parts ...geneIndex) (all geneIndex) {
	for _, part := range parts {
		merged := geneIndex{make([]string, 0, all.size()+part.size()), make([]string, 0, all.size()+part.size())}
		for i, j := 0, 0; i < all.size() || j < part.size(); {
			if j == part.size() || i < all.size() && all.keys[i] <= part.keys[j] {
				if j < part.size() && all.keys[i] == part.keys[j] {
					j++
				}
				merged.keys, merged.names, i = append(merged.keys, all.keys[i]), append(merged.names, all.names[i]), i+1
			} else {
				merged.keys, merged.names, j = append(merged.keys, part.keys[j]), append(merged.names, part.names[j]), j+1
			}
		}
		all = merged
	}
	return all
}

// placesOf returns the number of each gene of a part of g.
func (g geneIndex) placesOf(part geneIndex) []int {
	places, at := make([]int, part.size()), 0
	for i, key := range part.keys {
		for g.keys[at] != key {
			at++
		}
		places[i] = at
	}
	return places
}

func genesOf(layers []*layer) geneIndex {
	parts := make([]geneIndex, len(layers))
	for i, l := range layers {
		parts[i] = l.features
	}
	return unite(parts...)
}
