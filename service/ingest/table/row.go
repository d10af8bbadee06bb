package table

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/sheet"
)

// A Row is a line, or several if a quoted cell spans them, cut into cells on demand.
type Row struct {
	First, Last int  // line numbers
	Comment     bool // starts with # or !
	typed       bool // comes from a workbook
	strayQuote  bool // has a quote that encloses no cell

	text   []byte
	cells  []span
	unread int    // where the next cell starts; past the end of text after the last
	end    string // the last line's break
}

type span struct{ start, end int32 }

const allCells = math.MaxInt

// Cell returns a cell without its quotes and outer spaces, and without the apostrophe that keeps
// it from running as a formula. One that the row lacks is empty.
func (r *Row) Cell(i int) []byte {
	cell := r.rawCell(i)
	if len(cell) > 1 && cell[0] == '\'' {
		return Trim(cell[len(cell)-len(sheet.Unescape(string(cell))):])
	}
	return cell
}

func (r *Row) rawCell(i int) []byte {
	if uint(i) >= uint(len(r.cells)) {
		return nil
	}
	return Trim(r.text[r.cells[i].start:r.cells[i].end])
}

// IsNumber reports whether a workbook stores the cell as a number with a fraction. Its point is then
// a decimal point, whatever the file's text has.
func (r *Row) IsNumber(i int) bool {
	if !r.typed || uint(i) >= uint(len(r.cells)) {
		return false
	}
	start, cell := r.cells[i].start, r.rawCell(i)
	_, isPlain := ParseWith(cell, '.')
	return isPlain && (start == 0 || r.text[start-1] != '"') && bytes.IndexByte(cell, '.') >= 0
}

// Trim drops the spaces around a cell.
func Trim(cell []byte) []byte {
	if n := len(cell); n > 0 && cell[0] > ' ' && cell[n-1] > ' ' && cell[0]|cell[n-1] < utf8.RuneSelf {
		return cell
	}
	return bytes.TrimSpace(cell)
}

// Strings copies the cells.
func (r *Row) Strings() []string {
	cells := make([]string, len(r.cells))
	for i := range cells {
		cells[i] = string(r.Cell(i))
	}
	return cells
}

// Extent is the number of cells up to the last that is not empty.
func (r *Row) Extent() int {
	n := len(r.cells)
	for n > 0 && len(r.Cell(n-1)) == 0 {
		n--
	}
	return n
}

// Count counts the cells that pass a test.
func (r *Row) Count(holds func(cell []byte) bool) int {
	n := 0
	for i := range r.cells {
		if holds(r.Cell(i)) {
			n++
		}
	}
	return n
}

// Filled counts the cells that are not empty.
func (r *Row) Filled() int { return r.Count(func(cell []byte) bool { return len(cell) > 0 }) }

// A splitter cuts lines into rows. encoding/csv would allocate for each, and knows neither runs
// of spaces nor spaces around quotes.
type splitter struct {
	lines       *lineReader
	delimiter   byte
	columnLimit columnLimit
	Row         Row // reused for every row
}

// begin starts the next row, with no cells yet. It returns io.EOF after the last.
func (s *splitter) begin() error {
	l, err := s.lines.next()
	if err != nil {
		return err
	}
	r := &s.Row
	r.First, r.Last, r.end, r.Comment, r.strayQuote = l.number, l.number, l.end, l.isComment(), false
	r.typed = s.lines.sheet != nil
	r.text, r.cells, r.unread = append(r.text[:0], l.text...), r.cells[:0], 0
	return nil
}

// split goes on cutting the row until it has the given number of cells, or no more text.
func (s *splitter) split(cells int) error {
	r := &s.Row
	for len(r.cells) < cells && r.unread <= len(r.text) {
		if len(r.cells) == s.columnLimit.most {
			return s.columnLimit.exceeded
		}
		start := r.skipSpaces(r.unread)
		if start == len(r.text) && s.delimiter == ' ' {
			r.unread = start + 1
			break
		}
		if start < len(r.text) && r.text[start] == '"' {
			quoted, err := s.quotedCell(start + 1)
			if err != nil {
				return err
			}
			if quoted {
				continue
			}
		}
		end := start
		for text, delimiter := r.text, s.delimiter; end < len(text) && text[end] != delimiter; end++ {
			if text[end] == '"' {
				r.strayQuote = true
			}
		}
		r.cells, r.unread = append(r.cells, span{int32(start), int32(end)}), end+1
	}
	return nil
}

func (r *Row) skipSpaces(at int) int {
	for at < len(r.text) && r.text[at] == ' ' {
		at++
	}
	return at
}

// quotedCell takes the cell whose content begins at start. It reports false if the quote is only
// the start of plain text, as in `"Basal" type`.
func (s *splitter) quotedCell(start int) (bool, error) {
	r := &s.Row
	opened := r.Last
	end, err := s.closingQuote(start)
	if err != nil {
		return false, err
	}
	next := end + 1
	if s.delimiter != ' ' {
		next = r.skipSpaces(next)
	}
	if end < 0 || next < len(r.text) && r.text[next] != s.delimiter {
		if r.Last == opened && (end >= 0 || r.Comment) {
			return false, nil
		}
		return false, ingest.InvalidFile("Line %d, column %d: a quote opens the cell, but none closes it.", opened, len(r.cells)+1)
	}
	kept := start
	for i := start; i < end; i, kept = i+1, kept+1 {
		if r.text[kept] = r.text[i]; r.text[i] == '"' {
			i++
		}
	}
	r.cells, r.unread = append(r.cells, span{int32(start), int32(kept)}), next+1
	return true, nil
}

// closingQuote finds the next quote that is not doubled, taking in more lines as needed, or -1.
func (s *splitter) closingQuote(at int) (int, error) {
	r := &s.Row
	for {
		if i := bytes.IndexByte(r.text[at:], '"'); i >= 0 {
			if at += i; at+1 == len(r.text) || r.text[at+1] != '"' {
				return at, nil
			}
			at += 2
			continue
		}
		if r.Comment || len(r.text) > s.lines.lineBytes {
			return -1, nil
		}
		l, err := s.lines.next()
		if isEnd(err) {
			return -1, nil
		}
		if err != nil {
			return -1, err
		}
		at = len(r.text)
		if err := s.lines.expect(at + len(l.text)); err != nil {
			return -1, err
		}
		r.text = append(append(r.text, r.end...), l.text...)
		r.Last, r.end = l.number, l.end
	}
}

// rest returns the remaining rows that are not blank, up to the first error.
func (s *splitter) rest(account func(bytes int) error) ([]*Row, error) {
	const rowBytes = 128
	var rows []*Row
	size := 0
	for {
		err := s.begin()
		if isEnd(err) {
			return rows, nil
		}
		if err == nil {
			err = s.split(allCells)
		}
		if err != nil {
			return rows, err
		}
		if s.Row.Extent() > 0 {
			size += rowBytes + len(s.Row.text) + wordBytes*len(s.Row.cells)
			if err := account(size); err != nil {
				return rows, err
			}
			kept := s.Row
			kept.text, kept.cells = slices.Clone(kept.text), slices.Clone(kept.cells)
			rows = append(rows, &kept)
		}
	}
}

// Size is the number of cells, empty or not.
func (r *Row) Size() int { return len(r.cells) }
