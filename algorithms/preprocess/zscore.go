package preprocess

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// ZScore standardises row in place, with the sample standard deviation. It returns what it took away.
func ZScore(row []float64) (mean, deviation float64) {
	mean = Center(row)
	deviation = math.Sqrt(kernel.Dot(row, row) / float64(len(row)-1))
	floats.Scale(1/deviation, row)
	return mean, deviation
}

// Center subtracts the mean from row, and returns it.
func Center(row []float64) (mean float64) {
	mean = kernel.Sum(row) / float64(len(row))
	floats.AddConst(-mean, row)
	return mean
}

// Standardize z-scores each row of m in place.
func Standardize(ctx context.Context, m kernel.Matrix[float64]) error {
	return parallel.Ranges(ctx, m.Rows, 256, func(_, from, to int) error {
		for i := from; i < to; i++ {
			ZScore(m.Row(i))
		}
		return nil
	})
}
