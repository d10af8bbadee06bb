package fusion

import (
	"context"
	"math"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// Vote gives each new patient the share of its K strongest affinities that goes to each subtype.
// The newcomers have the layer's features in rows, and a gap counts as the feature's mean.
// No newcomer's votes depend on another.
func Vote(ctx context.Context, layer Layer, subtypeOf []int, subtypes int, k Kernel, newcomers kernel.Matrix[float64]) (kernel.Matrix[float64], error) {
	votes := kernel.NewMatrix[float64](newcomers.Columns, subtypes)
	space, err := Measure(parallel.Part(ctx, 0, 2), layer.Values, layer.Standardize)
	if err != nil {
		return votes, err
	}
	reaches, floor, err := k.reaches(ctx, space.Distances)
	if err != nil {
		return votes, err
	}
	points, err := kernel.PackColumns(ctx, newcomers.Rows, newcomers.Columns, func(feature int, row []float64) {
		for i, v := range newcomers.Row(feature) {
			if row[i] = (v - space.means[feature]) * space.scales[feature]; math.IsNaN(v) {
				row[i] = 0
			}
		}
	})
	if err != nil {
		return votes, err
	}
	affinities, nearest := kernel.NewMatrix[float64](newcomers.Columns, len(reaches)), min(k.Neighbors, len(reaches))
	if err := distances(parallel.Part(ctx, 1, 2), affinities, points, space.points); err != nil {
		return votes, err
	}
	return votes, eachRow(ctx, affinities.Rows, func(i int) {
		row := affinities.Row(i)
		reach := max(floor, sumOfSmallest(row, nearest)/float64(nearest))
		for j, d := range row {
			row[j] = k.density(d, reach+reaches[j])
		}
		total, kept := kernel.Sum(row), 0.0
		for j := range row {
			row[j] /= total // so that 12 decimals tell them apart, whatever the layer's scale
		}
		for _, n := range largest(row, nearest) {
			votes.Row(i)[subtypeOf[layer.Patients[n.Row]]] += row[n.Row]
			kept += row[n.Row]
		}
		for subtype := range subtypes {
			votes.Row(i)[subtype] /= kept
		}
	})
}
