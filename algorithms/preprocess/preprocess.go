// Package preprocess turns an uploaded matrix into a layer that is fit for analysis.
//
// It reads the matrix as a stream, and holds only the features that it keeps.
package preprocess

import (
	"context"
	"errors"
	"math"
	"slices"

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
	Transform   Transform
	Duplicates  Merge
	MaxMissing  float64
	TopFeatures int // 0 keeps all
	Impute      Imputation

	keepLowCounts bool
}

// A Layer has a row for each feature that was kept, and no gaps.
type Layer struct {
	Values    kernel.Matrix[float64]
	Features  []int     // in rising order
	Transform Transform // never Auto

	// The features that each step changed or dropped.
	Merged, LowCount, TooMissing, Constant, LowVariance, Imputed []int

	Gaps         int   // the values that were imputed
	EmptySamples []int // places in Source.Samples that had no value at all
}

// The reasons why a matrix cannot be prepared.
var (
	ErrTooFewFeatures = errors.New("fewer than two features are left")
	ErrNegative       = errors.New("a logarithm cannot be taken of negative values")
	ErrExtreme        = errors.New("its largest absolute value is not between 1e-100 and 1e100")
)

// Beyond extreme, or below its inverse, sums of squares leave the range of float64.
const extreme = 1e100

// Prepare transforms, merges, filters and imputes. With [ErrTooFewFeatures], the layer tells what was dropped.
func Prepare(ctx context.Context, source Source, opts Options) (*Layer, error) {
	var kept *selection
	layer := &Layer{}
	err := scan(parallel.Part(ctx, 0, 2), source, opts, layer, func() func(feature int, row []float64) {
		kept = newSelection(source, opts)
		return kept.offer
	})
	if err != nil {
		return nil, err
	}
	if kept.largest > extreme || 0 < kept.largest && kept.largest < 1/extreme {
		return nil, ErrExtreme
	}
	kept.finish(layer)
	if len(layer.Features) < 2 {
		return layer, ErrTooFewFeatures
	}
	return layer, impute(parallel.Part(ctx, 1, 2), layer, opts.Impute)
}

// Project transforms and merges new samples, each on its own, and drops nothing. Row placeOf[feature]
// of the values has that feature, unless the place is −1. Rows with no feature are all gaps.
// It also returns the transform that [Auto] would choose for them.
func Project(ctx context.Context, source Source, transform Transform, duplicates Merge, placeOf []int, rows int) (values kernel.Matrix[float64], looksLike Transform, err error) {
	values = kernel.NewMatrix[float64](rows, len(source.Samples))
	for i := range values.Data {
		values.Data[i] = math.NaN()
	}
	look := survey{totals: make([]float64, len(source.Samples))}
	if err := eachRow(ctx, source, func(_ int, row []float64) error { look.add(row); return nil }); err != nil {
		return values, "", err
	}
	opts := Options{Transform: transform, Duplicates: duplicates, keepLowCounts: true}
	err = scan(ctx, source, opts, &Layer{}, func() func(feature int, row []float64) {
		return func(feature int, row []float64) {
			if place := placeOf[feature]; place >= 0 {
				copy(values.Row(place), row)
			}
		}
	})
	if err == nil && slices.ContainsFunc(values.Data, func(v float64) bool { return math.Abs(v) > extreme }) {
		err = ErrExtreme
	}
	return values, look.choice(), err
}
