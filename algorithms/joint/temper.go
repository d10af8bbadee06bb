package joint

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// clipAt is how many standard deviations a value may lie from its feature's mean.
const clipAt = 3

// A scaling tempers one feature: a value becomes (clip(value − mean, ±limit) − offset) · weight.
type scaling struct {
	clipping
	offset, weight float64
	length         float64 // of the tempered feature, over the layer's patients
}

type clipping struct{ mean, limit float64 }

func (s clipping) clip(value float64) float64 {
	centred := value - s.mean
	if centred > s.limit {
		return s.limit
	}
	if centred < -s.limit {
		return -s.limit
	}
	return centred
}

// A tempered layer works out its values as they are read, so that the layer is neither changed nor copied.
type tempered struct {
	values   kernel.Matrix[float64]
	scalings []scaling
}

// temper clips outliers, and gives features a weight between raw variance and z-scores: a z-score
// counts sd / √(sd² + median sd²). A layer that is not to be standardised is only centred.
func temper(ctx context.Context, layer fusion.Layer) (tempered, error) {
	t := tempered{layer.Values, make([]scaling, layer.Values.Rows)}
	deviations := make([]float64, layer.Values.Rows)
	err := parallel.Ranges(ctx, layer.Values.Rows, 64, func(_, from, to int) error {
		centred := make([]float64, layer.Values.Columns)
		for feature := from; feature < to; feature++ {
			copy(centred, layer.Values.Row(feature))
			s := scaling{clipping: clipping{limit: math.Inf(1)}}
			mean := preprocess.Center(centred)
			deviations[feature] = math.Sqrt(kernel.Dot(centred, centred) / float64(len(centred)-1))
			if layer.Standardize {
				s.limit = clipAt * deviations[feature]
				clipping := s.clipping
				for i, v := range centred {
					centred[i] = clipping.clip(v)
				}
				s.offset = preprocess.Center(centred)
			}
			s.mean, s.length = mean, math.Sqrt(kernel.Dot(centred, centred))
			t.scalings[feature] = s
		}
		return nil
	})
	sorted := slices.Sorted(slices.Values(deviations))
	median := (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
	largest := floats.Max(deviations)
	for feature, deviation := range deviations {
		s := &t.scalings[feature]
		switch {
		case deviation == 0:
			s.weight = 0
		case layer.Standardize:
			s.weight = 1 / math.Hypot(deviation, median)
		default:
			s.weight = 1 / largest // changes no component, and keeps the values within float32
		}
		s.length *= s.weight
	}
	return t, err
}

// read fills dst with a feature's values, from the given patient on.
func (t tempered) read(dst []float32, feature, first int) {
	s := &t.scalings[feature]
	clipping, offset, weight := s.clipping, s.offset, s.weight // which then stay in registers
	for i, v := range t.values.Row(feature)[first:][:len(dst)] {
		dst[i] = float32((clipping.clip(v) - offset) * weight)
	}
}

func (t tempered) sumOfSquares() (sum float64) {
	for _, s := range t.scalings {
		sum += s.length * s.length
	}
	return sum
}

// features presents the layer as a vector for each feature.
func (t tempered) features() side {
	return side{t.values.Rows, t.values.Columns, func(ctx context.Context, stretch *kernel.Panels[float32], from int) error {
		return stretch.Fill(ctx, func(feature int, vector []float32) { t.read(vector, feature, from) })
	}}
}

// patients presents the layer as a vector for each patient.
func (t tempered) patients() side {
	return side{t.values.Columns, t.values.Rows, func(ctx context.Context, stretch *kernel.Panels[float32], from int) error {
		return kernel.FillColumns(ctx, stretch, func(i int, row []float32) { t.read(row, from+i, 0) })
	}}
}
