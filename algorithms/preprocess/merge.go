package preprocess

import (
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A Merge combines rows with the same id.
type Merge string

// The merges. Both pass over gaps.
const (
	MergeMean Merge = "mean"
	MergeMax  Merge = "max"
)

// A merger holds back the rows of a repeated feature until the last has come.
type merger struct {
	rule     Merge
	awaited  []int32
	held     map[int][][]float64
	emit     func(feature int, row []float64)
	repeated []int
}

func newMerger(source Source, rule Merge, emit func(feature int, row []float64)) *merger {
	m := &merger{rule: rule, awaited: make([]int32, source.Features), held: map[int][][]float64{}, emit: emit}
	for _, feature := range source.FeatureOf {
		if m.awaited[feature]++; m.awaited[feature] == 2 {
			m.repeated = append(m.repeated, feature)
		}
	}
	slices.Sort(m.repeated)
	return m
}

// add takes one of a feature's rows, or nil for one that was dropped.
func (m *merger) add(feature int, row []float64) {
	m.awaited[feature]--
	rows := m.held[feature]
	if m.awaited[feature] > 0 {
		if row != nil {
			m.held[feature] = append(rows, slices.Clone(row))
		}
		return
	}
	delete(m.held, feature)
	if rows != nil {
		if row != nil {
			rows = append(rows, row)
		}
		row = m.merge(rows)
	}
	if row != nil {
		m.emit(feature, row)
	}
}

func (m *merger) merge(rows [][]float64) []float64 {
	merged, values := rows[0], make([]float64, 0, len(rows))
	for column := range merged {
		values = values[:0]
		for _, row := range rows {
			if !math.IsNaN(row[column]) {
				values = append(values, row[column])
			}
		}
		if len(values) == 0 {
			continue
		}
		slices.Sort(values) // so that the sum does not depend on the order of the file
		if merged[column] = values[len(values)-1]; m.rule == MergeMean {
			merged[column] = kernel.Sum(values) / float64(len(values))
		}
	}
	return merged
}
