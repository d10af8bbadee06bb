package table

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

const maxExact = 1 << 53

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
	if digits >= len(kernel.PowersOfTen) || mantissa > maxExact || end < len(text) && text[end]|0x20 == 'e' {
		return scanLongNumber(text, start, end, mark)
	}
	return float64(int64((mantissa^-negative)+negative)) / kernel.PowersOfTen[decimals], end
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
	for i := 0; i < len(values); i++ {
		if at > len(text) {
			return 0, false
		}
		short, used := kernel.ScanDecimals(values[i:len(values)-1], text[at:], delimiter, mark)
		i, at = i+short, at+used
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
	line.text = slices.Grow(line.text, kernel.DecimalsSlack)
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
