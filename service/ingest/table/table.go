// Package table reads the rows of an uploaded file, and writes tables that read back exactly.
//
//	source.go, grid.go       bytes to text: gzip, xlsx, encodings
//	lines.go, row.go         text to lines, and lines to cells
//	table.go, header.go      the delimiter, the header, and then the rows one at a time
//
// The layout is decided on the first rows, the head, and every later row must fit it.
package table

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

const (
	// maxIgnored ends a gzip of endless blank lines early. It is twice the rows of a spreadsheet.
	maxIgnored = 2 << 20
)

var (
	delimiters   = map[string]byte{"tab": '\t', "comma": ',', "semicolon": ';', "space": ' ', "\t": '\t', `\t`: '\t', ",": ',', ";": ';', " ": ' '}
	decimalMarks = map[string]DecimalMark{"point": decimalPoint, "comma": decimalComma, ".": decimalPoint, ",": decimalComma}
)

// A Reader streams the rows of a file. Look at its head, say where the data starts, then call Next.
type Reader struct {
	splitter
	Limits  ingest.Limits
	Numbers NumberReader

	Head   []*Row   // the first rows, without blank ones; once the data starts, only its rows
	Header []string // nil if there is none
	Width  int      // the cells in a row; 0 if rows may differ

	EndsAt      string // the first cell of a row that ends the table before the file ends
	ShortHeader bool   // as R writes it, with no name for the first column
	SourceLines []int  // in a transposed table, the line that each column came from
	LastComment string // the last below the header, if it was the last row so far

	Err           error
	held, ignored int
	memory        *ingest.Memory
	headPeak      int
	Skipped       ingest.Tally
	Notes         result.Notes
}

// A headerTest reports whether a row has the column names of some kind of dataset.
type headerTest func(cells []string) bool

