package ingesttest

import (
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/problem"
)

// Fuzz checks that any file is either refused with a problem, or gives a dataset whose download
// reads as the same dataset.
func Fuzz(f *testing.F, forms []Accepted, table [][]any, with func(ingest.TableOptions) Reader) {
	for _, form := range forms {
		f.Add([]byte(form.File), false)
	}
	f.Add([]byte(forms[0].File), true)
	f.Add([]byte(Gzipped(forms[0].File)), false)
	f.Add([]byte(Workbook(f, Sheet{"a", table})), false)
	f.Fuzz(func(t *testing.T, file []byte, transpose bool) {
		source := Upload(string(file))
		source.Limits = ingest.Limits{UploadBytes: 1 << 20, WorkbookBytes: 1 << 20}
		download, _, err := with(ingest.TableOptions{Transpose: transpose})(source, '\t')
		if err != nil {
			if problem.CodeOf(err) == problem.Internal || strings.Contains(err.Error(), "%!(") && !strings.Contains(string(file), "%!(") {
				t.Fatal(err)
			}
			return
		}
		if again, _, err := with(ingest.TableOptions{})(Upload(download), '\t'); again != download {
			t.Fatalf("the download %q reads as %q (%v)", download, again, err)
		}
	})
}
