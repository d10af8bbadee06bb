package main

import (
	"fmt"
	"math/bits"
	"slices"
)

const (
	stepBytes = 64
	bandRows  = 4 // their 16 sums keep four multipliers busy
)

// A tile's step reads a and b from these, and moves them on.
const tileA, tileB, tileStep = "R0", "R1", "R2"

// tile multiplies two panels, a band of rows at a time.
func tile(e element) {
	const c, stride, steps, bands, band, row, resume = "R3", "R4", "R5", "R6", "R7", "R8", "R9"
	declare("tile"+e.name+"NEON", fmt.Sprintf("(a, b []%s, c []%s, steps, stride int, resume bool)", e.goType, e.sumType), 89)
	var sums [bandRows][]vector
	for i := range sums {
		sums[i] = vectors(vector(16+4*i), 4)
	}
	emit("MOVD", "a_base+0(FP)", band)
	emit("MOVD", "c_base+48(FP)", c)
	emit("MOVD", "stride+80(FP)", stride)
	emit("MOVBU", "resume+88(FP)", resume)
	inBytes(stride, e.size)
	emit("MOVD", constant(stepBytes), tileStep)
	emit("MOVD", constant(stepBytes/e.size/bandRows), bands)
	countDown("band", bands, func() {
		emit("MOVD", band, tileA)
		emit("MOVD", "b_base+24(FP)", tileB)
		emit("MOVD", "steps+72(FP)", steps)
		zero(slices.Concat(sums[:]...))
		emit("CBZ", resume, "step")
		emit("MOVD", c, row)
		for _, run := range sums {
			load(row, stride, run)
		}
		countDown("step", steps, func() { e.step(e, sums) })
		for _, run := range sums {
			store(c, stride, run)
		}
		emit("ADD", constant(bandRows*e.size), band)
	})
	emit("RET")
}

func floatStep(e element, sums [bandRows][]vector) {
	columns, values := vectors(0, 4), vectors(4, bandRows*e.size/vectorBytes)
	multiplyAdd := map[int]opcode{8: multiplyAddFloat64, 4: multiplyAddFloat32}[e.size]
	load(tileB, "", columns)
	load(tileA, tileStep, values)
	for row, run := range sums {
		at := row * e.size
		for v, sum := range run {
			multiplyAdd.byLane(sum, columns[v], values[at/vectorBytes], at%vectorBytes, e.size)
		}
	}
}

// pairStep handles steps that hold two int16s of each row. VLD2 parts the first of each pair from the second.
func pairStep(e element, sums [bandRows][]vector) {
	const values vector = 4
	halves := [][]vector{vectors(0, 2), vectors(2, 2)}
	for _, half := range halves {
		emit("VLD2.P", postIndexed(tileB, "", half), list(half, "H8"))
	}
	load(tileA, tileStep, vectors(values, 1))
	for k := range 2 {
		for row, run := range sums {
			for h, half := range halves {
				multiplyAddLowInt16.byLane(run[2*h], half[k], values, row*e.size+2*k, 2)
				multiplyAddHighInt16.byLane(run[2*h+1], half[k], values, row*e.size+2*k, 2)
			}
		}
	}
}

// sparse multiplies sparse rows by strips of a dense matrix, one after another. Each is so many cache lines wide.
func sparse(e element, lines int) {
	const dst, src, values, starts, columns, rows = "R0", "R1", "R2", "R3", "R4", "R5"
	const stride, strips, entry, end, address, strip = "R6", "R7", "R8", "R9", "R10", "R11"
	const weight vector = 4
	declare(fmt.Sprint("sparse", e.name, "Lines", lines, "NEON"),
		fmt.Sprintf("(dst, src, values []%s, starts, columns []int32, stride, strips int)", e.goType), 136)
	emit("MOVD", "dst_base+0(FP)", strip)
	emit("MOVD", "src_base+24(FP)", src)
	emit("MOVD", "values_base+48(FP)", values)
	emit("MOVD", "columns_base+96(FP)", columns)
	emit("MOVD", "stride+120(FP)", stride)
	emit("MOVD", "strips+128(FP)", strips)
	inBytes(stride, e.size)
	label("strip")
	emit("MOVD", strip, dst)
	emit("MOVD", "starts_base+72(FP)", starts)
	emit("MOVD", "starts_len+80(FP)", rows)
	emit("SUB", "$1", rows)
	emit("MOVW", "("+starts+")", entry)
	sums, source := vectors(16, 4*lines), vectors(0, 4)
	countDown("row", rows, func() {
		zero(sums)
		emit("MOVW.W", "4("+starts+")", end)
		emit("B", "more")
		label("entry")
		emit("ADD", shifted(entry, e.size), values, address)
		emit("VLD1R", "("+address+")", list(vectors(weight, 1), e.lanes))
		emit("MOVW", fmt.Sprintf("(%s)(%s)", columns, shifted(entry, 4)), address)
		emit("MADD", stride, src, address, address)
		for run := range slices.Chunk(sums, 4) {
			load(address, "", source)
			for v, sum := range run {
				lanewise("VFMLA", e.lanes, sum, source[v], weight)
			}
		}
		emit("ADD", "$1", entry)
		label("more")
		emit("CMP", end, entry)
		emit("BLT", "entry")
		emit("MOVD", dst, address)
		for run := range slices.Chunk(sums, 4) {
			store(address, "", run)
		}
		emit("ADD", stride, dst)
	})
	emit("ADD", constant(len(sums)*vectorBytes), strip)
	emit("ADD", constant(len(sums)*vectorBytes), src)
	emit("SUB", "$1", strips)
	emit("CBNZ", strips, "strip")
	emit("RET")
}

