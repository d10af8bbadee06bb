package significance

import (
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// Level is the largest p-value or q-value that counts as a finding.
const Level = 0.05

// BenjaminiHochberg returns the q-value of each p-value. A NaN stays NaN, and is not counted as a test.
func BenjaminiHochberg(p []float64) []float64 { return BenjaminiHochbergPadded(p, 0) }

// BenjaminiHochbergPadded is [BenjaminiHochberg] in a family that has a further number of tests
// with p = 1. Those need no sorting, and their own q-value is 1.
func BenjaminiHochbergPadded(p []float64, ones int) []float64 {
	made := slices.DeleteFunc(order.Places(len(p)), func(i int) bool { return math.IsNaN(p[i]) })
	q, tests, least := slices.Clone(p), float64(len(made)+ones), 1.0
	for rank, i := range slices.Backward(order.Pick(made, order.Rising(order.Pick(p, made)))) {
		least = min(least, p[i]*(tests/float64(rank+1)))
		q[i] = least
	}
	return q
}

// SetQValues corrects a family of tests by [BenjaminiHochberg]. Fields points to a test's p and q.
func SetQValues[Test any, Number ~float64](tests []Test, fields func(*Test) (p, q *Number)) {
	values := make([]float64, len(tests))
	for i := range tests {
		p, _ := fields(&tests[i])
		values[i] = float64(*p)
	}
	for i, value := range BenjaminiHochberg(values) {
		_, q := fields(&tests[i])
		*q = Number(value)
	}
}