// Open reads the head of a file. Close the reader when done.
func Open(ctx context.Context, source ingest.Source, options ingest.TableOptions, isHeader headerTest) (*Reader, error) {
	t, err := openUnread(ctx, source, options)
	if err != nil {
		return nil, err
	}
	if err := t.readHead(options.SkipRows, isHeader); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func openUnread(ctx context.Context, source ingest.Source, options ingest.TableOptions) (*Reader, error) {
	source.Limits = source.Limits.OrDefaults()
	t := &Reader{Limits: source.Limits, memory: ingest.NewMemory(source), splitter: splitter{columnLimit: newColumnLimit(source.Limits, options.Transpose)}}
	var err error
	if t.delimiter, err = ingest.Choose("delimiter", options.Delimiter, delimiters); err != nil {
		return nil, err
	}
	if t.Numbers.Mark, err = ingest.Choose("decimal", options.Decimal, decimalMarks); err != nil {
		return nil, err
	}
	if options.SkipRows < 0 || options.SkipRows > maxIgnored {
		return nil, ingest.InvalidOption("skip_rows is %d, but must be between 0 and %d.", options.SkipRows, maxIgnored)
	}
	if err := t.memory.Use(fixedBytes); err != nil {
		return nil, err
	}
	if t.lines, err = openLines(ctx, source, options, t.memory); err != nil {
		return nil, err
	}
	return t, nil
}

// Close returns once nothing reads the body any more.
func (t *Reader) Close() { t.lines.Close() }

func (t *Reader) readHead(skipRows int, isHeader headerTest) error {
	t.Head = nil
	for range skipRows {
		if _, err := t.lines.next(); isEnd(err) {
			return ingest.InvalidFile("The file ends within the %d lines of skip_rows.", skipRows)
		} else if err != nil {
			return err
		}
	}
	if err := t.lines.lookAhead(); err != nil {
		return err
	}
	if ahead := t.lines.ahead; len(ahead) > 0 && statedDelimiter(ahead[0]) != 0 {
		t.delimiter = cmp.Or(t.delimiter, statedDelimiter(ahead[0]))
		t.lines.dropThrough(ahead[0].number)
	}
	switch {
	case t.lines.grid:
		t.delimiter = '\t'
	case t.delimiter == 0:
		t.delimiter = t.findDelimiter(isHeader)
	}
	var err error
	if t.Head == nil {
		t.Head, err = t.splitHead(t.delimiter)
	}
	if err := t.memory.Use(0); err != nil {
		return err
	}
	switch rows := WithoutComments(t.Head); {
	case err != nil && (len(rows) < 2 || isEnd(t.lines.err)): // else the head may only have ended inside a quote
		return err
	case len(rows) == 0:
		return ingest.InvalidFile("The file is empty: no table starts in it.")
	case !slices.ContainsFunc(rows, func(r *Row) bool { return r.Extent() > 1 }):
		return ingest.InvalidFile("Line %d, %s, has only one column, and so have the lines below it. Cells must be separated by tabs, commas, semicolons or spaces; delimiter= says which.",
			rows[0].First, quote(rows[0].text))
	}
	return nil
}

func (t *Reader) splitHead(delimiter byte) ([]*Row, error) {
	s := splitter{lines: t.lines.replay(), delimiter: delimiter, columnLimit: t.columnLimit}
	return s.rest(func(bytes int) error { return t.memory.Raise(&t.headPeak, 2*bytes) }) // two trials can be alive
}

// RefillHead looks ahead anew, after rows were consumed.
func (t *Reader) RefillHead() error {
	if err := t.lines.lookAhead(); err != nil {
		return err
	}
	t.Head, _ = t.splitHead(t.delimiter) // next meets any fault in its place
	t.Head = slices.DeleteFunc(t.Head, t.isComment)
	return nil
}

// SkipThrough skips to the first line that ends in a marker, returns that line, and looks ahead below
// it. The head is then empty if there was none.
func (t *Reader) SkipThrough(marker string) (string, error) {
	t.Head = nil
	for range maxIgnored {
		l, err := t.lines.next()
		if isEnd(err) {
			break
		}
		if err != nil {
			return "", err
		}
		text := bytes.TrimRight(l.text, " \t,;")
		if bytes.HasSuffix(text, []byte(marker)) {
			found := string(text)
			return found, t.RefillHead()
		}
	}
	return "", nil
}

// Next moves t.Row to the next row of data. When it reports false, t.Err holds any fault.
func (t *Reader) Next() bool {
	for t.NextLine() {
		if t.FinishRow() {
			return true
		}
	}
	return false
}

// NextLine is the first half of Next: it begins a row, which may yet turn out to hold no data.
func (t *Reader) NextLine() bool {
	if t.Err != nil {
		return false
	}
	err := t.begin()
	if !isEnd(err) {
		t.Err = err
	}
	return err == nil
}

// FinishRow is the second half of Next: it reports whether the row is data, and fits the table.
func (t *Reader) FinishRow() bool {
	if t.Err == nil {
		t.Err = t.split(allCells)
	}
	if t.Err != nil {
		return false
	}
	r := &t.Row
	if blank := r.Extent() == 0; blank || t.isComment(r) {
		if !blank {
			t.LastComment = string(r.Cell(0))
			if t.LastComment != GeoTableEnd {
				t.Skipped.AddLine(r.First)
			}
		}
		t.ignored++
		if t.ignored > maxIgnored {
			t.Err = problem.New(problem.LimitExceeded, "The file has more than %d blank lines and comments.", maxIgnored)
		}
		return false
	}
	if t.EndsAt != "" && string(r.Cell(0)) == t.EndsAt {
		t.LastComment = t.EndsAt
		t.lines.ahead, t.lines.err = nil, io.EOF
		return false
	}
	if !t.fits(r) {
		t.Err = t.ragged(r)
	}
	return t.Err == nil
}

// isComment spares a full row, since ids such as "#12" and "#N/A" start like comments.
func (t *Reader) isComment(r *Row) bool {
	return r.Comment && (r.Filled() < 2 || !t.fits(r) || bytes.HasPrefix(r.text[1:], []byte(" ")))
}

func (t *Reader) fits(r *Row) bool {
	return t.Width == 0 || r.Extent() <= t.Width && (len(r.cells) >= t.Width || t.lines.grid)
}

func (t *Reader) ragged(r *Row) error {
	cells := min(len(r.cells), max(r.Extent(), t.Width))
	return ingest.InvalidFile("%s: the row %s has %d cells, but the table has %d columns. Write NA for a missing value, and quote a cell that holds the delimiter. If the table starts further down or has another delimiter, give skip_rows= or delimiter=.",
		t.place(r.First, min(cells, t.Width)), quote(r.Cell(0)), cells, t.Width)
}

// place names a cell for a message, as the file has it.
func (t *Reader) place(line, column int) string {
	if t.SourceLines != nil {
		line, column = t.SourceLines[min(column, len(t.SourceLines)-1)], line-1
	}
	return fmt.Sprintf("Line %d, column %d", line, column+1)
}

// BadCell blames a cell, and adds its column's name.
func (t *Reader) BadCell(line, column int, cell []byte, fault string) error {
	place := t.place(line, column)
	if column < len(t.Header) && t.Header[column] != "" {
		place += " (" + problem.Quote(t.Header[column]) + ")"
	}
	return ingest.InvalidFile("%s: %s %s", place, quote(cell), fault)
}

// AllNotes returns the dataset's notes, with those that any table can have.
func (t *Reader) AllNotes() result.Notes {
	t.Skipped.Note(&t.Notes, "skipped_lines", "Titles above the table, and comments within it, were skipped.")
	t.Numbers.grouped.Note(&t.Notes, "thousands_separators", "Marks in these numbers were read as thousands separators. If that is wrong, give decimal=.")
	if t.lines.sheet != nil {
		t.lines.sheet.Note(&t.Notes)
	}
	return t.Notes
}

func quote(cell []byte) string { return problem.Quote(string(cell[:min(len(cell), 1000)])) }

// GeoTableEnd closes a GEO table.
const GeoTableEnd = "!series_matrix_table_end"

// IsGrid reports whether the cells came apart, as in a workbook, so that a row ends at its last value.
func (t *Reader) IsGrid() bool { return t.lines.grid }

// IsWorkbook reports whether the cells came from a sheet.
func (t *Reader) IsWorkbook() bool { return t.lines.sheet != nil }
