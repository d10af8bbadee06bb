package ingest

import (
	"bytes"
	"math"
	"regexp"
	"slices"
	"unicode"
)

// A decimalMark says how a file writes fractions, as far as is known.
type decimalMark int

const (
	decimalUnknown decimalMark = iota
	decimalAssumed             // a point, on the strength of numbers like 1.234 alone
	decimalPoint
	decimalComma
)

func (m decimalMark) char() byte {
	if m == decimalComma {
		return ','
	}
	return '.'
}

// Numbers with thousands separators, under each decimal mark.
var (
	groupedWithPoint = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,'\x{a0}\x{202f} ]\d{3})+(\.\d+)?$`)
	groupedWithComma = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.'\x{a0}\x{202f} ]\d{3})+(,\d+)?$`)
)

// parseWith reads a finite number that has the given decimal mark and no thousands separators.
func parseWith(cell []byte, mark byte) (float64, bool) {
	value, end := scanNumber(cell, 0, mark)
	return value, end == len(cell) && end > 0
}

func parseGrouped(cell []byte, mark byte) (float64, bool) {
	pattern := groupedWithPoint
	if mark == ',' {
		pattern = groupedWithComma
	}
	if !pattern.Match(cell) {
		return 0, false
	}
	return parseWith(bytes.Map(func(r rune) rune {
		if unicode.IsDigit(r) || r == '-' || r == rune(mark) {
			return r
		}
		return -1
	}, cell), mark)
}

// plainMinus replaces the typographic minus sign of tables copied from papers.
func plainMinus(cell []byte) []byte {
	if digits, ok := bytes.CutPrefix(cell, []byte("−")); ok {
		return append([]byte("-"), digits...)
	}
	return cell
}

// readings reports under which decimal marks a cell is a number.
func readings(cell []byte) (withPoint, withComma bool) {
	cell = plainMinus(cell)
	reads := func(mark byte) bool {
		_, ok := parseWith(cell, mark)
		if !ok && len(cell) > 0 && cell[0] <= '9' {
			_, ok = parseGrouped(cell, mark)
		}
		return ok
	}
	return reads('.'), reads(',')
}

// isNumeric reports whether a cell is a number under either decimal mark.
func isNumeric(cell []byte) bool {
	if _, ok := parseWith(cell, '.'); ok {
		return true
	}
	withPoint, withComma := readings(cell)
	return withPoint || withComma
}

func isInteger(cell []byte) bool {
	return len(cell) > 0 && !bytes.ContainsFunc(cell, func(r rune) bool { return r < '0' || r > '9' })
}

var infinities = words("inf +inf -inf infinity +infinity -infinity")

// isMeasurement also holds for what is meant as a number but cannot be read: Inf, 12%, <0.1, (3).
func isMeasurement(cell []byte) bool {
	return isNumeric(cell) || isOneOf(cell, infinities) || bytes.ContainsFunc(cell, unicode.IsDigit) &&
		!bytes.ContainsFunc(cell, func(r rune) bool { return unicode.IsLetter(r) && r != 'e' || r == ';' || r == '|' || r == ':' })
}

var missingWords = vocabulary{
	"na", "nan", "n/a", "null", "#n/a", "'--", "--", "<na>", "-nan",
	"[not available]", "[not applicable]", "[not evaluated]", "[not reported]", "[unknown]", "[discrepancy]", "[pending]", "[completed]",
}

func isMissing(cell []byte) bool { return len(cell) == 0 || isOneOf(cell, missingWords) }

func isOneOf(cell []byte, v vocabulary) bool {
	return slices.ContainsFunc(v, func(word string) bool { return len(word) == len(cell) && bytes.EqualFold(cell, []byte(word)) })
}

// A numberReader reads the numbers of one file, which all have the same decimal mark.
type numberReader struct {
	mark    decimalMark
	grouped tally
}

// observe settles the mark, if the cell is a number under only one of them.
func (n *numberReader) observe(cell []byte) {
	if n.mark >= decimalPoint || !bytes.ContainsAny(cell, ".,") {
		return
	}
	switch withPoint, withComma := readings(cell); {
	case withPoint && !withComma:
		n.mark = decimalPoint
	case withComma && !withPoint:
		n.mark = decimalComma
	}
}

// read returns a cell's value, NaN if it is missing. Otherwise fault completes a sentence about it.
func (n *numberReader) read(cell []byte) (value float64, fault string) {
	cell = plainMinus(cell)
	if n.mark == decimalUnknown {
		if n.observe(cell); n.mark == decimalUnknown && bytes.IndexByte(cell, '.') >= 0 {
			n.mark = decimalAssumed
		}
	}
	if value, ok := parseWith(cell, n.mark.char()); ok {
		return value, ""
	}
	if isMissing(cell) {
		return math.NaN(), ""
	}
	value, grouped := parseGrouped(cell, n.mark.char())
	switch {
	case grouped && n.mark < decimalPoint && bytes.IndexByte(cell, ',') >= 0 && bytes.IndexByte(cell, '.') < 0:
		return 0, "could be either of two numbers. Give decimal=comma if the comma is a decimal mark, or decimal=point if it separates thousands."
	case grouped:
		n.grouped.add(cell)
		return value, ""
	case isNumeric(cell):
		return 0, "does not have the decimal mark of the other numbers. Use one mark throughout; decimal= says which."
	case isOneOf(cell, infinities):
		return 0, "is infinite, as the logarithm of 0 is. Write a finite number, or NA."
	}
	return 0, notANumber
}

const notANumber = "is not a finite number. Write a number, or NA for a missing value."
