// Package preprocess turns an uploaded matrix into a layer that is fit for analysis.
//
// It reads the matrix as a stream, and holds only the features that it keeps. What it does to a
// layer is judged from quantiles, so that no single cell decides it.
package preprocess

import (
	"context"
	"errors"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A Source is a matrix that can be read again and again. NaN marks a gap.
type Source struct {
	// Scan calls visit with each row in turn.
	Scan func(ctx context.Context, visit func(row []float64) error) error
	// Samples are the columns to use, in the layer's order.
	Samples []int
	// FeatureOf numbers each row's feature, below Features. Rows with one number are merged.
	FeatureOf []int
	Features  int
}

// Options are the settings of each step.
type Options struct {
	Choices
	Duplicates  Merge
	MaxMissing  float64
	TopFeatures int // 0 keeps all
	Impute      Imputation
	// SamplesSettled says that an earlier job chose the samples, so that none is found absent.
	SamplesSettled bool
}

// A Layer has a row for each feature that was kept, and no gaps.
type Layer struct {
	Values   kernel.Matrix[float64]
	Features []int // in rising order

	Choices
	Scale      Scale
	Ambiguous  bool      // it was left as it is, but is as skewed as values before a logarithm
	Subtracted []float64 // each sample's offset, with [NormalizeMedian]

	// The features that each step changed or dropped.
	Merged, LowCount, TooMissing, Constant, LowVariance, Imputed []int

	Negatives, ZerosAsGaps int       // the values that became 0, and the zeros that became gaps
	Gaps                   int       // the values that were imputed
	GapsOf                 []int     // the same, for each sample
	GapsIn                 [][]int32 // their columns, for each row; nil if there are none

	duplicates Merge
	baseline   baseline
}

// The reasons why a matrix cannot be prepared.
var (
	ErrTooFewFeatures = errors.New("fewer than two features are left")
	ErrNegative       = errors.New("a logarithm cannot be taken of negative values")
	ErrExtreme        = errors.New("its largest absolute value is not between 1e-100 and 1e100")
)

// Beyond extreme, or below its inverse, sums of squares leave the range of float64.
const extreme = 1e100

// Prepare transforms, merges, filters, normalizes and imputes. With [ErrTooFewFeatures], the layer
// tells what was dropped.
func Prepare(ctx context.Context, source Source, opts Options) (*Layer, error) {
	reading, imputing := parallel.Part(ctx, 0, 2), parallel.Part(ctx, 1, 2)
	r := &reader{source: source, duplicates: opts.Duplicates}
	kept := newSelection(source, opts)
	if err := r.surveyAndRead(reading, opts.Choices, kept.restart); err != nil {
		return nil, err
	}
	if kept.largest > extreme || 0 < kept.largest && kept.largest < 1/extreme {
		return nil, ErrExtreme
	}
	if absent := nearlyEmpty(kept, r.totals); absent != nil && !opts.SamplesSettled {
		return nil, &AbsentError{absent}
	}
	layer := r.describe()
	if err := normalize(reading, layer, r, kept); err != nil {
		return nil, err
	}
	kept.finish(layer)
	if len(layer.Features) < 2 {
		return layer, ErrTooFewFeatures
	}
	if absent := layer.mostlyGaps(); absent != nil && !opts.SamplesSettled {
		return nil, &AbsentError{absent}
	}
	mayBeLinear := opts.Transform == Auto && layer.Scale == Continuous && r.survey.isUnsigned()
	layer.Ambiguous = mayBeLinear && looksUnlogged(layer.Values.Data, layer.Subtracted)
	return layer, impute(imputing, layer, opts.Impute)
}

// describe starts a layer with what reading it showed.
func (r *reader) describe() *Layer {
	layer := &Layer{
		Choices: r.choices, Scale: r.survey.scale(), Merged: r.merged, LowCount: r.lowCount, duplicates: r.duplicates,
	}
	if layer.Transform == LogCPM {
		layer.Scale = Counts
	}
	if layer.Transform != None {
		layer.Negatives = r.survey.negative
	}
	if layer.Zeros == ZerosMissing {
		layer.ZerosAsGaps = r.survey.present - r.survey.positive - r.survey.negative + layer.Negatives
	}
	return layer
}

// normalize settles the layer's last choice, and subtracts the samples' offsets if that is the choice.
func normalize(ctx context.Context, layer *Layer, r *reader, kept *selection) error {
	if layer.Normalize == NormalizeNone {
		return nil
	}
	p := kept.panel()
	if layer.Normalize == NormalizeAuto {
		needed, err := p.needsOffsets(ctx, layer.Scale, layer.Transform)
		if err != nil || !needed {
			layer.Normalize = NormalizeNone
			return err
		}
	}
	layer.Normalize, layer.baseline = NormalizeMedian, p.baseline()
	var err error
	layer.Subtracted, err = offsetsFrom(ctx, layer.baseline.means, p.rows, len(r.source.Samples))
	if err != nil {
		return err
	}
	if kept.limited { // the features must compete anew
		return r.read(ctx, kept.restartWith(layer.Subtracted))
	}
	kept.subtract(layer.Subtracted)
	return nil
}
