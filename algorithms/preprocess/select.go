package preprocess

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
)

// A selection keeps the features that pass the filters. With a limit on their number, a feature
// takes the place of the least variable one so far.
type selection struct {
	maxMissing float64
	features   []featureState
	rows       kernel.Matrix[float64]
	largest    float64
	offered    int
	gaps       []int // of each sample, in all that was offered

	// The rest serves a limit.
	limited  bool
	weakest  []int             // a heap of the features that have a row
	setAside map[int][]float64 // the panel's rows, which must outlast the competition
	offsets  []float64         // to subtract before it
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
	if s.limited && opts.Normalize != NormalizeNone {
		s.setAside = map[int][]float64{}
		for _, feature := range fixedSubset(source.Features, PanelFeatures) {
			s.setAside[feature] = nil
		}
	}
	s.rows = kernel.NewMatrix[float64](rows, len(source.Samples))
	s.gaps = make([]int, len(source.Samples))
	return s
}

// restart forgets all that was offered.
func (s *selection) restart() sink {
	clear(s.features)
	clear(s.gaps)
	s.largest, s.offered, s.weakest = 0, 0, nil
	return s.offer
}

func (s *selection) restartWith(offsets []float64) sink {
	s.offsets, s.setAside = offsets, nil
	return s.restart()
}

func (s *selection) offer(feature int, row []float64) {
	lowest, highest, gaps := kernel.Extent(row)
	s.largest = max(s.largest, -lowest, highest)
	s.offered++
	if gaps > 0 {
		countGaps(s.gaps, row)
	}
	state := &s.features[feature]
	*state = featureState{seen: true, slot: -1, spread: highest - lowest, gaps: gaps}
	state.tooMissing = gaps == len(row) || float64(gaps)/float64(len(row)) > s.maxMissing
	switch {
	case state.tooMissing:
		return
	case !s.limited:
		state.slot = feature
	default:
		if _, inPanel := s.setAside[feature]; inPanel {
			s.setAside[feature] = slices.Clone(row)
		}
		if s.offsets != nil && state.spread > 0 {
			state.shift(row, s.offsets)
		}
		state.variance = varianceOfPresent(row)
		s.compete(feature)
	}
	if state.slot >= 0 {
		copy(s.rows.Row(state.slot), row)
	}
}

func countGaps(gaps []int, row []float64) {
	for i, v := range row {
		gaps[i] += order.OneIf(math.IsNaN(v))
	}
}

// shift subtracts offsets from a feature's row. It counts as constant if it is so before or after.
func (f *featureState) shift(row, offsets []float64) {
	floats.Sub(row, offsets)
	lowest, highest, _ := kernel.Extent(row)
	f.spread = min(f.spread, highest-lowest)
}

// subtract takes offsets from the rows of a selection without a limit.
func (s *selection) subtract(offsets []float64) {
	for feature := range s.features {
		if state := &s.features[feature]; s.passes(*state) {
			state.shift(s.rows.Row(state.slot), offsets)
		}
	}
}

func (s *selection) isConstant(state featureState) bool { return state.spread <= 1e-12*s.largest }

func (s *selection) passes(state featureState) bool {
	return state.seen && !state.tooMissing && !s.isConstant(state)
}

// panel returns the features that pass the filters, or under a limit those of them that were set aside.
func (s *selection) panel() (p panel) {
	for feature, state := range s.features {
		row := s.setAside[feature]
		if !s.limited {
			row = s.rows.Row(feature)
		}
		if row != nil && s.passes(state) {
			p.features, p.rows = append(p.features, feature), append(p.rows, row)
		}
	}
	return p
}

// finish drops constant features, which needs the largest value of the whole layer, and orders the rest.
func (s *selection) finish(layer *Layer) {
	var slots []int
	layer.GapsOf = make([]int, s.rows.Columns)
	for feature, state := range s.features {
		switch {
		case !state.seen:
		case state.tooMissing:
			layer.TooMissing = append(layer.TooMissing, feature)
		case s.isConstant(state):
			layer.Constant = append(layer.Constant, feature)
		case state.slot < 0:
			layer.LowVariance = append(layer.LowVariance, feature)
		default:
			layer.Features, slots = append(layer.Features, feature), append(slots, state.slot)
			if state.gaps > 0 {
				layer.Gaps += state.gaps
				layer.Imputed = append(layer.Imputed, feature)
				countGaps(layer.GapsOf, s.rows.Row(state.slot))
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
