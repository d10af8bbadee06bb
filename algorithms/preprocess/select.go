package preprocess

import (
	"container/heap"
	"math"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A selection keeps the features that pass the filters. With a limit on their number, a feature
// takes the place of the least variable one so far.
type selection struct {
	maxMissing float64
	features   []featureState
	rows       kernel.Matrix[float64]
	limited    bool
	weakest    []int // with a limit, a heap of the features that have a row
	largest    float64
}

type featureState struct {
	seen, tooMissing bool
	slot             int // in rows, or −1
	spread, variance float64
	gaps             int
}

func newSelection(source Source, opts Options) *selection {
	s := &selection{maxMissing: opts.MaxMissing, features: make([]featureState, source.Features)}
	rows := source.Features
	if 0 < opts.TopFeatures && opts.TopFeatures < rows {
		rows, s.limited = opts.TopFeatures, true
	}
	s.rows = kernel.NewMatrix[float64](rows, len(source.Samples))
	return s
}

func (s *selection) offer(feature int, row []float64) {
	lowest, highest, gaps := math.Inf(1), math.Inf(-1), 0
	for _, v := range row {
		if v >= lowest && v <= highest {
			continue
		}
		if math.IsNaN(v) {
			gaps++
			continue
		}
		lowest, highest = min(lowest, v), max(highest, v)
	}
	s.largest = max(s.largest, -lowest, highest)
	state := &s.features[feature]
	*state = featureState{seen: true, slot: -1, spread: highest - lowest, gaps: gaps}
	state.tooMissing = gaps == len(row) || float64(gaps)/float64(len(row)) > s.maxMissing
	switch {
	case state.tooMissing:
		return
	case !s.limited:
		state.slot = feature
	default:
		state.variance = varianceOfPresent(row)
		s.compete(feature)
	}
	if state.slot >= 0 {
		copy(s.rows.Row(state.slot), row)
	}
}

// compete gives the feature a free row, or that of a weaker feature.
func (s *selection) compete(feature int) {
	if len(s.weakest) < s.rows.Rows {
		s.features[feature].slot = len(s.weakest)
		if s.weakest = append(s.weakest, feature); len(s.weakest) == s.rows.Rows {
			heap.Init(s)
		}
	} else if loser := s.weakest[0]; s.weaker(loser, feature) {
		s.features[feature].slot, s.features[loser].slot = s.features[loser].slot, -1
		s.weakest[0] = feature
		heap.Fix(s, 0)
	}
}

func (s *selection) weaker(a, b int) bool {
	x, y := s.features[a].variance, s.features[b].variance
	return x < y || x == y && a > b
}

// The heap never grows or shrinks once it is ordered.
func (s *selection) Len() int           { return len(s.weakest) }
func (s *selection) Less(i, j int) bool { return s.weaker(s.weakest[i], s.weakest[j]) }
func (s *selection) Swap(i, j int)      { s.weakest[i], s.weakest[j] = s.weakest[j], s.weakest[i] }
func (*selection) Push(any)             {}
func (*selection) Pop() any             { return nil }

// finish drops constant features, which needs the largest value of the whole layer, and orders the rest.
func (s *selection) finish(layer *Layer) {
	var slots []int
	for feature, state := range s.features {
		switch {
		case !state.seen:
		case state.tooMissing:
			layer.TooMissing = append(layer.TooMissing, feature)
		case state.spread <= 1e-12*s.largest:
			layer.Constant = append(layer.Constant, feature)
		case state.slot < 0:
			layer.LowVariance = append(layer.LowVariance, feature)
		default:
			layer.Features, slots = append(layer.Features, feature), append(slots, state.slot)
			if layer.Gaps += state.gaps; state.gaps > 0 {
				layer.Imputed = append(layer.Imputed, feature)
			}
		}
	}
	if s.limited {
		layer.Values = s.rows.Select(slots)
		return
	}
	for i, slot := range slots {
		if i != slot {
			copy(s.rows.Row(i), s.rows.Row(slot))
		}
	}
	layer.Values = s.rows.Slice(0, len(slots))
}
