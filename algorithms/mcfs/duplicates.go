package mcfs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// Features are duplicates if |r| > 1 − sameWithin.
const sameWithin = 1e-10

// A sketch is a row's length, and the absolute projections of its unit vector on two unit vectors.
type sketch struct {
	row                   int
	length, first, second float64
}

// distinctRows lists the rows that are neither zero nor a duplicate of an earlier listed one.
//
// The unit vectors of duplicates, up to sign, lie within √(2 · sameWithin) of each other, and so
// do their projections. After sorting by one projection, only close neighbours need comparing.
func distinctRows(ctx context.Context, features kernel.Matrix[float64]) ([]int, error) {
	sketches, err := sketchRows(ctx, features)
	if err != nil {
		return nil, err
	}
	sketches = slices.DeleteFunc(sketches, func(s sketch) bool { return s.length == 0 })
	sorted := slices.Clone(sketches)
	slices.SortFunc(sorted, func(a, b sketch) int { return cmp.Compare(a.first, b.first) })

	reach := 1.01 * math.Sqrt(2*sameWithin) // with a margin for rounding
	duplicate, rows := make([]bool, features.Rows), []int(nil)
	for _, s := range sketches {
		if duplicate[s.row] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows = append(rows, s.row)
		from, _ := slices.BinarySearchFunc(sorted, s.first-reach, func(a sketch, at float64) int { return cmp.Compare(a.first, at) })
		for _, other := range sorted[from:] {
			if other.first > s.first+reach {
				break
			}
			if math.Abs(other.second-s.second) <= reach && other.row > s.row && !duplicate[other.row] {
				r := kernel.Dot(features.Row(s.row), features.Row(other.row)) / (s.length * other.length)
				duplicate[other.row] = math.Abs(r) > 1-sameWithin
			}
		}
	}
	return rows, nil
}

func sketchRows(ctx context.Context, features kernel.Matrix[float64]) ([]sketch, error) {
	// The directions affect only how many rows are compared, never which are duplicates.
	var directions [2][]float64
	for i := range directions {
		r, direction := random.Stream(0, "duplicates", i), make([]float64, features.Columns)
		for j := range direction {
			direction[j] = r.NormFloat64()
		}
		directions[i], _ = centredUnit(direction)
	}
	sketches := make([]sketch, features.Rows)
	return sketches, parallel.Ranges(ctx, features.Rows, rowsPerTask, func(_, from, to int) error {
		for i := from; i < to; i++ {
			row := features.Row(i)
			length := math.Sqrt(kernel.Dot(row, row))
			sketches[i] = sketch{i, length, math.Abs(kernel.Dot(row, directions[0])) / length, math.Abs(kernel.Dot(row, directions[1])) / length}
		}
		return nil
	})
}
