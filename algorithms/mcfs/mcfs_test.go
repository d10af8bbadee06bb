package mcfs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// zScored makes a constant row zero.
func zScored(rows [][]float64) kernel.Matrix[float64] {
	m := kernel.NewMatrix[float64](len(rows), len(rows[0]))
	for i, row := range rows {
		if mean, deviation := stat.MeanStdDev(row, nil); deviation > 0 {
			for j, value := range row {
				m.Row(i)[j] = (value - mean) / deviation
			}
		}
	}
	return m
}

func randomRows(rows, columns int, draw func() float64) [][]float64 {
	values := make([]float64, rows*columns)
	for i := range values {
		values[i] = draw()
	}
	return slices.Collect(slices.Chunk(values, columns))
}

// readSmall returns a table's first column, and the numbers in each row.
func readSmall(t *testing.T, name string) (ids []string, rows [][]float64) {
	t.Helper()
	text, err := os.ReadFile("../../cmd/nacre/testdata/small/" + name + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range slices.Collect(strings.Lines(string(text)))[1:] {
		var id []string
		var row []float64
		for cell := range strings.FieldsSeq(line) {
			if value, err := strconv.ParseFloat(cell, 64); err == nil {
				row = append(row, value)
			} else {
				id = append(id, cell)
			}
		}
		ids, rows = append(ids, strings.Join(id, " ")), append(rows, row)
	}
	return ids, rows
}

// embedding returns the eigenvectors of D^(−1/2) W D^(−1/2) after the first, times D^(−1/2).
func embedding(t *testing.T, w [][]float64, count int) (vectors [][]float64) {
	n := len(w)
	roots, normalized := make([]float64, n), mat.NewSymDense(n, nil)
	for i := range n {
		roots[i] = math.Sqrt(floats.Sum(w[i]))
		for j := range i + 1 {
			normalized.SetSym(i, j, w[i][j]/(roots[i]*roots[j]))
		}
	}
	var eigen mat.EigenSym
	var columns mat.Dense
	if !eigen.Factorize(normalized, true) {
		t.Fatal("no eigenvectors")
	}
	eigen.VectorsTo(&columns)
	for k := range count {
		vector := mat.Col(nil, n-2-k, &columns)
		floats.Div(vector, roots)
		vectors = append(vectors, vector)
	}
	return vectors
}

func TestSmallCohortMatchesScikitLearn(t *testing.T) {
	_, fused := readSmall(t, "hopes")
	wantIDs, wantScores := readSmall(t, "mcfs")
	var ids []string
	var scores []float64
	for _, layer := range []string{"mrna", "protein", "methylation"} {
		features, rows := readSmall(t, layer)
		markers, err := Select(t.Context(), zScored(rows), embedding(t, fused, 3), 15)
		if err != nil {
			t.Fatal(err)
		}
		for _, marker := range markers {
			ids, scores = append(ids, layer+" "+features[marker.Feature]), append(scores, marker.Score)
		}
	}
	near := func(a float64, b []float64) bool { return scalar.EqualWithinRel(a, b[0], 1e-6) }
	if !slices.Equal(ids, wantIDs) || !slices.EqualFunc(scores, wantScores, near) {
		t.Errorf("got %v %v, want %v %v", ids, scores, wantIDs, wantScores)
	}
}

func TestPathsWithDropsMatchScikitLearn(t *testing.T) {
	var cases []struct {
		Name     string
		Features [][]float64
		Target   []float64
		Scores   [][]float64 // at the first knot with 1, 2, … coefficients, and then at the end
	}
	text, err := os.ReadFile("testdata/paths.json")
	if err := errors.Join(err, json.Unmarshal(text, &cases)); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for i, want := range c.Scores {
			markers, err := Select(t.Context(), zScored(c.Features), [][]float64{c.Target}, i+1)
			got := make([]float64, len(c.Features))
			for _, marker := range markers {
				got[marker.Feature] = marker.Score
			}
			if err != nil || !floats.EqualApprox(got, want, 1e-7) {
				t.Errorf("%s, %d markers: got %v, %v; want %v", c.Name, i+1, got, err, want)
			}
		}
	}
}

