package ingest

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nacre-omics/nacre/service/problem"
)

const noColumn = -1

// findHeader returns the row of the head that names the columns, past comments and titles. If a
// header is not required and there is none, it returns the first row of data.
func (t *table) findHeader(isHeader headerTest, required bool) *row {
	rows := withoutComments(t.head)
	first := t.firstWideRow()
	// Titles can have several cells too, as "Exported:" and a date, but fewer than the header.
	below := rows[slices.Index(rows, first)+1:]
	if i := slices.IndexFunc(below, func(r *row) bool { return r.filled() > first.filled() }); i >= 0 && below[i].count(isNumeric) == 0 {
		fuller, isKnown := below[i], isHeader(first.strings())
		isMuchFuller := fuller.filled() > first.filled()+1 // R's header is one cell short
		if isHeader(fuller.strings()) && (isMuchFuller || !isKnown) || required && isMuchFuller && !isKnown && len(first.cell(0)) > 0 {
			first = fuller
		}
	}
	at := slices.Index(t.head, first)
	if at == 0 || isHeader(first.strings()) {
		return first
	}
	switch above := t.head[at-1]; {
	case above.comment:
		isFull := above.text[0] == '#' && above.extent() >= first.extent() && (len(above.cells) == len(first.cells) || t.lines.grid || above.extent() == first.extent())
		if isFull && (isHeader(headerNames(above)) || required && first.count(isNumeric) > 0 && above.count(isNumeric) == 0) {
			return above
		}
	case required && first.extent() == 2 && above.last+1 == first.first && !strings.Contains(string(above.cell(0)), " "):
		return above // it names the only column beside the ids
	}
	return first
}

// firstWideRow returns the first row that is no comment and fills two cells, or else the first.
func (t *table) firstWideRow() *row {
	rows := withoutComments(t.head)
	return rows[max(0, slices.IndexFunc(rows, func(r *row) bool { return r.filled() > 1 }))]
}

func headerNames(r *row) []string {
	names := r.strings()
	if r.comment {
		names[0] = strings.TrimSpace(strings.TrimLeft(names[0], "#"))
	}
	return names
}

// startBelow makes a row of the head the header, and the rows below it the data.
func (t *table) startBelow(header *row) {
	t.skipTitles(header)
	t.dropThrough(header)
	t.header = headerNames(header)
	t.width = header.extent()

	// R leaves out the first column's name. Rows that only end in a delimiter look the same by count.
	rows := withoutComments(t.head)
	longer := countRows(rows, func(r *row) bool { return len(r.cells) == len(header.cells)+1 })
	fuller := countRows(rows, func(r *row) bool { return r.extent() == t.width+1 })
	if !t.lines.grid && t.header[0] != "" && 2*min(longer, fuller) > len(rows) {
		t.header, t.width, t.shortHeader = slices.Insert(t.header, 0, ""), t.width+1, true
	}
	t.header = t.header[:t.width]
	t.head = slices.DeleteFunc(t.head, t.isComment)
}

// startWithoutHeader makes a row of the head the first of the data.
func (t *table) startWithoutHeader(first *row) {
	t.skipTitles(first)
	t.lines.dropThrough(first.first - 1)
	t.head = withoutComments(t.head[slices.Index(t.head, first):])
}

func (t *table) skipTitles(first *row) {
	for _, r := range withoutComments(t.head[:slices.Index(t.head, first)]) {
		t.skipped.addLine(r.first)
	}
}

// dropThrough discards the head up to and including one of its rows.
func (t *table) dropThrough(last *row) {
	t.lines.dropThrough(last.last)
	t.head = t.head[slices.Index(t.head, last)+1:]
}

// checkHead refuses a table without data. It also finds a ragged row early, before the row can
// distort what its columns seem to hold.
func (t *table) checkHead() error {
	if len(t.head) == 0 {
		return invalidFile("The table is empty: it has a header, but no rows below it.")
	}
	for _, r := range t.head {
		if !t.fits(r) {
			return t.ragged(r)
		}
	}
	return nil
}

// checkShortHeader refuses a header that lacks a name, but not the first as R's does: the ids'
// name then stands above numbers.
func (t *table) checkShortHeader(idNames vocabulary) error {
	if t.shortHeader && idNames.has(nameKey(t.header[1])) && t.every(1, isNumeric) && !t.every(0, isInteger) {
		return t.lacksName()
	}
	return nil
}

func (t *table) lacksName() error {
	return invalidFile("Line %d has one cell more than the header, so a column has no name. Add the name.", t.head[0].first)
}

// every reports whether a column has values in the head, and all of them pass a test.
func (t *table) every(column int, holds func(cell []byte) bool) bool {
	found := false
	for _, r := range t.head {
		if cell := r.cell(column); !isMissing(cell) {
			if found = true; !holds(cell) {
				return false
			}
		}
	}
	return found
}

func (t *table) isEmpty(column int) bool {
	return !slices.ContainsFunc(t.head, func(r *row) bool { return len(r.cell(column)) > 0 })
}

// column finds the column that an option names, by name or else by number. It returns noColumn if
// the option is not given.
func (t *table) column(option, name string) (int, error) {
	if name == "" {
		return noColumn, nil
	}
	if i := slices.Index(t.header, name); i >= 0 {
		return i, nil
	}
	if i := slices.Index(nameKeys(t.header), nameKey(name)); i >= 0 {
		return i, nil
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= t.width {
		return number - 1, nil
	}
	if t.header == nil {
		return noColumn, invalidOption("%s is %s, but the table has no header. Give a number from 1 to %d.", option, problem.Quote(name), t.width)
	}
	return noColumn, invalidOption("%s is %s, but the table has no such column. Its columns are %s.", option, problem.Quote(name), problem.List(t.header, 20))
}

// nameKey makes header names match whatever their case, spaces and punctuation. It keeps what
// could be a delimiter, so that an uncut line matches no name.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \u00a0\r\n._-#()[]", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func nameKeys(names []string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = nameKey(name)
	}
	return keys
}

// A vocabulary lists the usual names of a column as keys, the best first.
type vocabulary []string

func words(names string) vocabulary { return strings.Fields(names) }

func (v vocabulary) has(key string) bool { return slices.Contains(v, key) }

// find returns the column with the best name.
func (v vocabulary) find(keys []string) int {
	for _, word := range v {
		if i := slices.Index(keys, word); i >= 0 {
			return i
		}
	}
	return noColumn
}

// mentions reports whether one of the cells is a column that an option names.
func mentions(cells []string, options ...string) bool {
	return slices.ContainsFunc(options, func(name string) bool {
		return name != "" && !isInteger([]byte(name)) && slices.Contains(nameKeys(cells), nameKey(name))
	})
}
