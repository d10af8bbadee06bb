package enrich

import (
	"cmp"
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

// EverySet is the largest p-value to report if the sets with no overlap are wanted too.
const EverySet = 1.0

// A Result is the enrichment of one query.
type Result struct {
	QuerySize int   // within the universe
	Rows      []Row // by rising p-value, then by set
}

// A Row is the test of one query against one set.
type Row struct {
	Set     int     // its index among the sets given to NewLibrary
	SetSize int     // within the universe
	Genes   []int   // the overlap, in rising order
	Fold    float64 // the overlap over its expectation; NaN for an empty query
	P       significance.LogP
	Q       float64 // Benjamini-Hochberg over all tested sets, reported or not

	Representative bool // no better row has over half of its genes
}

// Test tests each query against every set, and reports the rows with a p-value of at most maxP.
// A query's cost follows the number of sets that its genes are in, not the size of the library.
func (l *Library) Test(ctx context.Context, queries [][]int, maxP float64) ([]Result, error) {
	results, testers := make([]Result, len(queries)), make([]*tester, parallel.Workers(ctx))
	done := parallel.Steps(ctx, len(queries))
	err := parallel.For(ctx, len(queries), func(worker, i int) error {
		if testers[worker] == nil {
			testers[worker] = &tester{
				Library: l, overlaps: make([]int32, l.Tested()), rowOf: make([]*Row, l.Tested()),
				rowsOf: make([][]int32, l.Universe()),
			}
		}
		results[i] = testers[worker].test(l.cut(queries[i]), maxP)
		done()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// A tester is one worker's scratch space. Between queries, overlaps, rowOf and rowsOf are all zero.
type tester struct {
	*Library
	overlaps []int32   // by place among the tested sets
	rowOf    []*Row    // likewise
	rowsOf   [][]int32 // by gene
	hits     []hit
	p        []float64 // by hit

	inStrata []int // the query's genes in each
	urns     urns
	convolver
}

// A hit is a set whose p-value was computed.
type hit struct {
	place int32
	p     significance.LogP
}

func (t *tester) test(query []int, maxP float64) Result {
	if t.strata != nil {
		t.inStrata = t.strata.count(query)
	}
	t.findHits(query, maxP >= EverySet)
	q := significance.BenjaminiHochbergPadded(t.p, t.Tested()-len(t.hits))

	// The margin keeps a p-value of exactly 1/20, whichever way it was rounded.
	kept, _ := slices.BinarySearch(t.p, maxP*(1+1e-9))
	rows := make([]Row, kept)
	for i, hit := range t.hits[:kept] {
		set, overlap := t.tested[hit.place], int(t.overlaps[hit.place])
		fold := float64(overlap) / t.urnsOf(hit.place, query).expected()
		rows[i] = Row{Set: set.number, SetSize: set.size, Genes: make([]int, 0, overlap), Fold: fold, P: hit.p, Q: q[i]}
		t.rowOf[hit.place] = &rows[i]
	}
	for _, gene := range query {
		for _, place := range t.setsOf[gene] {
			if row := t.rowOf[place]; row != nil {
				row.Genes = append(row.Genes, gene)
			}
		}
	}
	for _, hit := range t.hits {
		t.overlaps[hit.place], t.rowOf[hit.place] = 0, nil
	}
	t.markRepresentatives(rows, query)
	return Result{QuerySize: len(query), Rows: rows}
}

// urnsOf returns the strata in which both a set and the query have genes. It reuses its space.
func (t *tester) urnsOf(place int32, query []int) urns {
	t.urns = t.urns[:0]
	if t.strata == nil {
		t.urns = append(t.urns, urn{genes: t.Universe(), set: t.tested[place].size, query: len(query)})
		return t.urns
	}
	for _, s := range t.strata.shares[place] {
		if drawn := t.inStrata[s.stratum]; drawn > 0 {
			t.urns = append(t.urns, urn{genes: t.strata.sizes[s.stratum], set: s.genes, query: drawn})
		}
	}
	return t.urns
}

// findHits tests the sets that overlap the query, or else every set, and sorts them by p-value.
func (t *tester) findHits(query []int, everySet bool) {
	t.hits, t.p = t.hits[:0], t.p[:0]
	for _, gene := range query {
		for _, place := range t.setsOf[gene] {
			if t.overlaps[place]++; t.overlaps[place] == 1 {
				t.hits = append(t.hits, hit{place: place})
			}
		}
	}
	for i, hit := range t.hits {
		t.hits[i].p = t.upperTail(t.factorials, t.urnsOf(hit.place, query), int(t.overlaps[hit.place]))
	}
	if everySet {
		for place, overlap := range t.overlaps {
			if overlap == 0 {
				t.hits = append(t.hits, hit{place: int32(place)})
			}
		}
	}
	slices.SortFunc(t.hits, func(a, b hit) int { return cmp.Or(cmp.Compare(a.p, b.p), cmp.Compare(a.place, b.place)) })
	for _, hit := range t.hits {
		t.p = append(t.p, hit.p.Value())
	}
}
