package ingest

import (
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
)

// fuzz checks that any file is either refused with a problem, or gives a dataset whose download
// reads as the same dataset.
func fuzz(f *testing.F, forms []accepted, table [][]any, with func(TableOptions) reader) {
	for _, form := range forms {
		f.Add([]byte(form.file), false)
	}
	f.Add([]byte(forms[0].file), true)
	f.Add([]byte(gzipped(forms[0].file)), false)
	f.Add([]byte(workbook(f, sheet{"a", table})), false)
	f.Fuzz(func(t *testing.T, file []byte, transpose bool) {
		source := upload(string(file))
		source.Limits = Limits{UploadBytes: 1 << 20, WorkbookBytes: 1 << 20}
		download, _, err := with(TableOptions{Transpose: transpose})(source, '\t')
		if err != nil {
			if problem.CodeOf(err) == problem.Internal || strings.Contains(err.Error(), "%!(") && !strings.Contains(string(file), "%!(") {
				t.Fatal(err)
			}
			return
		}
		if again, _, err := with(TableOptions{})(upload(download), '\t'); again != download {
			t.Fatalf("the download %q reads as %q (%v)", download, again, err)
		}
	})
}

func FuzzMatrix(f *testing.F) {
	fuzz(f, matrixForms, [][]any{{"gene", "s1"}, {"A", 1.5}}, matrixWith)
}

func FuzzClinical(f *testing.F) {
	fuzz(f, clinicalForms, [][]any{{"id", "time", "event"}, {"P1", 5, true}}, func(o TableOptions) reader {
		return as(Clinical, ClinicalOptions{TableOptions: o})
	})
}

func FuzzInteractions(f *testing.F) {
	fuzz(f, interactionForms, [][]any{{"A", "B"}, {"A", "C"}}, func(o TableOptions) reader {
		return as(Interactions, InteractionOptions{TableOptions: o, Type: dataset.PPI})
	})
}

func FuzzGeneSets(f *testing.F) {
	fuzz(f, geneSetForms, [][]any{{"S1", "one", "A", "B"}, {"S2", "two", "C"}}, func(o TableOptions) reader {
		return as(GeneSets, GeneSetOptions{TableOptions: o})
	})
}
