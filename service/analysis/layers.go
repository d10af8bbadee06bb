package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
)

// A layer is a matrix on its way through a pipeline.
type layer struct {
	Layer
	source   source
	matrix   *dataset.Matrix
	features geneIndex // the distinct ones; after preparation, those that are left
	rowOf    []int     // the feature in each stored row
	samples  []string  // those in use, in order of id
	columns  []int     // where they are stored

	prepared *preprocess.Layer
}

func (l *layer) String() string { return "Layer " + problem.Quote(l.Name) }

const minSamples = 3

// openLayers reads the layers' ids, names the layers, and selects their samples.
func (s *Study) openLayers(ctx context.Context, request *Common) ([]*layer, error) {
	if len(request.Layers) > s.maxLayers {
		return nil, problem.New(problem.LimitExceeded, "layers: %d is past the limit of %d (--max-layers).", len(request.Layers), s.maxLayers)
	}
	if err := request.check(); err != nil {
		return nil, err
	}
	layers, taken := make([]*layer, len(request.Layers)), map[string]bool{}
	for i, spec := range request.Layers {
		if taken[spec.Name] {
			return nil, invalid("layers[%d].name: %s names an earlier layer too.", i, problem.Quote(spec.Name))
		}
		taken[spec.Name] = spec.Name != ""
	}
	for i := range layers {
		l, err := s.openLayer(ctx, fmt.Sprintf("layers[%d].dataset", i), request.Layers[i])
		if err != nil {
			return nil, err
		}
		if l.Name == "" {
			l.Name = l.source.Name
			for number := 2; taken[l.Name]; number++ {
				l.Name = fmt.Sprint(l.source.Name, "_", number)
			}
			taken[l.Name] = true
		}
		layers[i], request.Layers[i] = l, l.Layer
	}
	if err := s.selectSamples(layers, "include_samples", request.IncludeSamples, true); err != nil {
		return nil, err
	}
	if err := s.selectSamples(layers, "exclude_samples", request.ExcludeSamples, false); err != nil {
		return nil, err
	}
	for _, l := range layers {
		if len(l.samples) < minSamples || l.features.size() < 2 {
			return nil, problem.New(problem.UnusableData, "%s has %d features and %d samples to use, but needs at least 2 and %d.", l, l.features.size(), len(l.samples), minSamples)
		}
	}
	return layers, nil
}

func (s *Study) openLayer(ctx context.Context, field string, spec Layer) (_ *layer, err error) {
	l := &layer{Layer: spec}
	if l.source, err = s.find(ctx, field, spec.Dataset, dataset.KindMatrix); err != nil {
		return nil, err
	}
	if l.matrix, err = content[dataset.Matrix](ctx, s, l.source); err != nil {
		return nil, err
	}
	l.Dataset = l.source.ID
	l.features, l.rowOf = indexByKey(l.matrix.Features, ids.Genes(l.matrix.Features))
	l.columns = make([]int, len(l.matrix.Samples))
	for i := range l.columns {
		l.columns[i] = i
	}
	slices.SortFunc(l.columns, func(a, b int) int { return ids.Compare(l.matrix.Samples[a], l.matrix.Samples[b]) })
	l.samples = pick(l.matrix.Samples, l.columns)
	return l, nil
}

// keepSamples narrows the layer to the samples at the given places.
func (l *layer) keepSamples(places []int) {
	l.samples, l.columns = pick(l.samples, places), pick(l.columns, places)
}

// mostFeatures bounds the features that are left after preparation.
func (l *layer) mostFeatures() int {
	if l.TopFeatures > 0 {
		return min(l.TopFeatures, l.features.size())
	}
	return l.features.size()
}

// selectSamples keeps the samples that are in the list, or else those that are not.
func (s *Study) selectSamples(layers []*layer, field string, list []string, listed bool) error {
	if len(list) == 0 {
		return nil
	}
	list = slices.Compact(slices.Sorted(slices.Values(list)))
	found, example := make([]bool, len(list)), layers[0].samples
	var leftOut []string
	for _, l := range layers {
		named := make([]bool, len(l.samples))
		for sample, entry := range ids.MatchSamples(l.samples, list) {
			if entry >= 0 {
				named[sample], found[entry] = true, true
			}
		}
		// A sample that the list spells in two ways matches neither uniquely, so look the other way too.
		for entry, sample := range ids.MatchSamples(list, l.samples) {
			if sample >= 0 && !found[entry] {
				named[sample], found[entry] = true, true
			}
		}
		var kept []int
		for sample, name := range l.samples {
			if named[sample] == listed {
				kept = append(kept, sample)
			} else {
				leftOut = append(leftOut, name)
			}
		}
		l.keepSamples(kept)
	}
	var unknown []string
	for entry, name := range list {
		if !found[entry] {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) == len(list) {
		return problem.New(problem.UnmatchedIDs, "%s: no layer has any of these samples. The list has %s, and the layers have %s.", field, examples(list), examples(example))
	}
	s.noteSamples("unknown_samples", "No layer has these samples of "+field+".", unknown)
	s.noteSamples("samples_not_selected", "These samples were left out by "+field+".", leftOut)
	return nil
}

// noteSamples names every sample, since a reader must be able to tell who was analysed.
func (s *Study) noteSamples(code, message string, samples []string) {
	samples = slices.Compact(slices.SortedFunc(slices.Values(samples), ids.Compare))
	s.Notes.AddCount(code, message, len(samples), samples)
}

func examples(ids []string) string { return problem.List(ids, 3) }

// transposeHint is a sentence to add to a refusal, if some layer has the wanted ids on its other axis.
func transposeHint(layers []*layer, otherAxisMatches func(*layer) bool) string {
	if at := slices.IndexFunc(layers, otherAxisMatches); at >= 0 {
		return fmt.Sprintf(" %s would match with its rows and columns swapped: upload it again with transpose=true.", layers[at])
	}
	return ""
}

// sharedSamples counts the ids that name one of the samples.
func sharedSamples(names, samples []string) (shared int) {
	for _, place := range ids.MatchSamples(names, samples) {
		if place >= 0 {
			shared++
		}
	}
	return shared
}
