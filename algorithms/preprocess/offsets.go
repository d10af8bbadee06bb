package preprocess

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/parallel"
)

const (
	// With fewer features, a shift that they share may well be the biology.
	fewestToNormalize = 20
	// Whether the offsets are large shows on so many features and samples.
	judgedFeatures, judgedSamples = 256, 512
	// PanelFeatures is how many a layer that is not held whole keeps for its offsets. Their median is
	// then within about 3% of a feature's standard deviation.
	PanelFeatures = 2000
)

// A panel is the features that offsets are measured on. Its rows may have gaps.
type panel struct {
	features []int
	rows     [][]float64
}

// A baseline is the mean of each feature of a panel.
type baseline struct {
	features []int
	means    []float64
}

func (p panel) baseline() baseline {
	means := make([]float64, len(p.rows))
	for i, row := range p.rows {
		means[i], _ = meanOfPresent(row)
	}
	return baseline{p.features, means}
}

// Offsets returns each sample's median, over the features, of its difference from the feature's mean.
func (l *Layer) Offsets(ctx context.Context) ([]float64, error) {
	if l.Subtracted != nil {
		return l.Subtracted, nil
	}
	var all panel
	for i := range l.Values.Rows {
		all.rows = append(all.rows, l.Values.Row(i))
	}
	return offsetsFrom(ctx, all.baseline().means, all.rows, l.Values.Columns)
}

// offsetsFrom passes over gaps. A sample with nothing but gaps has the offset 0.
func offsetsFrom(ctx context.Context, means []float64, rows [][]float64, samples int) ([]float64, error) {
	const strip = 8 // the samples in a cache line
	offsets := make([]float64, samples)
	scratch := make([][strip][]float64, parallel.Workers(ctx))
	return offsets, parallel.Ranges(ctx, samples, strip, func(worker, from, to int) error {
		differences := scratch[worker][:to-from]
		for j := range differences {
			differences[j] = slices.Grow(differences[j][:0], len(rows))
		}
		for i, row := range rows {
			for j, v := range row[from:to] {
				if !math.IsNaN(v) {
					differences[j] = append(differences[j], v-means[i])
				}
			}
		}
		for j, present := range differences {
			if len(present) > 0 {
				offsets[from+j] = Median(present)
			}
		}
		return nil
	})
}

// needsOffsets decides what [NormalizeAuto] means for a layer.
func (p panel) needsOffsets(ctx context.Context, scale Scale, transform Transform) (bool, error) {
	switch {
	case scale == Fractions || scale == Calls || len(p.rows) < fewestToNormalize:
		return false, nil
	case scale == Intensities && transform == Log2:
		return true, nil
	}
	samples := fixedSubset(len(p.rows[0]), judgedSamples)
	var judged panel
	for _, i := range fixedSubset(len(p.rows), judgedFeatures) {
		row := make([]float64, len(samples))
		gather(row, p.rows[i], samples)
		judged.rows = append(judged.rows, row)
	}
	offsets, err := offsetsFrom(ctx, judged.baseline().means, judged.rows, len(samples))
	if err != nil {
		return false, err
	}
	if transform == LogCPM { // one wild count moves its whole sample, and must not decide
		offsets = judged.withoutFurthest(offsets)
	}
	variances := make([]float64, len(judged.rows))
	for i, row := range judged.rows {
		variances[i] = varianceOfPresent(row)
	}
	return stat.Variance(offsets, nil) > Median(variances)/4, nil
}

// withoutFurthest blanks the sample with the largest offset, and returns the offsets of the others.
func (p panel) withoutFurthest(offsets []float64) []float64 {
	furthest := floats.MaxIdx(offsets)
	if -floats.Min(offsets) > offsets[furthest] {
		furthest = floats.MinIdx(offsets)
	}
	for _, row := range p.rows {
		row[furthest] = math.NaN()
	}
	return slices.Delete(offsets, furthest, furthest+1)
}
