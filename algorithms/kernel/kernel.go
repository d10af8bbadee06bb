// Package kernel holds the inner loops: one tiled product, a sparse product, a dot product, a reader of decimals,
// and two that compare values.
//
// Each has assembly for amd64 and a portable twin, and the products have assembly for arm64 too.
// In int16 and float64 all add in the same
// order with fused multiply-adds, so they agree to the bit. Build with the tag purego, or run with
// GODEBUG=cpu.avx512f=off or cpu.avx2=off, to choose a slower path.
package kernel

//go:generate go run ./asmgen -out routines_amd64.s -stubs routines_amd64.go -pkg kernel
//go:generate go run ./neongen

// A Float is the element of a matrix.
type Float interface{ float32 | float64 }

type (
	tileRoutine[T, S Element] func(a, b []T, c []S, steps, stride int, resume bool)
	sparseRoutine[T Float]    func(dst, src, values []T, starts, columns []int32, stride, strips int)
	// sparseRoutines serve strips of one cache line, two, and so on.
	sparseRoutines[T Float] [stripLines]sparseRoutine[T]
)

// routines are the inner loops for one instruction set.
type routines struct {
	name          string
	tileFloat64   tileRoutine[float64, float64]
	tileFloat32   tileRoutine[float32, float32]
	tileInt16     tileRoutine[int16, int32]
	sparseFloat64 sparseRoutines[float64]
	sparseFloat32 sparseRoutines[float32]
	dot           func(a, b []float64) float64
	reach         func(marks []uint64, block, rowBars, columnBars []int32, sign int32)
	transpose     func(dst, src []float32, dstStride, srcStride, rows, columns int)
	decimals      func(values []float64, text []byte, delimiter, mark byte) (read, used int)
	extent        func(values []float64) (lowest, highest float64, gaps int)
	insert        func(falling []int32, value int32)
}

// active is the fastest set that this processor runs.
var active = supported()[0]

// InstructionSet names the routines in use: "avx512", "avx2", "neon" or "portable".
func InstructionSet() string { return active.name }

// byType returns whichever of two routines has the type R.
func byType[R, A, B any](a A, b B) R {
	if r, ok := any(a).(R); ok {
		return r
	}
	return any(b).(R)
}
