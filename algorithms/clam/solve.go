package clam

import (
	"context"
	"errors"
	"math"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// ErrIllConditioned says that some groups of genes are tied too weakly to every center.
var ErrIllConditioned = errors.New("the memberships cannot be computed accurately")

// The vectors of BiCGSTAB. Each is a whole block of membership columns, taken as one long vector.
const (
	solution = iota
	residual
	shadow
	direction
	sweptDirection
	sweptResidual
	vectors
)

const (
	maxResidual = 1e-9
	sweeps      = 3
	maxSteps    = 400
	maxRestarts = 10
)

// A solver solves (I − G)·p = 0 by BiCGSTAB, where G is a few Gauss-Seidel sweeps.
type solver struct {
	system
	width int // how many columns of memberships are solved at once
	space kernel.Matrix[float64]
}

// reset starts on a system with all memberships zero. It reuses the space of the one before.
func (s *solver) reset(next system, width int) {
	s.width = width
	size := next.weights.Rows() * s.width
	if needed := max(vectors*size, len(next.genes)*s.width); len(s.space.Data) < needed {
		s.space = kernel.NewMatrix[float64](1, min(2*needed, vectors*len(next.rowOf)*s.width))
	}
	s.system, s.space.Rows, s.space.Columns = next, vectors, size
	clear(s.space.Row(solution))
}

// block views a vector as a row of memberships for each gene of the core.
func (s *solver) block(vector int) kernel.Matrix[float64] {
	return kernel.Matrix[float64]{Rows: s.weights.Rows(), Columns: s.width, Data: s.space.Row(vector)}
}

// withFringe extends the solution to every gene of the system, over the space of the other vectors.
func (s *solver) withFringe() kernel.Matrix[float64] {
	all := kernel.Matrix[float64]{Rows: len(s.genes), Columns: s.width, Data: s.space.Data[:len(s.genes)*s.width]}
	s.fringe.Multiply(all.Slice(s.weights.Rows(), all.Rows), 0, all)
	return all
}

// A mix has a coefficient for each vector.
type mix [vectors]float64

func (s *solver) set(vector int, m mix) { kernel.Combine(s.space.Row(vector), s.space, m[:]) }

func (s *solver) dot(a, b int) float64 { return kernel.Dot(s.space.Row(a), s.space.Row(b)) }

// apply sets dst to (I − G)·src.
func (s *solver) apply(dst, src int) {
	copy(s.space.Row(dst), s.space.Row(src))
	for range sweeps {
		s.weights.Multiply(s.block(dst), 0, s.block(dst))
	}
	var difference mix
	difference[src], difference[dst] = 1, -1
	s.set(dst, difference)
}

// solve completes the solution block, whose fixed rows are set, until the true residual is small.
func (s *solver) solve(ctx context.Context) error {
	for restart := range maxRestarts {
		s.iterate(ctx, maxResidual*10/math.Pow(10, float64(restart)))
		if err := ctx.Err(); err != nil || s.converged() {
			return err
		}
	}
	return ErrIllConditioned
}

// iterate runs until the residual's length is under goal, or the method breaks down.
func (s *solver) iterate(ctx context.Context, goal float64) {
	s.apply(residual, solution)
	s.set(residual, mix{residual: -1})
	s.set(direction, mix{residual: 1})
	s.scrambleShadow()
	rho := s.dot(shadow, residual)
	for step := 0; step < maxSteps && ctx.Err() == nil; step++ {
		s.apply(sweptDirection, direction)
		alpha := rho / s.dot(shadow, sweptDirection)
		if !usable(alpha) {
			return
		}
		s.set(residual, mix{residual: 1, sweptDirection: -alpha})
		s.apply(sweptResidual, residual)
		omega := s.dot(sweptResidual, residual) / s.dot(sweptResidual, sweptResidual)
		if !usable(omega) {
			s.set(solution, mix{solution: 1, direction: alpha})
			return
		}
		s.set(solution, mix{solution: 1, direction: alpha, residual: omega})
		s.set(residual, mix{residual: 1, sweptResidual: -omega})
		previous := rho
		if rho = s.dot(shadow, residual); s.dot(residual, residual) < goal*goal {
			return
		}
		beta := rho / previous * alpha / omega
		s.set(direction, mix{residual: 1, direction: beta, sweptDirection: -beta * omega})
	}
}

func usable(coefficient float64) bool { return coefficient != 0 && math.Abs(coefficient) < 1e100 }

// scrambleShadow fills the shadow with noise. The usual choice, the first residual, is zero far
// from the centers, which breaks the method down.
func (s *solver) scrambleShadow() {
	state := uint32(1)
	for i := range s.space.Row(shadow) {
		state = state*1664525 + 1013904223
		s.space.Data[shadow*s.space.Columns+i] = float64(state) * 0x1p-32
	}
}

// converged checks every entry of W·p − p.
func (s *solver) converged() bool {
	s.weights.Multiply(s.block(residual), 0, s.block(solution))
	p := s.space.Row(solution)
	for i, v := range s.space.Row(residual) {
		if !(math.Abs(v-p[i]) < maxResidual) {
			return false
		}
	}
	return true
}
