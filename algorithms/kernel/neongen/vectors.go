package main

import (
	"fmt"
	"strings"
)

const vectorBytes = 16

// A vector is one of the 32 vector registers.
type vector uint32

func (v vector) as(lanes string) string { return fmt.Sprintf("V%d.%s", v, lanes) }

// vectors returns so many registers in a row.
func vectors(first vector, count int) []vector {
	run := make([]vector, count)
	for i := range run {
		run[i] = first + vector(i)
	}
	return run
}

// list names up to four registers in a row, for one load or store.
func list(run []vector, lanes string) string {
	names := make([]string, len(run))
	for i, v := range run {
		names[i] = v.as(lanes)
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// load fills registers from an address, and then adds to it: their size, or the register named in advance.
func load(address, advance string, run []vector) {
	emit("VLD1.P", postIndexed(address, advance, run), list(run, "B16"))
}

// store is the reverse of load.
func store(address, advance string, run []vector) {
	emit("VST1.P", list(run, "B16"), postIndexed(address, advance, run))
}

func postIndexed(address, advance string, run []vector) string {
	if advance == "" {
		return fmt.Sprintf("%d(%s)", len(run)*vectorBytes, address)
	}
	return fmt.Sprintf("(%s)(%s)", address, advance)
}

func zero(run []vector) {
	for _, v := range run {
		emit("VMOVI", "$0", v.as("B16"))
	}
}

// lanewise emits result = first ∘ second. Go lists the operands in reverse.
func lanewise(instruction, lanes string, result, first, second vector) {
	emit(instruction, second.as(lanes), first.as(lanes), result.as(lanes))
}

// An opcode is an instruction that Go's assembler has no name for. The bits are from the
// Arm Architecture Reference Manual, with every register and lane 0.
type opcode struct {
	name string
	bits uint32
}

var (
	addFloat64     = opcode{"fadd.2d", 0x4e60d400}
	addBothFloat64 = opcode{"faddp.2d", 0x7e70d800} // the two lanes of its first operand
	multiplyInt32  = opcode{"mul.4s", 0x4ea09c00}
	maxInt32       = opcode{"smax.4s", 0x4ea06400}
	minInt32       = opcode{"smin.4s", 0x4ea06c00}
	greaterInt32   = opcode{"cmgt.4s", 0x4ea03400}

	// These add to the result their first operand times one lane of the second.
	multiplyAddFloat64   = opcode{"fmla.2d", 0x4fc01000}
	multiplyAddFloat32   = opcode{"fmla.4s", 0x4f801000}
	multiplyAddLowInt16  = opcode{"smlal.4s", 0x0f402000}
	multiplyAddHighInt16 = opcode{"smlal2.4s", 0x4f402000}
)

func (o opcode) emit(result, first, second vector) {
	o.word(0, result, first, second, "")
}

// byLane takes the lane of second that starts at a byte. For int16, second must be below V16.
func (o opcode) byLane(result, first, second vector, at, laneBytes int) {
	h, l, m := uint32(at>>3&1), uint32(at>>2&1), uint32(at>>1&1)
	o.word(h<<11|l<<21|m<<20, result, first, second, fmt.Sprintf("[%d]", at/laneBytes))
}

func (o opcode) word(laneBits uint32, result, first, second vector, lane string) {
	bits := o.bits | laneBits | uint32(second<<16|first<<5|result)
	emit("WORD", fmt.Sprintf("$0x%08x // %s v%d, v%d, v%d%s", bits, o.name, result, first, second, lane))
}