// discreteRows are rich in duplicates, constant rows, ties and exact linear combinations.
func discreteRows(t *rapid.T) (rows [][]float64, draw func() float64, r *rand.Rand) {
	r = random.Stream(rapid.Uint64().Draw(t, "seed"), "test", 0)
	levels := rapid.IntRange(2, 5).Draw(t, "levels")
	draw = func() float64 { return float64(r.IntN(levels)) }
	return randomRows(rapid.IntRange(1, 80).Draw(t, "features"), rapid.IntRange(3, 14).Draw(t, "patients"), draw), draw, r
}

// A lasso solution is optimal if no feature's correlation with the residual exceeds the level, and
// each non-zero coefficient's meets it with the same sign.
func TestPathsStayOptimalUnderTies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, draw, _ := discreteRows(t)
		features, count := zScored(rows), rapid.IntRange(1, 15).Draw(t, "count")
		residual, varies := centredUnit(randomRows(1, features.Columns, draw)[0])
		if !varies {
			t.Skip("a constant target")
		}
		distinct, _ := distinctRows(t.Context(), features)
		d := design{features, distinct}
		paths, _ := followPaths(t.Context(), d, [][]float64{residual}, count)
		p := paths[0]
		if !p.ended() && p.nonZero() < count {
			t.Fatalf("stopped at %d coefficients", p.nonZero())
		}
		for _, a := range p.active {
			floats.AddScaled(residual, -a.coefficient, d.feature(a.feature))
		}
		for i := range features.Rows {
			if c := floats.Dot(features.Row(i), residual); math.Abs(c) > p.level+1e-8 {
				t.Fatalf("feature %d has the correlation %g, above the level %g", i, c, p.level)
			}
		}
		for _, a := range p.active {
			if c := floats.Dot(d.feature(a.feature), residual); math.Abs(c-a.sign*p.level) > 1e-8 || a.sign*a.coefficient < -1e-12 {
				t.Fatalf("%+v has the correlation %g at the level %g", a, c, p.level)
			}
		}
	})
}

func TestDuplicatesMatchComparingAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, _, r := discreteRows(t)
		for range len(rows) { // near copies, on either side of the threshold
			row, noise := slices.Clone(rows[r.IntN(len(rows))]), math.Pow(10, -4-2*r.Float64())
			for j := range row {
				row[j] = noise*r.NormFloat64() - row[j]
			}
			rows = append(rows, row)
		}
		var want []int
		for i, row := range rows {
			same := func(j int) bool { return math.Abs(stat.Correlation(row, rows[j], nil)) > 1-1e-10 }
			if slices.Min(row) < slices.Max(row) && !slices.ContainsFunc(want, same) {
				want = append(want, i)
			}
		}
		if got, err := distinctRows(t.Context(), zScored(rows)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestEdges(t *testing.T) {
	features := zScored([][]float64{{1, 1, 1, 1}, {4, 2, 0, 6}, {2, 3, 4, 1}, {1, 0, 0, 0}})
	for name, c := range map[string]struct {
		target []float64
		count  int
		want   []int
	}{
		"the earlier duplicate explains it all": {[]float64{2, 3, 4, 1}, 3, []int{1}},
		"a constant target":                     {[]float64{0.1, 0.1, 0.1, 0.1}, 3, nil},
		"no markers wanted":                     {[]float64{2, 3, 4, 1}, 0, nil},
	} {
		markers, err := Select(t.Context(), features, [][]float64{c.target}, c.count)
		if err != nil || !slices.EqualFunc(markers, c.want, func(m Marker, row int) bool { return m.Feature == row }) {
			t.Errorf("%s: got %v, %v; want the rows %v", name, markers, err, c.want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Select(ctx, features, [][]float64{{1, 2, 3, 4}}, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSelect(b *testing.B) {
	for _, shape := range [][2]int{{20_000, 300}, {2000, 2000}} {
		b.Run(fmt.Sprint(shape), func(b *testing.B) {
			draw := random.Stream(1, "test", 0).NormFloat64
			features, eigenvectors := zScored(randomRows(shape[0], shape[1], draw)), randomRows(4, shape[1], draw)
			for b.Loop() {
				if _, err := Select(b.Context(), features, eigenvectors, 15); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
