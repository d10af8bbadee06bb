package groups

import (
	"fmt"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// BenchmarkDescribe writes differential and pathways for 20,000 features by 500 samples in 5 groups, with GO.
// In each group, the genes of 20 sets are shifted. bench/limma.R does the same with limma.
func BenchmarkDescribe(b *testing.B) {
	const features, samples, shifted = 20_000, 500, 20
	lab, r := studytest.New(b), random.Stream(1, "bench", 0)
	s := lab.NewStudy()
	library, err := input.OpenLibrary(b.Context(), s, "gene_sets", lab.GeneSets("go", studytest.Reference(b, "data/gene_sets/go_bp_human.gmt.gz")))
	expect.OK(b, err)
	names := append([]string{}, library.Genes...)
	for len(names) < features+100 {
		names = append(names, fmt.Sprint("other", len(names)))
	}
	layer := input.Prepared{Name: "mrna", Features: input.GenesOf(names).Subset(order.Places(features)), Values: kernel.NewMatrix[float64](features, samples)}
	g := Groups{Names: []string{"1", "2", "3", "4", "5"}, Of: make([]int, samples)}
	for i := range layer.Values.Data {
		layer.Values.Data[i], g.Of[i%samples] = r.NormFloat64(), i%len(g.Names)
	}
	sets := library.SetsWithin(layer.Features)
	for i := range shifted * len(g.Names) {
		for _, feature := range sets[r.IntN(len(sets))] {
			for sample := i % len(g.Names); sample < samples; sample += len(g.Names) {
				layer.Values.Row(feature)[sample] += 0.5
			}
		}
	}
	cohort := input.Cohort{Layers: []input.Layer{{Layer: model.Layer{Dataset: library.ID}}}, Members: [][]int{order.Places(samples)}}
	d := Describer{Study: s, Inputs: Inputs{Cohort: cohort, Libraries: []*input.Library{library}, SetSizes: model.Default[model.SetSizes]()}}
	for b.Loop() {
		expect.OK(b, d.Describe(b.Context(), []input.Prepared{layer}, g))
	}
}
