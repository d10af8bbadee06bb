package eigen

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// An Operator sets image to a symmetric matrix times vector.
type Operator func(image, vector []float64) error

// A Lanczos finds leading eigenvalues one vector at a time, with full reorthogonalisation. That takes
// far fewer products than a [Search], but may count an exactly repeated eigenvalue too few times.
// Its zero value is ready, and it reuses its space from one problem to the next.
type Lanczos struct {
	n                int
	basis            kernel.Matrix[float64]
	diagonal, beside []float64 // the operator in that basis, which is tridiagonal
}

const (
	fewestSteps  = 48 // a smaller problem is solved in full
	stepsPerLook = 12
)

// Values returns the wanted leading eigenvalues of an n × n operator, falling. It ends once further
// steps raise their sum by under tolerance times the last of them.
func (l *Lanczos) Values(apply Operator, n, wanted int, tolerance float64, random *rand.Rand) ([]float64, error) {
	l.n, l.diagonal, l.beside = n, l.diagonal[:0], l.beside[:0]
	l.basis = kernel.Matrix[float64]{Columns: kernel.Padded[float64](n), Data: l.basis.Data[:0]}
	l.grow()
	l.startAfresh(random)
	before := math.Inf(-1)
	for steps := max(fewestSteps, 2*wanted); ; steps += stepsPerLook {
		for len(l.diagonal) < min(steps, n) {
			if err := l.step(apply, random); err != nil {
				return nil, err
			}
		}
		values := l.ritzValues()[:min(wanted, n)]
		const roundingInFloat32 = 1e-7
		sum := kernel.Sum(values)
		if steps >= n || sum-before <= tolerance*math.Abs(values[len(values)-1])+roundingInFloat32*math.Abs(values[0]) {
			return values, nil
		}
		before = sum
	}
}

// grow adds a row of zeros to the basis, and returns it.
func (l *Lanczos) grow() []float64 {
	l.basis.Data = append(l.basis.Data, make([]float64, l.basis.Columns)...)
	l.basis.Rows++
	return l.basis.Row(l.basis.Rows - 1)[:l.n]
}

// startAfresh points the last row in a random new direction.
func (l *Lanczos) startAfresh(random *rand.Rand) {
	last := l.basis.Rows - 1
	copy(l.basis.Row(last), RandomStart(random, 1, l.n)[0])
	Orthonormalize(l.basis, last)
}

func (l *Lanczos) step(apply Operator, random *rand.Rand) error {
	at, next := len(l.diagonal), l.grow()
	current := l.basis.Row(at)[:l.n]
	if err := apply(next, current); err != nil {
		return err
	}
	whole := kernel.Dot(next, next)
	l.diagonal = append(l.diagonal, kernel.Dot(current, next))
	floats.AddScaled(next, -l.diagonal[at], current)
	if at > 0 {
		floats.AddScaled(next, -l.beside[at-1], l.basis.Row(at - 1)[:l.n])
	}
	left := kernel.Dot(next, next)
	if left <= 1e-20*whole || !Orthonormalize(l.basis, at+1) { // the basis spans an invariant subspace
		left = 0
		l.startAfresh(random)
	}
	l.beside = append(l.beside, math.Sqrt(left))
	return nil
}

func (l *Lanczos) ritzValues() []float64 {
	values := slices.Clone(l.diagonal)
	if !(gonum.Implementation{}).Dsterf(len(values), values, slices.Clone(l.beside)) {
		panic("eigen: the operator gave values that are not finite")
	}
	slices.Reverse(values)
	return values
}

// Vectors returns, in rows, the unit eigenvectors of the first of the values last found.
// It finds them within the basis, by inverse iteration.
func (l *Lanczos) Vectors(values []float64, random *rand.Rand) kernel.Matrix[float64] {
	size := len(l.diagonal)
	within := kernel.NewMatrix[float64](len(values), size)
	for i, value := range values {
		copy(within.Row(i), RandomStart(random, 1, size)[0])
		shift := value + 1e-12*math.Abs(values[0]) // keeps the system from being singular
		for range 3 {
			diagonal := slices.Clone(l.diagonal)
			floats.AddConst(-shift, diagonal)
			gonum.Implementation{}.Dgtsv(size, 1, slices.Clone(l.beside), diagonal, slices.Clone(l.beside), within.Row(i), 1)
			Orthonormalize(within, i)
		}
	}
	padded, vectors := within.Times(l.basis), kernel.NewMatrix[float64](len(values), l.n)
	for i := range values {
		copy(vectors.Row(i), padded.Row(i))
	}
	return vectors
}
