package kernel

import "math"

// A Matrix is dense, and stored row by row.
type Matrix[T Float] struct {
	Rows, Columns int
	Data          []T
}

// NewMatrix returns a matrix of zeros.
func NewMatrix[T Float](rows, columns int) Matrix[T] {
	return Matrix[T]{Rows: rows, Columns: columns, Data: allocate[T](rows * columns)}
}

// Row returns row i, without copying it.
func (m Matrix[T]) Row(i int) []T { return m.Data[i*m.Columns : (i+1)*m.Columns] }

// Slice returns rows [from, to), without copying them.
func (m Matrix[T]) Slice(from, to int) Matrix[T] {
	return Matrix[T]{Rows: to - from, Columns: m.Columns, Data: m.Data[from*m.Columns : to*m.Columns]}
}

// Select returns a copy of the given rows.
func (m Matrix[T]) Select(rows []int) Matrix[T] {
	selected := NewMatrix[T](len(rows), m.Columns)
	for i, row := range rows {
		copy(selected.Row(i), m.Row(row))
	}
	return selected
}

// Dot returns Σ a[i]·b[i].
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	sum, whole := 0.0, len(a)/dotWidth*dotWidth
	if whole > 0 {
		sum = active.dot(a[:whole], b[:whole])
	}
	for i := whole; i < len(a); i++ {
		sum = math.FMA(a[i], b[i], sum)
	}
	return sum
}

// Round12 rounds to 12 decimals. Values are compared after it, so that noise cannot break a tie.
func Round12(v float64) float64 { return math.RoundToEven(v*1e12) / 1e12 }

// Sum returns Σ values[i]. Unlike gonum's, its order of addition does not depend on the slice's address.
func Sum[T Float](values []T) float64 {
	var a, b, c, d float64
	for ; len(values) >= 4; values = values[4:] {
		a, b, c, d = a+float64(values[0]), b+float64(values[1]), c+float64(values[2]), d+float64(values[3])
	}
	for _, v := range values {
		a += float64(v)
	}
	return (a + b) + (c + d)
}

// TransposeSquare copies the 64 × 64 square that starts at src, transposed, to the one that starts
// at dst. Both may reach beyond their slices' lengths, but not their capacities.
func TransposeSquare(dst []float32, dstStride int, src []float32, srcStride int) {
	const side = 64
	active.transpose(dst[:(side-1)*dstStride+side], src[:(side-1)*srcStride+side], dstStride, srcStride, side, side)
}

// Transposed returns a copy with rows and columns exchanged.
func (m Matrix[T]) Transposed() Matrix[T] {
	const band = 64 // rows of the copy that stay in the cache while they fill
	turned := NewMatrix[T](m.Columns, m.Rows)
	for left := 0; left < m.Columns; left += band {
		for i := range m.Rows {
			for j, v := range m.Row(i)[left:min(left+band, m.Columns)] {
				turned.Data[(left+j)*m.Rows+i] = v
			}
		}
	}
	return turned
}

// SelectColumns returns a copy of the given columns.
func (m Matrix[T]) SelectColumns(columns []int) Matrix[T] {
	selected := NewMatrix[T](m.Rows, len(columns))
	for i := range m.Rows {
		from, to := m.Row(i), selected.Row(i)
		for j, column := range columns {
			to[j] = from[column]
		}
	}
	return selected
}

// Times returns the matrix product m·wide. It suits a small m, and runs on one processor.
func (m Matrix[T]) Times(wide Matrix[T]) Matrix[T] {
	weights := NewSparse[T](len(m.Data))
	for i := range m.Rows {
		for j, weight := range m.Row(i) {
			if weight != 0 {
				weights.Append(j, weight)
			}
		}
		weights.EndRow()
	}
	product := NewMatrix[T](m.Rows, wide.Columns)
	if wide.Rows > 0 {
		weights.Multiply(product, 0, wide)
	}
	return product
}

// SquaredDistance returns Σ (a[i] − b[i])².
func SquaredDistance(a, b []float64) float64 {
	var s0, s1, s2, s3 float64 // so that no sum waits for another
	for b = b[:len(a)]; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		d0, d1, d2, d3 := a[0]-b[0], a[1]-b[1], a[2]-b[2], a[3]-b[3]
		s0, s1, s2, s3 = s0+float64(d0*d0), s1+float64(d1*d1), s2+float64(d2*d2), s3+float64(d3*d3)
	}
	for i, x := range a {
		s0 += float64((x - b[i]) * (x - b[i]))
	}
	return (s0 + s1) + (s2 + s3)
}
