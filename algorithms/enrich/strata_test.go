package enrich

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

func testWithin(t interface{ Fatal(...any) }, strata []int, sets [][]int, query []int) []Row {
	library, err := NewLibrary(len(strata), sets, 1, len(strata))
	if err != nil {
		t.Fatal(err)
	}
	found, err := library.Within(strata).Test(context.Background(), [][]int{query}, EverySet)
	if err != nil {
		t.Fatal(err)
	}
	return found[0].Rows
}

func genesIn(mask uint) (genes []int) {
	for ; mask != 0; mask &= mask - 1 {
		genes = append(genes, bits.TrailingZeros(mask))
	}
	return genes
}

// The expected values come from listing every query that takes as many genes from each stratum.
func TestStratifiedTailMatchesEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		strata := rapid.SliceOfN(rapid.IntRange(0, 3), 4, 14).Draw(t, "strata")
		all := uint(1)<<len(strata) - 1
		set, query := rapid.UintRange(1, all).Draw(t, "set"), rapid.UintRange(1, all).Draw(t, "query")
		counts := func(mask uint) (counts [4]int) {
			for _, gene := range genesIn(mask) {
				counts[strata[gene]]++
			}
			return counts
		}
		overlap, wanted := bits.OnesCount(set&query), counts(query)
		var queries, asLarge, total float64
		for other := range all + 1 {
			if bits.OnesCount(other) != bits.OnesCount(query) || counts(other) != wanted {
				continue
			}
			queries++
			total += float64(bits.OnesCount(set & other))
			if bits.OnesCount(set&other) >= overlap {
				asLarge++
			}
		}
		row := testWithin(t, strata, [][]int{genesIn(set)}, genesIn(query))[0]
		if math.Abs(row.P.Value()/(asLarge/queries)-1) > 1e-10 {
			t.Fatalf("p is %v, want %v", row.P.Value(), asLarge/queries)
		}
		if want := float64(overlap) * queries / total; math.Abs(row.Fold-want) > 1e-10 {
			t.Fatalf("the fold is %v, want %v", row.Fold, want)
		}
	})
}

// The expected values come from counting the queries in whole numbers.
func TestStratifiedTailIsExactFarOut(t *testing.T) {
	us := urns{{genes: 9000, set: 300, query: 200}, {genes: 2000, set: 150, query: 170}, {genes: 60, set: 40, query: 30}}
	choose := func(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }
	logOf := func(n *big.Int) float64 {
		mantissa := new(big.Float)
		exponent := new(big.Float).SetInt(n).MantExp(mantissa)
		fraction, _ := mantissa.Float64()
		return math.Log(fraction) + float64(exponent)*math.Ln2
	}
	ways, logAll := []*big.Int{big.NewInt(1)}, 0.0
	for _, u := range us {
		next := make([]*big.Int, len(ways)+min(u.set, u.query))
		for i := range next {
			next[i] = new(big.Int)
		}
		for k := range min(u.set, u.query) + 1 {
			here := new(big.Int).Mul(choose(u.set, k), choose(u.genes-u.set, u.query-k))
			for i, before := range ways {
				next[i+k].Add(next[i+k], new(big.Int).Mul(before, here))
			}
		}
		ways, logAll = next, logAll+logOf(choose(u.genes, u.query))
	}
	var c convolver
	factorials, tail := newLogFactorials(9000), new(big.Int)
	for overlap, count := range slices.Backward(ways) {
		want := logOf(tail.Add(tail, count)) - logAll
		if got := float64(c.upperTail(factorials, us, overlap)); !(math.Abs(got-want) < 1e-9) {
			t.Errorf("log p at %d is %v, want %v", overlap, got, want)
		}
	}
}

func TestRandomGenesOfAPanelAreNotEnriched(t *testing.T) {
	const universe, panel, trials = 5000, 150, 400
	r, plain := rand.New(rand.NewPCG(1, 0)), make([]int, universe)
	strata := slices.Concat(slices.Repeat([]int{1}, panel), plain[panel:])
	pathway := slices.Concat(order.Places(panel/3), order.Places(universe)[panel:panel+100]) // a third of the panel
	fair, unfair := 0, 0
	for range trials {
		query := slices.Concat(r.Perm(panel)[:20], []int{panel + r.IntN(universe-panel)})
		if testWithin(t, strata, [][]int{pathway}, query)[0].Q <= significance.Level {
			fair++
		}
		if testWithin(t, plain, [][]int{pathway}, query)[0].Q <= significance.Level {
			unfair++
		}
	}
	t.Logf("of %d random sets, %d are enriched within strata, and %d without", trials, fair, unfair)
	if fair > trials/20 || unfair < trials/2 {
		t.Fail()
	}
}

// The expected marks come from comparing every pair of rows.
func TestRepresentativesRepeatNoBetterRow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		genes := rapid.SliceOfN(rapid.IntRange(0, 19), 1, 12)
		rows := testWithin(t, make([]int, 20), rapid.SliceOfN(genes, 1, 15).Draw(t, "sets"), genes.Draw(t, "query"))
		for i, row := range rows {
			repeats := slices.ContainsFunc(rows[:i], func(better Row) bool {
				own := slices.DeleteFunc(slices.Clone(row.Genes), func(g int) bool { return slices.Contains(better.Genes, g) })
				return 2*len(own) < len(row.Genes)
			})
			if row.Representative != (len(row.Genes) > 0 && !repeats) {
				t.Fatalf("row %d of %+v is marked wrongly", i, rows)
			}
		}
	})
}
