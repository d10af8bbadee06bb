package input

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// MinSamples is the fewest samples that a layer, or a cohort, may have.
const MinSamples = 3

// A Layer is a matrix whose ids have been read, but not yet its values.
type Layer struct {
	model.Layer
	Features Genes    // the distinct ones
	Samples  []string // those in use, in order of id

	source  model.Dataset
	stored  *dataset.Matrix
	hasGaps bool  // or may come to have, as its zeros are taken for missing
	rowOf   []int // the feature in each stored row
	columns []int // where the samples are stored

	sources    SourceIDs
	absent     []string    // the samples that were taken out, as they lack the layer
	correction *correction // nil without a batch
	repeating  bool        // an earlier job has made all choices
}

func (l Layer) String() string { return layerTitle(l.Name) }

func layerTitle(name string) string { return "Layer " + problem.Quote(name) }

// OpenLayers reads the layers' ids and selects their samples. It fills in their names in the request.
// From then on the study translates genes by the request's id maps, and by the matrices' own.
func OpenLayers[L any, P model.LayerOptions[L]](ctx context.Context, s *study.Study, request *model.Layered[L]) ([]Layer, error) {
	if len(request.Layers) > s.Limits.Layers {
		return nil, problem.New(problem.LimitExceeded, "layers: %d is past the limit of %d (--max-layers).", len(request.Layers), s.Limits.Layers)
	}
	options := make([]*model.Layer, len(request.Layers))
	for i := range options {
		options[i] = P(&request.Layers[i]).Preparation()
	}
	layers, err := openAndName(ctx, s, options)
	if err != nil {
		return nil, err
	}
	if err := translateLayers(ctx, s, layers, request.IDMaps); err != nil {
		return nil, err
	}
	if layers, err = selectSamples(s, layers, "include_samples", request.IncludeSamples, true); err != nil {
		return nil, err
	}
	if layers, err = selectSamples(s, layers, "exclude_samples", request.ExcludeSamples, false); err != nil {
		return nil, err
	}
	for i := range layers {
		if layers[i], err = layers[i].makeReady(ctx, s); err != nil {
			return nil, err
		}
	}
	return layers, nil
}

// makeReady takes out the samples that an earlier pass found absent, and checks what is left.
func (l Layer) makeReady(ctx context.Context, s *study.Study) (_ Layer, err error) {
	l = l.without(s.Absent(l.Dataset, l.Name))
	s.NoteSamples("empty_samples", l.String()+": these samples have next to no values, so they lack the layer.", l.absent)
	if len(l.Samples) < MinSamples || l.Features.Size() < 2 {
		detail := fmt.Sprintf("%s has %d features and %d samples to use, but needs at least 2 and %d.",
			l, l.Features.Size(), len(l.Samples), MinSamples)
		if l.absent != nil {
			detail += fmt.Sprintf(" Others have next to no values: %s.", problem.Examples(l.absent))
		}
		return l, problem.New(problem.UnusableData, "%s", detail)
	}
	if !l.hasGaps {
		l.hasGaps, err = l.mayGainGaps(ctx, s)
	}
	return l, err
}

// without takes out samples that lack the layer.
func (l Layer) without(absent []string) Layer {
	if len(absent) == 0 {
		return l
	}
	l.absent = slices.SortedFunc(slices.Values(absent), ids.Compare)
	return l.WithSamples(slices.DeleteFunc(order.Places(len(l.Samples)), func(place int) bool {
		_, isAbsent := slices.BinarySearchFunc(l.absent, l.Samples[place], ids.Compare)
		return isAbsent
	}))
}

func openAndName(ctx context.Context, s *study.Study, options []*model.Layer) ([]Layer, error) {
	taken := map[string]bool{}
	for i, o := range options {
		if taken[o.Name] {
			return nil, problem.Invalid("layers[%d].name: %s names an earlier layer too.", i, problem.Quote(o.Name))
		}
		taken[o.Name] = o.Name != ""
		if o.Batch == "" && len(o.Protect) > 0 {
			return nil, problem.Invalid("layers[%d].protect: this keeps effects through batch correction, so it needs batch.", i)
		}
	}
	layers := make([]Layer, len(options))
	for i, o := range options {
		l, err := openLayer(ctx, s, fmt.Sprintf("layers[%d].dataset", i), *o)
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
		layers[i], *o = l, l.Layer
	}
	return layers, nil
}

// openLayer reads the ids of the matrix that a field of the request names. Its features are yet to be numbered.
func openLayer(ctx context.Context, s *study.Study, field string, options model.Layer) (l Layer, err error) {
	if l.source, err = s.Dataset(ctx, field, options.Dataset, dataset.KindMatrix, dataset.KindMutations); err != nil {
		return l, err
	}
	if l.stored, err = study.Content[dataset.Matrix](ctx, s, l.source); err != nil {
		return l, err
	}
	summary, err := model.Decode[dataset.MatrixSummary](l.source.Summary)
	if err != nil {
		return l, err
	}
	l.Layer, l.hasGaps = options, summary.Missing > 0
	l.Dataset = l.source.ID
	l.columns = order.Places(len(l.stored.Samples))
	slices.SortFunc(l.columns, func(a, b int) int { return ids.Compare(l.stored.Samples[a], l.stored.Samples[b]) })
	l.Samples = order.Pick(l.stored.Samples, l.columns)
	return l, nil
}

// WithSamples returns the layer with only the samples at the given places.
func (l Layer) WithSamples(places []int) Layer {
	l.Samples, l.columns = order.Pick(l.Samples, places), order.Pick(l.columns, places)
	return l
}

// AllSamples returns the matrix's samples as they were uploaded, whether in use or not.
func (l Layer) AllSamples() []string { return l.stored.Samples }

// MostFeatures bounds the features that are left after preparation.
func (l Layer) MostFeatures() int {
	if l.TopFeatures > 0 {
		return min(l.TopFeatures, l.Features.Size())
	}
	return l.Features.Size()
}

// TransposeHint is a sentence to add to a refusal, if some layer has the wanted ids on its other axis.
func TransposeHint(layers []Layer, otherAxisMatches func(Layer) bool) string {
	if at := slices.IndexFunc(layers, otherAxisMatches); at >= 0 {
		return fmt.Sprintf(" %s would match with its rows and columns swapped: upload it again with transpose=true.", layers[at])
	}
	return ""
}
