package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const stepBytes = 64

// lookAhead is where the next chunk of a panel is, which a product turns to after some other panels.
const lookAhead = 160 * stepBytes

// tile multiplies two panels, in bands of as many rows as the registers can hold sums for.
func tile(set instructionSet, e element) {
	declare("tile"+e.name+set.name, fmt.Sprintf("func(a, b []%s, c []%s, steps, stride int, resume bool)", e.goType, e.sumType))
	c, stride := pointer("c"), integer("stride")
	build.IMUL3Q(operand.U32(uint32(e.size)), stride, stride)
	rows, vectors := stepBytes/e.size, stepBytes/set.bytes
	bands := (rows*vectors + 11) / 12
	if set.name == avx512.name {
		bands = 1
	}
	for band := range bands {
		first, end := band*rows/bands, (band+1)*rows/bands
		if band > 0 { // the rows beyond c's length are not wanted
			start := integer("stride")
			build.IMUL3Q(operand.U32(uint32(first)), start, start)
			build.CMPQ(length("c"), start)
			build.JLE(operand.LabelRef("done"))
		}
		sums := zeros(set, (end-first)*vectors)
		eachSum := func(row reg.Register, move func(operand.Mem, reg.VecVirtual)) {
			for i, sum := range sums {
				move(at(row, i%vectors*set.bytes), sum)
				if i%vectors == vectors-1 {
					build.ADDQ(stride, row)
				}
			}
		}
		resume, loop := build.Load(build.Param("resume"), build.GP8()), fmt.Sprint("band", band)
		a, b, steps := pointer("a"), pointer("b"), integer("steps")
		build.TESTB(resume, resume)
		build.JZ(operand.LabelRef(loop))
		eachSum(copyOf(c), func(m operand.Mem, sum reg.VecVirtual) { build.VMOVUPS(m, sum) })
		countDown(loop, steps, func() {
			columns := make([]reg.VecVirtual, vectors)
			for v := range columns {
				columns[v] = set.register()
				build.VMOVUPS(at(b, v*set.bytes), columns[v])
			}
			for row := first; row < end; row++ {
				value := set.register()
				e.broadcast(at(a, row*e.size), value)
				for v, column := range columns {
					e.multiplyAdd(set, column, value, sums[(row-first)*vectors+v])
				}
			}
			if band == 0 {
				build.PREFETCHT1(at(a, lookAhead))
				build.PREFETCHT1(at(b, lookAhead))
			}
			build.ADDQ(operand.U8(stepBytes), a)
			build.ADDQ(operand.U8(stepBytes), b)
		})
		eachSum(c, func(m operand.Mem, sum reg.VecVirtual) { build.VMOVUPS(sum, m) })
	}
	build.Label("done")
	finish()
}

// sparse multiplies sparse rows by strips of a dense matrix, one after another. Each is so many cache lines wide.
func sparse(set instructionSet, e element, lines int) {
	vectors := lines * stepBytes / set.bytes
	declare(fmt.Sprint("sparse", e.name, "Lines", lines, set.name),
		fmt.Sprintf("func(dst, src, values []%s, starts, columns []int32, stride, strips int)", e.goType))
	strip, src, values, columns, stride := pointer("dst"), pointer("src"), pointer("values"), pointer("columns"), integer("stride")
	build.IMUL3Q(operand.U32(uint32(e.size)), stride, stride)
	countDown("strip", integer("strips"), func() {
		sparseStrip(set, e, vectors, copyOf(strip), src, values, columns, stride)
		build.ADDQ(operand.U32(uint32(lines*stepBytes)), strip)
		build.ADDQ(operand.U32(uint32(lines*stepBytes)), src)
	})
	finish()
}

func sparseStrip(set instructionSet, e element, vectors int, dst, src, values, columns, stride reg.Register) {
	starts, rows := pointer("starts"), length("starts")
	build.DECQ(rows)
	entry, end, source := build.GP64(), build.GP64(), build.GP64()
	build.MOVLQSX(at(starts, 0), entry)
	countDown("row", rows, func() {
		sums := zeros(set, vectors)
		build.ADDQ(operand.U8(4), starts)
		build.MOVLQSX(at(starts, 0), end)
		build.JMP(operand.LabelRef("more"))
		build.Label("entry")
		weight := set.register()
		build.MOVLQSX(operand.Mem{Base: columns, Index: entry, Scale: 4}, source)
		build.IMULQ(stride, source)
		build.ADDQ(src, source)
		e.broadcast(operand.Mem{Base: values, Index: entry, Scale: uint8(e.size)}, weight)
		for v, sum := range sums {
			e.multiplyAdd(set, at(source, v*set.bytes), weight, sum)
		}
		build.INCQ(entry)
		build.Label("more")
		build.CMPQ(entry, end)
		build.JLT(operand.LabelRef("entry"))
		for v, sum := range sums {
			build.VMOVUPS(sum, at(dst, v*set.bytes))
		}
		build.ADDQ(stride, dst)
	})
}

