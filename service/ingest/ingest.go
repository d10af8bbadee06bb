// Package ingest turns uploaded files into datasets.
//
// A file either gives the same dataset as its clean twin, or a problem that names the cause, the
// place and the option that settles it. Whatever is left out or merged on the way is noted.
//
// One reader lies under all four kinds:
//
//	source.go, workbook.go   bytes to text: gzip, xlsx, encodings
//	lines.go, row.go         text to lines, and lines to cells
//	table.go, header.go      the delimiter, the header, and then the rows one at a time
//
// The layout is decided on the first rows, the head, and every later row must fit it.
//
// Bad content is a problem.InvalidFile, a bad option a problem.InvalidRequest, and too much a
// problem.LimitExceeded. Errors of the body, the disk and the context are returned wrapped. A
// reader returns only once its last Read of the body has, so the body needs a deadline of its own.
package ingest

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// Limits bound one upload, after decompression. A zero field means its default.
type Limits struct {
	UploadBytes, WorkbookBytes   int64
	LineBytes, Features, Samples int
}

// DefaultLimits lie well above what labs bring.
var DefaultLimits = Limits{UploadBytes: 8 << 30, WorkbookBytes: 1 << 30, LineBytes: 16 << 20, Features: 2_000_000, Samples: 100_000}

func (l Limits) orDefaults() Limits {
	return Limits{
		UploadBytes:   cmp.Or(l.UploadBytes, DefaultLimits.UploadBytes),
		WorkbookBytes: cmp.Or(l.WorkbookBytes, DefaultLimits.WorkbookBytes),
		LineBytes:     cmp.Or(l.LineBytes, DefaultLimits.LineBytes),
		Features:      cmp.Or(l.Features, DefaultLimits.Features),
		Samples:       cmp.Or(l.Samples, DefaultLimits.Samples),
	}
}

// A Source is an uploaded file.
type Source struct {
	Body     io.Reader
	FileName string // only a hint, and empty for a raw body
	Limits   Limits
	TempDir  string // empty for the system's
}

// A Report tells the user how a file was read.
type Report struct {
	Summary dataset.Summary
	Notes   result.Notes
}

func invalidFile(format string, args ...any) error {
	return problem.New(problem.InvalidFile, format, args...)
}

func invalidOption(format string, args ...any) error {
	return problem.New(problem.InvalidRequest, format, args...)
}

func tooMany(what string, limit int, flag string) error {
	return problem.New(problem.LimitExceeded, "The file has more than %d %s, which is this server's limit (%s).", limit, what, flag)
}

func tooManySamples(limits Limits) error {
	return problem.New(problem.LimitExceeded, "%v If its columns are features, give transpose=true.", tooMany("samples", limits.Samples, "--max-samples"))
}

// tempFile returns a file that has no name, so that not even a killed process leaves it behind.
func tempFile(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, "nacre-upload-")
	if err != nil {
		return nil, fmt.Errorf("spooling the upload: %w", err)
	}
	if err := os.Remove(file.Name()); err != nil {
		file.Close()
		return nil, fmt.Errorf("spooling the upload: %w", err)
	}
	return file, nil
}

// A tally counts something for a note, and keeps the first few examples.
type tally struct {
	count    int
	examples []string
}

func (t *tally) add(example []byte) {
	const longest = 200
	if t.count++; len(t.examples) < result.MaxExamples {
		t.examples = append(t.examples, fmt.Sprintf("%.*s", longest, example))
	}
}

func (t *tally) addLine(number int) {
	if t.count++; len(t.examples) < result.MaxExamples {
		t.examples = append(t.examples, fmt.Sprint("line ", number))
	}
}

func (t *tally) note(notes *result.Notes, code, message string) {
	notes.AddCount(code, message, t.count, t.examples)
}

// previewed is how many ids a summary shows.
const previewed = 5

func preview(ids []string) []string { return slices.Clone(ids[:min(len(ids), previewed)]) }
