package clinical

import (
	"math"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// mergeRepeats leaves one row for each id, in c and in the covariates' cells.
func (r *reader) mergeRepeats(c *dataset.Clinical, covariates []int) error {
	secondary := r.otherDiagnoses(c)
	if err := r.checkOutcomes(c, c.IDs); err != nil {
		return err
	}
	var kept []int
	var merged ingest.Tally
	firstRow := map[string]int{}
	for row, id := range c.IDs {
		first, seen := firstRow[id]
		if !seen {
			firstRow[id], kept = row, append(kept, row)
			continue
		}
		merged.Add([]byte(id))
		if c.Times != nil && math.IsNaN(c.Times[first]) {
			c.Times[first], c.Events[first] = c.Times[row], c.Events[row]
		}
	}
	if len(kept) > r.Limits.Samples {
		return ingest.TooMany("patients or samples", r.Limits.Samples, "--max-samples")
	}
	if merged.Count == 0 {
		return nil
	}
	var conflicting []string
	for _, column := range covariates {
		cells := r.cells(column)
		for _, row := range secondary {
			cells[row] = ""
		}
		if mergeValues(cells, c.IDs, firstRow) {
			conflicting = append(conflicting, r.Header[column])
		}
		r.replace(column, pick(cells, kept))
	}
	c.IDs, c.Times, c.Events = pick(c.IDs, kept), pick(c.Times, kept), pick(c.Events, kept)
	r.keepRows(kept)
	merged.Note(&r.Notes, "merged_rows", "Rows that repeat an id were merged.")
	r.Notes.Add("conflicting_values", "In these columns, merged rows disagreed, and the value became missing.", conflicting)
	return nil
}

// primaryMarks are the columns, and their values, that tell GDC's primary diagnosis from earlier and later ones.
var primaryMarks = [][2]string{{"diagnosisisprimarydisease", "true"}, {"classificationoftumor", "primary"}}

// otherDiagnoses returns the rows of patients who also have a row for their primary diagnosis. Such
// a row keeps its outcome only where the primary one has none.
func (r *reader) otherDiagnoses(c *dataset.Clinical) []int {
	var isPrimary []bool
	for _, mark := range primaryMarks {
		column := slices.IndexFunc(r.Header, func(name string) bool { return fieldKey(name) == mark[0] })
		if column >= 0 && isPrimary == nil {
			for _, cell := range r.cells(column) {
				isPrimary = append(isPrimary, strings.EqualFold(cell, mark[1]))
			}
		}
	}
	hasOutcome := map[string]bool{} // of each patient with a primary diagnosis
	for row, primary := range isPrimary {
		if primary {
			hasOutcome[c.IDs[row]] = hasOutcome[c.IDs[row]] || c.Times != nil && !math.IsNaN(c.Times[row])
		}
	}
	var others []int
	var patients []string
	for row, primary := range isPrimary {
		isKnown, hasPrimary := hasOutcome[c.IDs[row]]
		if primary || !hasPrimary {
			continue
		}
		others, patients = append(others, row), append(patients, c.IDs[row])
		if isKnown {
			c.Times[row], c.Events[row] = math.NaN(), false
		}
	}
	r.Notes.Add("other_diagnoses", "These patients have several diagnoses. Only the primary one gave their covariates.", distinctValues(patients))
	return others
}

// mergeValues moves each id's value to its first row, and reports whether any two disagreed.
func mergeValues(values, rowIDs []string, firstRow map[string]int) bool {
	disputed := map[int]bool{}
	for row, value := range values {
		switch first := firstRow[rowIDs[row]]; {
		case table.IsMissing([]byte(values[first])):
			values[first] = value
		case !table.IsMissing([]byte(value)) && value != values[first]:
			disputed[first] = true
		}
	}
	for row := range disputed {
		values[row] = ""
	}
	return len(disputed) > 0
}

// statedPatients returns the column that names each sample's patient, if there is one.
func statedPatients(c *Table) []string {
	keys := make([]string, len(c.Columns))
	for i, column := range c.Columns {
		keys[i] = table.NameKey(column.Name)
	}
	if i := patientNames.Find(keys); i != table.NoColumn {
		return c.Column(i).Values
	}
	return nil
}

// checkOutcomes refuses rows of one patient whose survival differs.
func (r *reader) checkOutcomes(c *dataset.Clinical, patients []string) error {
	known := map[string]int{}
	for row, time := range c.Times {
		if math.IsNaN(time) {
			continue
		}
		other, seen := known[patients[row]]
		if !seen {
			known[patients[row]] = row
		} else if c.Times[other] != time || c.Events[other] != c.Events[row] {
			unit := "Lines"
			if r.SourceLines != nil {
				unit = "Columns"
			}
			return ingest.InvalidFile("%s %d and %d are both of the patient %s, but their survival differs. Keep one of them, or say which column holds the ids with id_column=.",
				unit, r.lineOf[other], r.lineOf[row], problem.Quote(patients[row]))
		}
	}
	return nil
}
