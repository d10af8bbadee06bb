package ingest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

const (
	// maxHeld bounds what a dataset keeps in memory: everything but a matrix's values.
	maxHeld = 256 << 20
	// maxIgnored ends a gzip of endless blank lines early. It is twice the rows of a spreadsheet.
	maxIgnored = 2 << 20
	// spareColumns is room for annotations, beyond the limits on features and samples.
	spareColumns = 1000
)

// A table streams the rows of a file. Look at its head, say where the data starts, then call next.
type table struct {
	splitter
	limits  Limits
	numbers numberReader

	head   []*row   // the first rows, without blank ones; once the data starts, only its rows
	header []string // nil if there is none
	width  int      // the cells in a row; 0 if rows may differ

	shortHeader bool   // as R writes it, with no name for the first column
	sourceLines []int  // in a transposed table, the line that each column came from
	lastComment string // the last below the header, if it was the last row so far

	err           error
	held, ignored int
	skipped       tally
	notes         result.Notes
}

// A headerTest reports whether a row has the column names of some kind of dataset.
type headerTest func(cells []string) bool

func openTable(ctx context.Context, source Source, options TableOptions, isHeader headerTest) (*table, error) {
	source.Limits = source.Limits.orDefaults()
	t := &table{limits: source.Limits}
	t.columnLimit = columnLimit{max(t.limits.Samples, DefaultLimits.Samples) + spareColumns, tooManySamples(t.limits)}
	if options.Transpose {
		t.columnLimit = columnLimit{max(t.limits.Features, t.limits.Samples) + spareColumns, tooMany("features", t.limits.Features, "--max-features")}
	}
	var err error
	if t.delimiter, err = choose("delimiter", options.Delimiter, delimiters); err != nil {
		return nil, err
	}
	if t.numbers.mark, err = choose("decimal", options.Decimal, decimalMarks); err != nil {
		return nil, err
	}
	if options.SkipRows < 0 || options.SkipRows > maxIgnored {
		return nil, invalidOption("skip_rows is %d, but must be between 0 and %d.", options.SkipRows, maxIgnored)
	}
	if t.lines, err = openLines(ctx, source, options); err != nil {
		return nil, err
	}
	if err := t.readHead(options.SkipRows, isHeader); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *table) close() { t.lines.Close() }

