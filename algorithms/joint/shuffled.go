package joint

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// looksShuffled reports whether a layer's first power is no more than shuffling each feature would give.
// Such a layer may still pass the Marchenko–Pastur edge, which assumes equal weights. Its components are
// then its heaviest features, and one with two values, such as a mutation, would pass for two subtypes.
func (t tempered) looksShuffled(firstPower float64) bool {
	const leeway = 4 // in Tracy–Widom units; shuffled layers seldom reach 2
	squares := make([]float64, len(t.scalings))
	for feature, s := range t.scalings {
		squares[feature] = s.length * s.length
	}
	rootP, rootN := math.Sqrt(float64(t.values.Rows)), math.Sqrt(float64(t.values.Columns))
	unit := math.Cbrt(1/rootP+1/rootN) / (rootP + rootN)
	return firstPower < shuffledEdge(squares, t.values.Columns)*(1+leeway*unit) && !decorrelated(t.values)
}

// shuffledEdge is the first power of independent features whose sums of squares are w: the least of
// x·(1 + Σ w/(x − w) / (n − 1)) over x > max w (Dobriban and Owen 2019).
func shuffledEdge(squares []float64, patients int) (edge float64) {
	freedom, low := float64(patients-1), floats.Max(squares)
	high := low * (1 + math.Sqrt(float64(len(squares))/freedom))
	for range 20 { // bisects on the slope
		x, sum, slope := (low+high)/2, 0.0, 1.0
		for _, w := range squares {
			ratio := w / (x - w)
			sum += ratio
			slope -= ratio * ratio / freedom
		}
		edge = x * (1 + sum/freedom)
		if slope < 0 {
			low = x
		} else {
			high = x
		}
	}
	return edge
}

// decorrelated reports whether the first features are far less correlated than chance would leave them.
// Then they are principal components or the like, and each stands for many features.
func decorrelated(values kernel.Matrix[float64]) bool {
	const mostCompared, shareOfChance = 20, 0.3
	sum, pairs := 0.0, 0.0
	for i := range min(values.Rows, mostCompared) {
		for j := range i {
			r := stat.Correlation(values.Row(i), values.Row(j), nil)
			sum += r * r
			pairs++
		}
	}
	return sum/pairs < shareOfChance/float64(values.Columns-1)
}
