package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// ScanDecimals fills values from the cells at the start of text, for as long as they are short plain
// numbers such as -12.5, each followed by the delimiter. It returns how many it read, and in how many bytes.
// It may stop sooner, above all unless text has [DecimalsSlack] of spare capacity. -0 is read as 0.
func ScanDecimals(values []float64, text []byte, delimiter, mark byte) (read, used int) {
	usable := min(len(text), cap(text)-DecimalsSlack)
	if usable <= 0 || len(values) == 0 {
		return 0, 0
	}
	return active.decimals(values, text[:usable], delimiter, mark)
}

// DecimalsSlack is how far beyond a text [ScanDecimals] looks, to take many bytes at once.
const DecimalsSlack = 80

// PowersOfTen are those that a float64 holds exactly and a uint64 too. Dividing an integer of up to
// 2⁵³ by one therefore rounds correctly.
var PowersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// decimalsByWord takes numbers of up to eight characters after any minus. Each is one word, since a
// branch on the number of digits would often be wrong.
func decimalsByWord(values []float64, text []byte, delimiter, mark byte) (read, at int) {
	delimiters, marks := uint64(delimiter)*eachByte, uint64(mark^'0')*eachByte
	for ; read < len(values); read++ {
		cell := (*[10]byte)(text[at : at+10])
		negative := uint((uint64(cell[0]^'-') - 1) >> 63)
		size := 1 + uint(bits.TrailingZeros64(zeroBytes(binary.LittleEndian.Uint64(cell[1:])^delimiters)))/8
		length := size - negative
		// The word ends where the cell does, and each digit's byte is its value.
		word := (binary.LittleEndian.Uint64(cell[negative:]) ^ '0'*eachByte) << ((64 - 8*length) & 63)
		point := zeroBytes(word^marks) >> 7
		point &= -point
		whole := word & (point - min(point, 1))
		word = word&^(point<<8-min(point, 1)) | whole<<8
		allDigits := (word+(0x80-10)*eachByte|word)&(0x80*eachByte) == 0
		if !allDigits || at+int(size) >= len(text) || cell[size] != delimiter || length > 8 || length <= uint(min(point, 1)) {
			break
		}
		// Join neighbouring digits into pairs, the pairs into fours, and those into one number.
		word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
		word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
		word = word * (10000<<32 + 1) >> 32
		decimals := point * 0x0706050403020100 >> 56
		values[read] = float64(int64((word^-uint64(negative))+uint64(negative))) / PowersOfTen[decimals&7]
		at += int(size) + 1
	}
	return read, at
}

const eachByte = math.MaxUint64 / 0xff

// zeroBytes sets the high bit of the first byte that is zero, and of none before it.
func zeroBytes(word uint64) uint64 { return (word - eachByte) &^ word & (0x80 * eachByte) }
