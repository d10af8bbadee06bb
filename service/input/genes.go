// Package input turns the datasets that a request names into what pipelines work on: layers,
// cohorts, genes, libraries and clinical columns. Everything is matched by id, never by position.
package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/ids"
)

// Resolve returns the key under which each of a list of genes matches. It is the one resolver:
// the ids of layers, libraries and queries all go through it.
func Resolve(names []string) []string { return ids.Genes(names) }

// Genes numbers distinct genes, or other features, in the order of their keys.
type Genes struct{ Keys, Names []string }

// IndexGenes indexes a list of genes. It also returns the number of each name. Of several spellings
// it keeps the first in sorted order.
func IndexGenes(names []string) (index Genes, numbers []int) {
	return IndexResolved(names, Resolve(names))
}

// IndexResolved is [IndexGenes] for part of a list, with the keys that the whole list gave.
func IndexResolved(names, keys []string) (index Genes, numbers []int) {
	type entry struct {
		key   string
		place int
	}
	entries := make([]entry, len(names))
	for i, key := range keys {
		entries[i] = entry{key, i}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if byKey := strings.Compare(a.key, b.key); byKey != 0 {
			return byKey
		}
		return cmp.Compare(names[a.place], names[b.place])
	})
	index, numbers = roomFor(len(names)), make([]int, len(names))
	for i, e := range entries {
		if i == 0 || e.key != entries[i-1].key {
			index.add(e.key, names[e.place])
		}
		numbers[e.place] = index.Size() - 1
	}
	return index, numbers
}

// GenesOf is [IndexGenes] without the numbers.
func GenesOf(names []string) Genes {
	index, _ := IndexGenes(names)
	return index
}

func roomFor(genes int) Genes { return Genes{make([]string, 0, genes), make([]string, 0, genes)} }

func (g *Genes) add(key, name string) { g.Keys, g.Names = append(g.Keys, key), append(g.Names, name) }

// Size returns the number of genes.
func (g Genes) Size() int { return len(g.Keys) }

// Subset returns some genes, whose numbers must rise.
func (g Genes) Subset(numbers []int) Genes {
	return Genes{order.Pick(g.Keys, numbers), order.Pick(g.Names, numbers)}
}

// Find returns the number of each of a list of genes, or −1.
func (g Genes) Find(names []string) []int { return g.find(Resolve(names), names) }

// PlacesOf returns the number of each of other's genes, or −1.
func (g Genes) PlacesOf(other Genes) []int { return g.find(other.Keys, other.Names) }

// find goes by key, and else by spelling: a short list cannot show that R rewrote its ids.
func (g Genes) find(keys, names []string) []int {
	numbers := make([]int, len(keys))
	var bySpelling map[string]int
	next := 0 // where the key before left off, which is mostly right if the keys are in order
	for i, key := range keys {
		if next > 0 && key <= g.Keys[next-1] || next < len(g.Keys) && key > g.Keys[next] {
			next, _ = slices.BinarySearch(g.Keys, key)
		}
		number, found := next, next < len(g.Keys) && g.Keys[next] == key
		next += order.OneIf(found)
		if !found && strings.Contains(names[i], ".") {
			if bySpelling == nil {
				bySpelling = g.dottedSpellings()
			}
			number, found = bySpelling[ids.Gene(names[i])]
		}
		if !found {
			number = -1
		}
		numbers[i] = number
	}
	return numbers
}

func (g Genes) dottedSpellings() map[string]int {
	numbers := map[string]int{}
	for number, name := range g.Names {
		if strings.Contains(name, ".") {
			numbers[ids.Gene(name)] = number
		}
	}
	return numbers
}

// Count returns how many of a list of genes it has.
func (g Genes) Count(names []string) int { return found(g.Find(names)) }

// Shared returns how many of other's genes it has.
func (g Genes) Shared(other Genes) int { return found(g.PlacesOf(other)) }

// found counts the places that are not −1.
func found(places []int) (count int) {
	for _, place := range places {
		if place >= 0 {
			count++
		}
	}
	return count
}

// Unite returns all genes of the parts, each spelt as in the first part that has it.
func Unite(parts ...Genes) (all Genes) {
	for _, part := range parts {
		all = merge(all, part)
	}
	return all
}

func merge(first, second Genes) Genes {
	merged, next := roomFor(first.Size()+second.Size()), 0
	for i, key := range first.Keys {
		for ; next < second.Size() && second.Keys[next] <= key; next++ {
			if second.Keys[next] != key {
				merged.add(second.Keys[next], second.Names[next])
			}
		}
		merged.add(key, first.Names[i])
	}
	return Genes{append(merged.Keys, second.Keys[next:]...), append(merged.Names, second.Names[next:]...)}
}
