package ingest_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/problem"
)

// endless repeats a text for ever, and counts what was read of it.
type endless struct {
	text string
	read atomic.Int64
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(int(e.read.Load())+i)%len(e.text)]
	}
	e.read.Add(int64(len(p)))
	return len(p), nil
}

// withPart returns a workbook in which edit has changed the first sheet.
func withPart(t *testing.T, book string, edit func(string) string) string {
	t.Helper()
	in, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	if err != nil {
		t.Fatal(err)
	}
	var archive bytes.Buffer
	out := zip.NewWriter(&archive)
	for _, part := range in.File {
		r, openErr := part.Open()
		content, readErr := io.ReadAll(r)
		if part.Name == "xl/worksheets/sheet1.xml" {
			content = []byte(edit(string(content)))
		}
		w, createErr := out.Create(part.Name)
		_, writeErr := w.Write(content)
		if err := errors.Join(openErr, readErr, createErr, writeErr); err != nil {
			t.Fatal(err)
		}
	}
	out.Close()
	return archive.String()
}

func smallWorkbook(t testing.TB) string {
	return ingesttest.Workbook(t, ingesttest.Sheet{"a", [][]any{{"gene", "s"}, {"A", 1}, {"B", 2}, {"C", 3}}})
}

func TestLimits(t *testing.T) {
	then := func(start, repeated string) io.Reader {
		return io.MultiReader(strings.NewReader(start), &endless{text: repeated})
	}
	padded := withPart(t, smallWorkbook(t), func(xml string) string { return xml + strings.Repeat(" ", 1<<20) })
	for _, c := range []struct {
		name     string
		read     ingesttest.Reader
		body     io.Reader
		limits   ingest.Limits
		mentions string
	}{
		{"endless line", ingesttest.Matrix, then("gene,s\n", "1"), ingest.Limits{}, "Line 2|16 MiB|--max-line"},
		{"endless blank lines", ingesttest.Matrix, then(ingesttest.Clean, "\n"), ingest.Limits{}, "blank lines"},
		{"endless rows", ingesttest.Matrix, then("gene,s\n", "A,1\n"), ingest.Limits{Features: 1000}, "1000 features|--max-features"},
		{"endless pairs", ingesttest.PPI, then("source,target\n", "A,B\n"), ingest.Limits{UploadBytes: 1 << 20}, "1.0 MiB|--max-upload"},
		{"gzip bomb", ingesttest.Matrix, then(ingesttest.Gzipped(ingesttest.Clean), ingesttest.Gzipped(strings.Repeat("A,1,2\n", 1000))), ingest.Limits{UploadBytes: 1 << 20}, "--max-upload"},
		{"workbook bomb", ingesttest.Matrix, strings.NewReader(padded), ingest.Limits{WorkbookBytes: 1 << 20}, "--max-workbook"},
		{"workbook with a huge row", ingesttest.Matrix, strings.NewReader(padded), ingest.Limits{LineBytes: 1 << 10}, "--max-line"},
		{"a million columns", ingesttest.Matrix, strings.NewReader("gene" + strings.Repeat(",s", 1e6)), ingest.Limits{}, "--max-samples|transpose=true"},
		{"samples", ingesttest.Matrix, strings.NewReader(ingesttest.Clean), ingest.Limits{Samples: 1}, "--max-samples|transpose=true"},
		{"samples, transposed", ingesttest.MatrixWith(ingest.TableOptions{Transpose: true}), strings.NewReader(ingesttest.Clean), ingest.Limits{Samples: 1}, "--max-samples"},
		{"patients", ingesttest.Clinical, strings.NewReader(ingesttest.CleanClinical), ingest.Limits{Samples: 1}, "--max-samples"},
		{"names", ingesttest.GeneSets, strings.NewReader(ingesttest.CleanSets), ingest.Limits{Features: 2}, "--max-features"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := c.read(ingest.Source{Body: c.body, Limits: c.limits}, ',')
			ingesttest.CheckProblem(t, err, problem.LimitExceeded, c.mentions)
		})
	}
}

