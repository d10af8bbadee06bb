package main

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// longestDecimal is the most characters after any minus. They fill half a vector.
const longestDecimal = 16

// decimals finds the delimiters in 64 bytes at once, and then reads each cell without a branch on its form.
func decimals() {
	table := newDecimalTables()
	declare("decimalsAVX2", "func(values []float64, text []byte, delimiter, mark byte) (read, used int)")
	values, text, size := pointer("values"), pointer("text"), length("text")
	delimiters, marks := repeatedByte("delimiter"), repeatedByte("mark")
	read, used, window, ends := zero(), zero(), zero(), build.GP64()
	build.Label("window")
	findBytes(ends, operand.Mem{Base: text, Index: window, Scale: 1}, delimiters)
	build.JZ(operand.LabelRef("done"))
	build.Label("cell")
	end := build.GP64()
	build.TZCNTQ(ends, end)
	build.ADDQ(window, end)
	build.CMPQ(end, size)
	build.JGE(operand.LabelRef("done"))
	build.VMOVSD(table.readCell(text, used, end, marks), operand.Mem{Base: values, Index: read, Scale: 8})
	build.LEAQ(at(end, 1), used)
	build.INCQ(read)
	build.CMPQ(read, length("values"))
	build.JGE(operand.LabelRef("done"))
	build.BLSRQ(ends, ends)
	build.JNZ(operand.LabelRef("cell"))
	build.ADDQ(operand.U8(64), window)
	build.CMPQ(window, size)
	build.JLT(operand.LabelRef("window"))
	build.Label("done")
	build.Store(read, build.Return("read"))
	build.Store(used, build.Return("used"))
	finish()
}

func zero() reg.GPVirtual {
	r := build.GP64()
	build.XORL(r.As32(), r.As32())
	return r
}

func repeatedByte(parameter string) reg.VecVirtual {
	repeated := avx2.register()
	build.VMOVD(build.Load(build.Param(parameter), build.GP32()), repeated.AsX())
	build.VPBROADCASTB(repeated.AsX(), repeated)
	return repeated
}

// findBytes sets a bit for each of 64 bytes that is the wanted one, and the zero flag if there is none.
func findBytes(found reg.GPVirtual, text operand.Mem, wanted reg.VecVirtual) {
	upper, equal := build.GP64(), avx2.register()
	for half, bits := range []reg.GPVirtual{found, upper} {
		build.VPCMPEQB(text.Offset(half*avx2.bytes), wanted, equal)
		build.VPMOVMSKB(equal, bits.As32())
	}
	build.SHLQ(operand.U8(32), upper)
	build.ORQ(upper, found)
}

type decimalTables struct {
	// forms has, for each length and each number of decimals with their mark, the shuffle that puts the digits on the right.
	forms, powers                         operand.Mem
	zeros, nines, tens, hundreds, myriads operand.Mem
}

func newDecimalTables() (t decimalTables) {
	var forms, powers []byte
	for length := 1; length <= longestDecimal; length++ {
		for fraction := range longestDecimal + 1 {
			forms = append(forms, shuffleFor(length, length-fraction)...)
		}
	}
	for fraction := range longestDecimal + 1 {
		powers = binary.LittleEndian.AppendUint64(powers, math.Float64bits(math.Pow10(max(fraction-1, 0))))
	}
	repeated := func(name string, pattern ...byte) operand.Mem {
		return constant(name, bytes.Repeat(pattern, longestDecimal/len(pattern)))
	}
	return decimalTables{
		constant("forms", forms), constant("powers", powers), repeated("zeros", '0'), repeated("nines", 9),
		repeated("tens", 10, 1), repeated("hundreds", 100, 0, 1, 0), repeated("myriads", 10000%256, 10000/256, 1, 0),
	}
}

// shuffleFor drops the mark, unless that is all of the cell, which then fails as no digit.
func shuffleFor(length, mark int) []byte {
	const blank = 0x80
	sources := bytes.Repeat([]byte{blank}, longestDecimal)
	for place := range length {
		if place != mark || length == 1 {
			sources = append(sources[1:], byte(place))
		}
	}
	return sources
}

func constant(name string, content []byte) operand.Mem {
	address := build.GLOBL(name, build.RODATA|build.NOPTR)
	for offset := 0; offset < len(content); offset += 8 {
		build.DATA(offset, operand.U64(binary.LittleEndian.Uint64(content[offset:])))
	}
	return address
}

// readCell returns the number in text[start:end], or jumps to done.
func (t decimalTables) readCell(text reg.Register, start, end reg.GPVirtual, marks reg.VecVirtual) reg.VecVirtual {
	negative, first, size := zero(), build.GP64(), build.GP64()
	build.CMPB(operand.Mem{Base: text, Index: start, Scale: 1}, operand.U8('-'))
	build.SETEQ(negative.As8())
	build.LEAQ(operand.Mem{Base: start, Index: negative, Scale: 1}, first)
	build.LEAQ(at(end, -1), size) // less one, so that an empty cell is too long
	build.SUBQ(first, size)
	build.CMPQ(size, operand.U8(longestDecimal))
	build.JCC(operand.LabelRef("done"))

	digits, spare, mark, fraction := build.XMM(), build.XMM(), build.GP64(), build.GP64()
	build.VMOVDQU(operand.Mem{Base: text, Index: first, Scale: 1}, digits)
	build.VPCMPEQB(marks.AsX(), digits, spare)
	build.VPMOVMSKB(spare, mark.As32())
	build.LEAQ(at(size, 1), fraction)
	build.BTSQ(fraction, mark)
	build.TZCNTQ(mark, mark)
	build.SUBQ(mark, fraction)
	build.IMUL3Q(operand.U8(longestDecimal+1), size, size)
	build.ADDQ(fraction, size)
	build.SHLQ(operand.U8(4), size)
	build.VPSUBB(t.zeros, digits, digits)
	build.VPSHUFB(entry(t.forms, size, 1), digits, digits)
	build.VPSUBUSB(t.nines, digits, spare)
	build.VPTEST(spare, spare)
	build.JNZ(operand.LabelRef("done"))

	whole, value := t.joinDigits(digits), build.XMM()
	build.NEGQ(negative)
	build.XORQ(negative, whole)
	build.SUBQ(negative, whole)
	build.VCVTSI2SDQ(whole, spare, value)
	build.VDIVSD(entry(t.powers, fraction, 8), value, value)
	return value
}

// joinDigits joins neighbours into pairs, fours and eights, and those two into one integer.
func (t decimalTables) joinDigits(digits reg.VecVirtual) reg.Register {
	build.VPMADDUBSW(t.tens, digits, digits)
	build.VPMADDWD(t.hundreds, digits, digits)
	build.VPACKUSDW(digits, digits, digits)
	build.VPMADDWD(t.myriads, digits, digits)
	high, low := build.GP64(), build.GP64()
	build.VMOVQ(digits, low)
	build.MOVL(low.As32(), high.As32())
	build.SHRQ(operand.U8(32), low)
	build.IMUL3Q(operand.U32(1e8), high, high)
	build.ADDQ(low, high)
	return high
}

func entry(table operand.Mem, index reg.Register, scale uint8) operand.Mem {
	base := build.GP64()
	build.LEAQ(table, base)
	return operand.Mem{Base: base, Index: index, Scale: scale}
}
