package table

import (
	"bytes"
	"math"
	"strconv"
)

// Every integer up to maxExact, and each of these powers, is a float64. One division of two such
// numbers therefore rounds correctly.
const maxExact = 1 << 53

var exactPowers = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// scanNumber reads the decimal number at text[start:] and returns where it ends, which is start
// if there is no finite number. Unlike strconv it takes no hex, underscores or words, and -0 is 0.
func scanNumber(text []byte, start int, mark byte) (value float64, end int) {
	if start >= len(text) {
		return 0, start
	}
	// Arithmetic, since a branch on the sign of z-scores would be wrong half the time.
	negative := (uint64(text[start]^'-') - 1) >> 63
	first := start + int(negative)
	if text[start] == '+' {
		first++
	}
	var mantissa uint64
	for end = first; end < len(text) && text[end]-'0' <= 9; end++ {
		mantissa = 10*mantissa + uint64(text[end]-'0')
	}
	digits, decimals := end-first, 0
	if end < len(text) && text[end] == mark {
		end++
		fraction := end
		for ; end < len(text) && text[end]-'0' <= 9; end++ {
			mantissa = 10*mantissa + uint64(text[end]-'0')
		}
		decimals = end - fraction
		digits += decimals
	}
	if digits == 0 {
		return 0, start
	}
	if digits >= len(exactPowers) || mantissa > maxExact || end < len(text) && text[end]|0x20 == 'e' {
		return scanLongNumber(text, start, end, mark)
	}
	return float64(int64((mantissa^-negative)+negative)) / exactPowers[decimals], end
}

// scanLongNumber hands strconv the digits in text[start:end], and the exponent after them.
func scanLongNumber(text []byte, start, end int, mark byte) (float64, int) {
	if end < len(text) && text[end]|0x20 == 'e' {
		if end++; end < len(text) && (text[end] == '-' || text[end] == '+') {
			end++
		}
		for end < len(text) && text[end]-'0' <= 9 {
			end++
		}
	}
	var room [32]byte
	number := append(room[:0], text[start:end]...)
	if mark != '.' {
		if i := bytes.IndexByte(number, mark); i >= 0 {
			number[i] = '.'
		}
	}
	value, err := strconv.ParseFloat(string(number), 64)
	switch {
	case err != nil:
		return 0, start
	case value == 0:
		return 0, end
	}
	return value, end
}

// scanValues is the fast path of a matrix. It fills values straight from text, and reports false
// unless text is exactly that many plain numbers or missing values, and then only delimiters.
func scanValues(text []byte, delimiter, mark byte, values []float64) (missing int, ok bool) {
	at := 0
	for i := range values {
		if at > len(text) {
			return 0, false
		}
		value, end := scanNumber(text, at, mark)
		if end == at {
			for end < len(text) && text[end] != delimiter {
				end++
			}
			if !IsMissing(text[at:end]) || end == at && delimiter == ' ' {
				return 0, false
			}
			value = math.NaN()
			missing++
		} else if end < len(text) && text[end] != delimiter {
			return 0, false
		}
		values[i], at = value, end+1
	}
	for ; at < len(text); at++ {
		if text[at] != delimiter {
			return 0, false
		}
	}
	return missing, true
}

// ScanNumbers stands in for finishRow where a row is lead cells, one of them its id, and then plain
// numbers. It cuts only those cells, and reads the numbers straight from the line.
func (t *Reader) ScanNumbers(id, lead int, values []float64) (missing int, ok bool) {
	line := &t.Row
	t.Err = t.split(lead)
	if t.Err != nil || line.Comment || line.unread > len(line.text) || len(line.Cell(id)) == 0 {
		return 0, false
	}
	mark, text := t.Numbers.Mark.char(), line.text[line.unread:]
	if line.typed {
		mark = '.' // and text that has one is quoted
	}
	if mark == t.delimiter {
		return 0, false
	}
	missing, ok = scanValues(text, t.delimiter, mark, values)
	if ok && !line.typed {
		t.Numbers.observeLine(text, t.delimiter, len(values)-missing)
	}
	return missing, ok
}
