// Asmgen writes the kernel package's assembly for amd64. Run it with go generate.
//
// Each routine is written once, for any element type and vector width. Its portable twin in the
// kernel package says what it computes.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An element is a number type and the instructions that work on it.
type element struct {
	name      string // in routine names
	goType    string
	sumType   string
	size      int // of a sum, in bytes
	broadcast func(from, to operand.Op)
	// multiplyAdd emits sum += a·b.
	multiplyAdd func(set instructionSet, a operand.Op, b, sum reg.VecVirtual)
}

// An instructionSet is a vector width.
type instructionSet struct {
	name     string
	bytes    int
	register func() reg.VecVirtual
}

var (
	avx2   = instructionSet{"AVX2", 32, build.YMM}
	avx512 = instructionSet{"AVX512", 64, build.ZMM}

	float64s = element{"Float64", "float64", "float64", 8,
		func(from, to operand.Op) { build.VBROADCASTSD(from, to) },
		func(_ instructionSet, a operand.Op, b, sum reg.VecVirtual) { build.VFMADD231PD(a, b, sum) }}
	float32s = element{"Float32", "float32", "float32", 4, broadcast4,
		func(_ instructionSet, a operand.Op, b, sum reg.VecVirtual) { build.VFMADD231PS(a, b, sum) }}
	int16s = element{"Int16", "int16", "int32", 4, broadcast4, multiplyAddPairs}
)

func broadcast4(from, to operand.Op) { build.VBROADCASTSS(from, to) }

// multiplyAddPairs adds the products of two neighbouring int16s to each int32 lane.
func multiplyAddPairs(set instructionSet, a operand.Op, b, sum reg.VecVirtual) {
	if set.name == avx512.name {
		build.VPDPWSSD(a, b, sum)
		return
	}
	products := set.register()
	build.VPMADDWD(a, b, products)
	build.VPADDD(products, sum, sum)
}

func main() {
	build.ConstraintExpr("amd64,!purego")
	for _, set := range []instructionSet{avx2, avx512} {
		for _, e := range []element{float64s, float32s, int16s} {
			tile(set, e)
		}
		for lines := 1; lines <= 4; lines++ {
			sparse(set, float64s, lines)
			sparse(set, float32s, lines)
		}
	}
	dot()
	reach()
	transpose()
	decimals()
	extent()
	insert()
	build.Generate()
}

func declare(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func integer(parameter string) reg.Register {
	return build.Load(build.Param(parameter), build.GP64())
}

func pointer(slice string) reg.Register {
	return build.Load(build.Param(slice).Base(), build.GP64())
}

func length(slice string) reg.Register {
	return build.Load(build.Param(slice).Len(), build.GP64())
}

func copyOf(r reg.Register) reg.Register {
	c := build.GP64()
	build.MOVQ(r, c)
	return c
}

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func zeros(set instructionSet, n int) []reg.VecVirtual {
	registers := make([]reg.VecVirtual, n)
	for i := range registers {
		registers[i] = set.register()
		build.VXORPS(registers[i], registers[i], registers[i])
	}
	return registers
}

// countDown emits body in a loop that runs counter times, which must be at least once.
func countDown(label string, counter reg.Register, body func()) {
	build.Label(label)
	body()
	build.DECQ(counter)
	build.JNZ(operand.LabelRef(label))
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}
