package evaluate

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

func (s Scores) numbers() []float64 { return []float64{s.Recovery, s.Relevance, s.Recall, s.Precision} }

func readSmall(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../cmd/nacre/testdata/small/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestSmallModulesMatchNumPy(t *testing.T) {
	numberOf, byCenter := map[string]int{}, map[string][]int{} // numberOf counts from 1
	for gene, line := range slices.Collect(strings.Lines(readSmall(t, "clam.tsv")))[1:] {
		row := strings.Split(line, "\t")
		numberOf[row[0]], byCenter[row[1]] = gene+1, append(byCenter[row[1]], gene)
	}
	delete(byCenter, "")
	var known [][]int
	for line := range strings.Lines(readSmall(t, "sets.gmt")) {
		var set []int
		for _, gene := range strings.Fields(line)[2:] {
			set = append(set, numberOf[gene]-1)
		}
		known = append(known, set)
	}
	var want Scores
	if err := json.Unmarshal([]byte(readSmall(t, "evaluation.json")), &want); err != nil {
		t.Fatal(err)
	}
	got, err := Modules(t.Context(), len(numberOf), slices.Collect(maps.Values(byCenter)), known, Options{})
	if err != nil || !floats.EqualApprox(got.Scores.numbers(), want.numbers(), 1e-12) || !math.IsNaN(got.Overall) {
		t.Errorf("got %+v, %v; want %+v and no overall score", got, err, want)
	}
}

// The naive functions follow the definitions word for word.

func naiveBestMatch(these, those [][]int) (mean float64) {
	for _, a := range these {
		best := 0.0
		for _, b := range those {
			union := len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))))
			best = max(best, float64(len(a)+len(b)-union)/float64(union))
		}
		mean += best / float64(len(these))
	}
	return mean
}

func naivePairwise(genes int, these, those [][]int) (mean float64) {
	holding := func(modules [][]int, g, h int) [][]int {
		return slices.DeleteFunc(slices.Clone(modules), func(m []int) bool { return !slices.Contains(m, g) || !slices.Contains(m, h) })
	}
	for g := range genes {
		var sum, company float64
		for h := range genes {
			if a, b := holding(these, g, h), holding(those, g, h); len(a) > 0 {
				company++
				sum += float64(min(len(a), len(b))) / float64(len(a)) * naiveBestMatch(a, b)
			}
		}
		mean += sum / max(company, 1) / float64(genes)
	}
	return mean
}

func TestScoresMatchTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		genes, seed := rapid.IntRange(10, 70).Draw(t, "genes"), rapid.Uint64().Draw(t, "seed")
		r := random.Stream(seed, "test", 0)
		found := randomModules(r, genes, rapid.IntRange(1, 8).Draw(t, "found"), 1, genes/2)
		known := randomModules(r, genes, rapid.IntRange(1, 8).Draw(t, "known"), 5, genes/2)
		naive := func(known [][]int) Scores {
			return Scores{naiveBestMatch(known, found), naiveBestMatch(found, known), naivePairwise(genes, known, found), naivePairwise(genes, found, known)}
		}
		names := random.Stream(seed, "evaluation", 1).Perm(genes)
		shuffled, untidy := make([][]int, len(known)), [][]int{{0, 1, 2, 3, 3, -1}}
		for i, module := range known {
			for _, gene := range module {
				shuffled[i] = append(shuffled[i], slices.Index(names, gene))
			}
			untidy = append(untidy, slices.Concat(module, module, []int{-1, genes}))
		}

		got, err := Modules(t.Context(), genes, append(found, nil), untidy, Options{Shuffles: 1, Seed: seed})
		want, chance := naive(known).numbers(), naive(shuffled).numbers()
		if err != nil || !floats.EqualApprox(got.Scores.numbers(), want, 1e-12) {
			t.Fatalf("got %+v, %v; want %v", got.Scores, err, want)
		}
		if floats.Div(want, chance); floats.Min(chance) > 0 && !floats.EqualApprox(got.Normalized.numbers(), want, 1e-10) {
			t.Fatalf("got the ratios %+v, want %v", got.Normalized, want)
		}
	})
}

// randomModules overlap freely. Small sizes are the most common.
func randomModules(r *rand.Rand, genes, count, smallest, largest int) [][]int {
	modules := make([][]int, count)
	for i := range modules {
		size := float64(smallest) * math.Pow(float64(largest)/float64(smallest), r.Float64()*r.Float64())
		modules[i] = r.Perm(genes)[:int(size)]
	}
	return modules
}

func TestShuffledModulesScoreAboutOne(t *testing.T) {
	const genes = 3000
	r := random.Stream(1, "test", 0)
	found, known := slices.Collect(slices.Chunk(r.Perm(genes), 50)), randomModules(r, genes, 200, 20, 300)
	score := func(found [][]int, threads int) Result {
		result, err := Modules(parallel.WithPool(t.Context(), parallel.NewPool(threads)), genes, found, known, Options{Shuffles: 30, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	chance := score(found, 1)
	if !floats.EqualApprox(append(chance.Normalized.numbers(), chance.Overall), []float64{1, 1, 1, 1, 1}, 0.06) {
		t.Errorf("random modules score %+v", chance)
	}
	if threaded := score(found, 4); threaded != chance {
		t.Errorf("four threads give %+v, one gives %+v", threaded, chance)
	}
	if perfect := score(known, 2); !floats.EqualApprox(perfect.Scores.numbers()[:2], []float64{1, 1}, 1e-12) || perfect.Overall < 5 {
		t.Errorf("the known modules themselves score %+v", perfect)
	}
}

func TestErrors(t *testing.T) {
	five := [][]int{{0, 1, 2, 3, 4}}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, c := range map[error]struct {
		ctx          context.Context
		found, known [][]int
	}{
		ErrNoFound:       {t.Context(), [][]int{{}, {-1}}, five},
		ErrNoKnown:       {t.Context(), five, [][]int{{0, 1, 2, 3, 5}}},
		ErrTooTangled:    {t.Context(), slices.Repeat(five, 2000), slices.Repeat(five, 2000)},
		context.Canceled: {cancelled, five, five},
	} {
		if _, err := Modules(c.ctx, 5, c.found, c.known, Options{}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestFoldsDealEachSetOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sets, count := rapid.IntRange(0, 50).Draw(t, "sets"), rapid.IntRange(1, 8).Draw(t, "folds")
		folds := Folds(sets, count, rapid.Uint64().Draw(t, "seed"))
		all := slices.Sorted(slices.Values(slices.Concat(folds...)))
		for set := range sets {
			if len(all) != sets || all[set] != set || len(folds[0])-len(folds[count-1]) > 1 {
				t.Fatalf("got %v", folds)
			}
		}
	})
	if slices.Equal(Folds(50, 5, 1)[0], Folds(50, 5, 2)[0]) {
		t.Error("the seed changes nothing")
	}
}

// BenchmarkModules scores about 100 disjoint modules, the largest of 1,250 genes.
func BenchmarkModules(b *testing.B) {
	const genes = 12_500
	r := random.Stream(1, "test", 0)
	var found [][]int
	for rest := r.Perm(genes); len(rest) > 0; {
		size := min(len(rest), max(60, 1250/(len(found)+1)))
		found, rest = append(found, rest[:size]), rest[size:]
	}
	for name, known := range map[string][][]int{
		"like KEGG": randomModules(r, genes, 300, 15, 1300),
		"like GO":   randomModules(r, genes, 9000, 5, 4000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Modules(b.Context(), genes, found, known, Options{Shuffles: 500}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
