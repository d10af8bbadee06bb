package preprocess

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// Project treats new samples as the layer's own were, each on its own, and neither drops nor imputes.
// sameAs gives each of their features its number in the layer's source, or −1. The values have the
// layer's rows, with gaps where the new samples lack a feature. It also returns the transform that
// [Auto] would choose for them.
func (l *Layer) Project(ctx context.Context, source Source, sameAs []int) (
	values kernel.Matrix[float64], looksLike Transform, err error,
) {
	values = kernel.NewMatrix[float64](len(l.Features), len(source.Samples))
	for i := range values.Data {
		values.Data[i] = math.NaN()
	}
	panelRows := make([][]float64, len(l.baseline.features))
	keep := func(feature int, row []float64) {
		if place, found := slices.BinarySearch(l.baseline.features, sameAs[feature]); found {
			panelRows[place] = slices.Clone(row)
		}
		if place, found := slices.BinarySearch(l.Features, sameAs[feature]); found {
			copy(values.Row(place), row)
		}
	}
	r := &reader{source: source, duplicates: l.duplicates, keepLowCounts: true}
	if err := r.surveyAndRead(ctx, l.Choices, func() sink { return keep }); err != nil {
		return values, "", err
	}
	if slices.ContainsFunc(values.Data, func(v float64) bool { return math.Abs(v) > extreme }) {
		return values, "", ErrExtreme
	}
	if l.Normalize == NormalizeMedian {
		err = l.baseline.subtractOffsets(ctx, values, panelRows)
	}
	return values, Choices{Transform: Auto}.settleValues(r.survey.scale()).Transform, err
}

// subtractOffsets measures the offsets on the baseline's features. A row is nil for one that is absent.
func (b baseline) subtractOffsets(ctx context.Context, values kernel.Matrix[float64], rows [][]float64) error {
	var means []float64
	var present [][]float64
	for i, row := range rows {
		if row != nil {
			means, present = append(means, b.means[i]), append(present, row)
		}
	}
	offsets, err := offsetsFrom(ctx, means, present, values.Columns)
	for i := range values.Rows {
		floats.Sub(values.Row(i), offsets)
	}
	return err
}
