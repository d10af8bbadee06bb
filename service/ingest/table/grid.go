package table

import (
	"bytes"
	"io"
	"strings"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/workbook"
	"github.com/nacre-omics/nacre/service/sheet"
)

// A grid is text made of cells that came apart, such as a sheet's. It has tabs between cells and NUL
// after each row, so that a line break in a cell does not count as a row. Text that looks like a
// number with a decimal point is quoted, which tells it from a workbook's numbers.

func newGridLines(in io.ReadCloser, lineBytes int, memory *ingest.Memory) *lineReader {
	r := newLines(in, lineBytes, memory, func(data []byte, _ bool) (int, []byte, error) {
		if end := bytes.IndexByte(data, 0); end >= 0 {
			return end + 1, data[:end], nil
		}
		return 0, nil, nil
	})
	r.grid = true
	return r
}

func appendGridCell(text []byte, cell workbook.Cell) []byte {
	isTyped := !cell.IsNumber && strings.Contains(cell.Text, ".") && IsNumeric(Trim([]byte(cell.Text)))
	if !isTyped && !strings.ContainsAny(cell.Text, "\t\"") {
		return append(text, cell.Text...)
	}
	return append(append(append(text, '"'), strings.ReplaceAll(cell.Text, `"`, `""`)...), '"')
}

// A sheetGrid reads a sheet as a grid.
type sheetGrid struct {
	*workbook.Sheet
	lineBytes    int
	line, unread []byte
}

func (s *sheetGrid) Read(p []byte) (int, error) {
	if len(s.unread) == 0 {
		cells, err := s.Next()
		if err != nil {
			return 0, err
		}
		s.line = s.line[:0]
		for i, cell := range cells {
			if i > 0 {
				s.line = append(s.line, '\t')
			}
			s.line = appendGridCell(s.line, cell)
			if len(s.line) > s.lineBytes { // a row can repeat one long text many times
				return 0, ingest.TooLarge("A row of the workbook", int64(s.lineBytes), "--max-line")
			}
		}
		if bytes.IndexByte(s.line, 0) >= 0 {
			return 0, ingest.InvalidFile("A cell of the workbook holds a NUL, so it is not text. Remove it.")
		}
		s.line = append(s.line, 0)
		s.unread = s.line
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// Transpose swaps rows and columns in memory, which suits every kind but the matrix.
func (t *Reader) Transpose(isHeader headerTest, ragged bool) error {
	var turned turnedGrid
	if ragged {
		t.StartWithoutHeader(t.FirstWideRow())
		t.Width = 0
	} else {
		first := t.FindHeader(isHeader, true)
		t.StartBelow(first)
		turned.sourceLines = []int{first.First}
		for i, name := range t.Header {
			turned.add(t, i, workbook.Cell{Text: sheet.Escape(name)})
		}
	}
	for t.Next() {
		turned.sourceLines = append(turned.sourceLines, t.Row.First)
		t.Use(2 * wordBytes)
		for i, extent := 0, t.Row.Extent(); i < extent && t.Err == nil; i++ {
			turned.add(t, i, workbook.Cell{Text: string(t.Row.rawCell(i)), IsNumber: t.Row.IsNumber(i)})
		}
	}
	if t.Err != nil {
		return t.Err
	}
	rows := make([]io.Reader, len(turned.rows))
	for i, row := range turned.rows {
		rows[i] = bytes.NewReader(append(row.text, 0))
	}
	t.Close()
	origin := t.lines.sheet
	t.lines = newGridLines(io.NopCloser(io.MultiReader(rows...)), t.Limits.LineBytes, t.memory)
	t.lines.sheet = origin
	t.Header, t.Width, t.held, t.ShortHeader, t.SourceLines = nil, 0, 0, false, turned.sourceLines
	return t.readHead(0, isHeader)
}

// A turnedGrid grows by a column for each row of a table.
type turnedGrid struct {
	rows        []turnedRow
	sourceLines []int
}

type turnedRow struct {
	text []byte
	tabs int
}

// add puts a cell in the last column.
func (g *turnedGrid) add(t *Reader, row int, cell workbook.Cell) {
	const rowBytes = 128
	if row == len(g.rows) {
		g.rows = append(g.rows, turnedRow{})
		t.Hold(rowBytes)
	}
	r := &g.rows[row]
	before := len(r.text)
	for ; r.tabs < len(g.sourceLines)-1; r.tabs++ {
		r.text = append(r.text, '\t')
	}
	r.text = appendGridCell(r.text, cell)
	t.Hold(len(r.text) - before)
	t.Use(len(r.text) - before) // the slice's room to grow
}