func TestFileAtItsLimitsLoads(t *testing.T) {
	limits := ingest.Limits{UploadBytes: int64(len(ingesttest.Clean)), LineBytes: len("feature,s1,s2"), Features: 2, Samples: 2}
	if got, _, err := ingesttest.Matrix(ingest.Source{Body: iotest.OneByteReader(strings.NewReader(ingesttest.Clean)), Limits: limits}, ','); got != ingesttest.Clean {
		t.Error(got, err)
	}
}

func TestDamagedSheetIsNoShorterSheet(t *testing.T) {
	cut := withPart(t, smallWorkbook(t), func(xml string) string { return xml[:strings.LastIndex(xml, "<row")] })
	_, _, err := ingesttest.Matrix(ingesttest.Upload(cut), ',')
	ingesttest.CheckProblem(t, err, problem.InvalidFile, "damaged")
}

// A body that fails is the connection's fault, wherever it stops and whatever it holds.
func TestBodyErrorsPassThrough(t *testing.T) {
	rows := "gene,s\n" + strings.Repeat("A,1.5\n", 400)
	for name, file := range map[string]string{"text": rows, "gzip": ingesttest.Gzipped(rows), "workbook": smallWorkbook(t), "UTF-16": "\xff\xfea\x00,\x00b\x00\n\x00"} {
		for _, fault := range []error{io.ErrUnexpectedEOF, os.ErrDeadlineExceeded} {
			for _, cut := range []int{0, 1, 5, len(file) - 5, len(file)} {
				body := io.MultiReader(strings.NewReader(file[:cut]), iotest.ErrReader(fault))
				if _, _, err := ingesttest.Matrix(ingest.Source{Body: body}, ','); !errors.Is(err, fault) || problem.CodeOf(err) != problem.Internal {
					t.Errorf("%s cut at %d by %q: got %v", name, cut, fault, err)
				}
			}
		}
	}
}

type cancelingReader struct{ cancel func() }

func (c cancelingReader) Read([]byte) (int, error) { c.cancel(); return 0, io.EOF }

func TestCancelStopsReading(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	body := io.MultiReader(strings.NewReader(ingesttest.Clean), cancelingReader{cancel}, &endless{text: "A,1,2\n"})
	if _, _, err := matrix.Read(ctx, ingest.Source{Body: body}, matrix.Options{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestRefusalReadsLittle(t *testing.T) {
	rest := &endless{text: "A,1,2\n"}
	_, _, err := ingesttest.Matrix(ingest.Source{Body: io.MultiReader(strings.NewReader(ingesttest.Clean+"B,x,1\n"), rest)}, ',')
	ingesttest.CheckProblem(t, err, problem.InvalidFile, "Line 4")
	if read := rest.read.Load(); read > 2<<20 {
		t.Errorf("read %d bytes past the fault", read)
	}
}

func TestTempFilesHaveNoNames(t *testing.T) {
	var rows strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&rows, `<row r="%d"><c t="str"><v>G%[1]d</v></c><c><v>%[1]d</v></c></row>`, i+5)
	}
	book := withPart(t, smallWorkbook(t), func(xml string) string { return strings.Replace(xml, "</sheetData>", rows.String()+"</sheetData>", 1) })
	source := ingest.Source{Body: strings.NewReader(book), TempDir: t.TempDir()}
	m, _, err := matrix.Read(t.Context(), source, matrix.Options{TableOptions: ingest.TableOptions{Transpose: true}})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if left, err := os.ReadDir(source.TempDir); err != nil || len(left) > 0 || len(m.Samples) != 20_003 {
		t.Errorf("read %d rows and left %v (%v)", len(m.Samples), left, err)
	}
}

func TestMissingTempDirIsTheServersFault(t *testing.T) {
	for _, file := range []string{ingesttest.Clean, smallWorkbook(t)} {
		_, _, err := ingesttest.Matrix(ingest.Source{Body: strings.NewReader(file), TempDir: t.TempDir() + "/absent"}, ',')
		if !errors.Is(err, os.ErrNotExist) {
			t.Error(err)
		}
	}
}
