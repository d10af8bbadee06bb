package ids

import (
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/dataset"
)

// ThroughSamples returns a table of patients with a further row for each of their samples, where
// samples.Patients says whose each is. It returns patients itself if there is nothing to add.
// Samples of normal tissue get no row, and so no survival.
func ThroughSamples(patients, samples *dataset.Clinical) *dataset.Clinical {
	direct, owners := MatchSamples(samples.IDs, patients.IDs), MatchSamples(samples.Patients, patients.IDs)
	tissues := statedTissues(samples)
	var added []string
	var from []int // the patient's row for each
	for i, id := range samples.IDs {
		isNormal := parseSample(id).isNormal() || tissues != nil && strings.Contains(strings.ToLower(tissues[i]), "normal")
		if direct[i] == absent && owners[i] != absent && !isNormal {
			added, from = append(added, id), append(from, owners[i])
		}
	}
	if added == nil {
		return patients
	}
	linked := *patients
	linked.IDs = slices.Concat(patients.IDs, added)
	linked.Patients = withCopies(Patients(patients), from)
	linked.Times, linked.Events = withCopies(patients.Times, from), withCopies(patients.Events, from)
	linked.Columns = slices.Clone(patients.Columns)
	for i, column := range linked.Columns {
		linked.Columns[i].Values = withCopies(column.Values, from)
	}
	return &linked
}

// withCopies appends the values at some rows.
func withCopies[T any](values []T, rows []int) []T {
	if values == nil {
		return nil
	}
	return slices.Concat(values, order.Pick(values, rows))
}

// statedTissues returns the column that says whether each sample is primary, metastatic or normal, or nil.
func statedTissues(table *dataset.Clinical) []string {
	for _, column := range table.Columns {
		name := strings.ReplaceAll(fold(column.Name), " ", "-")
		if name == "SAMPLE-TYPE" || name == "TISSUE-TYPE" {
			return column.Values
		}
	}
	return nil
}
