// Package ingest turns uploaded files into datasets.
//
// A file either gives the same dataset as its clean twin, or a problem that names the cause, the
// place and the option that settles it. Whatever is left out or merged on the way is noted.
//
// This package holds what all kinds share. Each kind has a package below it, and all of them get
// their rows from package table.
//
// Bad content is a problem.InvalidFile, a bad option a problem.InvalidRequest, and too much a
// problem.LimitExceeded. Errors of the body, the disk and the context are returned wrapped. A
// reader returns only once its last Read of the body has, so the body needs a deadline of its own.
package ingest

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/scratch"
)

// Limits bound one upload, after decompression. A zero field means its default.
type Limits struct {
	UploadBytes, WorkbookBytes   int64
	LineBytes, Features, Samples int
}

// DefaultLimits lie well above what labs bring.
var DefaultLimits = Limits{UploadBytes: 8 << 30, WorkbookBytes: 1 << 30, LineBytes: 16 << 20, Features: 2_000_000, Samples: 100_000}

// OrDefaults fills in the limits that are zero.
func (l Limits) OrDefaults() Limits {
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

	// Reserve is asked before the reader's memory grows, in steps of 1 MiB or more. Nothing is given
	// back, and its error ends the upload as it is. Nil means no limit.
	Reserve func(bytes int64) error
	// Spooling, unless it is nil, is told of one stream of the content before that is whole, so that storing it can begin.
	Spooling func(stream string, spool *scratch.Spool)
	// OpenDataset opens the content of another dataset, which an option names.
	OpenDataset func(ctx context.Context, option, id string, kind dataset.Kind) (codec.Stream, error)
}

// A Report tells the user how a file was read.
type Report[Summary any] struct {
	Summary Summary
	Notes   result.Notes
}

// InvalidFile blames the upload's content.
func InvalidFile(format string, args ...any) error {
	return problem.New(problem.InvalidFile, format, args...)
}

// InvalidOption blames an option.
func InvalidOption(format string, args ...any) error {
	return problem.New(problem.InvalidRequest, format, args...)
}

// TooMany names a limit on a count, and the flag that sets it.
func TooMany(what string, limit int, flag string) error {
	return problem.New(problem.LimitExceeded, "The file has more than %d %s, which is this server's limit (%s).", limit, what, flag)
}

// A Tally counts something for a note, and keeps the first few examples.
type Tally struct {
	Count    int
	examples []string
}

// Add counts one, with its text as the example.
func (t *Tally) Add(example []byte) {
	const longest = 200
	t.Count++
	if len(t.examples) < result.MaxExamples {
		t.examples = append(t.examples, fmt.Sprintf("%.*s", longest, example))
	}
}

// AddLine counts one, with its line as the example.
func (t *Tally) AddLine(number int) {
	t.Count++
	if len(t.examples) < result.MaxExamples {
		t.examples = append(t.examples, fmt.Sprint("line ", number))
	}
}

// Note adds the note, if anything was counted.
func (t *Tally) Note(notes *result.Notes, code, message string) {
	notes.AddCount(code, message, t.Count, t.examples)
}

// Previewed is how many ids a summary shows.
const Previewed = 5

// Preview returns the ids that a summary shows.
func Preview(ids []string) []string { return slices.Clone(ids[:min(len(ids), Previewed)]) }

// TooLarge names a limit on a size, and the flag that sets it.
func TooLarge(what string, limit int64, flag string) error {
	return problem.New(problem.LimitExceeded, "%s is larger than %s, which is this server's limit (%s).", what, humanize.IBytes(uint64(limit)), flag)
}
