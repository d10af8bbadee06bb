package fusion

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
)

const (
	mostLandmarks = 2000 // known patients to measure against, which keeps the work linear in their number
	foreignRatio  = 1.5  // about 0.9 on one platform, even for a single subtype, and 7 across two
)

// A Yardstick says how far new patients lie from a layer's known ones, by their mean distance to
// the K nearest: their reach.
type Yardstick struct {
	space     *Space
	neighbors int
	own       []float64 // the known patients' reaches among themselves, rising
}

// NewYardstick measures the layer's own patients, or a seeded sample of them.
func NewYardstick(ctx context.Context, layer Layer, k Kernel, seed uint64) (*Yardstick, error) {
	landmarks := layer.Values
	if landmarks.Columns > mostLandmarks {
		landmarks = landmarks.SelectColumns(cluster.Sample(random.Stream(seed, "landmarks", 0), landmarks.Columns, mostLandmarks))
	}
	space, err := Measure(ctx, landmarks, layer.Standardize)
	if err != nil {
		return nil, err
	}
	own, _, err := k.reaches(ctx, space.Distances)
	slices.Sort(own)
	return &Yardstick{space, min(k.Neighbors, len(own)-1), own}, err
}

// A Fit says how well new patients fit among the known ones.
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

// Measure takes new patients with the layer's features in rows, and no gaps.
func (y *Yardstick) Measure(ctx context.Context, newcomers kernel.Matrix[float64]) (Fit, error) {
	reaches := make([]float64, newcomers.Columns)
	err := y.space.eachNewcomer(parallel.WithProgress(ctx, nil), newcomers, func(i int, distances []float64) {
		reaches[i] = sumOfSmallest(distances, y.neighbors) / float64(y.neighbors)
	})
	if err != nil {
		return Fit{}, err
	}
	own := func(share float64) float64 { return stat.Quantile(share, stat.Empirical, y.own, nil) }
	median := stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(reaches)), nil)
	usual := max(own(0.99), 1.15*own(0.5))
	for i := range reaches {
		reaches[i] /= usual
	}
	return Fit{Ratio: median / own(0.5), Foreign: median > max(foreignRatio*own(0.5), own(0.95)), Strangeness: reaches}, nil
}

// FillGaps returns the newcomers with each gap at the known patients' mean of its feature.
func FillGaps(known, newcomers kernel.Matrix[float64]) kernel.Matrix[float64] {
	filled := kernel.NewMatrix[float64](newcomers.Rows, newcomers.Columns)
	for feature := range filled.Rows {
		mean := kernel.Sum(known.Row(feature)) / float64(known.Columns)
		for i, v := range newcomers.Row(feature) {
			if math.IsNaN(v) {
				v = mean
			}
			filled.Row(feature)[i] = v
		}
	}
	return filled
}

// Rescale returns the newcomers with each feature moved to the known patients' mean and deviation,
// which amounts to z-scoring each cohort on its own. A gap, or a feature that does not vary, takes the mean.
func Rescale(known, newcomers kernel.Matrix[float64]) kernel.Matrix[float64] {
	rescaled := kernel.NewMatrix[float64](newcomers.Rows, newcomers.Columns)
	for feature := range rescaled.Rows {
		present := slices.DeleteFunc(slices.Clone(newcomers.Row(feature)), math.IsNaN)
		varies := slices.ContainsFunc(present, func(v float64) bool { return v != present[0] })
		ownMean, ownDeviation := preprocess.ZScore(present)
		mean, deviation := preprocess.ZScore(slices.Clone(known.Row(feature)))
		for i, v := range newcomers.Row(feature) {
			rescaled.Row(feature)[i] = mean
			if varies && !math.IsNaN(v) {
				rescaled.Row(feature)[i] += (v - ownMean) / ownDeviation * deviation
			}
		}
	}
	return rescaled
}
