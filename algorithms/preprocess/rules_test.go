package preprocess

import (
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

// The expected values here are worked out from the rules in docs/preparation.md.

// A platform makes a value from a level of expression, in log2 units around 0, and the sample's loading.
type platform struct {
	value   func(level, loading float64) float64
	scale   Scale
	choices Choices
}

var (
	asItIs    = Choices{None, ZerosValue, NormalizeNone}
	perDepth  = Choices{LogCPM, ZerosValue, NormalizeNone}
	platforms = map[string]platform{
		"counts": {func(x, load float64) float64 { return math.Round(math.Exp2(6 + x + load)) }, Counts, perDepth},
		"fpkm":   {func(x, load float64) float64 { return math.Exp2(5 + x + load) }, Counts, perDepth},
		"intensities": {
			func(x, load float64) float64 { return math.Exp2(22 + x + load) }, Intensities, Choices{Log2, ZerosMissing, NormalizeMedian},
		},
		"logs":        {func(x, _ float64) float64 { return 10 + x }, Continuous, asItIs},
		"ratios":      {func(x, _ float64) float64 { return x }, Continuous, asItIs},
		"uneven logs": {func(x, load float64) float64 { return 22 + x + load }, Continuous, Choices{None, ZerosValue, NormalizeMedian}},
		"fractions":   {func(x, load float64) float64 { return 1 / (1 + math.Exp(x+load)) }, Fractions, asItIs},
		"percentages": {func(x, _ float64) float64 { return min(max(70+10*x, 0), 100) }, Continuous, asItIs},
		"calls":       {func(x, load float64) float64 { return min(max(math.Round(x+load), -4), 5) }, Calls, asItIs},
	}
)

func (p platform) measure(seed uint64, features, samples int) [][]float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	rows := make([][]float64, features)
	for i := range rows {
		level := 2 * random.NormFloat64()
		for j := range samples {
			loading := 1.5 * float64(j%3-1)
			rows[i] = append(rows[i], p.value(level+random.NormFloat64(), loading))
		}
	}
	return rows
}

func prepared(t rapid.TB, source Source, opts Options) *Layer {
	t.Helper()
	layer, err := Prepare(context.Background(), source, opts)
	if err != nil {
		t.Fatal(err)
	}
	return layer
}

func drawLayer(t *rapid.T) (platform, [][]float64) {
	p := platforms[rapid.SampledFrom(slices.Sorted(maps.Keys(platforms))).Draw(t, "platform")]
	return p, p.measure(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(200, 400).Draw(t, "features"), rapid.IntRange(9, 30).Draw(t, "samples"))
}

func TestOneCellNeverChangesTheTreatment(t *testing.T) {
	strays := rapid.OneOf(rapid.SampledFrom([]float64{gap, 0, 0.5, -1, 1.01, 101, 1001, -999, 1e9}), rapid.Float64Range(-1e9, 1e9))
	rapid.Check(t, func(t *rapid.T) {
		p, rows := drawLayer(t)
		for _, when := range []string{"before", "after"} {
			if layer := prepared(t, sourceOf(rows), defaults); layer.Scale != p.scale || layer.Choices != p.choices || layer.Ambiguous {
				t.Fatalf("%s the change: %s, %v, ambiguous %t", when, layer.Scale, layer.Choices, layer.Ambiguous)
			}
			row := rapid.SampledFrom(rows).Draw(t, "row")
			row[rapid.IntRange(0, len(row)-1).Draw(t, "column")] = strays.Draw(t, "value")
		}
	})
}

func TestOrderOfRowsAndRecordedChoicesGiveTheSameBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, rows := drawLayer(t)
		opts := defaults
		opts.TopFeatures = rapid.SampledFrom([]int{0, 25}).Draw(t, "top")
		first := prepared(t, sourceOf(rows), opts)
		order := rapid.Permutation(count(len(rows))).Draw(t, "order")
		shuffled := make([][]float64, len(rows))
		for i, feature := range order {
			shuffled[i] = rows[feature]
		}
		if again := prepared(t, sourceOf(shuffled, order...), opts); !slices.Equal(again.Values.Data, first.Values.Data) {
			t.Fatal("the order of the rows changed the values")
		}
		opts.Choices, opts.SamplesSettled = first.Choices, true
		if again := prepared(t, sourceOf(rows), opts); !slices.Equal(again.Values.Data, first.Values.Data) {
			t.Fatal("the recorded choices gave other values")
		}
	})
}

func TestProjectedSamplesAreTreatedAsTheLayersOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, rows := drawLayer(t)
		opts := defaults
		opts.TopFeatures = rapid.SampledFrom([]int{0, 25}).Draw(t, "top")
		layer, alone := prepared(t, sourceOf(rows), opts), sourceOf(rows)
		alone.Samples = []int{2}
		values, _, err := layer.Project(t.Context(), alone, count(len(rows)))
		for i, v := range values.Data {
			if err != nil || v != layer.Values.Row(i)[2] {
				t.Fatalf("feature %d is %v (%v), want %v", i, v, err, layer.Values.Row(i)[2])
			}
		}
	})
}

