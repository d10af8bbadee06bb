package input

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A Prepared layer has a row for each feature that was kept, a column for each sample, and no gaps.
type Prepared struct {
	Name     string
	Features Genes
	Samples  []string
	Values   kernel.Matrix[float64]
	Summary  result.LayerSummary

	sources SourceIDs
	all     Genes            // before any were dropped
	steps   preprocess.Layer // without the values
}

// SourceIDs returns the ids that a feature had in the matrix, or nil if none was translated.
func (p Prepared) SourceIDs(feature int) []string { return p.sources[p.Features.Keys[feature]] }

// Missing returns the share of a sample's values that were imputed.
func (p Prepared) Missing(sample int) float64 {
	return float64(p.steps.GapsOf[sample]) / float64(p.Features.Size())
}

// Imputed lists the samples whose values were imputed, for each feature. It is nil if none was.
func (p Prepared) Imputed() [][]int32 { return p.steps.GapsIn }

// Offsets returns how far each sample's values lay above the others', before any normalization.
func (p Prepared) Offsets(ctx context.Context) ([]float64, error) {
	p.steps.Values = p.Values
	return p.steps.Offsets(ctx)
}

func (p Prepared) String() string { return layerTitle(p.Name) }

// MostFeatures is the number of features, as [Layer.MostFeatures] bounded it.
func (p Prepared) MostFeatures() int { return p.Features.Size() }

// Summaries describes the layers, for a job's summary.
func Summaries(layers []Prepared) []result.LayerSummary {
	summaries := make([]result.LayerSummary, len(layers))
	for i, l := range layers {
		summaries[i] = l.Summary
	}
	return summaries
}

// Repeating returns an earlier job's layers with the choices that it recorded, so that none is made again.
func Repeating(layers []Layer, recorded []result.LayerSummary) []Layer {
	layers = slices.Clone(layers)
	for i, done := range recorded {
		l := layers[i].without(done.AbsentSamples)
		l.Transform, l.Zeros, l.Normalize, l.repeating = done.Transform, done.Zeros, done.Normalize, true
		layers[i] = l
	}
	return layers
}

// Prepare reads and prepares the layers, and notes all that it changed. It comes first in a run, which
// must end with any error of it as it is: that may be [study.ErrPlanAgain].
func Prepare(ctx context.Context, s *study.Study, layers []Layer) ([]Prepared, error) {
	made := make([]*preprocess.Layer, len(layers))
	failures := make([]error, len(layers)) // so that the first layer's is reported, whichever fails first
	err := parallel.For(ctx, len(layers), func(_, i int) error {
		made[i], failures[i] = preprocess.Prepare(parallel.Part(ctx, i, len(layers)), layers[i].rows(s), layers[i].options())
		return nil
	})
	if err != nil {
		return nil, err
	}
	if markAbsent(s, layers, failures) {
		return nil, study.ErrPlanAgain
	}
	prepared := make([]Prepared, len(layers))
	for i, l := range layers {
		if failures[i] != nil {
			return nil, l.explain(failures[i], made[i])
		}
		uncorrected, err := l.removeBatches(ctx, made[i].Values)
		if err != nil {
			return nil, err
		}
		l.noteChanges(&s.Notes, made[i], uncorrected)
		prepared[i] = l.prepared(*made[i])
	}
	return prepared, nil
}

// markAbsent tells the study of the samples that lack a layer, and reports whether there are any.
func markAbsent(s *study.Study, layers []Layer, failures []error) (found bool) {
	for i, l := range layers {
		if absent, is := errors.AsType[*preprocess.AbsentError](failures[i]); is {
			s.MarkAbsent(l.Dataset, l.Name, order.Pick(l.Samples, absent.Samples))
			found = true
		}
	}
	return found
}

func (l Layer) prepared(made preprocess.Layer) Prepared {
	summary := result.LayerSummary{
		Name: l.Name, Scale: string(made.Scale),
		Transform: string(made.Transform), Zeros: string(made.Zeros), Normalize: string(made.Normalize),
		AbsentSamples: l.absent, Features: len(made.Features), Samples: len(l.Samples),
	}
	if made.Ambiguous {
		summary.Scale = result.AmbiguousScale
	}
	if l.correction != nil && l.correction.batches > 1 {
		summary.Batch, summary.Protect = l.Batch, l.Protect
	}
	summary.Description = describe(summary)
	p := Prepared{
		Name: l.Name, Features: l.Features.Subset(made.Features), Samples: l.Samples, Values: made.Values, Summary: summary,
		sources: l.sources, all: l.Features, steps: made,
	}
	p.steps.Values = kernel.Matrix[float64]{}
	return p
}

// ZScore returns the layers with each feature standardised. A copy would double a job's memory, so
// it takes the values away from the layers given: no other step can then read them changed.
func ZScore(ctx context.Context, layers []Prepared) ([]Prepared, error) {
	scored := make([]Prepared, len(layers))
	for i := range layers {
		scored[i], layers[i].Values = layers[i], kernel.Matrix[float64]{}
		if err := preprocess.Standardize(ctx, scored[i].Values); err != nil {
			return nil, err
		}
	}
	return scored, nil
}

// Project treats new samples as those of a prepared layer were, and gives them its features. A feature
// that they lack is all gaps. It also returns the transform that they would have got on their own.
func Project(ctx context.Context, s *study.Study, l Layer, onto Prepared) (kernel.Matrix[float64], preprocess.Transform, error) {
	if onto.Summary.Batch != "" {
		message := fmt.Sprintf("%s was corrected for batches in the job, but the new samples are not, as theirs are unknown.", l)
		s.Notes.AddCount("batch_not_corrected", message, len(l.Samples), nil)
	}
	values, looksLike, err := onto.steps.Project(ctx, l.rows(s), onto.all.PlacesOf(l.Features))
	return values, looksLike, l.explain(err, nil)
}

func (l Layer) options() preprocess.Options {
	choices := preprocess.Choices{
		Transform: preprocess.Transform(l.Transform), Zeros: preprocess.Zeros(l.Zeros), Normalize: preprocess.Normalization(l.Normalize),
	}
	return preprocess.Options{
		Choices: choices, Duplicates: preprocess.Merge(l.Duplicates), MaxMissing: l.MaxMissing, TopFeatures: l.TopFeatures,
		Impute: preprocess.Imputation(l.Impute), SamplesSettled: l.repeating,
	}
}

// rows streams the layer's stored rows.
func (l Layer) rows(s *study.Study) preprocess.Source {
	return preprocess.Source{
		Samples: l.columns, FeatureOf: l.rowOf, Features: l.Features.Size(),
		Scan: func(ctx context.Context, visit func([]float64) error) error {
			stream, err := s.Open(ctx, l.source, codec.ValuesStream)
			if err != nil {
				return err
			}
			return codec.ScanValues(stream, len(l.rowOf), len(l.stored.Samples), visit)
		},
	}
}
