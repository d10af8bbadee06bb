package preprocess

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
)

// An Imputation fills gaps.
type Imputation string

// The imputations.
const (
	ImputeKNN  Imputation = "knn"  // the mean of the 10 nearest features that have a value there
	ImputeMean Imputation = "mean" // the feature's
	ImputeMin  Imputation = "min"  // the feature's
	ImputeZero Imputation = "zero"
)

const donors = 10

func impute(ctx context.Context, layer *Layer, method Imputation) error {
	if layer.Gaps == 0 {
		return nil
	}
	m := layer.Values
	filled := slices.Clone(m.Data) // donors must be judged by their measured values alone
	layer.GapsIn = make([][]int32, m.Rows)
	for i := range m.Rows {
		fill := 0.0
		switch method {
		case ImputeKNN, ImputeMean:
			fill, _ = meanOfPresent(m.Row(i))
		case ImputeMin:
			fill, _, _ = kernel.Extent(m.Row(i))
		case ImputeZero:
		}
		for column, v := range m.Row(i) {
			if math.IsNaN(v) {
				filled[i*m.Columns+column] = fill
				layer.GapsIn[i] = append(layer.GapsIn[i], int32(column))
			}
		}
	}
	layer.Values.Data = filled
	if method != ImputeKNN {
		return nil
	}
	return knn.Donors(ctx, m, donors, func(row, column int, nearest []knn.Neighbor) {
		sum := 0.0
		for _, donor := range nearest {
			sum += m.Row(donor.Row)[column]
		}
		if len(nearest) > 0 {
			filled[row*m.Columns+column] = sum / float64(len(nearest))
		}
	})
}

func meanOfPresent(row []float64) (mean float64, present int) {
	for _, v := range row {
		if !math.IsNaN(v) {
			mean, present = mean+v, present+1
		}
	}
	return mean / float64(present), present
}

func varianceOfPresent(row []float64) float64 {
	mean, present := meanOfPresent(row)
	squares := 0.0
	for _, v := range row {
		if !math.IsNaN(v) {
			squares += (v - mean) * (v - mean)
		}
	}
	return squares / float64(max(present-1, 1))
}
