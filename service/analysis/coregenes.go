package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/enrich"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// A featureMap takes features such as miRNAs or CpG sites to genes.
type featureMap struct {
	*library
	regulators *ids.RegulatorIndex
}

// genesFor returns the genes behind some features, and how many of the features have any.
func (m *featureMap) genesFor(features []string) (genes geneIndex, mapped int) {
	reached := make([]bool, len(m.genes))
	var names []string
	for _, feature := range features {
		sets := m.regulators.Find(feature)
		mapped += min(len(sets), 1)
		for _, set := range sets {
			for _, member := range m.sets[set].Members {
				if !reached[member] {
					reached[member], names = true, append(names, m.genes[member])
				}
			}
		}
	}
	return indexGenes(names), mapped
}

func (p *subtypePipeline) planEnrichment(ctx context.Context) (err error) {
	p.maps = make([]*featureMap, len(p.layers))
	for i, l := range p.layers {
		if l.FeatureGenes != "" {
			if p.maps[i], err = p.openMap(ctx, fmt.Sprintf("layers[%d].feature_genes", i), l); err != nil {
				return err
			}
		}
	}
	if p.libraries, err = p.openLibraries(ctx, "gene_sets", p.GeneSets, false); err != nil || len(p.libraries) == 0 {
		return err
	}
	if p.FeaturesPerLayer == 0 {
		return invalid("gene_sets: enrichment tests the markers' genes, so features_per_layer cannot be 0.")
	}
	return p.matchLibraries("The library", p.libraries, unite(p.genesOfLayers()...), p.layers)
}

func (p *subtypePipeline) openMap(ctx context.Context, field string, l *layer) (*featureMap, error) {
	library, err := p.openLibrary(ctx, field, l.FeatureGenes, false)
	if err != nil {
		return nil, err
	}
	regulators := make([]string, len(library.sets))
	for i, set := range library.sets {
		regulators[i] = set.Name
	}
	m := &featureMap{library, ids.NewRegulatorIndex(regulators)}
	_, mapped := m.genesFor(l.features.names)
	if mapped == 0 {
		return nil, problem.New(problem.UnmatchedIDs, "%s: %s names none of the layer's features. It maps %s, while the layer has %s.",
			field, problem.Quote(m.Name), examples(regulators), examples(l.features.names))
	}
	p.Notes.AddCount("mapped_features", fmt.Sprintf("%s: %s has genes for %d of its %d features.", l, problem.Quote(m.Name), mapped, l.features.size()), mapped, nil)
	return m, nil
}

// genesOfLayers returns the genes behind all features of each layer.
func (p *subtypePipeline) genesOfLayers() []geneIndex {
	genes := make([]geneIndex, len(p.layers))
	for i, l := range p.layers {
		if genes[i] = l.features; p.maps[i] != nil {
			genes[i], _ = p.maps[i].genesFor(l.features.names)
		}
	}
	return genes
}

// speaksOfGenes reports whether a layer has a map, or else any gene of the library.
func (p *subtypePipeline) speaksOfGenes(layer int, l *library) bool {
	return p.maps[layer] != nil || p.layers[layer].features.count(l.genes) > 0
}

func (p *subtypePipeline) genesOfMarker(m marker) geneIndex {
	genes := p.layers[m.layer].features.subset([]int{m.feature})
	if p.maps[m.layer] != nil {
		genes, _ = p.maps[m.layer].genesFor(genes.names)
	}
	return genes
}

func (p *subtypePipeline) publishCoreGenes(markers []marker) {
	counted := make([]bool, len(p.layers))
	for i, l := range p.layers {
		counted[i] = len(p.libraries) == 0 || slices.ContainsFunc(p.libraries, func(library *library) bool { return p.speaksOfGenes(i, library) })
		if !counted[i] {
			p.Notes.AddCount("layer_without_genes", fmt.Sprintf("%s has neither feature_genes nor a gene of any library, so it gives no core genes.", l), 1, nil)
		}
	}
	var rows []result.CoreGene
	for _, m := range markers {
		if counted[m.layer] {
			for _, gene := range p.genesOfMarker(m).names {
				rows = append(rows, result.CoreGene{Gene: gene, Layer: p.layers[m.layer].Name, Feature: m.name})
			}
		}
	}
	publish(p.Study, result.CoreGenes, rows)
}

// enrichCoreGenes builds the query from the markers, and the universe in the same way from all features.
func (p *subtypePipeline) enrichCoreGenes(ctx context.Context, markers []marker) error {
	var rows []result.Enrichment
	genes := p.genesOfLayers()
	for _, l := range p.libraries {
		var parts []geneIndex
		var core []string
		for layer := range p.layers {
			if !p.speaksOfGenes(layer, l) {
				continue
			}
			parts = append(parts, genes[layer])
			for _, m := range markers {
				if m.layer == layer {
					core = append(core, p.genesOfMarker(m).keys...)
				}
			}
		}
		universe := unite(parts...)
		query := slices.Compact(slices.Sorted(slices.Values(universe.findAll(core))))
		found, err := p.newEnricher(l, universe, p.SetSizes).test(ctx, [][]int{query}, enrich.Significant)
		if err != nil {
			return err
		}
		rows = append(rows, found[0]...)
	}
	publish(p.Study, result.Enrichments, rows)
	return nil
}
