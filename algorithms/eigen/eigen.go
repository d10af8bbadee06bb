// Package eigen finds the leading eigenvectors of a symmetric operator.
//
// A [Search] is block Lanczos with thick restarts. Its caller applies the operator, so that many
// searches can share one matrix product. A [Lanczos] serves where one product is cheap.
package eigen

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// Pairs are eigenvalues, falling, and their unit eigenvectors.
type Pairs struct {
	Values  []float64
	Vectors [][]float64
}

// A Search is the state of one eigenproblem. Use it like this:
//
//	for !search.Done() {
//		vectors, images := search.Pending()
//		// set each image to the operator applied to its vector
//		search.Advance()
//	}
type Search struct {
	n, wanted, block int
	tolerance        float64
	basis, images    kernel.Matrix[float64] // orthonormal rows, and the operator applied to them
	spare            kernel.Matrix[float64]
	known, size      int // rows [known, size) await their images
	values           []float64
	restarts         int
	done             bool
}

// After so many restarts the wanted eigenvalues lie too close to the rest for their vectors to mean anything.
const maxRestarts = 150

// NewSearch starts from a block of at least wanted vectors. An eigenvalue is found as often as it
// repeats, up to the size of the block. It ends when each residual is under tolerance times the
// largest eigenvalue.
func NewSearch(start [][]float64, wanted int, tolerance float64) *Search {
	n, block := len(start[0]), len(start)
	room := min(n, max(4*block, 12))
	s := &Search{n: n, wanted: min(wanted, n), block: block, tolerance: tolerance}
	s.basis, s.images = kernel.NewMatrix[float64](room+1, kernel.Padded[float64](n)), kernel.NewMatrix[float64](room, kernel.Padded[float64](n))
	s.spare = kernel.NewMatrix[float64](s.kept(), kernel.Padded[float64](n))
	for _, vector := range start {
		s.extend(vector)
	}
	return s
}

// RandomStart returns a block of random vectors.
func RandomStart(random *rand.Rand, vectors, n int) [][]float64 {
	start := make([][]float64, vectors)
	for i := range start {
		start[i] = make([]float64, n)
		for j := range start[i] {
			start[i][j] = random.Float64() - 0.5
		}
	}
	return start
}

// Done reports whether the result is ready.
func (s *Search) Done() bool { return s.done }

// Pending returns the vectors that await the operator, and the places for their images.
func (s *Search) Pending() (vectors, images [][]float64) {
	for i := s.known; i < s.size; i++ {
		vectors, images = append(vectors, s.basis.Row(i)[:s.n]), append(images, s.images.Row(i)[:s.n])
	}
	return vectors, images
}

// Advance takes in the pending images.
func (s *Search) Advance() {
	first := s.known
	s.known = s.size
	if room := s.images.Rows; room == s.n || 2*s.known-first <= room {
		for i := first; i < s.known; i++ {
			s.extend(s.images.Row(i))
		}
	}
	if s.size == s.known {
		s.restart()
	}
}

// Result returns the wanted pairs of a search that is done.
func (s *Search) Result() Pairs {
	pairs := Pairs{Values: s.values[:min(s.wanted, s.known)]}
	for i := range pairs.Values {
		pairs.Vectors = append(pairs.Vectors, append([]float64(nil), s.basis.Row(i)[:s.n]...))
	}
	return pairs
}

// kept is how many vectors survive a restart.
func (s *Search) kept() int { return max(2*s.block, 4) }

// extend adds the part of vector that is new to the basis, if there is one and there is room.
func (s *Search) extend(vector []float64) {
	if s.size == s.images.Rows {
		return
	}
	copy(s.basis.Row(s.size), vector)
	if Orthonormalize(s.basis, s.size) {
		s.size++
	}
}

// restart shrinks the basis to its best approximate eigenvectors, and extends it by their residuals.
func (s *Search) restart() {
	values, rotation := Project(s.basis.Slice(0, s.size), s.images)
	kept := min(s.kept(), s.size)
	s.values = values[:kept]
	for _, m := range []kernel.Matrix[float64]{s.basis, s.images} {
		for i := range kept {
			kernel.Combine(s.spare.Row(i), m, rotation.Row(i))
		}
		copy(m.Data, s.spare.Slice(0, kept).Data)
	}
	s.known, s.size = kept, kept
	s.restarts++

	limit, converged := s.tolerance*math.Abs(s.values[0]), true
	residual := s.spare.Row(0)
	for i := range min(s.block, kept) {
		floats.AddScaledTo(residual, s.images.Row(i), -s.values[i], s.basis.Row(i))
		if math.Sqrt(kernel.Dot(residual, residual)) > limit {
			converged = converged && i >= s.wanted
			if !converged {
				s.extend(residual)
			}
		}
	}
	s.done = converged || s.size == s.known || s.restarts == maxRestarts
}
