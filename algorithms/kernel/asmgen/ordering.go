package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// extent relies on a minimum or maximum with NaN giving its other operand.
func extent() {
	declare("extentAVX2", "func(values []float64) (lowest, highest float64, gaps int)")
	values, rounds := pointer("values"), length("values")
	build.SHRQ(operand.U8(3), rounds)
	var lows, highs []reg.VecVirtual
	for range 2 {
		lows, highs = append(lows, repeatedWord(math.Float64bits(math.Inf(1)))), append(highs, repeatedWord(math.Float64bits(math.Inf(-1))))
	}
	gaps := zeros(avx2, 1)[0]
	countDown("round", rounds, func() {
		for v := range lows {
			const unordered = 3
			value := avx2.register()
			build.VMOVUPD(at(values, v*avx2.bytes), value)
			build.VMINPD(lows[v], value, lows[v])
			build.VMAXPD(highs[v], value, highs[v])
			build.VCMPPD(operand.U8(unordered), value, value, value)
			build.VPSUBQ(value, gaps, gaps)
		}
		build.ADDQ(operand.U8(64), values)
	})
	build.VMINPD(lows[1], lows[0], lows[0])
	build.VMAXPD(highs[1], highs[0], highs[0])
	lowest, highest, count := fold(lows[0], build.VMINPD), fold(highs[0], build.VMAXPD), build.GP64()
	build.VMOVQ(fold(gaps, build.VPADDQ), count)
	build.VZEROUPPER()
	build.Store(lowest, build.Return("lowest"))
	build.Store(highest, build.Return("highest"))
	build.Store(count, build.Return("gaps"))
	build.RET()
}

func repeatedWord(word uint64) reg.VecVirtual {
	value, repeated := build.GP64(), avx2.register()
	build.MOVQ(operand.U64(word), value)
	build.VMOVQ(value, repeated.AsX())
	build.VPBROADCASTQ(repeated.AsX(), repeated)
	return repeated
}

// fold combines four lanes of 64 bits into the first.
func fold(lanes reg.VecVirtual, combine func(...operand.Op)) reg.VecVirtual {
	folded, other := build.XMM(), build.XMM()
	build.VEXTRACTF128(operand.U8(1), lanes, folded)
	combine(lanes.AsX(), folded, folded)
	build.VUNPCKHPD(folded, folded, other)
	combine(other, folded, folded)
	return folded
}

// insert turns each vector by one lane, and takes that lane from the vector before.
func insert() {
	declare("insertAVX2", "func(falling []int32, value int32)")
	list, rounds := pointer("falling"), length("falling")
	build.SHRQ(operand.U8(3), rounds)
	value, turn, before := avx2.register(), repeatedWord(0x0605040302010007), repeatedWord(math.MaxInt32)
	build.VMOVD(build.Load(build.Param("value"), build.GP32()), value.AsX())
	build.VPBROADCASTD(value.AsX(), value)
	build.VPMOVZXBD(turn.AsX(), turn)
	countDown("round", rounds, func() {
		old, turned, above := avx2.register(), avx2.register(), avx2.register()
		build.VMOVDQU(at(list, 0), old)
		build.VPERMD(old, turn, turned)
		build.VPBLENDD(operand.U8(1), before, turned, above)
		build.VMOVDQA(turned, before)
		build.VPMINSD(value, above, above)
		build.VPMAXSD(old, above, above)
		build.VMOVDQU(above, at(list, 0))
		build.ADDQ(operand.U8(32), list)
	})
	finish()
}
