package fusion

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// Vote gives each new patient the share of its K strongest affinities that goes to each subtype.
// The newcomers have the layer's features in rows, and no gaps.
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
	nearest := min(k.Neighbors, len(reaches))
	return votes, space.eachNewcomer(parallel.Part(ctx, 1, 2), newcomers, func(i int, row []float64) {
		reach := max(floor, sumOfSmallest(row, nearest)/float64(nearest))
		for j, d := range row {
			row[j] = k.Density(d, reach+reaches[j])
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

const newcomerBatch = 1024

// eachNewcomer visits each column of newcomers, in parallel, with its distances to the space's patients.
func (s *Space) eachNewcomer(ctx context.Context, newcomers kernel.Matrix[float64], visit func(i int, distances []float64)) error {
	const batch = newcomerBatch
	space := kernel.NewMatrix[float64](min(batch, newcomers.Columns), s.Distances.Rows)
	for first := 0; first < newcomers.Columns; first += batch {
		rows := space.Slice(0, min(batch, newcomers.Columns-first))
		points, err := kernel.PackColumns(ctx, newcomers.Rows, rows.Rows, func(feature int, row []float64) {
			for i, v := range newcomers.Row(feature)[first:][:len(row)] {
				row[i] = (v - s.means[feature]) * s.scales[feature]
			}
		})
		if err != nil {
			return err
		}
		part := parallel.Part(ctx, first/batch, (newcomers.Columns+batch-1)/batch)
		if err := distances(part, rows, points, s.points); err != nil {
			return err
		}
		if err := eachRow(ctx, rows.Rows, func(i int) { visit(first+i, rows.Row(i)) }); err != nil {
			return err
		}
	}
	return nil
}
