// Package ingesttest helps to test the readers of every kind of dataset.
package ingesttest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/xuri/excelize/v2"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/interactions"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// A Reader uploads a file as some kind, and returns the dataset's download.
type Reader func(source ingest.Source, separator byte) (string, Report, error)

// A Report is an upload's report, whatever its kind.
type Report struct {
	Size  string // as in "2 x 3, 1 missing"
	Notes result.Notes
}

// MatrixAs reads matrices with the given options.
func MatrixAs(options matrix.Options) Reader {
	return func(source ingest.Source, separator byte) (string, Report, error) {
		m, report, err := matrix.Read(context.Background(), source, options)
		if err != nil {
			return "", Report{}, err
		}
		defer m.Close()
		var out strings.Builder
		err = matrix.Write(&out, &m.Matrix, m.Values(), separator)
		s := report.Summary
		return out.String(), Report{fmt.Sprintf("%d x %d, %d missing", s.Features, s.Samples, s.Missing), report.Notes}, err
	}
}

// MatrixSize reads a matrix, and spares the time of its download.
func MatrixSize(source ingest.Source, _ byte) (string, Report, error) {
	m, report, err := matrix.Read(context.Background(), source, matrix.Options{})
	if err != nil {
		return "", Report{}, err
	}
	return "", Report{fmt.Sprintf("%d x %d", len(m.Features), len(m.Samples)), report.Notes}, m.Close()
}

// ClinicalAs reads clinical tables with the given options.
func ClinicalAs(options clinical.Options) Reader {
	write := func(w io.Writer, t *clinical.Table, separator byte) error {
		return clinical.Write(w, t.Unpacked(), separator)
	}
	return as(clinical.Read, write, options, func(s dataset.ClinicalSummary) string {
		return fmt.Sprintf("%d patients, %d events", s.Patients, *cmp.Or(s.Events, new(0)))
	})
}

// InteractionsAs reads interactions with the given options.
func InteractionsAs(options interactions.Options) Reader {
	return as(interactions.Read, interactions.Write, options, func(s dataset.InteractionSummary) string {
		return fmt.Sprintf("%d pairs", s.Pairs)
	})
}

// GeneSetsAs reads gene sets with the given options.
func GeneSetsAs(options genesets.Options) Reader {
	return as(genesets.Read, genesets.Write, options, func(s dataset.GeneSetSummary) string {
		return fmt.Sprintf("%d sets, %d genes", s.Sets, s.Genes)
	})
}

func as[Content, Options, Summary any](
	read func(context.Context, ingest.Source, Options) (*Content, ingest.Report[Summary], error),
	write func(io.Writer, *Content, byte) error, options Options, size func(Summary) string,
) Reader {
	return func(source ingest.Source, separator byte) (string, Report, error) {
		content, report, err := read(context.Background(), source, options)
		if err != nil {
			return "", Report{}, err
		}
		var out strings.Builder
		err = write(&out, content, separator)
		return out.String(), Report{size(report.Summary), report.Notes}, err
	}
}

// Each kind, with no options but those that it needs.
var (
	Matrix     = MatrixAs(matrix.Options{})
	Clinical   = ClinicalAs(clinical.Options{})
	Labels     = ClinicalAs(clinical.Options{Survival: "false"})
	PPI        = InteractionsAs(interactions.Options{Type: dataset.PPI})
	Regulatory = InteractionsAs(interactions.Options{Type: dataset.Regulatory})
	GeneSets   = GeneSetsAs(genesets.Options{})
)

// MatrixWith reads matrices with the given table options.
func MatrixWith(options ingest.TableOptions) Reader {
	return MatrixAs(matrix.Options{TableOptions: options})
}

// Upload sends text as a raw body.
func Upload(file string) ingest.Source { return ingest.Source{Body: strings.NewReader(file)} }

// An Accepted file must give the download want, as CSV, with exactly these notes.
type Accepted = struct {
	Name       string
	Read       Reader
	File, Want string
	Notes      string
}

// CheckAccepted runs a subtest for each case.
func CheckAccepted(t *testing.T, cases []Accepted) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			got, report, err := c.Read(Upload(c.File), ',')
			if err != nil {
				t.Fatal(err)
			}
			if got != c.Want {
				t.Errorf("got\n%s\nwant\n%s", got, c.Want)
			}
			if codes := NoteCodes(report.Notes); codes != c.Notes {
				t.Errorf("got the notes %q, want %q", codes, c.Notes)
			}
		})
	}
}

// NoteCodes returns the codes in order, with spaces between.
func NoteCodes(notes result.Notes) string {
	var codes []string
	for _, note := range notes {
		codes = append(codes, note.Code)
	}
	slices.Sort(codes)
	return strings.Join(codes, " ")
}

// A Refused file must give a problem that mentions each part of mentions, which "|" divides.
type Refused = struct {
	Name           string
	Read           Reader
	File, Mentions string
}

// CheckRefused runs a subtest for each case.
func CheckRefused(t *testing.T, code problem.Code, cases []Refused) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			_, _, err := c.Read(Upload(c.File), ',')
			CheckProblem(t, err, code, c.Mentions)
		})
	}
}

// CheckProblem wants err to have the code, and each part of mentions.
func CheckProblem(t *testing.T, err error, code problem.Code, mentions string) {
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

// Gzipped compresses text.
func Gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text) // a buffer cannot fail
	w.Close()
	return out.String()
}

// A Sheet has cells of whatever excelize can store: text, numbers, or nil for none.
type Sheet = struct {
	Name string
	Rows [][]any
}

// Workbook returns an .xlsx file whose cells show two decimals.
func Workbook(t testing.TB, sheets ...Sheet) string {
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
	check(book.SetSheetName("Sheet1", sheets[0].Name))
	for _, s := range sheets {
		_, err := book.NewSheet(s.Name)
		check(err)
		check(book.SetColStyle(s.Name, "A:F", twoDecimals))
		for i, row := range s.Rows {
			start, err := excelize.CoordinatesToCellName(1, i+1)
			check(err)
			check(book.SetSheetRow(s.Name, start, &row))
		}
	}
	out, err := book.WriteToBuffer()
	check(err)
	return out.String()
}

// The smallest clean file of each kind, as its download has it.
const (
	Clean         = "feature,s1,s2\nTP53,1.5,-2\nEGFR,NA,4.25\n"
	CleanClinical = "sample,time,event\nP1,10.5,1\nP2,0,0\n"
	CleanPairs    = "source,target\nMYC,CDK4\nMYC,TERT\n"
	CleanSets     = "set,gene,description\nS2,A,two\nS2,B,two\nS2,C,two\nS1,B,NA\n"
)
