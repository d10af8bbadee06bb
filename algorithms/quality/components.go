package quality

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// A Component is a principal component of a layer's samples.
type Component struct {
	Scores   []float64 // signed so that the largest in absolute value is positive
	Variance float64   // its share of the layer's
}

// Components returns the leading components, or fewer if the layer has no more. It works on the
// products of the samples or of the features, whichever are fewer.
func Components(ctx context.Context, l Layer, wanted int) ([]Component, error) {
	features, samples := l.Values.Rows, l.Values.Columns
	pack := kernel.Pack[float64]
	if samples <= features {
		pack = kernel.PackColumns[float64]
	}
	vectors, err := pack(ctx, features, samples, l.centeredRow)
	if err != nil {
		return nil, err
	}
	products, err := gram(ctx, vectors, min(features, samples))
	if err != nil {
		return nil, err
	}
	total := 0.0
	for i := range products.Rows {
		total += products.Row(i)[i]
	}
	floats.Scale(1/total, products.Data)
	pairs, err := leading(ctx, products, wanted)
	if err != nil {
		return nil, err
	}
	var components []Component
	for i, share := range pairs.Values {
		if share < 1e-10 {
			break
		}
		scores := pairs.Vectors[i]
		if samples > features {
			scores = l.combine(pairs.Vectors[i])
		}
		scaleToUnitLength(scores)
		floats.Scale(math.Copysign(math.Sqrt(share*total), floats.Max(scores)+floats.Min(scores)), scores)
		components = append(components, Component{scores, share})
	}
	return components, nil
}

func leading(ctx context.Context, symmetric kernel.Matrix[float64], wanted int) (eigen.Pairs, error) {
	start := eigen.RandomStart(random.Stream(0, "quality components", 0), wanted+3, symmetric.Rows)
	search := eigen.NewSearch(start, wanted, 1e-9)
	for !search.Done() {
		vectors, images := search.Pending()
		err := parallel.Ranges(ctx, symmetric.Rows, 256, func(_, from, to int) error {
			for i := from; i < to; i++ {
				for k, vector := range vectors {
					images[k][i] = kernel.Dot(symmetric.Row(i), vector)
				}
			}
			return nil
		})
		if err != nil {
			return eigen.Pairs{}, err
		}
		search.Advance()
	}
	return search.Result(), nil
}

// combine returns the weighted sum of the centred features.
func (l Layer) combine(weights []float64) []float64 {
	sum, row := make([]float64, l.Values.Columns), make([]float64, l.Values.Columns)
	for i, weight := range weights {
		l.centeredRow(i, row)
		floats.AddScaled(sum, weight, row)
	}
	return sum
}
