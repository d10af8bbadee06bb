package knn

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// Expected values come from comparing every pair in float64, with gonum's statistics.

func naiveRanks(row []float64) []float64 {
	ranks := make([]float64, len(row))
	for i, v := range row {
		ranks[i] = -0.5
		for _, other := range row {
			ranks[i] += float64(cmp.Compare(v, other)+1) / 2
		}
	}
	return ranks
}

func naiveInformation(a, b []float64) float64 {
	n := float64(len(a))
	bins := int(max(2, math.Round(math.Cbrt(n))))
	x, y, joint := make([]float64, bins), make([]float64, bins), make([]float64, bins*bins)
	for i := range a {
		p, q := int(a[i]*float64(bins)/n), int(b[i]*float64(bins)/n)
		x[p], y[q], joint[p*bins+q] = x[p]+1/n, y[q]+1/n, joint[p*bins+q]+1/n
	}
	return (stat.Entropy(x) + stat.Entropy(y) - stat.Entropy(joint)) / math.Ln2
}

func naiveScores(m kernel.Matrix[float64], similarity Similarity) func(i, j int) float64 {
	rows := make([][]float64, m.Rows)
	for i := range rows {
		if rows[i] = slices.Clone(m.Row(i)); similarity == Spearman || similarity == MutualInformation {
			rows[i] = naiveRanks(rows[i])
		}
	}
	return func(i, j int) float64 {
		a, b := rows[i], rows[j]
		switch similarity {
		case AbsPearson:
			return math.Abs(stat.Correlation(a, b, nil))
		case Cosine:
			return floats.Dot(a, b) / floats.Norm(a, 2) / floats.Norm(b, 2)
		case Euclidean:
			return 1 / (1 + floats.Distance(a, b, 2))
		case MutualInformation:
			return naiveInformation(a, b)
		}
		return stat.Correlation(a, b, nil)
	}
}

// awkwardRows are continuous or discrete, with copies, near copies and sometimes a large offset.
func awkwardRows(t *rapid.T) kernel.Matrix[float64] {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	m := kernel.NewMatrix[float64](rapid.SampledFrom([]int{2, 3, 17, 40, 129, 150}).Draw(t, "rows"),
		rapid.SampledFrom([]int{3, 4, 17, 65, 130}).Draw(t, "columns"))
	discrete, offset := rapid.Bool().Draw(t, "discrete"), rapid.SampledFrom([]float64{0, 0, 1e8}).Draw(t, "offset")
	copies, jitter := rapid.Float64Range(0, 1).Draw(t, "copies"), rapid.SampledFrom([]float64{0, 1e-4}).Draw(t, "jitter")
	for i := range m.Rows {
		row, isCopy, original := m.Row(i), i > 0 && random.Float64() < copies, m.Row(random.IntN(max(i, 1)))
		for slices.Max(row) == slices.Min(row) {
			for j := range row {
				switch {
				case isCopy:
					row[j] = original[j] + jitter*random.NormFloat64()
				case discrete:
					row[j] = offset + float64(random.IntN(3))
				default:
					row[j] = offset + random.NormFloat64()
				}
			}
		}
	}
	return m
}

func TestSearchMatchesNaive(t *testing.T) {
	for _, similarity := range []Similarity{Pearson, AbsPearson, Spearman, Cosine, Euclidean, MutualInformation} {
		t.Run(string(similarity), rapid.MakeCheck(func(t *rapid.T) {
			m := awkwardRows(t)
			k, score := rapid.IntRange(1, min(m.Rows-1, 20)).Draw(t, "k"), naiveScores(m, similarity)
			found, err := Search(t.Context(), m, similarity, k)
			if err != nil {
				t.Fatal(err)
			}
			for i := range m.Rows {
				checkList(t, i, found.Of(i), m.Rows, score)
			}
		}))
	}
}

// Rows of very different sizes fill blocks of different radii, so that every kind of bar is used.
func TestSearchAmongRowsOfAllSizes(t *testing.T) {
	for _, similarity := range []Similarity{Cosine, Euclidean} {
		t.Run(string(similarity), rapid.MakeCheck(func(t *rapid.T) {
			random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			spread, noise := rapid.Float64Range(0, 4).Draw(t, "spread"), rapid.Float64Range(0.01, 2).Draw(t, "noise")
			m := skewedRows(random, 400, rapid.IntRange(2, 9).Draw(t, "columns"), spread, noise)
			score := naiveScores(m, similarity)
			found, err := Search(t.Context(), m, similarity, rapid.IntRange(1, 9).Draw(t, "k"))
			if err != nil {
				t.Fatal(err)
			}
			for i := 0; i < m.Rows; i += 3 {
				checkList(t, i, found.Of(i), m.Rows, score)
			}
		}))
	}
}