// dot sums products in 16 lanes, then folds the lanes in halves.
func dot() {
	declare("dotAVX2", "func(a, b []float64) float64")
	a, b, rounds := pointer("a"), pointer("b"), length("a")
	build.SHRQ(operand.U8(4), rounds)
	sums := zeros(avx2, 4)
	countDown("round", rounds, func() {
		for v, sum := range sums {
			value := avx2.register()
			build.VMOVUPD(at(a, v*avx2.bytes), value)
			float64s.multiplyAdd(avx2, at(b, v*avx2.bytes), value, sum)
		}
		build.ADDQ(operand.U32(128), a)
		build.ADDQ(operand.U32(128), b)
	})
	build.VADDPD(sums[2], sums[0], sums[0])
	build.VADDPD(sums[3], sums[1], sums[1])
	build.VADDPD(sums[1], sums[0], sums[0])
	total := build.XMM()
	build.VEXTRACTF128(operand.U8(1), sums[0], total)
	build.VADDPD(sums[0].AsX(), total, total)
	build.VHADDPD(total, total, total)
	build.VZEROUPPER()
	build.Store(total, build.ReturnIndex(0))
	build.RET()
}

// reach compares each entry of a block with its row's and its column's bar, without branching.
func reach() {
	const blockSize = 128
	declare("reachAVX2", "func(marks []uint64, block, rowBars, columnBars []int32, sign int32)")
	marks, block, rowBars, columnBars, rows := pointer("marks"), pointer("block"), pointer("rowBars"), pointer("columnBars"), length("rowBars")
	sign, rowBar := avx2.register(), avx2.register()
	build.VMOVD(build.Load(build.Param("sign"), build.GP32()), sign.AsX())
	build.VPBROADCASTD(sign.AsX(), sign)
	countDown("row", rows, func() {
		build.VPBROADCASTD(at(rowBars, 0), rowBar)
		for v := range blockSize / 8 {
			value, mirrored, bar, mask := avx2.register(), avx2.register(), avx2.register(), build.GP32()
			build.VMOVDQU(at(block, v*avx2.bytes), value)
			build.VPSIGND(sign, value, mirrored)
			build.VPMAXSD(mirrored, value, value)
			build.VPMINSD(at(columnBars, v*avx2.bytes), rowBar, bar)
			build.VPCMPGTD(bar, value, value)
			build.VMOVMSKPS(value, mask)
			build.MOVB(mask.As8(), at(marks, v))
		}
		build.ADDQ(operand.U8(4), rowBars)
		build.ADDQ(operand.U32(4*blockSize), block)
		build.ADDQ(operand.U8(blockSize/8), marks)
	})
	finish()
}

// transpose moves float32s as pieces of 8 rows and 4 columns.
func transpose() {
	declare("transposeAVX2", "func(dst, src []float32, dstStride, srcStride, rows, columns int)")
	dst, src, dstStride, srcStride := pointer("dst"), pointer("src"), integer("dstStride"), integer("srcStride")
	build.SHLQ(operand.U8(2), dstStride)
	build.SHLQ(operand.U8(2), srcStride)
	strips := integer("columns")
	build.SHRQ(operand.U8(2), strips)
	countDown("strip", strips, func() {
		from, to, pieces := copyOf(src), copyOf(dst), integer("rows")
		build.SHRQ(operand.U8(3), pieces)
		countDown("piece", pieces, func() {
			rows, pairs := make([]reg.VecVirtual, 4), make([]reg.VecVirtual, 4)
			for i := range 8 { // rows i and i+4 share a register
				if i < 4 {
					rows[i], pairs[i] = avx2.register(), avx2.register()
					build.VBROADCASTF128(at(from, 0), rows[i])
				} else {
					build.VINSERTF128(operand.U8(1), at(from, 0), rows[i-4], rows[i-4])
				}
				build.ADDQ(srcStride, from)
			}
			for i := 0; i < 4; i += 2 {
				build.VUNPCKLPS(rows[i+1], rows[i], pairs[i])
				build.VUNPCKHPS(rows[i+1], rows[i], pairs[i+1])
			}
			out := copyOf(to)
			for i, row := range rows {
				build.VSHUFPS(operand.U8([]uint8{0x44, 0xee}[i%2]), pairs[2+i/2], pairs[i/2], row)
				build.VMOVUPS(row, at(out, 0))
				build.ADDQ(dstStride, out)
			}
			build.ADDQ(operand.U8(32), to)
		})
		build.ADDQ(operand.U8(16), src)
		build.LEAQ(operand.Mem{Base: dst, Index: dstStride, Scale: 4}, dst)
	})
	finish()
}
