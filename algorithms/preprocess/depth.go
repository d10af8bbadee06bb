package preprocess

import (
	"fmt"
	"math"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// An EmptyLibraryError says that a sample's counts sum to zero, so they cannot be scaled.
type EmptyLibraryError struct{ Sample int }

func (e *EmptyLibraryError) Error() string { return fmt.Sprintf("sample %d has no counts", e.Sample) }

// addDepths adds a row to each sample's sum of positive values.
func addDepths(depths []sum, row []float64) {
	for i, v := range row {
		if !math.IsNaN(v) {
			depths[i].add((v + math.Abs(v)) / 2)
		}
	}
}

// totalsOf refuses a sample whose values are all zero, unless that means that it has none.
func totalsOf(depths []sum, zeros Zeros) ([]float64, error) {
	totals := make([]float64, len(depths))
	for sample, depth := range depths {
		totals[sample] = depth.total()
		if totals[sample] == 0 && depth.terms > 0 && zeros == ZerosValue {
			return nil, &EmptyLibraryError{Sample: sample}
		}
	}
	return totals, nil
}

// perMillion scales counts, and reports whether they reach 1 in at least a fifth of the samples.
func perMillion(row, totals []float64) (expressed bool) {
	reached := 0
	for i := range row {
		row[i] = row[i] * 1e6 / totals[i]
		reached += order.OneIf(row[i] >= 1)
	}
	return 5*reached >= len(row)
}