func sortedMedian(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

func TestMedianMatchesSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.OneOf(rapid.Float64Range(-9, 9), rapid.SampledFrom([]float64{0, 1})), 1, 60).Draw(t, "values")
		if want, got := sortedMedian(values), Median(values); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestOffsetsAreMedianDifferencesFromTheMeans(t *testing.T) {
	rows := platforms["uneven logs"].measure(1, 41, 10)
	offsets := make([]float64, 10)
	for j := range offsets {
		var differences []float64
		for _, row := range rows {
			differences = append(differences, row[j]-stat.Mean(row, nil))
		}
		offsets[j] = sortedMedian(differences)
	}
	var want [][]float64
	for _, row := range rows {
		want = append(want, floats.SubTo(make([]float64, 10), row, offsets))
	}
	constant := slices.Repeat([]float64{20}, 10) // must not come back as the offsets' mirror image
	source := sourceOf(append(rows, constant))
	wantValues(t, source, defaults, want...)
	limited := defaults
	limited.TopFeatures = 41
	wantValues(t, source, limited, want...)

	if few := prepared(t, sourceOf(rows[:fewestToNormalize-1]), defaults); few.Normalize != NormalizeNone {
		t.Error("a handful of features was normalized unasked")
	}
}

func TestZerosAndNegativesOfLinearLayers(t *testing.T) {
	opts := defaults
	opts.MaxMissing, opts.Impute = 0.5, ImputeMin
	rows := [][]float64{{63, 0, 255, 127}, {511, 63, -3, 1023}}
	if layer := wantValues(t, sourceOf(rows), opts, []float64{6, 6, 8, 7, 9, 6, 6, 10}); layer.Negatives != 1 || layer.ZerosAsGaps != 2 {
		t.Errorf("%d negatives and %d zeros", layer.Negatives, layer.ZerosAsGaps)
	}
	opts.Zeros = ZerosValue
	wantValues(t, sourceOf(rows), opts, []float64{6, 0, 8, 7, 9, 6, 0, 10})

	opts.Transform = Log2
	if _, err := Prepare(t.Context(), sourceOf([][]float64{{5, 6, -1}, {7, 9, 8}}), opts); !errors.Is(err, ErrNegative) {
		t.Errorf("logging logarithms gives %v", err)
	}
}

func TestEmptyAndSparseSamplesAreAbsent(t *testing.T) {
	for name, blank := range map[string]float64{"logs": gap, "counts": gap, "intensities": 0} {
		for _, left := range []int{0, 8} {
			rows, want := platforms[name].measure(1, 100, 12), []int{0, 3, 7, 8} // more than max_missing allows
			for _, row := range rows[left:] {
				for _, sample := range want {
					row[sample] = blank
				}
			}
			_, err := Prepare(t.Context(), sourceOf(rows), defaults)
			if absent, ok := errors.AsType[*AbsentError](err); !ok || !slices.Equal(absent.Samples, want) {
				t.Errorf("%s with %d values left gives %v", name, left, err)
			}
		}
	}
}

func TestSamplesThatLackTheKeptFeaturesAreAbsent(t *testing.T) {
	rows := platforms["ratios"].measure(1, 100, 12)
	for _, row := range rows[:30] {
		floats.Scale(9, row)
		row[5] = gap
	}
	opts := defaults
	opts.TopFeatures = 30
	_, err := Prepare(t.Context(), sourceOf(rows), opts)
	if absent, ok := errors.AsType[*AbsentError](err); !ok || !slices.Equal(absent.Samples, []int{5}) {
		t.Errorf("got %v", err)
	}
}

func TestTopFeaturesNeverHoldTheWholeMatrix(t *testing.T) {
	const features, samples = 40_000, 250
	const eighthOfWhole = features * samples // in bytes
	pattern := platforms["intensities"].measure(1, 101, samples)
	source := Source{Samples: count(samples), FeatureOf: count(features), Features: features}
	source.Scan = func(_ context.Context, visit func([]float64) error) (err error) {
		for i := 0; i < features && err == nil; i++ {
			err = visit(pattern[i%len(pattern)])
		}
		return err
	}
	probes := source
	probes.FeatureOf, probes.Features = slices.Repeat(count(features/100), 100), features/100
	opts := defaults
	opts.TopFeatures = 100
	for name, source := range map[string]Source{"distinct rows": source, "rows that are merged": probes} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		layer := prepared(t, source, opts)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > eighthOfWhole || layer.Normalize != NormalizeMedian {
			t.Errorf("%s take %d bytes, with the normalization %s", name, used, layer.Normalize)
		}
	}
}

func TestSkewedSmallValuesAreAmbiguous(t *testing.T) {
	small := platform{value: func(x, load float64) float64 { return math.Exp2(x + load - 3) }}
	if layer := prepared(t, sourceOf(small.measure(1, 200, 20)), defaults); !layer.Ambiguous || layer.Transform != None {
		t.Errorf("ambiguous %t, with the transform %s", layer.Ambiguous, layer.Transform)
	}
}
