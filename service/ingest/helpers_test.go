package ingest

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/xuri/excelize/v2"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// A reader uploads a file as some kind, and returns the dataset's download.
type reader func(source Source, separator byte) (string, Report, error)

func asMatrix(options MatrixOptions) reader {
	return func(source Source, separator byte) (string, Report, error) {
		m, report, err := Matrix(context.Background(), source, options)
		if err != nil {
			return "", report, err
		}
		defer m.Close()
		var out strings.Builder
		err = m.Write(&out, m.Values(), separator)
		return out.String(), report, err
	}
}

type writable interface {
	Write(w io.Writer, separator byte) error
}

func as[D writable, O any](read func(context.Context, Source, O) (D, Report, error), options O) reader {
	return func(source Source, separator byte) (string, Report, error) {
		content, report, err := read(context.Background(), source, options)
		if err != nil {
			return "", report, err
		}
		var out strings.Builder
		err = content.Write(&out, separator)
		return out.String(), report, err
	}
}

var (
	matrix     = asMatrix(MatrixOptions{})
	clinical   = as(Clinical, ClinicalOptions{})
	labels     = as(Clinical, ClinicalOptions{Survival: "false"})
	ppi        = as(Interactions, InteractionOptions{Type: dataset.PPI})
	regulatory = as(Interactions, InteractionOptions{Type: dataset.Regulatory})
	geneSets   = as(GeneSets, GeneSetOptions{})
)

func matrixWith(options TableOptions) reader { return asMatrix(MatrixOptions{TableOptions: options}) }

func upload(file string) Source { return Source{Body: strings.NewReader(file)} }

// An accepted file must give the download want, as CSV, with exactly these notes.
type accepted struct {
	name       string
	read       reader
	file, want string
	notes      string
}

func checkAccepted(t *testing.T, cases []accepted) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, report, err := c.read(upload(c.file), ',')
			if err != nil {
				t.Fatal(err)
			}
			if got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
			if codes := noteCodes(report.Notes); codes != c.notes {
				t.Errorf("got the notes %q, want %q", codes, c.notes)
			}
		})
	}
}

func noteCodes(notes result.Notes) string {
	var codes []string
	for _, note := range notes {
		codes = append(codes, note.Code)
	}
	slices.Sort(codes)
	return strings.Join(codes, " ")
}

// A refused file must give a problem that mentions each part of mentions, which "|" divides.
type refused struct {
	name           string
	read           reader
	file, mentions string
}

func checkRefused(t *testing.T, code problem.Code, cases []refused) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := c.read(upload(c.file), ',')
			checkProblem(t, err, code, c.mentions)
		})
	}
}

func checkProblem(t *testing.T, err error, code problem.Code, mentions string) {
	t.Helper()
	if err == nil || problem.CodeOf(err) != code {
		t.Fatalf("got %v (%s), want %s", err, problem.CodeOf(err), code)
	}
	for part := range strings.SplitSeq(mentions, "|") {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q does not mention %q", err, part)
		}
	}
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text) // a buffer cannot fail
	w.Close()
	return out.String()
}

// A sheet's cells are whatever excelize can store: text, numbers, or nil for none.
type sheet struct {
	name string
	rows [][]any
}

func workbook(t testing.TB, sheets ...sheet) string {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	book := excelize.NewFile()
	defer book.Close()
	twoDecimals, err := book.NewStyle(&excelize.Style{NumFmt: 2})
	check(err)
	check(book.SetSheetName("Sheet1", sheets[0].name))
	for _, s := range sheets {
		_, err := book.NewSheet(s.name)
		check(err)
		check(book.SetColStyle(s.name, "A:F", twoDecimals))
		for i, row := range s.rows {
			start, err := excelize.CoordinatesToCellName(1, i+1)
			check(err)
			check(book.SetSheetRow(s.name, start, &row))
		}
	}
	out, err := book.WriteToBuffer()
	check(err)
	return out.String()
}