func (t *table) readHead(skipRows int, isHeader headerTest) error {
	for range skipRows {
		if _, err := t.lines.next(); isEnd(err) {
			return invalidFile("The file ends within the %d lines of skip_rows.", skipRows)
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
	t.head, err = t.splitHead(t.delimiter)
	switch rows := withoutComments(t.head); {
	case err != nil && (len(rows) < 2 || isEnd(t.lines.err)): // else the head may only have ended inside a quote
		return err
	case len(rows) == 0:
		return invalidFile("The file is empty: no table starts in it.")
	case !slices.ContainsFunc(rows, func(r *row) bool { return r.extent() > 1 }):
		return invalidFile("Line %d, %s, has only one column, and so have the lines below it. Cells must be separated by tabs, commas, semicolons or spaces; delimiter= says which.",
			rows[0].first, quote(rows[0].text))
	}
	return nil
}

func (t *table) splitHead(delimiter byte) ([]*row, error) {
	s := splitter{lines: t.lines.replay(), delimiter: delimiter, columnLimit: t.columnLimit}
	return s.rest()
}

// refillHead looks ahead anew, after rows were consumed.
func (t *table) refillHead() error {
	if err := t.lines.lookAhead(); err != nil {
		return err
	}
	t.head, _ = t.splitHead(t.delimiter) // next meets any fault in its place
	t.head = slices.DeleteFunc(t.head, t.isComment)
	return nil
}

// next moves t.row to the next row of data. When it reports false, t.err holds any fault.
func (t *table) next() bool {
	for t.nextLine() {
		if t.finishRow() {
			return true
		}
	}
	return false
}

// nextLine is the first half of next: it begins a row, which may yet turn out to hold no data.
func (t *table) nextLine() bool {
	if t.err != nil {
		return false
	}
	err := t.begin()
	if !isEnd(err) {
		t.err = err
	}
	return err == nil
}

// finishRow is the second half of next: it reports whether the row is data, and fits the table.
func (t *table) finishRow() bool {
	if t.err == nil {
		t.err = t.split(allCells)
	}
	if t.err != nil {
		return false
	}
	r := &t.row
	if blank := r.extent() == 0; blank || t.isComment(r) {
		if !blank {
			if t.lastComment = string(r.cell(0)); t.lastComment != geoTableEnd {
				t.skipped.addLine(r.first)
			}
		}
		if t.ignored++; t.ignored > maxIgnored {
			t.err = problem.New(problem.LimitExceeded, "The file has more than %d blank lines and comments.", maxIgnored)
		}
		return false
	}
	if !t.fits(r) {
		t.err = t.ragged(r)
	}
	return t.err == nil
}

// isComment spares a full row, since ids such as "#12" and "#N/A" start like comments.
func (t *table) isComment(r *row) bool {
	return r.comment && (r.filled() < 2 || !t.fits(r) || bytes.HasPrefix(r.text[1:], []byte(" ")))
}

func (t *table) fits(r *row) bool {
	return t.width == 0 || r.extent() <= t.width && (len(r.cells) >= t.width || t.lines.grid)
}

func (t *table) ragged(r *row) error {
	cells := min(len(r.cells), max(r.extent(), t.width))
	return invalidFile("%s: the row %s has %d cells, but the table has %d columns. Write NA for a missing value, and quote a cell that holds the delimiter. If the table starts further down or has another delimiter, give skip_rows= or delimiter=.",
		t.place(r.first, min(cells, t.width)), quote(r.cell(0)), cells, t.width)
}

// place names a cell for a message, as the file has it.
func (t *table) place(line, column int) string {
	if t.sourceLines != nil {
		line, column = t.sourceLines[min(column, len(t.sourceLines)-1)], line-1
	}
	return fmt.Sprintf("Line %d, column %d", line, column+1)
}

// badCell blames a cell, and adds its column's name.
func (t *table) badCell(line, column int, cell []byte, fault string) error {
	place := t.place(line, column)
	if column < len(t.header) && t.header[column] != "" {
		place += " (" + problem.Quote(t.header[column]) + ")"
	}
	return invalidFile("%s: %s %s", place, quote(cell), fault)
}

// hold accounts for memory that the dataset keeps. Too much ends the table.
func (t *table) hold(size int) {
	if t.held += size; t.held > maxHeld && t.err == nil {
		t.err = problem.New(problem.LimitExceeded, "The file has more than %d MiB of ids, pairs and text, which is the most that one dataset may hold. Leave out the rows or columns that you do not need.", maxHeld>>20)
	}
}

// keep copies a cell for the dataset.
func (t *table) keep(cell []byte) string {
	const stringHeader = 16
	t.hold(stringHeader + len(cell))
	return string(cell)
}

// transpose swaps rows and columns in memory, which suits every kind but the matrix.
func (t *table) transpose(isHeader headerTest, ragged bool) error {
	var columns [][]string
	var sourceLines []int
	if ragged {
		t.startWithoutHeader(t.firstWideRow())
		t.width = 0
	} else {
		first := t.findHeader(isHeader, true)
		t.startBelow(first)
		columns, sourceLines = [][]string{t.header}, []int{first.first}
	}
	height := len(t.header)
	for t.next() {
		cells := make([]string, t.row.extent())
		for i := range cells {
			cells[i] = t.keep(t.row.cell(i))
		}
		columns, sourceLines, height = append(columns, cells), append(sourceLines, t.row.first), max(height, len(cells))
	}
	if t.hold(height * len(columns)); t.err != nil {
		return t.err
	}
	var grid []byte
	cells := make([]string, len(columns))
	for i := range height {
		for j, column := range columns {
			if cells[j] = ""; i < len(column) {
				cells[j] = column[i]
			}
		}
		grid = appendGridRow(grid, cells)
	}
	t.close()
	t.lines = newGridLines(io.NopCloser(bytes.NewReader(grid)), t.limits.LineBytes)
	t.header, t.width, t.held, t.shortHeader, t.sourceLines = nil, 0, 0, false, sourceLines
	return t.readHead(0, isHeader)
}

// allNotes returns the dataset's notes, with those that any table can have.
func (t *table) allNotes() result.Notes {
	t.skipped.note(&t.notes, "skipped_lines", "Titles above the table, and comments within it, were skipped.")
	t.numbers.grouped.note(&t.notes, "thousands_separators", "Marks in these numbers were read as thousands separators. If that is wrong, give decimal=.")
	return t.notes
}

func quote(cell []byte) string { return problem.Quote(string(cell[:min(len(cell), 1000)])) }
