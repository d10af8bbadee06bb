package ids

import (
	"cmp"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
)

// A SurvivalMatch gives samples their survival records, and names each sample left without one.
type SurvivalMatch struct {
	Rows []int // for each sample, its row of the table, or -1

	Unmatched []string // not in the table
	NoOutcome []string // in the table, with no usable time or event
	Normal    []string // normal tissue
	Repeated  []string // another sample stands for the patient
}

// Patients returns for each row of table a key that the rows of one patient share.
func Patients(table *dataset.Clinical) []string {
	return patientKeys(parseSamples(table.IDs), table)
}

func patientKeys(rows []sample, table *dataset.Clinical) []string {
	keys := make([]string, len(rows))
	for row, s := range rows {
		stated := ""
		if table.Patients != nil {
			stated = table.Patients[row]
		}
		keys[row] = cmp.Or(s.patient, stated, s.id)
	}
	return keys
}

// MatchSurvival finds the survival record of each sample. The table's ids may be patients or samples.
//
// Each patient counts once, through a primary tumour if there is one. Among equals the first by
// [Compare] is used, so that the order of the samples does not matter. Normal tissue never counts.
func MatchSurvival(samples []string, table *dataset.Clinical) SurvivalMatch {
	parsed, rows := parseSamples(samples), parseSamples(table.IDs)
	patients := patientKeys(rows, table)
	hasOutcome := func(row int) bool { return row != absent && table.Times != nil && !math.IsNaN(table.Times[row]) }

	// Survival belongs to the patient, so any tumour's row can serve a sample without its own.
	patientRow := map[string]int{}
	for row, s := range rows {
		if !s.isNormal() {
			best, seen := patientRow[patients[row]]
			if !seen || hasOutcome(row) && (!hasOutcome(best) || precedes(s, rows[best])) {
				patientRow[patients[row]] = row
			}
		}
	}

	found := match(parsed, rows)
	chosen := map[string]int{} // the sample that stands for each patient
	for i, s := range parsed {
		if row, ok := patientRow[cmp.Or(s.patient, s.id)]; ok && !hasOutcome(found[i]) {
			found[i] = row
		}
		if !s.isNormal() && hasOutcome(found[i]) {
			if best, seen := chosen[patients[found[i]]]; !seen || precedes(s, parsed[best]) {
				chosen[patients[found[i]]] = i
			}
		}
	}

	m := SurvivalMatch{Rows: slices.Repeat([]int{absent}, len(samples))}
	for i, s := range parsed {
		switch row := found[i]; {
		case s.isNormal():
			m.Normal = append(m.Normal, s.id)
		case row == absent:
			m.Unmatched = append(m.Unmatched, s.id)
		case !hasOutcome(row):
			m.NoOutcome = append(m.NoOutcome, s.id)
		case chosen[patients[row]] != i:
			m.Repeated = append(m.Repeated, s.id)
		default:
			m.Rows[i] = row
		}
	}
	return m
}

// precedes reports whether a stands for its patient better than b does.
func precedes(a, b sample) bool {
	if a.isPrimary() != b.isPrimary() {
		return a.isPrimary()
	}
	return cmp.Or(Compare(a.folded, b.folded), Compare(a.id, b.id)) < 0
}