// skewedRows are log-normal, like intensities.
func skewedRows(random *rand.Rand, rows, columns int, spread, noise float64) kernel.Matrix[float64] {
	m := kernel.NewMatrix[float64](rows, columns)
	for i := range rows {
		level := spread * random.NormFloat64()
		for j := range columns {
			m.Row(i)[j] = math.Exp(level + noise*random.NormFloat64())
		}
	}
	return m
}

// checkList allows for a similarity that two ways of summing round differently.
func checkList(t *rapid.T, i int, list []Neighbor, rows int, score func(i, j int) float64) {
	const noise = 2e-12
	listed, last := make([]bool, rows), list[len(list)-1]
	for at, n := range list {
		if want := score(i, n.Row); n.Row == i || listed[n.Row] || !(math.Abs(n.Similarity-want) < noise) || at > 0 && !list[at-1].beats(n) {
			t.Fatalf("row %d has %v, but place %d scores %v", i, list, at, want)
		}
		listed[n.Row] = true
	}
	for j := range rows {
		if j == i || listed[j] {
			continue
		}
		s := score(i, j)
		if s > last.Similarity+noise || j < last.Row && math.Abs(s-last.Similarity) < 4e-13 {
			t.Fatalf("row %d has %v, but not row %d at %v", i, list, j, s)
		}
	}
}

func TestDonorsMatchNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, k := awkwardRows(t), rapid.IntRange(1, 10).Draw(t, "k")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "gaps"), 0))
		for i := range m.Data {
			if i%m.Columns > 0 && random.IntN(4) == 0 {
				m.Data[i] = math.NaN()
			}
		}
		if fault := compareDonors(t.Context(), m, k); fault != nil {
			t.Fatal(fault)
		}
	})
}

// compareDonors expects what sorting all distances gives.
func compareDonors(ctx context.Context, m kernel.Matrix[float64], k int) error {
	found := make([][]Neighbor, len(m.Data))
	if err := Donors(ctx, m, k, func(row, column int, donors []Neighbor) { found[row*m.Columns+column] = donors }); err != nil {
		return err
	}
	for i := range m.Rows {
		var all []Neighbor
		for j := range m.Rows {
			sum, shared := 0.0, 0
			for column, v := range m.Row(i) {
				if difference := v - m.Row(j)[column]; !math.IsNaN(difference) {
					sum, shared = sum+float64(difference*difference), shared+1
				}
			}
			all = append(all, Neighbor{j, -sum / float64(shared)})
		}
		slices.SortFunc(all, func(a, b Neighbor) int { return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), a.Row-b.Row) })
		for column, v := range m.Row(i) {
			want := slices.DeleteFunc(slices.Clone(all), func(n Neighbor) bool { return !math.IsNaN(v) || math.IsNaN(m.Row(n.Row)[column]) })
			if got := found[i*m.Columns+column]; !slices.Equal(got, want[:min(k, len(want))]) {
				return fmt.Errorf("gap %d,%d has donors %v, want %v", i, column, got, want[:min(k, len(want))])
			}
		}
	}
	return nil
}

// Rows at many levels and of many spreads let the search leave out most pairs.
func TestDonorsAtManyLevelsMatchNaive(t *testing.T) {
	random, m := rand.New(rand.NewPCG(1, 0)), kernel.NewMatrix[float64](2000, 12)
	for i := range m.Rows {
		level, spread := 30*random.Float64(), 0.2+random.ExpFloat64()
		for j := range m.Columns {
			if m.Row(i)[j] = level + spread*random.NormFloat64(); j > 0 && random.IntN(6) == 0 {
				m.Row(i)[j] = math.NaN()
			}
		}
	}
	if fault := compareDonors(t.Context(), m, 5); fault != nil {
		t.Fatal(fault)
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, size := range [][2]int{{12500, 18}, {20000, 500}, {60000, 100}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			m := kernel.NewMatrix[float64](size[0], size[1])
			for i := range m.Data {
				m.Data[i] = rand.NormFloat64()
			}
			for b.Loop() {
				if _, err := Search(b.Context(), m, Pearson, 10); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
