package analysis

import (
	"context"
	"errors"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// prepare reads and prepares the layers, and notes all that it changed.
func (s *Study) prepare(ctx context.Context, layers []*layer) error {
	failures := make([]error, len(layers)) // so that the first layer's is reported, whichever fails first
	err := parallel.For(ctx, len(layers), func(_, i int) error {
		l := layers[i]
		l.prepared, failures[i] = preprocess.Prepare(parallel.Part(ctx, i, len(layers)), s.rows(l), preprocess.Options{
			Transform: l.Transform, Duplicates: l.Duplicates, MaxMissing: l.MaxMissing, TopFeatures: l.TopFeatures, Impute: l.Impute,
		})
		return nil
	})
	if err != nil {
		return err
	}
	s.Summary.Layers = nil
	for i, l := range layers {
		if failures[i] != nil {
			return l.explain(failures[i])
		}
		l.noteChanges(&s.Notes)
		l.features = l.features.subset(l.prepared.Features)
		s.Summary.Layers = append(s.Summary.Layers, result.LayerSummary{
			Name: l.Name, Transform: string(l.prepared.Transform), Features: l.features.size(), Samples: len(l.samples),
		})
	}
	return nil
}

// rows streams a layer's stored rows.
func (s *Study) rows(l *layer) preprocess.Source {
	return preprocess.Source{
		Samples: l.columns, FeatureOf: l.rowOf, Features: l.features.size(),
		Scan: func(ctx context.Context, visit func([]float64) error) error {
			stored, err := s.data.OpenContent(ctx, l.source.id, dataset.ValuesStream)
			if err != nil {
				return err
			}
			row := make([]float64, len(l.matrix.Samples))
			rows := dataset.NewRowReader(stored, len(row))
			for range l.rowOf {
				if err := rows.Read(row); err != nil {
					return err
				}
				if err := visit(row); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// explain words a failure of preparation for users.
func (l *layer) explain(err error) error {
	empty, hasEmpty := errors.AsType[*preprocess.EmptyLibraryError](err)
	switch {
	case hasEmpty:
		return problem.New(problem.UnusableData, "%s: the counts of sample %s are all zero, so they cannot be scaled to one million. Leave that sample out.",
			l, problem.Quote(l.samples[empty.Sample]))
	case errors.Is(err, preprocess.ErrTooFewFeatures):
		return problem.New(problem.UnusableData, "%s: %v. Of %d, %d have too many gaps (max_missing), %d are constant, and %d are barely expressed.",
			l, err, l.features.size(), len(l.prepared.TooMissing), len(l.prepared.Constant), len(l.prepared.LowCount))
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

func (l *layer) noteChanges(notes *result.Notes) {
	p := l.prepared
	note := func(code, message string, count int, features []int) {
		notes.AddCount(code, fmt.Sprintf("%s: %s", l, message), count, pick(l.features.names, features[:min(len(features), result.MaxExamples)]))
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
		len(p.EmptySamples), pick(l.samples, p.EmptySamples))
}
