package agreement

import (
	"math"
	"slices"
)

// Accuracy returns the share of patients whose cluster is matched to their label, under the best
// one-to-one matching. Its time is linear in the table's longer side, and quadratic in the shorter.
func (t Table) Accuracy() float64 {
	rows, columns := len(t.Clusters), len(t.Labels)
	count := func(row, column int) int { return t.Counts[row][column] }
	if rows > columns {
		rows, columns, count = columns, rows, func(row, column int) int { return t.Counts[column][row] }
	}
	m := newMatching(rows, columns, count)
	for row := range rows {
		m.add(row)
	}
	return float64(m.total()) / float64(t.Patients)
}

const unmatched = -1

// A matching gives each row its own column, with the largest total gain, by the Hungarian method.
// For every added row, rowPrice + columnPrice ≥ gain, with equality where the two are matched.
type matching struct {
	gain                  func(row, column int) int
	rowPrice, columnPrice []int
	rowOf                 []int // by column; a spare last column holds the row that is being added
}

func newMatching(rows, columns int, gain func(row, column int) int) *matching {
	return &matching{gain, make([]int, rows), make([]int, columns+1), slices.Repeat([]int{unmatched}, columns+1)}
}

// add matches one more row. It grows a tree of the cheapest reassignments until that reaches a free
// column, then moves each row on that branch along.
func (m *matching) add(row int) {
	spare := len(m.rowOf) - 1
	slack := slices.Repeat([]int{math.MaxInt}, len(m.rowOf))
	parent, inTree := make([]int, len(m.rowOf)), make([]bool, len(m.rowOf))

	m.rowOf[spare] = row
	tip := spare
	for m.rowOf[tip] != unmatched {
		inTree[tip] = true
		from, nearest, least := m.rowOf[tip], 0, math.MaxInt
		for column := range spare {
			if inTree[column] {
				continue
			}
			if s := m.rowPrice[from] + m.columnPrice[column] - m.gain(from, column); s < slack[column] {
				slack[column], parent[column] = s, tip
			}
			if slack[column] < least {
				nearest, least = column, slack[column]
			}
		}
		for column, reached := range inTree {
			if reached {
				m.rowPrice[m.rowOf[column]] -= least
				m.columnPrice[column] += least
			} else {
				slack[column] -= least
			}
		}
		tip = nearest
	}
	for ; tip != spare; tip = parent[tip] {
		m.rowOf[tip] = m.rowOf[parent[tip]]
	}
}

func (m *matching) total() (gain int) {
	for column, row := range m.rowOf[:len(m.rowOf)-1] {
		if row != unmatched {
			gain += m.gain(row, column)
		}
	}
	return gain
}
