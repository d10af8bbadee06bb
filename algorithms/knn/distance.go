package knn

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A frame moves and shrinks rows so that float32 can bound the distances between them.
type frame struct{ origin, scale float64 }

func newFrame(rows [][]float64) frame {
	typical, largest := make([]float64, len(rows)), 0.0
	for i, row := range rows {
		for _, v := range row {
			if size := math.Abs(v); size >= 0 { // false for a gap
				typical[i] = v
				if size > largest {
					largest = size
				}
			}
		}
	}
	slices.Sort(typical)
	return frame{origin: typical[len(typical)/2], scale: 1 / largest}
}

func (f frame) place(v float64) float32 { return float32((v - f.origin) * f.scale) }

// slack bounds a row's share of the error in a squared distance that a float32 product of so many
// terms gives, where squares is the row's squared length in the frame.
func slack(squares float64, terms int) float64 { return float64(terms+8)*0x1p-23*squares + 1e-30 }

// squaredDistance returns the sum of squared differences over the columns that both rows have, and their number.
func squaredDistance(a, b []float64) (sum float64, shared int) {
	for i, x := range a {
		if d := x - b[i]; !math.IsNaN(d) {
			sum = math.FMA(d, d, sum)
			shared++
		}
	}
	return sum, shared
}

// searchEuclidean uses the similarity 1 / (1 + distance).
func searchEuclidean(ctx context.Context, rows [][]float64, _ Similarity, nearest Neighbors) error {
	f, floors := newFrame(rows), make([]float64, len(rows))
	packed, err := kernel.Pack(ctx, len(rows), len(rows[0]), func(i int, vector []float32) {
		squares := 0.0
		for k, v := range rows[i] {
			vector[k] = f.place(v)
			squares += float64(vector[k]) * float64(vector[k])
		}
		floors[i] = squares - slack(squares, len(vector))
	})
	if err != nil {
		return err
	}
	// A pair further apart than both rows' reach, a squared distance in the frame, can enter neither list.
	reach, locks := slices.Repeat([]float64{math.Inf(1)}, len(rows)), newBlockLocks(len(rows))
	shorten := func(i int) {
		if worst := nearest.Worst(i) - 1e-12; worst > 0 {
			reach[i] = (1/worst - 1) * f.scale * (1/worst - 1) * f.scale
		}
	}
	return kernel.Product(ctx, packed, packed, func(block *kernel.Block[float32]) {
		locks.hold(block.Top, block.Left, func() {
			for row := range block.Rows {
				i := block.Top + row
				for column, product := range block.Row(row) {
					j := block.Left + column
					if atLeast := floors[i] + floors[j] - 2*float64(product); (atLeast <= reach[i] || atLeast <= reach[j]) && i <= j {
						squared, _ := squaredDistance(rows[i], rows[j])
						nearest.offerPair(i, j, 1/(1+math.Sqrt(squared)))
						shorten(i)
						shorten(j)
					}
				}
			}
		})
	})
}
