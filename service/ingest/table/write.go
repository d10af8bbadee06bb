package table

import (
	"bufio"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/sheet"
)

// MissingText stands for a missing value.
const MissingText = "NA"

// AppendNumber appends the shortest text that reads back as value, with an exponent only where
// plain digits would be unwieldy.
func AppendNumber(text []byte, value float64) []byte {
	if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.AppendFloat(text, value, 'e', -1, 64)
	}
	return strconv.AppendFloat(text, value, 'f', -1, 64)
}

// A Writer quotes more than encoding/csv does: whatever a reader could take for a comment or
// for another separator.
type Writer struct {
	*bufio.Writer
	separator byte
	line      []byte // each cell is followed by a separator
	numbers   NumberReader
}

// NewWriter parts cells by separator, a tab or a comma. Flush it at the end.
func NewWriter(w io.Writer, separator byte) *Writer {
	return &Writer{Writer: bufio.NewWriterSize(w, 64<<10), separator: separator}
}

// Text adds a cell of text to the row, so that no spreadsheet runs it.
func (t *Writer) Text(cell string) {
	cell = sheet.Escape(cell)
	if strings.ContainsAny(cell, "\t,;\"\r\n") || strings.IndexAny(cell, "#! ") == 0 {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	t.line = append(append(t.line, cell...), t.separator)
}

// Numeral adds a number that is text already.
func (t *Writer) Numeral(cell string) {
	t.line = append(t.line, cell...)
	t.endNumber(len(t.line) - len(cell))
}

// endNumber adds a zero to the first number that would leave the decimal mark in doubt, as 1.234 does after 242.
func (t *Writer) endNumber(start int) {
	t.numbers.Observe(t.line[start:])
	if _, doubt := t.numbers.Doubt(); doubt != "" {
		if IsInteger(t.line[start:]) {
			t.line = append(t.line, '.')
		}
		t.line, t.numbers.Mark = append(t.line, '0'), decimalPoint
	}
	t.line = append(t.line, t.separator)
}

// Number adds a number to the row. NaN is missing.
func (t *Writer) Number(value float64) {
	start := len(t.line)
	if math.IsNaN(value) {
		t.line = append(t.line, MissingText...)
	} else {
		t.line = AppendNumber(t.line, value)
	}
	t.endNumber(start)
}

// EndRow writes the row.
func (t *Writer) EndRow() error {
	t.line[len(t.line)-1] = '\n'
	_, err := t.Write(t.line)
	t.line = t.line[:0]
	return err
}

// Row writes a whole row of text.
func (t *Writer) Row(cells ...string) error {
	for _, cell := range cells {
		t.Text(cell)
	}
	return t.EndRow()
}
