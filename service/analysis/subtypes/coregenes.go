package subtypes

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A featureMap takes features such as miRNAs or CpG sites to genes. A nil one takes genes to themselves.
type featureMap struct {
	*input.Library
	regulators *ids.RegulatorIndex
	keys       []string // of the library's genes
}

func openMap(ctx context.Context, s *study.Study, field, id string, l input.Layer) (*featureMap, error) {
	library, err := input.OpenLibrary(ctx, s, field, id)
	if err != nil {
		return nil, err
	}
	regulators := make([]string, len(library.Sets))
	for i, set := range library.Sets {
		regulators[i] = set.Name
	}
	m := &featureMap{library, ids.NewRegulatorIndex(input.Resolve(s.Translate(regulators).Symbols)), input.Resolve(library.Genes)}
	mapped := 0
	for _, key := range l.Features.Keys {
		mapped += min(len(m.regulators.Find(key)), 1)
	}
	if mapped == 0 {
		return nil, problem.New(problem.UnmatchedIDs, "%s: %s names none of the layer's features. It maps %s, while the layer has %s.",
			field, problem.Quote(m.Name), problem.Examples(regulators), problem.Examples(l.Features.Names))
	}
	message := fmt.Sprintf("%s: %s has genes for %d of its %d features.", l, problem.Quote(m.Name), mapped, l.Features.Size())
	s.Notes.AddCount("mapped_features", message, mapped, nil)
	return m, nil
}

// genesOf returns the genes behind some features.
func (m *featureMap) genesOf(features input.Genes) input.Genes {
	if m == nil {
		return features
	}
	reached := make([]bool, len(m.Genes))
	var names, keys []string
	for _, feature := range features.Keys {
		for _, set := range m.regulators.Find(feature) {
			for _, member := range m.Sets[set].Members {
				if !reached[member] {
					reached[member] = true
					names, keys = append(names, m.Genes[member]), append(keys, m.keys[member])
				}
			}
		}
	}
	genes, _ := input.IndexResolved(names, keys)
	return genes
}

func (j *job) planEnrichment(ctx context.Context) (err error) {
	j.maps = make([]*featureMap, len(j.cohort.Layers))
	for i, l := range j.cohort.Layers {
		if id := j.options.Layers[i].FeatureGenes; id != "" {
			if j.maps[i], err = openMap(ctx, j.Study, fmt.Sprintf("layers[%d].feature_genes", i), id, l); err != nil {
				return err
			}
		}
	}
	if j.libraries, err = enrichment.OpenLibraries(ctx, j.Study, j.options.EnrichmentOptions); err != nil || len(j.libraries) == 0 {
		return err
	}
	var genes input.Genes
	for i, l := range j.cohort.Layers {
		genes = input.Unite(genes, j.maps[i].genesOf(l.Features))
	}
	return input.MatchLibraries(j.Study, "The library", j.libraries, genes, j.cohort.Layers)
}

// speaksOfGenes reports whether a layer has a map, or else any gene of the library.
func (j *job) speaksOfGenes(layers []input.Prepared, layer int, l *input.Library) bool {
	return j.maps[layer] != nil || layers[layer].Features.Count(l.Genes) > 0
}

func (j *job) genesOfMarker(layers []input.Prepared, m marker) input.Genes {
	return j.maps[m.layer].genesOf(layers[m.layer].Features.Subset([]int{m.feature}))
}

func (j *job) publishCoreGenes(layers []input.Prepared, markers []marker) {
	counted := make([]bool, len(layers))
	for i, l := range layers {
		speaks := func(library *input.Library) bool { return j.speaksOfGenes(layers, i, library) }
		counted[i] = len(j.libraries) == 0 || slices.ContainsFunc(j.libraries, speaks)
		if !counted[i] {
			message := fmt.Sprintf("%s has neither feature_genes nor a gene of any library, so it gives no core genes.", l)
			j.Notes.AddCount("layer_without_genes", message, 1, nil)
		}
	}
	var rows []result.CoreGene
	for _, m := range markers {
		if !counted[m.layer] {
			continue
		}
		for _, gene := range j.genesOfMarker(layers, m).Names {
			rows = append(rows, result.CoreGene{Gene: gene, Layer: layers[m.layer].Name, Feature: m.name})
		}
	}
	study.Publish(j.Study, result.CoreGenes, rows)
}

// testCoreGenes builds the query from the markers, and the universe in the same way from all features.
func (j *job) testCoreGenes(ctx context.Context, layers []input.Prepared, markers []marker) error {
	if len(j.libraries) == 0 || j.options.FeaturesPerLayer == 0 {
		return nil
	}
	ctx = j.Stage(ctx, "enrichment", 0.9)
	all, core := make([]input.Genes, len(layers)), make([]input.Genes, len(layers))
	for i, l := range layers {
		all[i] = j.maps[i].genesOf(l.Features)
	}
	for _, m := range markers {
		core[m.layer] = input.Unite(core[m.layer], j.genesOfMarker(layers, m))
	}
	return study.PublishEach(j.Study, result.Enrichments, func(add func(...result.Enrichment)) error {
		for _, library := range j.libraries {
			var universe, query input.Genes
			for i := range layers {
				if j.speaksOfGenes(layers, i, library) {
					universe, query = input.Unite(universe, all[i]), input.Unite(query, core[i])
				}
			}
			tester := enrichment.NewTester(j.Study, library, universe, j.options.SetSizes)
			if err := tester.Test(ctx, universe.PlacesOf(query), significance.Level, add); err != nil {
				return err
			}
		}
		return nil
	})
}
