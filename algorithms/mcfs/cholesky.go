package mcfs

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A cholesky is the rows of L, where L Lᵀ is a Gram matrix. Unlike gonum's, it grows in place, and
// its first rows are the factor for the first vectors.
type cholesky [][]float64

// extend adds a vector, given its products with the earlier ones and then with itself, and keeps
// that slice. It refuses a vector that is a combination of the earlier ones.
func (c *cholesky) extend(products []float64) bool {
	last := len(*c)
	c.forward(products)
	unexplained := products[last] - kernel.Dot(products[:last], products)
	if unexplained <= 1e-12*products[last] {
		return false
	}
	products[last] = math.Sqrt(unexplained)
	*c = append(*c, products)
	return true
}

// forward replaces x by L⁻¹ x.
func (c *cholesky) forward(x []float64) {
	for i, row := range *c {
		x[i] = (x[i] - kernel.Dot(row[:i], x)) / row[i]
	}
}

// solve replaces x by (L Lᵀ)⁻¹ x.
func (c *cholesky) solve(x []float64) {
	c.forward(x)
	for i, row := range slices.Backward(*c) {
		x[i] /= row[i]
		floats.AddScaled(x[:i], -x[i], row[:i])
	}
}
