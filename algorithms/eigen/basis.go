package eigen

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// Orthonormalize makes row i a unit vector at right angles to the orthonormal rows before it.
// It reports false if the row lay in their span.
func Orthonormalize(basis kernel.Matrix[float64], i int) bool {
	row, weights := basis.Row(i), make([]float64, i+1)
	original := math.Sqrt(kernel.Dot(row, row))
	length := original
	for range 3 {
		for j := range i {
			weights[j] = -kernel.Dot(basis.Row(j), row)
		}
		weights[i] = 1
		kernel.Combine(row, basis, weights)
		before := length
		length = math.Sqrt(kernel.Dot(row, row))
		if length > 0.7*before {
			break // little cancelled. With a laxer rule, rounding errors grow from step to step
		}
	}
	if length <= 1e-10*original {
		return false
	}
	floats.Scale(1/length, row)
	return true
}

// Project returns all eigenvalues of the symmetric matrix left·rightᵀ, falling, and their
// eigenvectors in rows. If left is an orthonormal basis and right is an operator applied to it,
// rotation·left holds the best approximate eigenvectors in that basis (Rayleigh–Ritz).
func Project(left, right kernel.Matrix[float64]) (values []float64, rotation kernel.Matrix[float64]) {
	size := left.Rows
	projected := mat.NewSymDense(size, nil)
	for i := range size {
		for j := i; j < size; j++ {
			projected.SetSym(i, j, kernel.Dot(left.Row(j), right.Row(i)))
		}
	}
	var small mat.EigenSym
	if !small.Factorize(projected, true) {
		panic("eigen: the operator gave values that are not finite")
	}
	var columns mat.Dense
	small.VectorsTo(&columns)
	values, rotation = small.Values(nil), kernel.NewMatrix[float64](size, size)
	slices.Reverse(values)
	for i := range size {
		mat.Col(rotation.Row(i), size-1-i, &columns)
	}
	return values, rotation
}
