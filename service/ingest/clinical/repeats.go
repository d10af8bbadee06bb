package clinical

import (
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// mergeRepeats leaves one row for each id, in c and in the covariates' cells.
func (r *reader) mergeRepeats(c *dataset.Clinical, covariates []int) error {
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
	var conflicting []string
	for _, column := range covariates {
		if merged.Count > 0 && mergeValues(r.cells[column], c.IDs, firstRow) {
			conflicting = append(conflicting, r.Header[column])
		}
		r.cells[column] = pick(r.cells[column], kept)
	}
	c.IDs, c.Times, c.Events, r.lineOf = pick(c.IDs, kept), pick(c.Times, kept), pick(c.Events, kept), pick(r.lineOf, kept)
	merged.Note(&r.Notes, "merged_rows", "Rows that repeat an id were merged.")
	r.Notes.Add("conflicting_values", "In these columns, merged rows disagreed, and the value became missing.", conflicting)
	return nil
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
func statedPatients(c *dataset.Clinical) []string {
	keys := make([]string, len(c.Columns))
	for i, column := range c.Columns {
		keys[i] = table.NameKey(column.Name)
	}
	if i := patientNames.Find(keys); i != table.NoColumn {
		return slices.Clone(c.Columns[i].Values)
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
