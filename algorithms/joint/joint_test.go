package joint

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/simulate"
)

func TestPlantedSubtypesSurviveHeavyNoise(t *testing.T) {
	const trials = 10
	mean := 0.0
	for seed := range uint64(trials) {
		layers, truth := simulated(simulate.Options{Patients: 200, Noise: 5, Seed: 100 + seed})
		labels := subtypesOf(t.Context(), must(Find(t.Context(), layers, 200)), simulate.Subtypes)
		mean += agreement.NewTable(labels, truth).NMI() / trials
	}
	if mean < 0.7 {
		t.Errorf("the mean NMI is %v", mean)
	}
}

// With one factor the graph is a chain, whose eigenvalues all but coincide.
func TestTwoSubtypesOnOneFactor(t *testing.T) {
	const n = 5000
	layers, truth := gaussianLayers(rand.New(rand.NewPCG(1, 1)), n, 0, 3), make([]int, n)
	for at := range layers[0].Values.Data {
		truth[at%n] = min(at%n%3, 1)
		layers[0].Values.Data[at] += 5 * float64(truth[at%n])
	}
	f := must(Find(t.Context(), layers, n))
	if ari := agreement.NewTable(subtypesOf(t.Context(), f, 2), truth).AdjustedRand(); f.Scores.Rows != 1 || ari < 0.99 {
		t.Errorf("%d factors give an adjusted Rand index of %v", f.Scores.Rows, ari)
	}
}

// The simulation's first layer cannot tell subtype 0 from subtype 1.
func TestALayerAloneIsClusteredThroughLandmarks(t *testing.T) {
	const n = 2 * mostLandmarks
	layers, truth := simulated(simulate.Options{Patients: n, Noise: 2, Seed: 1})
	for i := range truth {
		truth[i] = max(truth[i]-1, 0)
	}
	labels := must(must(Find(t.Context(), layers[:1], n)).Layers[0].Clusters(t.Context(), fusion.DefaultKernel(n), 3, 1))
	if ari := agreement.NewTable(labels, truth).AdjustedRand(); ari < 0.95 {
		t.Errorf("the adjusted Rand index is %v", ari)
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	layers, _ := simulated(simulate.Options{Patients: 400, Noise: 4, Seed: 1})
	layers[1] = without(layers[1], func(i int) bool { return i%7 == 0 })
	run := func(threads int) []any {
		ctx := parallel.WithPool(t.Context(), parallel.NewPool(threads))
		f := must(Find(ctx, layers, 400))
		return []any{f.Scores, subtypesOf(ctx, f, 4), must(f.Evidence(ctx, 1)), must(f.Shares(ctx, 1, 50))}
	}
	if !reflect.DeepEqual(run(1), run(5)) {
		t.Error("1 and 5 threads disagree")
	}
}

// The expected values are gonum's correlations. Without clipping, they are those of the raw features.
func TestSharesAreCorrelations(t *testing.T) {
	layers := gaussianLayers(rand.New(rand.NewPCG(1, 1)), 80, 3, 60, 120)
	layers[1] = without(layers[1], func(i int) bool { return i < 10 })
	layers[1].Standardize = false
	f, values := must(Find(t.Context(), layers, 80)), layers[1].Values
	for factor, share := range must(f.Shares(t.Context(), 1, 5)) {
		explained, total, correlations := 0.0, 0.0, make([]float64, values.Rows)
		for i := range correlations {
			correlations[i] = stat.Correlation(values.Row(i), f.Scores.Row(factor)[10:], nil)
			variance := stat.Variance(values.Row(i), nil)
			explained, total = explained+variance*correlations[i]*correlations[i], total+variance
		}
		first := share.Loadings[0]
		got := []float64{share.VarianceExplained, first.Correlation, math.Abs(first.Correlation)}
		want := []float64{explained / total, correlations[first.Feature], floats.Norm(correlations, math.Inf(1))}
		if !floats.EqualApprox(got, want, 1e-5) {
			t.Errorf("factor %d: got %v, want %v", factor, got, want)
		}
	}
}

func TestNewPatientsGetTheirSubtype(t *testing.T) {
	layers, truth := simulated(simulate.Options{Patients: 500, Noise: 2, Seed: 1})
	var known, newcomers []fusion.Layer
	for _, l := range layers {
		known = append(known, without(l, func(i int) bool { return i >= 400 }))
		newcomers = append(newcomers, whole(without(l, func(i int) bool { return i < 400 }).Values))
	}
	newcomers[2] = without(newcomers[2], func(i int) bool { return i < 30 })
	f := must(Find(t.Context(), known, 400))
	if placed := must(f.place(t.Context(), known, 400)); !floats.EqualApprox(placed.Data, f.Scores.Data, 1e-3) {
		t.Error("the cohort's own patients are not placed at their scores")
	}
	votes, right := must(f.Vote(t.Context(), truth, simulate.Subtypes, fusion.DefaultKernel(400), newcomers, 100)), 0
	for i, subtype := range truth[400:] {
		if floats.MaxIdx(votes.Row(i)) == subtype && math.Abs(floats.Sum(votes.Row(i))-1) < 1e-12 {
			right++
		}
	}
	if right < 97 {
		t.Errorf("%d of 100 got their subtype", right)
	}
}

// Layers of calls are full of twins, ties and exactly repeated eigenvalues.
func TestDegenerateLayersGiveFiniteAnswers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n, kinds := rapid.IntRange(4, 70).Draw(t, "patients"), rapid.IntRange(2, 8).Draw(t, "kinds")
		scale := rapid.SampledFrom([]float64{1e-90, 1, 1e90}).Draw(t, "scale")
		var layers []fusion.Layer
		for _, features := range rapid.SliceOfN(rapid.IntRange(2, 80), 1, 3).Draw(t, "features") {
			values := kernel.NewMatrix[float64](features, n)
			for feature := range features {
				calls := 1 | r.IntN(256)&^2
				for i := range n {
					values.Row(feature)[i] = scale * float64(calls>>(i%kinds)&1)
				}
			}
			layers = append(layers, whole(values))
			layers[len(layers)-1].Standardize = r.IntN(2) == 0
		}
		f := must(Find(t.Context(), layers, n))
		e, labels := must(f.Evidence(t.Context(), 1)), subtypesOf(t.Context(), f, 2)
		if math.IsNaN(floats.Sum(f.Scores.Data)+floats.Sum(e.For)) || e.P <= 0 || slices.Max(labels) != 1 {
			t.Fatalf("scores %v, evidence %v, labels %v", f.Scores, e, labels)
		}
		if distinct := Distinct(Points(f.Scores), n); distinct > kinds {
			t.Fatalf("%d kinds of patient give %d points", kinds, distinct)
		}
	})
}
