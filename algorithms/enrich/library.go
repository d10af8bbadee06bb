// Package enrich tests lists of genes for over-representation in a library of gene sets, by the
// upper tail of the hypergeometric distribution.
//
// The universe is the analysed genes, numbered from 0. In a set or a query, any other number, such
// as -1, is a gene outside the universe and is ignored. A repeated gene counts once.
package enrich

import (
	"errors"
	"slices"
)

// ErrNoSets means that there is nothing to test.
var ErrNoSets = errors.New("no gene set is within the size limits, counting only the analysed genes")

// A Library is gene sets cut down to one universe, and indexed by gene. It never changes.
type Library struct {
	tested     []testedSet
	setsOf     [][]int32 // for each gene, its places in tested
	factorials logFactorials
	strata     *strata // nil if the universe is one
}

type testedSet struct{ number, size int }

// NewLibrary keeps the sets that have from minSize to maxSize genes in a universe of the given size.
// If there are none, it returns [ErrNoSets].
func NewLibrary(universe int, sets [][]int, minSize, maxSize int) (*Library, error) {
	l := &Library{setsOf: make([][]int32, universe), factorials: newLogFactorials(universe)}
	lastSet := make([]int, universe) // for each gene, the last set that held it, from 1
	var genes []int
	for number, set := range sets {
		genes = genes[:0]
		for _, gene := range set {
			if l.contains(gene) && lastSet[gene] != number+1 {
				lastSet[gene], genes = number+1, append(genes, gene)
			}
		}
		if len(genes) < max(minSize, 1) || len(genes) > maxSize {
			continue
		}
		for _, gene := range genes {
			l.setsOf[gene] = append(l.setsOf[gene], int32(len(l.tested)))
		}
		l.tested = append(l.tested, testedSet{number, len(genes)})
	}
	if len(l.tested) == 0 {
		return nil, ErrNoSets
	}
	return l, nil
}

// Universe returns the number of genes in the universe.
func (l *Library) Universe() int { return len(l.setsOf) }

// Tested returns the number of sets within the size limits.
func (l *Library) Tested() int { return len(l.tested) }

func (l *Library) contains(gene int) bool { return gene >= 0 && gene < l.Universe() }

// cut returns the query's distinct genes in the universe, in rising order.
func (l *Library) cut(query []int) []int {
	genes := slices.DeleteFunc(slices.Clone(query), func(gene int) bool { return !l.contains(gene) })
	slices.Sort(genes)
	return slices.Compact(genes)
}
