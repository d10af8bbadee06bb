package fusion

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
)

const (
	mostLandmarks = 2000 // known patients to measure against, which keeps the work linear in their number
	foreignRatio  = 1.5  // about 0.9 on one platform, even for a single subtype, and 7 across two
)

// A Fit says how well new patients fit among the known ones, by their reach: the mean distance to the K nearest of those.
type Fit struct {
	// Ratio is the new patients' median reach over that of the known ones.
	Ratio float64
	// Foreign says that they lie too far off to be on the same scale: the ratio is over 1.5, and
	// their median is beyond the reach of 95% of the known ones, who may have a diffuse subtype.
	Foreign bool
	// Strangeness is each one's reach over the most that is usual: the 99th percentile of the known
	// ones', and at least 1.15 times their median, since distances in many dimensions hardly vary.
	Strangeness []float64
}

// MeasureFit takes new patients with the known layer's features in rows, and no gaps.
func MeasureFit(ctx context.Context, known Layer, newcomers kernel.Matrix[float64], k Kernel, seed uint64) (Fit, error) {
	landmarks := known.Values
	if landmarks.Columns > mostLandmarks {
		landmarks = landmarks.SelectColumns(cluster.Sample(random.Stream(seed, "landmarks", 0), landmarks.Columns, mostLandmarks))
	}
	space, err := Measure(ctx, landmarks, known.Standardize)
	if err != nil {
		return Fit{}, err
	}
	ownReaches, _, err := k.reaches(ctx, space.Distances)
	if err != nil {
		return Fit{}, err
	}
	slices.Sort(ownReaches)
	own := func(share float64) float64 { return stat.Quantile(share, stat.Empirical, ownReaches, nil) }

	reaches, nearest := make([]float64, newcomers.Columns), min(k.Neighbors, landmarks.Columns-1)
	err = space.eachNewcomer(ctx, newcomers, func(i int, distances []float64) {
		reaches[i] = sumOfSmallest(distances, nearest) / float64(nearest)
	})
	median := stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(reaches)), nil)
	floats.Scale(1/max(own(0.99), 1.15*own(0.5)), reaches)
	return Fit{Ratio: median / own(0.5), Foreign: median > max(foreignRatio*own(0.5), own(0.95)), Strangeness: reaches}, err
}

// FitBytes is what [MeasureFit] holds: the landmarks as rows and packed, their distances, and a batch of newcomers.
func FitBytes(features, known, newcomers int) int {
	landmarks, batch := min(known, mostLandmarks), min(newcomers, newcomerBatch)
	return 8 * (features*(2*landmarks+batch) + landmarks*(landmarks+batch))
}

// FillGaps sets each of the newcomers' gaps to the known patients' mean of its feature.
func FillGaps(known, newcomers kernel.Matrix[float64]) {
	for feature := range newcomers.Rows {
		row, mean := newcomers.Row(feature), kernel.Sum(known.Row(feature))/float64(known.Columns)
		for i, v := range row {
			if math.IsNaN(v) {
				row[i] = mean
			}
		}
	}
}

// Rescale moves each of the newcomers' features to the known patients' mean and deviation, which
// amounts to z-scoring each cohort on its own. A gap, or a feature that does not vary, takes the mean.
func Rescale(known, newcomers kernel.Matrix[float64]) {
	for feature := range newcomers.Rows {
		row := newcomers.Row(feature)
		present := slices.DeleteFunc(slices.Clone(row), math.IsNaN)
		varies := slices.ContainsFunc(present, func(v float64) bool { return v != present[0] })
		ownMean, ownDeviation := preprocess.ZScore(present)
		mean, deviation := preprocess.ZScore(slices.Clone(known.Row(feature)))
		for i, v := range row {
			row[i] = mean
			if varies && !math.IsNaN(v) {
				row[i] += (v - ownMean) / ownDeviation * deviation
			}
		}
	}
}
