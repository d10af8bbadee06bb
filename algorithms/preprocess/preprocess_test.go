package preprocess

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

var (
	gap      = math.NaN()
	defaults = Options{Choices: Choices{Auto, ZerosAuto, NormalizeAuto}, Duplicates: MergeMean, MaxMissing: 0.2, Impute: ImputeKNN}
)

func count(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

// sourceOf makes each row a feature of its own, unless features are given.
func sourceOf(rows [][]float64, features ...int) Source {
	if features == nil {
		features = count(len(rows))
	}
	return Source{Samples: count(len(rows[0])), FeatureOf: features, Features: slices.Max(features) + 1,
		Scan: func(_ context.Context, visit func([]float64) error) (err error) {
			for i := 0; i < len(rows) && err == nil; i++ {
				err = visit(rows[i])
			}
			return err
		}}
}

func readSmall(t *testing.T, name string) (rows [][]float64) {
	text, err := os.ReadFile("../../cmd/nacre/testdata/small/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		var row []float64
		for _, cell := range strings.Split(line, "\t")[1:] {
			value, _ := strconv.ParseFloat(strings.Replace(cell, "NA", "NaN", 1), 64)
			row = append(row, value)
		}
		rows = append(rows, row)
	}
	return rows
}

func wantValues(t *testing.T, source Source, opts Options, want ...[]float64) *Layer {
	t.Helper()
	layer, err := Prepare(t.Context(), source, opts)
	if err != nil {
		t.Fatal(err)
	}
	if !floats.EqualApprox(layer.Values.Data, slices.Concat(want...), 1e-10) {
		t.Errorf("got %v, want %v", layer.Values.Data, want)
	}
	return layer
}

// The expected values come from scikit-learn's KNNImputer.
func TestImputationMatchesScikitLearn(t *testing.T) {
	wantValues(t, sourceOf(readSmall(t, "mrna_with_gaps.tsv")), defaults, readSmall(t, "mrna_imputed.tsv")...)
}

// The remaining expected values are worked out from the definitions in docs/preparation.md.

func TestGapsWithoutADonor(t *testing.T) {
	for method, fills := range map[Imputation][2]float64{ImputeKNN: {25, 27}, ImputeMean: {25, 27}, ImputeMin: {24, 26}, ImputeZero: {0, 0}} {
		opts := Options{Choices: Choices{None, ZerosValue, NormalizeNone}, MaxMissing: 0.5, Impute: method, SamplesSettled: true}
		layer := wantValues(t, sourceOf([][]float64{{24, gap, 26}, {28, gap, 26}}), opts, []float64{24, fills[0], 26}, []float64{28, fills[1], 26})
		if layer.Gaps != 2 || !slices.Equal(layer.GapsOf, []int{0, 2, 0}) {
			t.Errorf("%s reports %+v", method, layer)
		}
	}
}

func TestAutomaticTransform(t *testing.T) {
	wantValues(t, sourceOf([][]float64{{1, 2, 1000}, {3, 2, 1}}), defaults, []float64{1, 2, 1000, 3, 2, 1})
	wantValues(t, sourceOf([][]float64{{1, 511, 1023}, {3, -2, -1}}), defaults, []float64{1, 511, 1023, 3, -2, -1})
	wantValues(t, sourceOf([][]float64{{63, 127, 255}, {511, 63, 1023}}), defaults, []float64{6, 7, 8, 9, 6, 10})

	log := func(perMillion float64) float64 { return math.Log2(perMillion + 1) }
	counts := wantValues(t, sourceOf([][]float64{{6, 4e6, 0}, {1, 0, 0}, {2e6 - 7, 0, 5}, {0, 0, 0}, {0, 0, 5}}), defaults,
		[]float64{2, log(1e6), 0}, []float64{log(1e6 - 3.5), 0, log(5e5)}, []float64{0, 0, log(5e5)})
	if counts.Transform != LogCPM || !slices.Equal(counts.LowCount, []int{1, 3}) {
		t.Errorf("counts give %+v", counts)
	}
}

func TestMergingAndFiltering(t *testing.T) {
	source := sourceOf([][]float64{{1, gap, 3}, {0.1, 0.1, 0.1}, {5, 6, 8}, {3, 4, 9}, {1, gap, 2}, {50, 50 + 1e-12, 50}}, 3, 0, 1, 3, 2, 4)
	layer := wantValues(t, source, defaults, []float64{5, 6, 8}, []float64{2, 4, 6})
	if got := slices.Concat(layer.Features, layer.Merged, layer.TooMissing, layer.Constant); !slices.Equal(got, []int{1, 3, 3, 2, 0, 4}) {
		t.Errorf("kept, merged, too missing and constant are %v", got)
	}
	opts := defaults
	opts.Duplicates = MergeMax
	wantValues(t, source, opts, []float64{5, 6, 8}, []float64{3, 4, 9})
}

func TestUnusableLayers(t *testing.T) {
	for want, rows := range map[error][][]float64{ErrTooFewFeatures: {{1, 1, 1}, {1, 2, 3}}, ErrExtreme: {{-1e200, 1, 1}, {1, 2, 3}}} {
		if _, err := Prepare(t.Context(), sourceOf(rows), defaults); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	_, err := Prepare(t.Context(), sourceOf([][]float64{{2000, 0, 1}, {1, 0, 300}}), defaults)
	if empty, ok := errors.AsType[*EmptyLibraryError](err); !ok || empty.Sample != 1 {
		t.Errorf("a sample without counts gives %v", err)
	}
}

func TestTopFeaturesAreTheMostVariableInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		levels := rapid.SliceOfN(rapid.IntRange(1, 5), 2, 30).Draw(t, "levels")
		features, opts := rapid.Permutation(count(len(levels))).Draw(t, "order"), defaults
		opts.TopFeatures = rapid.IntRange(2, 35).Draw(t, "top")
		rowOf := func(feature int) []float64 { return []float64{0, float64(levels[feature]), 0, 0} }
		var rows [][]float64
		for _, feature := range features {
			rows = append(rows, rowOf(feature))
		}
		want := count(len(levels))
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(stat.Variance(rowOf(b), nil), stat.Variance(rowOf(a), nil)) })
		want = slices.Sorted(slices.Values(want[:min(len(want), opts.TopFeatures)]))
		layer, err := Prepare(t.Context(), sourceOf(rows, features...), opts)
		if err != nil || !slices.Equal(layer.Features, want) {
			t.Fatalf("kept %v (%v), want %v", layer.Features, err, want)
		}
		for i, feature := range want {
			if !slices.Equal(layer.Values.Row(i), rowOf(feature)) {
				t.Fatalf("feature %d has the values %v", feature, layer.Values.Row(i))
			}
		}
	})
}
