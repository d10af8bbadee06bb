package table

import (
	"bytes"
	"regexp"
	"slices"
	"unicode"
)

// A DecimalMark says how a file writes fractions, as far as is known.
type DecimalMark int

// The marks, from the least to the most certain.
const (
	DecimalUnknown DecimalMark = iota
	decimalAssumed             // a point, on the strength of numbers like 1.234 alone
	decimalPoint
	decimalComma
)

func (m DecimalMark) char() byte {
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

// ParseWith reads a finite number that has the given decimal mark and no thousands separators.
func ParseWith(cell []byte, mark byte) (float64, bool) {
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
	return ParseWith(bytes.Map(func(r rune) rune {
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
		_, ok := ParseWith(cell, mark)
		if !ok && len(cell) > 0 && cell[0] <= '9' {
			_, ok = parseGrouped(cell, mark)
		}
		return ok
	}
	return reads('.'), reads(',')
}

// IsNumeric reports whether a cell is a number under either decimal mark.
func IsNumeric(cell []byte) bool {
	if _, ok := ParseWith(cell, '.'); ok {
		return true
	}
	withPoint, withComma := readings(cell)
	return withPoint || withComma
}

// IsInteger reports whether a cell is digits alone.
func IsInteger(cell []byte) bool {
	for _, c := range cell {
		if c < '0' || c > '9' {
			return false
		}
	}
	return len(cell) > 0
}

var infinities = Words("inf +inf -inf infinity +infinity -infinity")

// IsMeasurement also holds for what is meant as a number but cannot be read: Inf, 12%, <0.1, (3).
func IsMeasurement(cell []byte) bool {
	return IsNumeric(cell) || IsOneOf(cell, infinities) || bytes.ContainsFunc(cell, unicode.IsDigit) &&
		!bytes.ContainsFunc(cell, func(r rune) bool { return unicode.IsLetter(r) && r != 'e' || r == ';' || r == '|' || r == ':' })
}

var missingWords = Vocabulary{
	"na", "nan", "n/a", "null", "#n/a", "'--", "--", "<na>", "-nan",
	"[not available]", "[not applicable]", "[not evaluated]", "[not reported]", "[unknown]", "[discrepancy]", "[pending]", "[completed]",
}

// IsMissing reports whether a cell is empty, or one of the usual words for no value.
func IsMissing(cell []byte) bool { return len(cell) == 0 || IsOneOf(cell, missingWords) }

// IsOneOf reports whether a cell is one of the words, in any case.
func IsOneOf(cell []byte, v Vocabulary) bool {
	return slices.ContainsFunc(v, func(word string) bool { return len(word) == len(cell) && bytes.EqualFold(cell, []byte(word)) })
}
