package joint

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// A Share is what one factor means in one layer, among that layer's own patients.
type Share struct {
	VarianceExplained float64   // of the tempered layer, from 0 to 1
	Loadings          []Loading // the largest in absolute value first
}

// A Loading is the correlation of a clipped feature with a factor.
type Loading struct {
	Feature     int
	Correlation float64
}

// Shares describes each factor in one layer, with so many of its largest loadings.
func (f *Factors) Shares(ctx context.Context, layer, loadings int) ([]Share, error) {
	t, units := f.Layers[layer].layer, f.Scores.SelectColumns(f.Layers[layer].Patients)
	for factor := range units.Rows {
		row := units.Row(factor)
		preprocess.Center(row)
		floats.Scale(1/max(math.Sqrt(kernel.Dot(row, row)), 1e-9), row) // a factor may not vary in the layer
	}
	products, err := t.features().products(ctx, units)
	if err != nil {
		return nil, err
	}
	shares, total := make([]Share, units.Rows), t.sumOfSquares()
	for factor := range shares {
		row := products.Row(factor)
		shares[factor].VarianceExplained = min(kernel.Dot(row, row)/total, 1)
		for feature, s := range t.scalings {
			row[feature] = min(max(row[feature]/max(s.length, 1e-300), -1), 1)
		}
		shares[factor].Loadings = largest(row, min(loadings, len(row)))
	}
	return shares, nil
}

func largest(correlations []float64, count int) []Loading {
	best := knn.NewNeighbors(1, count)
	for feature, r := range correlations {
		best.Offer(0, knn.Neighbor{Row: feature, Similarity: math.Abs(r)})
	}
	loadings := make([]Loading, count)
	for i, n := range best.Of(0) {
		loadings[i] = Loading{n.Row, correlations[n.Row]}
	}
	return loadings
}
