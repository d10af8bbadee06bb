package input_test

import (
	"testing"

	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func TestMutationsMatchPatients(t *testing.T) {
	lab := studytest.New(t)
	id := lab.Upload(mutations.Kind, "maf", `sample,gene,effect
TCGA-AA-0001-01A-11D,TP53,missense
TCGA-AA-0001-01A-21D,tp53,nonsense
TCGA-AA-0001-01A-21D,KRAS,missense
TCGA-AA-0002-01A-11D,KRAS,silent
TCGA-AA-0004-01A-11D,TP53,missense
TCGA-AA-0004-06A-11D,KRAS,missense
`, nil)
	s, patients := lab.NewStudy(), []string{"TCGA-AA-0001", "TCGA-AA-0002", "TCGA-AA-0003", "TCGA-AA-0004"}
	m, err := input.OpenMutations(t.Context(), s, id)
	expect.OK(t, err)
	calls := m.Of(patients)
	expect.Equal(t, "who was sequenced", calls.Sequenced, []bool{true, true, false, true})
	expect.Equal(t, "KRAS, of a second aliquot but not of a metastasis", calls.Carriers[0], []input.Carrier{{Patient: 0, Effect: "missense"}})
	expect.Equal(t, "TP53, in either spelling", calls.Carriers[1],
		[]input.Carrier{{Patient: 0, Effect: "truncating"}, {Patient: 3, Effect: "missense"}})
	expect.Equal(t, "the commonest", calls.Commonest(1), []int{1, 0})

	expect.Equal(t, "some match", m.NoteMatches(s, patients), true)
	expect.Equal(t, "the unknown", expect.Note(t, s.Notes, "not_sequenced").Examples, patients[2:3])
	expect.Equal(t, "others match", m.NoteMatches(s, []string{"P1"}), false)
	expect.Words(t, expect.Note(t, s.Notes, "unmatched_mutations").Message, "TCGA-AA-0001", "P1")
}
