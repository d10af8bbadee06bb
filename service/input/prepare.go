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
	"github.com/nacre-omics/nacre/service/problem"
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
	for i := range layers {
		layers[i].Transform = recorded[i].Transform
	}
	return layers
}

// Prepare reads and prepares the layers, and notes all that it changed.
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
	prepared := make([]Prepared, len(layers))
	for i, l := range layers {
		if failures[i] != nil {
			return nil, l.explain(failures[i], made[i])
		}
		l.noteChanges(&s.Notes, made[i])
		prepared[i] = Prepared{
			Name: l.Name, Features: l.Features.Subset(made[i].Features), Samples: l.Samples, Values: made[i].Values,
			Summary: result.LayerSummary{
				Name: l.Name, Transform: string(made[i].Transform), Features: len(made[i].Features), Samples: len(l.Samples),
			},
		}
	}
	return prepared, nil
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

// Project gives new samples the transform and the features of a prepared layer. A feature that they
// lack is all gaps. It also returns the transform that they would have got on their own.
func Project(ctx context.Context, s *study.Study, l Layer, onto Prepared) (values kernel.Matrix[float64], looksLike preprocess.Transform, err error) {
	transform, places := preprocess.Transform(onto.Summary.Transform), onto.Features.PlacesOf(l.Features)
	values, looksLike, err = preprocess.Project(ctx, l.rows(s), transform, l.options().Duplicates, places, onto.Features.Size())
	return values, looksLike, l.explain(err, nil)
}

func (l Layer) options() preprocess.Options {
	return preprocess.Options{
		Transform: preprocess.Transform(l.Transform), Duplicates: preprocess.Merge(l.Duplicates),
		MaxMissing: l.MaxMissing, TopFeatures: l.TopFeatures, Impute: preprocess.Imputation(l.Impute),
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

// explain words a failure of preparation for users.
func (l Layer) explain(err error, made *preprocess.Layer) error {
	empty, hasEmpty := errors.AsType[*preprocess.EmptyLibraryError](err)
	switch {
	case hasEmpty:
		return problem.New(problem.UnusableData, "%s: the counts of sample %s are all zero, so they cannot be scaled to one million. Leave that sample out.",
			l, problem.Quote(l.Samples[empty.Sample]))
	case errors.Is(err, preprocess.ErrTooFewFeatures):
		return problem.New(problem.UnusableData, "%s: %v. Of %d, %d have too many gaps (max_missing), %d are constant, and %d are barely expressed.",
			l, err, l.Features.Size(), len(made.TooMissing), len(made.Constant), len(made.LowCount))
	case errors.Is(err, preprocess.ErrNegative):
		return problem.New(problem.UnusableData, "%s: %v. It may be on a log scale already, and then needs the transform none.", l, err)
	case errors.Is(err, preprocess.ErrExtreme):
		return problem.New(problem.UnusableData, "%s: %v. Rescale it, or mark such values as missing.", l, err)
	}
	return err
}

var transformNotes = map[preprocess.Transform]string{
	preprocess.Log2:   "values were transformed to log2(x + 1).",
	preprocess.LogCPM: "values were taken as counts, and transformed to log2(counts per million + 1).",
}

func (l Layer) noteChanges(notes *result.Notes, p *preprocess.Layer) {
	note := func(code, message string, count int, features []int) {
		examples := order.Pick(l.Features.Names, features[:min(len(features), result.MaxExamples)])
		notes.AddCount(code, fmt.Sprintf("%s: %s", l, message), count, examples)
	}
	if message, changed := transformNotes[p.Transform]; changed {
		note("transformed", message, len(l.rowOf), nil)
	}
	note("low_count_features", "features that reach 1 count per million in under 20% of samples were dropped.", len(p.LowCount), p.LowCount)
	note("merged_features", fmt.Sprintf("rows with the same id were merged by their %s.", l.Duplicates), len(p.Merged), p.Merged)
	note("missing_features", fmt.Sprintf("features with over %.3g%% of their values missing were dropped.", 100*l.MaxMissing), len(p.TooMissing), p.TooMissing)
	note("constant_features", "constant features were dropped.", len(p.Constant), p.Constant)
	note("low_variance_features", fmt.Sprintf("features outside the %d most variable were dropped.", l.TopFeatures), len(p.LowVariance), p.LowVariance)
	note("imputed_values", fmt.Sprintf("gaps in %d features were filled by the method %s.", len(p.Imputed), l.Impute), p.Gaps, p.Imputed)
	notes.AddCount("empty_samples", fmt.Sprintf("%s: these samples have no value at all, so all of theirs are imputed. Consider exclude_samples.", l),
		len(p.EmptySamples), order.Pick(l.Samples, p.EmptySamples))
}
