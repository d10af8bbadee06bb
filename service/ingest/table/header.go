package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/problem"
)

// NoColumn stands for a column that is absent. Its cells are empty.
const NoColumn = -1

// FindHeader returns the row of the head that names the columns, past comments and titles. If a
// header is not required and there is none, it returns the first row of data.
func (t *Reader) FindHeader(isHeader headerTest, required bool) *Row {
	rows := WithoutComments(t.Head)
	first := t.FirstWideRow()
	// Titles can have several cells too, as "Exported:" and a date, but fewer than the header.
	below, filled := rows[slices.Index(rows, first)+1:], first.Filled()
	if i := slices.IndexFunc(below, func(r *Row) bool { return r.Size() > filled && r.Filled() > filled }); i >= 0 && below[i].Count(IsNumeric) == 0 {
		fuller, isKnown := below[i], isHeader(first.Strings())
		isMuchFuller := fuller.Filled() > filled+1 // R's header is one cell short
		if isHeader(fuller.Strings()) && (isMuchFuller || !isKnown) || required && isMuchFuller && !isKnown && len(first.Cell(0)) > 0 {
			first = fuller
		}
	}
	at := slices.Index(t.Head, first)
	if at == 0 || isHeader(first.Strings()) {
		return first
	}
	switch above := t.Head[at-1]; {
	case above.Comment:
		isFull := above.text[0] == '#' && above.Extent() >= first.Extent() && (len(above.cells) == len(first.cells) || t.lines.grid || above.Extent() == first.Extent())
		if isFull && (isHeader(HeaderNames(above)) || required && first.Count(IsNumeric) > 0 && above.Count(IsNumeric) == 0) {
			return above
		}
	case required && first.Extent() == 2 && above.Last+1 == first.First && !strings.Contains(string(above.Cell(0)), " "):
		return above // it names the only column beside the ids
	}
	return first
}

// FirstWideRow returns the first row that is no comment and fills two cells, or else the first.
func (t *Reader) FirstWideRow() *Row {
	rows := WithoutComments(t.Head)
	return rows[max(0, slices.IndexFunc(rows, func(r *Row) bool { return r.Filled() > 1 }))]
}

// HeaderNames returns a row's cells, without the # of a header that starts like a comment.
func HeaderNames(r *Row) []string {
	names := r.Strings()
	if r.Comment {
		names[0] = strings.TrimSpace(strings.TrimLeft(names[0], "#"))
	}
	return names
}

// StartBelow makes a row of the head the header, and the rows below it the data.
func (t *Reader) StartBelow(header *Row) {
	t.skipTitles(header)
	t.DropThrough(header)
	t.Use(columnBytes*len(header.cells) + 4*len(header.text))
	t.Header = HeaderNames(header)
	t.Width = header.Extent()

	// R leaves out the first column's name. Rows that only end in a delimiter look the same by count.
	rows := WithoutComments(t.Head)
	longer := CountRows(rows, func(r *Row) bool { return len(r.cells) == len(header.cells)+1 })
	fuller := CountRows(rows, func(r *Row) bool { return r.Extent() == t.Width+1 })
	if !t.lines.grid && t.Header[0] != "" && 2*min(longer, fuller) > len(rows) {
		t.Header, t.Width, t.ShortHeader = slices.Insert(t.Header, 0, ""), t.Width+1, true
	}
	t.Header = t.Header[:t.Width]
	t.Head = slices.DeleteFunc(t.Head, t.isComment)
}

// StartWithoutHeader makes a row of the head the first of the data.
func (t *Reader) StartWithoutHeader(first *Row) {
	t.skipTitles(first)
	t.lines.dropThrough(first.First - 1)
	t.Head = WithoutComments(t.Head[slices.Index(t.Head, first):])
}

func (t *Reader) skipTitles(first *Row) {
	for _, r := range WithoutComments(t.Head[:slices.Index(t.Head, first)]) {
		t.Skipped.AddLine(r.First)
	}
}

