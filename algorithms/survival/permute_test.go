package survival

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

func groupsOfSizes(sizes ...int) (groups []int) {
	for group, size := range sizes {
		groups = append(groups, slices.Repeat([]int{group}, size)...)
	}
	return groups
}

func deathsInOrder(patients int) *Cohort {
	outcomes := make([]Outcome, patients)
	for i := range outcomes {
		outcomes[i] = Outcome{float64(i + 1), true}
	}
	return NewCohort(outcomes)
}

func mustPValue(t testing.TB, permuter *Permuter, groups []int) float64 {
	t.Helper()
	p, err := permuter.PValue(t.Context(), groups)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestLonePatientIsNotSignificant(t *testing.T) {
	cohort, groups := deathsInOrder(20), groupsOfSizes(1, 19)
	test, _ := cohort.LogRank(groups)
	expect(t, "log-rank", test.numbers(), 19, 1, 1.307185e-5) // from R's survdiff
	if p := mustPValue(t, NewPermuter(cohort, 1, 100_000), groups); p < 0.035 || p > 0.07 {
		t.Errorf("p = %g, where the exact p is 1/20", p)
	}
}

func TestLimitOfDraws(t *testing.T) {
	cohort, groups := deathsInOrder(100), groupsOfSizes(50, 50)
	for limit, want := range map[int]float64{0: math.NaN(), 1: 0.5, 999: 0.001} {
		expect(t, fmt.Sprint("limit ", limit), []float64{mustPValue(t, NewPermuter(cohort, 1, limit), groups)}, want)
	}
}

// Shared draws, rounds and threads must give what one plain loop over the draws gives.
func TestPValueEqualsThePlainLoop(t *testing.T) {
	const limit = 3000
	r := random.Stream(2, "test", 0)
	cohort := randomCohort(r, 300)
	for _, sizes := range [][]int{{150, 150}, {10, 290}, {40, 120, 140}, {20, 40, 60, 80, 100}} {
		permuter := NewPermuter(cohort, 7, limit)
		shuffle, draws := permuter.newShuffler(sizes), make([]Test, limit)
		for i := range draws {
			draws[i].ChiSquare = shuffle(permuter.streams.Source(i), 0)
		}
		plain := func(observed Test) float64 {
			count := 0
			for i, draw := range draws {
				if count += order.OneIf(draw.AtLeast(observed)); count == 100 {
					return 100 / float64(i+1)
				}
			}
			return float64(count+1) / (limit + 1)
		}
		ctx := parallel.WithPool(t.Context(), parallel.NewPool(4))
		err := parallel.For(ctx, 200, func(_, task int) error {
			groups := groupsOfSizes(sizes...)
			random.Stream(3, "test", task).Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
			observed, _ := cohort.LogRank(groups)
			p, err := permuter.PValue(ctx, groups)
			if want := plain(observed); p != want {
				t.Errorf("sizes %v: p = %g, want %g", sizes, p, want)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// expectUniform tests counts that should be equal, by Pearson's χ².
func expectUniform[K comparable](t *testing.T, counts map[K]int, kinds, draws int) {
	t.Helper()
	chiSquare, expected := 0.0, float64(draws)/float64(kinds)
	for _, count := range counts {
		chiSquare += math.Pow(float64(count)-expected, 2) / expected
	}
	if p := significance.ChiSquareTail(chiSquare, kinds-1).Value(); len(counts) != kinds || p < 1e-4 {
		t.Errorf("%d of %d kinds seen, uniformity has p = %g", len(counts), kinds, p)
	}
}

func TestSubsetsAreUniform(t *testing.T) {
	for _, c := range [][2]int{{1, 2}, {4, 8}, {3, 11}, {1, 64}, {2, 70}, {3, 66}} {
		size, positions := c[0], c[1]
		kinds := combin.Binomial(positions, size)
		draws, counts, members := max(20*kinds, 20_000), map[[2]uint64]int{}, newSubset(positions)
		for i := range draws {
			members.draw(random.NewFamily(1, "test").Source(i), size, positions)
			var key [2]uint64
			copy(key[:], members)
			if bits.OnesCount64(key[0])+bits.OnesCount64(key[1]) != size {
				t.Fatalf("%b does not have %d members", key, size)
			}
			counts[key]++
		}
		expectUniform(t, counts, kinds, draws)
	}
}

func TestShufflesOfThreeGroupsMatchEnumeration(t *testing.T) {
	const draws = 50_000
	cohort, sizes := cohortOf("1+ 2 3 3 4+ 5 6"), []int{1, 2, 4}
	labels, orders := groupsOfSizes(sizes...), combin.Permutations(7, 7)
	var all []Test
	for _, order := range orders {
		for i, from := range order {
			order[i] = labels[from]
		}
		test, _ := cohort.LogRank(order)
		all = append(all, test)
	}
	shuffle := NewPermuter(cohort, 1, 1).newShuffler(sizes)
	for _, bar := range []float64{0.5, 1, 2, 4} {
		var exact, drawn float64
		for _, test := range all {
			exact += float64(order.OneIf(test.ChiSquare > bar)) / float64(len(all))
		}
		for i := range draws {
			drawn += float64(order.OneIf(shuffle(random.NewFamily(1, "test").Source(i), 0) > bar)) / draws
		}
		if math.Abs(drawn-exact) > 0.01 {
			t.Errorf("χ² > %g in %.3f of draws, but in %.3f of all orders", bar, drawn, exact)
		}
	}
}

func TestCalibration(t *testing.T) {
	const cohorts = 3000
	for _, sizes := range [][]int{{20, 20}, {3, 37}, {3, 17, 20}} {
		groups := groupsOfSizes(sizes...)
		var permuted, approximate float64
		for i := range cohorts {
			cohort := randomCohort(random.Stream(1, "calibration", i), len(groups))
			if test, err := cohort.LogRank(groups); err == nil {
				permuted += float64(order.OneIf(mustPValue(t, NewPermuter(cohort, uint64(i), 100_000), groups) < 0.05)) / cohorts
				approximate += float64(order.OneIf(test.P().Value() < 0.05)) / cohorts
			}
		}
		t.Logf("sizes %v: %.1f%% under 0.05 by permutation, %.1f%% by χ²", sizes, 100*permuted, 100*approximate)
		if permuted > 0.06 || permuted < 0.035 {
			t.Errorf("sizes %v: %.1f%% of p-values are under 0.05", sizes, 100*permuted)
		}
	}
}

func TestHotLoopsDoNotAllocate(t *testing.T) {
	r := random.Stream(1, "test", 0)
	cohort, scores := randomCohort(r, 100), make([]float64, 100)
	for i := range scores {
		scores[i] = r.NormFloat64()
	}
	permuter := NewPermuter(cohort, 1, 1)
	two, three := permuter.newShuffler([]int{40, 60}), permuter.newShuffler([]int{20, 30, 50})
	tester, source := NewMedianTester(cohort), random.NewFamily(1, "test").Source(0)
	if allocations := testing.AllocsPerRun(10, func() {
		two(source, 0)
		three(source, 0)
		_, _ = tester.Test(scores)
	}); allocations > 0 {
		t.Errorf("%g allocations", allocations)
	}
}

// BenchmarkPValue runs a test that needs all of its 100,000 draws.
func BenchmarkPValue(b *testing.B) {
	for _, sizes := range [][]int{{25, 25}, {250, 250}, {100, 400}, {100, 150, 250}} {
		groups := groupsOfSizes(sizes...)
		cohort := deathsInOrder(len(groups))
		b.Run(fmt.Sprint(sizes), func(b *testing.B) {
			for b.Loop() {
				mustPValue(b, NewPermuter(cohort, 1, 100_000), groups)
			}
		})
	}
}

func BenchmarkMedianTester(b *testing.B) {
	const genes, patients = 20_000, 500
	r := random.Stream(1, "test", 0)
	tester, layer := NewMedianTester(randomCohort(r, patients)), make([]float64, genes*patients)
	for i := range layer {
		layer[i] = r.NormFloat64()
	}
	for b.Loop() {
		for scores := range slices.Chunk(layer, patients) {
			if _, err := tester.Test(scores); err != nil {
				b.Fatal(err)
			}
		}
	}
}
