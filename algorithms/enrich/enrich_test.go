package enrich

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

func span(from, to int) (genes []int) {
	for gene := from; gene < to; gene++ {
		genes = append(genes, gene)
	}
	return genes
}

func TestWorkedCases(t *testing.T) {
	// From R: phyper(overlap - 1, set, universe - set, query, lower.tail = FALSE), then p.adjust.
	set, query := span(0, 5), []int{0, 1, 2, 7}
	for name, c := range map[string]struct {
		universe int
		sets     [][]int
		query    []int
		p, q     float64
	}{
		"universe of 20":       {20, [][]int{set}, query, 0.031991744, 0.031991744},
		"universe of 10":       {10, [][]int{set}, query, 0.261904762, 0.261904762},
		"genes outside":        {20, [][]int{append(span(-2, 5), 20)}, []int{7, 2, -1, 1, 0, 20}, 0.031991744, 0.031991744},
		"repeated genes":       {20, [][]int{slices.Repeat(set, 2)}, slices.Repeat(query, 2), 0.031991744, 0.031991744},
		"nine with no overlap": {20, append([][]int{set}, slices.Repeat([][]int{span(10, 15)}, 9)...), query, 0.031991744, 0.31991744},
		"untested sizes":       {20, [][]int{set, span(0, 4), span(0, 11)}, query, 0.031991744, 0.031991744},
	} {
		library, err := NewLibrary(c.universe, c.sets, 5, 10)
		if err != nil {
			t.Fatal(err)
		}
		results, _ := library.Test(t.Context(), [][]int{c.query}, 0.5)
		row := results[0].Rows[0]
		if len(results[0].Rows) != 1 || results[0].QuerySize != 4 || row.SetSize != 5 || !slices.Equal(row.Genes, span(0, 3)) ||
			row.Fold != 3*float64(c.universe)/20 || !scalar.EqualWithinRel(row.P.Value(), c.p, 1e-8) || !scalar.EqualWithinRel(row.Q, c.q, 1e-8) {
			t.Errorf("%s: got %+v, want p = %g and q = %g", name, results[0], c.p, c.q)
		}
	}
}

func TestTailBeyondUnderflow(t *testing.T) {
	// From R: phyper(499, 500, 19500, 500, lower.tail = FALSE, log.p = TRUE) / log(10).
	if got := newLogFactorials(20_000).upperTail(500, 500, 500).Log10(); math.Abs(got+1013.69684) > 1e-5 {
		t.Errorf("log10 p = %.6f", got)
	}
}

func TestPOfExactlyOneTwentiethIsKept(t *testing.T) {
	for size := 1; size < 200; size++ {
		library, _ := NewLibrary(20*size, [][]int{span(0, size)}, 1, 2000)
		if results, _ := library.Test(t.Context(), [][]int{{0}}, significance.Level); len(results[0].Rows) != 1 {
			t.Errorf("lost the set of %d genes", size)
		}
	}
}

func TestErrors(t *testing.T) {
	if _, err := NewLibrary(3, [][]int{span(0, 10)}, 5, 2000); !errors.Is(err, ErrNoSets) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	library, _ := NewLibrary(10, [][]int{span(0, 5)}, 5, 2000)
	if _, err := library.Test(ctx, [][]int{{0}}, EverySet); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// exactTail sums the tail in whole numbers.
func exactTail(overlap, set, query, universe int) float64 {
	choose := func(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }
	ways := new(big.Int)
	for k := overlap; k <= min(set, query); k++ {
		ways.Add(ways, new(big.Int).Mul(choose(set, k), choose(universe-set, query-k)))
	}
	p, _ := new(big.Rat).SetFrac(ways, choose(universe, query)).Float64()
	return p
}

func TestTailMatchesExactArithmetic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		universe := rapid.IntRange(1, 600).Draw(t, "universe")
		set, query := rapid.IntRange(1, universe).Draw(t, "set"), rapid.IntRange(0, universe).Draw(t, "query")
		overlap := rapid.IntRange(max(0, set+query-universe), min(set, query)).Draw(t, "overlap")
		got, want := newLogFactorials(universe).upperTail(overlap, set, query).Value(), exactTail(overlap, set, query, universe)
		if !scalar.EqualWithinRel(got, want, 1e-10) {
			t.Fatalf("p = %g, want %g", got, want)
		}
	})
}

func TestRowsMatchTestingEachSetAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const universe = 40
		lists := rapid.SliceOfN(rapid.SliceOfNDistinct(rapid.IntRange(0, universe-1), 1, 25, rapid.ID), 1, 12)
		sets, queries := lists.Draw(t, "sets"), append(lists.Draw(t, "queries"), nil)
		library, _ := NewLibrary(universe, sets, 1, universe)
		all, _ := library.Test(t.Context(), queries, EverySet)
		significant, _ := library.Test(t.Context(), queries, significance.Level)
		for i, query := range queries {
			overlaps, p := make([][]int, len(sets)), make([]float64, len(sets))
			for s, set := range sets {
				overlaps[s] = slices.DeleteFunc(slices.Sorted(slices.Values(set)), func(g int) bool { return !slices.Contains(query, g) })
				p[s] = exactTail(len(overlaps[s]), len(set), len(query), universe)
			}
			q, kept := significance.BenjaminiHochberg(p), 0
			for _, row := range slices.Concat(all[i].Rows, significant[i].Rows) {
				if !slices.Equal(row.Genes, overlaps[row.Set]) ||
					!scalar.EqualWithinRel(row.P.Value(), p[row.Set], 1e-10) || !scalar.EqualWithinRel(row.Q, q[row.Set], 1e-10) {
					t.Fatalf("got %+v, want genes %v, p = %g, q = %g", row, overlaps[row.Set], p[row.Set], q[row.Set])
				}
			}
			for _, value := range p {
				if value <= significance.Level {
					kept++
				}
			}
			if len(all[i].Rows) != len(sets) || len(significant[i].Rows) != kept ||
				!slices.IsSortedFunc(all[i].Rows, func(a, b Row) int { return cmp.Compare(a.P, b.P) }) {
				t.Fatalf("got %+v and %+v, want %d and %d sorted rows", all[i], significant[i], len(sets), kept)
			}
		}
	})
}

// BenchmarkModules tests 100 modules against a library shaped like GO.
func BenchmarkModules(b *testing.B) {
	const universe = 12_500
	r, sets := random.Stream(1, "test", 0), make([][]int, 9000)
	for i := range sets {
		for range int(5 * math.Pow(400, math.Pow(r.Float64(), 2.5))) {
			sets[i] = append(sets[i], r.IntN(universe))
		}
	}
	modules := slices.Collect(slices.Chunk(r.Perm(universe), universe/100))
	for b.Loop() {
		library, _ := NewLibrary(universe, sets, 5, 2000)
		if _, err := library.Test(b.Context(), modules, significance.Level); err != nil {
			b.Fatal(err)
		}
	}
}