// DropThrough discards the head up to and including one of its rows.
func (t *Reader) DropThrough(last *Row) {
	t.lines.dropThrough(last.Last)
	t.Head = t.Head[slices.Index(t.Head, last)+1:]
}

// CheckHead refuses a table without data. It also finds a ragged row early, before the row can
// distort what its columns seem to hold.
func (t *Reader) CheckHead() error {
	if t.Err != nil {
		return t.Err
	}
	if len(t.Head) == 0 {
		return ingest.InvalidFile("The table is empty: it has a header, but no rows below it.")
	}
	for _, r := range t.Head {
		if !t.fits(r) {
			return t.ragged(r)
		}
	}
	return nil
}

// CheckShortHeader refuses a header that lacks a name, but not the first as R's does: the ids'
// name then stands above numbers.
func (t *Reader) CheckShortHeader(idNames Vocabulary) error {
	if t.ShortHeader && idNames.Has(NameKey(t.Header[1])) && t.Every(1, IsNumeric) && !t.Every(0, IsInteger) {
		return t.LacksName()
	}
	return nil
}

// LacksName blames a header that is one name short.
func (t *Reader) LacksName() error {
	return ingest.InvalidFile("Line %d has one cell more than the header, so a column has no name. Add the name.", t.Head[0].First)
}

// Every reports whether a column has values in the head, and all of them pass a test.
func (t *Reader) Every(column int, holds func(cell []byte) bool) bool {
	found := false
	for _, r := range t.Head {
		if cell := r.Cell(column); !IsMissing(cell) {
			found = true
			if !holds(cell) {
				return false
			}
		}
	}
	return found
}

// IsEmpty reports whether a column holds nothing in the head.
func (t *Reader) IsEmpty(column int) bool {
	return !slices.ContainsFunc(t.Head, func(r *Row) bool { return len(r.Cell(column)) > 0 })
}

// Column finds the column that an option names, by name or else by number. It returns noColumn if
// the option is not given.
func (t *Reader) Column(option, name string) (int, error) {
	if name == "" {
		return NoColumn, nil
	}
	if i := slices.Index(t.Header, name); i >= 0 {
		return i, nil
	}
	if i := slices.Index(NameKeys(t.Header), NameKey(name)); i >= 0 {
		return i, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= t.Width {
		return number - 1, nil
	}
	if t.Header == nil {
		return NoColumn, ingest.InvalidOption("%s is %s, but the table has no header. Give a number from 1 to %d.", option, problem.Quote(name), t.Width)
	}
	return NoColumn, ingest.InvalidOption("%s is %s, but the table has no such column. Its columns are %s.", option, problem.Quote(name), problem.List(t.Header, 20))
}

// Columns marks the columns that an option lists. A name stands for every column that has it.
func (t *Reader) Columns(option string, names []string) ([]bool, error) {
	listed := make([]bool, t.Width)
	for _, name := range names {
		found, err := t.Column(option, name)
		if err != nil {
			return nil, err
		}
		for column, header := range t.Header {
			if column == found || found != NoColumn && header == t.Header[found] && NameKey(header) == NameKey(name) {
				listed[column] = true
			}
		}
	}
	return listed, nil
}

// IsRowNumbers reports whether a column counts the rows, as R and pandas do.
func (t *Reader) IsRowNumbers(column int) bool {
	first := string(t.Head[0].Cell(column))
	return (first == "0" || first == "1") && t.Every(column, IsInteger)
}

// Distinct counts the different cells of a column in some rows.
func Distinct(rows []*Row, column int) int {
	seen := map[string]bool{}
	for _, r := range rows {
		seen[string(r.Cell(column))] = true
	}
	return len(seen)
}

// Most reports whether more than half of a column's cells in the head pass a test.
func (t *Reader) Most(column int, holds func(cell []byte) bool) bool {
	return 2*CountRows(t.Head, func(r *Row) bool { return holds(r.Cell(column)) }) > len(t.Head)
}
