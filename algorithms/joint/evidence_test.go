package joint

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/simulate"
)

var cohorts = flag.Int("cohorts", 20, "cohorts of each kind in TestNoStructureIsSeldomSignificant")

func TestNoStructureIsSeldomSignificant(t *testing.T) {
	for name, draw := range map[string]func(r *rand.Rand, n int) []fusion.Layer{
		"pure noise":   func(r *rand.Rand, n int) []fusion.Layer { return gaussianLayers(r, n, 0, 300, 100, 50) },
		"one Gaussian": func(r *rand.Rand, n int) []fusion.Layer { return gaussianLayers(r, n, 1+r.IntN(10), 300, 100, 50) },
		"one Gaussian, beside independent mutations": func(r *rand.Rand, n int) []fusion.Layer {
			return append(gaussianLayers(r, n, 2, 100), mutations(r, n))
		},
		"one Gaussian, where half lack a layer": func(r *rand.Rand, n int) []fusion.Layer {
			return append(gaussianLayers(r, n, 2, 100), without(gaussianLayers(r, n, 2, 100)[0], func(i int) bool { return i%2 == 0 }))
		},
	} {
		significant := 0
		for trial := range *cohorts {
			r := rand.New(rand.NewPCG(1, uint64(trial)))
			n := 30 + r.IntN(170)
			f := must(Find(t.Context(), draw(r, n), n))
			if must(f.Evidence(t.Context(), uint64(trial))).P <= 0.05 {
				significant++
			}
		}
		t.Logf("%s: %d of %d have p ≤ 0.05", name, significant, *cohorts)
		if significant > max(3, *cohorts*7/100) {
			t.Errorf("%s: too many are significant", name)
		}
	}
}

// mutations draws a few genes that are often mutated, among others that seldom are.
func mutations(r *rand.Rand, patients int) fusion.Layer {
	calls := kernel.NewMatrix[float64](16, patients)
	for gene := range calls.Rows {
		for _, patient := range r.Perm(patients)[:1+patients/(2+gene*gene)] {
			calls.Row(gene)[patient] = 1
		}
	}
	return whole(calls)
}

// With equal weights the edge is Marchenko and Pastur's, (1 + √(p / (n − 1)))².
func TestShuffledEdgeOfEqualFeatures(t *testing.T) {
	if edge := shuffledEdge(slices.Repeat([]float64{1}, 400), 101); math.Abs(edge-9) > 1e-6 {
		t.Errorf("the edge is %v", edge)
	}
}

func TestPrincipalComponentsDoNotPassForShuffled(t *testing.T) {
	layers, _ := simulated(simulate.Options{Patients: 300, Noise: 1, Seed: 1})
	_, components := principalAxes(layers[0].Values.Slice(0, 200))
	f := must(Find(t.Context(), []fusion.Layer{whole(components.Slice(0, 20))}, 300))
	if f.Layers[0].Unstructured {
		t.Error("the layer is taken for shuffled")
	}
}

func TestEvidenceFindsThePlantedNumber(t *testing.T) {
	for _, opts := range []simulate.Options{{Patients: 200, Noise: 0.8, Seed: 1}, {Patients: 100, Noise: 2, Seed: 2}, {Patients: 1200, Noise: 3, Seed: 3}} {
		layers, _ := simulated(opts)
		e := must(must(Find(t.Context(), layers, opts.Patients)).Evidence(t.Context(), 1))
		if best := 2 + floats.MaxIdx(e.For[2:]); best != simulate.Subtypes || e.P != 1.0/(Clouds+1) {
			t.Errorf("%+v: the evidence is %v, with p = %v", opts, e.For[2:], e.P)
		}
	}
}

func TestTwoVeryCleanGroupsAreTwo(t *testing.T) {
	const n = 400
	for seed := range uint64(3) {
		layers := gaussianLayers(rand.New(rand.NewPCG(seed, 1)), n, 0, 700)
		for at := range layers[0].Values.Data {
			layers[0].Values.Data[at] += 8 * float64(min(at%n%3, 1))
		}
		e := must(must(Find(t.Context(), layers, n)).Evidence(t.Context(), 1))
		if floats.MaxIdx(e.For[2:]) != 0 {
			t.Errorf("the evidence is %v", e.For[2:])
		}
	}
}