// dot sums products in 16 lanes, then folds the lanes in halves.
func dot() {
	const a, b, rounds = "R0", "R1", "R2"
	declare("dotNEON", "(a, b []float64) float64", 56)
	emit("MOVD", "a_base+0(FP)", a)
	emit("MOVD", "a_len+8(FP)", rounds)
	emit("MOVD", "b_base+24(FP)", b)
	emit("LSR", "$4", rounds)
	sums, x, y := vectors(16, 8), vectors(0, 4), vectors(4, 4)
	zero(sums)
	countDown("round", rounds, func() {
		for run := range slices.Chunk(sums, 4) {
			load(a, "", x)
			load(b, "", y)
			for v, sum := range run {
				lanewise("VFMLA", "D2", sum, x[v], y[v])
			}
		}
	})
	for half := len(sums) / 2; half > 0; half /= 2 {
		for v := range half {
			addFloat64.emit(sums[v], sums[v], sums[v+half])
		}
	}
	addBothFloat64.emit(0, sums[0], 0)
	emit("FMOVD", "F0", "ret+48(FP)")
	emit("RET")
}

// reach compares each entry of a block with its row's and its column's bar, without branching.
// A row's 128 answers are narrowed to bytes, given one bit each, and summed in pairs down to 16 bytes.
func reach() {
	const marks, block, rowBars, columnBars, rows, scratch = "R0", "R1", "R2", "R3", "R4", "R5"
	const sign, rowBar, bitOfByte, mirrored vector = 8, 9, 10, 11
	declare("reachNEON", "(marks []uint64, block, rowBars, columnBars []int32, sign int32)", 100)
	emit("MOVD", "marks_base+0(FP)", marks)
	emit("MOVD", "block_base+24(FP)", block)
	emit("MOVD", "rowBars_base+48(FP)", rowBars)
	emit("MOVD", "rowBars_len+56(FP)", rows)
	emit("MOVW", "sign+96(FP)", scratch)
	emit("VDUP", scratch, sign.as("S4"))
	emit("MOVD", "$0x8040201008040201", scratch)
	emit("VDUP", scratch, bitOfByte.as("D2"))
	values, bars, answers := vectors(0, 4), vectors(4, 4), vectors(16, 8)
	countDown("row", rows, func() {
		emit("VLD1R.P", "4("+rowBars+")", list(vectors(rowBar, 1), "S4"))
		emit("MOVD", "columnBars_base+72(FP)", columnBars)
		for _, answer := range answers {
			load(block, "", values)
			load(columnBars, "", bars)
			for v, value := range values {
				multiplyInt32.emit(mirrored, value, sign)
				maxInt32.emit(value, value, mirrored)
				minInt32.emit(bars[v], bars[v], rowBar)
				greaterInt32.emit(value, value, bars[v])
			}
			foldPairs("VUZP1", values)
			lanewise("VAND", "B16", answer, values[0], bitOfByte)
		}
		foldPairs("VADDP", answers)
		store(marks, "", answers[:1])
	})
	emit("RET")
}

// foldPairs joins neighbouring vectors of bytes until the first holds all.
func foldPairs(instruction string, run []vector) {
	for left := len(run) / 2; left > 0; left /= 2 {
		for v := range left {
			lanewise(instruction, "B16", run[v], run[2*v], run[2*v+1])
		}
	}
}

// transpose moves float32s as pieces of 4 × 4. Two perfect shuffles transpose one.
func transpose() {
	const dst, src, dstStride, srcStride, strips, pieces, from, to, out = "R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7", "R8"
	declare("transposeNEON", "(dst, src []float32, dstStride, srcStride, rows, columns int)", 80)
	emit("MOVD", "dst_base+0(FP)", dst)
	emit("MOVD", "src_base+24(FP)", src)
	emit("MOVD", "dstStride+48(FP)", dstStride)
	emit("MOVD", "srcStride+56(FP)", srcStride)
	inBytes(dstStride, 4)
	inBytes(srcStride, 4)
	emit("MOVD", "columns+72(FP)", strips)
	emit("LSR", "$2", strips)
	rows, shuffled := vectors(0, 4), vectors(4, 4)
	countDown("strip", strips, func() {
		emit("MOVD", src, from)
		emit("MOVD", dst, to)
		emit("MOVD", "rows+64(FP)", pieces)
		emit("LSR", "$2", pieces)
		countDown("piece", pieces, func() {
			for row := range slices.Chunk(rows, 1) {
				load(from, srcStride, row)
			}
			shuffle(shuffled, rows)
			shuffle(rows, shuffled)
			emit("MOVD", to, out)
			for row := range slices.Chunk(rows, 1) {
				store(out, dstStride, row)
			}
			emit("ADD", constant(vectorBytes), to)
		})
		emit("ADD", constant(vectorBytes), src)
		emit("ADD", shifted(dstStride, 4), dst)
	})
	emit("RET")
}

// shuffle interleaves the lanes of the first two vectors with those of the last two.
func shuffle(to, from []vector) {
	for v := range 2 {
		lanewise("VZIP1", "S4", to[2*v], from[v], from[v+2])
		lanewise("VZIP2", "S4", to[2*v+1], from[v], from[v+2])
	}
}

// shifted is an operand that stands for a register times a power of two.
func shifted(register string, factor int) string {
	return fmt.Sprintf("%s<<%d", register, bits.TrailingZeros(uint(factor)))
}

// inBytes turns a count of elements into bytes.
func inBytes(register string, size int) {
	emit("LSL", constant(bits.TrailingZeros(uint(size))), register)
}
