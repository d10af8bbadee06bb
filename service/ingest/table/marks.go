package table

import (
	"bytes"
	"math"
	"regexp"

	"github.com/nacre-omics/nacre/service/ingest"
)

// A NumberReader reads the numbers of one file or column, which all have the same decimal mark.
type NumberReader struct {
	Mark    DecimalMark
	grouped ingest.Tally

	// While the mark is not settled: the first number like 1.234, and whether any is like 242.
	doubtful   string
	sawInteger bool
}

// Reset starts on other numbers, whose mark may be known.
func (n *NumberReader) Reset(mark DecimalMark) { n.Mark, n.doubtful, n.sawInteger = mark, "", false }

// Observe settles the mark, if the cell is a number under only one of them.
func (n *NumberReader) Observe(cell []byte) {
	switch {
	case n.Mark >= decimalPoint:
	case bytes.IndexByte(cell, '.') < 0 && bytes.IndexByte(cell, ',') < 0:
		n.sawInteger = n.sawInteger || (len(cell) == 2 || len(cell) == 3) && IsInteger(cell) && cell[0] != '0'
	case couldBeThousands(cell):
		if n.doubtful == "" {
			n.doubtful = string(cell)
		}
	default:
		withPoint, withComma := readings(cell)
		if withPoint && !withComma {
			n.Mark = decimalPoint
		} else if withComma && !withPoint {
			n.Mark = decimalComma
		}
	}
}

// couldBeThousands holds for 1.234 and -123.456.
func couldBeThousands(cell []byte) bool {
	whole, fraction, _ := bytes.Cut(bytes.TrimPrefix(cell, []byte("-")), []byte("."))
	return len(fraction) == 3 && len(whole) <= 3 && IsInteger(whole) && whole[0] != '0' && IsInteger(fraction)
}

// Unambiguous spells a number that has a decimal point so that the point cannot pass for a thousands separator.
func Unambiguous(number []byte) []byte {
	if couldBeThousands(number) {
		return append(bytes.Clone(number), '0')
	}
	return number
}

// observeLine is Observe for a line of plain numbers. It skips those that are just like the lines before.
func (n *NumberReader) observeLine(text []byte, delimiter byte, numbers int) {
	if n.Mark >= decimalPoint {
		return
	}
	points := bytes.Count(text, []byte("."))
	if points > 0 {
		n.Mark = decimalAssumed
	}
	if points == 0 && (n.doubtful == "" || n.sawInteger) || points == numbers && n.doubtful != "" && !n.sawInteger {
		return
	}
	for cell := range bytes.SplitSeq(text, []byte{delimiter}) {
		n.Observe(cell)
	}
}

// Doubt is to be asked after the last number. If all that have a point are like 1.234, and others are
// like 242, it returns the first of them and a fault that completes a sentence about it.
func (n *NumberReader) Doubt() (cell, fault string) {
	if n.Mark >= decimalPoint || !n.sawInteger || n.doubtful == "" {
		return "", ""
	}
	return n.doubtful, "could be either of two numbers. Give decimal=point if the point is a decimal mark, or decimal=comma if it separates thousands."
}

var datePattern = regexp.MustCompile(`^(\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}|\d\d?-[A-Z][a-z]{2}(-\d+)?)([ T][\d:.]+)?$`)

// Read returns a cell's value, NaN if it is missing. Otherwise fault completes a sentence about it.
func (n *NumberReader) Read(cell []byte) (value float64, fault string) {
	cell = plainMinus(cell)
	wasAssumed := n.Mark == decimalAssumed
	n.Observe(cell)
	switch {
	case wasAssumed && n.Mark == decimalComma: // too late: a number has been read with a point
		n.Mark = decimalPoint
	case n.Mark == DecimalUnknown && bytes.IndexByte(cell, '.') >= 0:
		n.Mark = decimalAssumed
	}
	if value, ok := ParseWith(cell, n.Mark.char()); ok {
		return value, ""
	}
	if IsMissing(cell) {
		return math.NaN(), ""
	}
	value, grouped := parseGrouped(cell, n.Mark.char())
	switch {
	case grouped && n.Mark < decimalPoint && bytes.IndexByte(cell, ',') >= 0 && bytes.IndexByte(cell, '.') < 0:
		return 0, "could be either of two numbers. Give decimal=comma if the comma is a decimal mark, or decimal=point if it separates thousands."
	case grouped:
		n.grouped.Add(cell)
		return value, ""
	case IsNumeric(cell):
		return 0, "does not have the decimal mark of the other numbers. Use one mark throughout; decimal= says which."
	case IsOneOf(cell, infinities):
		return 0, "is infinite, as the logarithm of 0 is. Write a finite number, or NA."
	case datePattern.Match(cell):
		return 0, IsADate
	}
	return 0, NotANumber
}

// Faults of a cell to which a reader may add advice of its own.
const (
	NotANumber = "is not a finite number. Write a number, or NA for a missing value."
	IsADate    = "is not a number: the column holds dates."
)

// Number reads a cell of a row. A workbook's numbers are taken as they are, whatever the decimal mark.
func (n *NumberReader) Number(r *Row, column int) (value float64, fault string) {
	if r.IsNumber(column) {
		value, _ = ParseWith(r.Cell(column), '.')
		return value, ""
	}
	return n.Read(r.Cell(column))
}

// Estimate returns a cell's likeliest value, or NaN if it is no number, and settles nothing.
func (n *NumberReader) Estimate(cell []byte) float64 {
	cell = plainMinus(cell)
	for _, mark := range []byte{n.Mark.char(), '.', ','} {
		value, ok := ParseWith(cell, mark)
		if !ok && len(cell) > 0 && cell[0] <= '9' {
			value, ok = parseGrouped(cell, mark)
		}
		if ok {
			return value
		}
	}
	return math.NaN()
}

// ObserveHead lets the first rows of some columns settle the decimal mark.
func (t *Reader) ObserveHead(columns ...int) {
	for _, r := range t.Head {
		for _, column := range columns {
			if t.Numbers.Mark < decimalPoint && !r.IsNumber(column) {
				t.Numbers.Observe(r.Cell(column))
			}
		}
	}
}
