package table

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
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
	for i := 0; i < len(values); i++ {
		short, next := scanShortValues(text, at, delimiter, mark, values[i:len(values)-1])
		i, at = i+short, next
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

// scanShortValues reads cells from text[at:] for as long as they are plain numbers of up to eight
// characters after any minus, as most are. It takes each as one word, since a branch on the
// number of digits would often be wrong. It returns how many it read, and where the next starts.
func scanShortValues(text []byte, at int, delimiter, mark byte, values []float64) (read, next int) {
	delimiters, marks := uint64(delimiter)*eachByte, uint64(mark^'0')*eachByte
	for ; read < len(values) && at >= 7 && at+10 <= len(text); read++ {
		around := (*[17]byte)(text[at-7 : at+10]) // the cell starts at 7
		size := 1 + uint(bits.TrailingZeros64(zeroBytes(binary.LittleEndian.Uint64(around[8:])^delimiters)))/8
		negative := uint((uint64(around[7]^'-') - 1) >> 63)
		length := size - negative
		// The word ends where the cell does, and each digit's byte is its value.
		word := (binary.LittleEndian.Uint64(around[size-1:]) ^ '0'*eachByte) & lastBytes[length&15]
		point := zeroBytes(word^marks) >> 7
		point &= -point
		whole := word & (point - min(point, 1))
		word = word&^(point<<8-min(point, 1)) | whole<<8
		if (word+(0x80-10)*eachByte|word)&(0x80*eachByte) != 0 || around[7+size] != delimiter || length > 8 || length == uint(min(point, 1)) {
			break
		}
		// Join neighbouring digits into pairs, the pairs into fours, and those into one number.
		word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
		word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
		word = word * (10000<<32 + 1) >> 32
		decimals := point * 0x0706050403020100 >> 56
		values[read] = float64(int64((word^-uint64(negative))+uint64(negative))) / exactPowers[decimals&7]
		at += int(size) + 1
	}
	return read, at
}

const eachByte = 0x0101010101010101

// zeroBytes sets the high bit of the first byte that is zero, and of none before it.
func zeroBytes(word uint64) uint64 { return (word - eachByte) &^ word & (0x80 * eachByte) }

// lastBytes masks so many bytes at the end of a word.
var lastBytes = func() (masks [16]uint64) {
	for count := range 9 {
		masks[count] = ^(math.MaxUint64 >> (8 * count))
	}
	return masks
}()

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
