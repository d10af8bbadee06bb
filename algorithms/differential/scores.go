package differential

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

// A Scorer tests whether a set of features moves at all, whatever their correlation.
//
// A [Ranking] cannot say that. In tumours, the genes of a programme such as cell division are far more
// correlated than it assumes, so they stand out together between any groups, even random ones.
type Scorer struct {
	design     *Design
	values     kernel.Matrix[float64]
	deviations []float64 // each feature's, moderated
	unscaled   []float64
	null       significance.Student
}

// Test sums each set's features, each divided by its deviation, and returns the ordinary t of that
// score in each group. The sums are in float32, so a t has about six digits.
func (s *Scorer) Test(ctx context.Context, sets [][]int) ([][]float64, error) {
	var ts [][]float64
	for batch := range slices.Chunk(sets, setsAtOnce(s.values.Rows, s.values.Columns)) {
		sums, err := s.sum(ctx, batch)
		if err != nil {
			return nil, err
		}
		score := make([]float64, sums.Columns)
		for set := range batch {
			for i, v := range sums.Row(set) {
				score[i] = float64(v)
			}
			t := make([]float64, s.design.groups())
			deviation := math.Sqrt(s.design.fit(score, t))
			for g := range t {
				t[g] /= s.unscaled[g] * deviation
			}
			ts = append(ts, t)
		}
	}
	return ts, nil
}

// setsAtOnce keeps the sums small beside the values, and yet makes each pass over those worth its cost.
func setsAtOnce(features, samples int) int {
	return max(1, min(features/2, (1<<23)/samples), features/8)
}

// ScoringBytes bounds what [Scorer.Test] takes, beside its result and a sparse copy of the sets.
func ScoringBytes(ctx context.Context, features, samples int) int {
	const float32Bytes, placeBytes = 4, 16
	sets := setsAtOnce(features, samples)
	strips := parallel.Workers(ctx) * kernel.StripWidth[float32]() * (features + sets)
	return float32Bytes*(sets*samples+strips) + placeBytes*features
}

// sum returns sets by samples, in the design's order. It works on strips of samples, which fit the cache.
func (s *Scorer) sum(ctx context.Context, sets [][]int) (kernel.Matrix[float32], error) {
	membership, features := membershipOf(sets, s.values.Rows)
	samples, width := s.design.samples, kernel.StripWidth[float32]()
	sums := kernel.NewMatrix[float32](len(sets), len(samples))
	strips := make([]kernel.Matrix[float32], parallel.Workers(ctx))
	return sums, parallel.Ranges(ctx, len(samples), width, func(worker, from, to int) error {
		if strips[worker].Data == nil {
			strips[worker] = kernel.NewMatrix[float32](len(features)+len(sets), width)
		}
		scaled, summed := strips[worker].Slice(0, len(features)), strips[worker].Slice(len(features), len(features)+len(sets))
		for place, feature := range features {
			row, strip, scale := s.values.Row(feature), scaled.Row(place), 1/s.deviations[feature]
			origin := row[samples[0]] // any of its values will do to keep the digits that matter
			for i, sample := range samples[from:to] {
				strip[i] = float32((row[sample] - origin) * scale)
			}
		}
		membership.Multiply(summed, 0, scaled)
		for set := range sets {
			copy(sums.Row(set)[from:to], summed.Row(set))
		}
		return nil
	})
}

// membershipOf has a row for each set, and a column for each of the features that are in any.
func membershipOf(sets [][]int, allFeatures int) (membership *kernel.Sparse[float32], features []int) {
	columnOf, entries := make([]int, allFeatures), 0
	for _, set := range sets {
		entries += len(set)
		for _, feature := range set {
			columnOf[feature] = 1
		}
	}
	for feature, used := range columnOf {
		if used == 1 {
			columnOf[feature], features = len(features), append(features, feature)
		}
	}
	membership = kernel.NewSparse[float32](entries)
	for _, set := range sets {
		for _, feature := range set {
			membership.Append(columnOf[feature], 1)
		}
		membership.EndRow()
	}
	return membership, features
}

// P returns the two-sided p-value of such a t.
func (s *Scorer) P(t float64) significance.LogP { return s.null.TwoSided(t) }
