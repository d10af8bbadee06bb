package ids

import (
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/dataset"
)

func TestThroughSamples(t *testing.T) {
	patients := &dataset.Clinical{
		IDs: []string{"A", "B"}, Times: []float64{5, 7}, Events: []bool{true, false},
		Columns: []dataset.Column{{Name: "age", Values: []string{"50", "60"}}},
	}
	samples := &dataset.Clinical{
		IDs: []string{"b1", "a2", "a1", "a0", "c1"}, Patients: []string{"B", "A", "A", "A", "C"},
		Columns: []dataset.Column{{Name: "Sample Type", Values: []string{"Primary", "Metastasis", "Primary", "Solid Tissue Normal", "Primary"}}},
	}
	linked := ThroughSamples(patients, samples)
	match := MatchSurvival(samples.IDs, linked)
	b1, a1 := match.Rows[0], match.Rows[2]
	if linked.Times[b1] != 7 || linked.Times[a1] != 5 || !linked.Events[a1] || linked.Columns[0].Values[b1] != "60" {
		t.Errorf("got %+v", linked)
	}
	if !slices.Equal(match.Repeated, []string{"a2"}) || !slices.Equal(match.Unmatched, []string{"a0", "c1"}) {
		t.Errorf("got %+v", match)
	}
	if len(patients.IDs) != 2 || len(patients.Columns[0].Values) != 2 {
		t.Error("the patients' table was changed")
	}
}
