package preprocess

import (
	"math"
	"slices"
)

// A Merge combines rows with the same id.
type Merge string

// The merges. Both pass over gaps.
const (
	MergeMean Merge = "mean"
	MergeMax  Merge = "max"
)

// MergeBytes is what a repeated feature takes for each sample, however many rows it has.
const MergeBytes = 24

// A merger adds up the rows of a repeated feature until the last has come.
type merger struct {
	rule     Merge
	awaited  []int32
	held     map[int][]sum
	merged   []float64
	emit     sink
	repeated []int
}

func newMerger(source Source, rule Merge, emit sink) *merger {
	m := &merger{
		rule: rule, awaited: make([]int32, source.Features), held: map[int][]sum{},
		merged: make([]float64, len(source.Samples)), emit: emit,
	}
	for _, feature := range source.FeatureOf {
		m.awaited[feature]++
		if m.awaited[feature] == 2 {
			m.repeated = append(m.repeated, feature)
		}
	}
	slices.Sort(m.repeated)
	return m
}

// add takes one of a feature's rows, or nil for one that was dropped.
func (m *merger) add(feature int, row []float64) {
	m.awaited[feature]--
	isLast := m.awaited[feature] == 0
	if row != nil && isLast && m.held[feature] == nil {
		m.emit(feature, row)
		return
	}
	if row != nil {
		m.hold(feature, row)
	}
	if isLast && m.held[feature] != nil {
		m.release(feature)
	}
}

func (m *merger) hold(feature int, row []float64) {
	if m.held[feature] == nil {
		m.held[feature] = make([]sum, len(row))
	}
	sums := m.held[feature]
	for i, v := range row {
		switch {
		case math.IsNaN(v):
		case m.rule == MergeMean:
			sums[i].add(v)
		case sums[i].terms == 0 || v > sums[i].rounded:
			sums[i] = sum{rounded: v, terms: 1}
		}
	}
}

func (m *merger) release(feature int) {
	for i, s := range m.held[feature] {
		m.merged[i] = s.total() / float64(s.terms) // NaN with no terms
	}
	delete(m.held, feature)
	m.emit(feature, m.merged)
}
