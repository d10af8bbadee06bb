package kernel

import (
	"slices"
	"sync"
)

// A Sparse matrix is stored row by row. Build it with Append and EndRow.
type Sparse[T Float] struct {
	starts  []int32 // row i is entries starts[i] to starts[i+1]
	columns []int32
	values  []T
	width   int // above every column, which makes the assembly safe
}

// NewSparse returns a matrix with no rows yet, and room for so many entries.
func NewSparse[T Float](entries int) *Sparse[T] {
	return &Sparse[T]{starts: []int32{0}, columns: make([]int32, 0, entries), values: make([]T, 0, entries)}
}

// Append adds an entry to the row under construction.
func (s *Sparse[T]) Append(column int, value T) {
	if column < 0 {
		panic("kernel: negative column")
	}
	s.columns, s.values, s.width = append(s.columns, int32(column)), append(s.values, value), max(s.width, column+1)
}

// EndRow closes the row under construction.
func (s *Sparse[T]) EndRow() { s.starts = append(s.starts, int32(len(s.columns))) }

// Rows counts the closed rows.
func (s *Sparse[T]) Rows() int { return len(s.starts) - 1 }

// Entries counts the entries of all rows.
func (s *Sparse[T]) Entries() int { return len(s.columns) }

// Row returns the entries of row i, without copying them. Only the values may be changed.
func (s *Sparse[T]) Row(i int) (columns []int32, values []T) {
	return s.columns[s.starts[i]:s.starts[i+1]], s.values[s.starts[i]:s.starts[i+1]]
}

const stripLines = 4

// StripWidth is the most columns of a dense matrix that a sparse product handles at once.
func StripWidth[T Float]() int { return stripLines * LineWidth[T]() }

// LineWidth is how many columns fill a cache line. A sparse product is slow on what remains after whole lines.
func LineWidth[T Float]() int { return stepValues[T]() }

// Multiply sets dst to the product of dst.Rows rows of s, starting at row first, with src.
// Rows are done in order, so if dst is part of src, this is a Gauss-Seidel sweep.
func (s *Sparse[T]) Multiply(dst Matrix[T], first int, src Matrix[T]) {
	width := dst.Columns
	if src.Columns != width || len(src.Data) < s.width*width || len(dst.Data) < dst.Rows*width {
		panic("kernel: shapes do not fit")
	}
	if dst.Rows == 0 {
		return
	}
	routines := byType[*sparseRoutines[T]](&active.sparseFloat64, &active.sparseFloat32)
	starts, at := s.starts[first:first+dst.Rows+1:len(s.starts)], 0
	for line := LineWidth[T](); at+line <= width; {
		lines := min((width-at)/line, stripLines)
		strips := max(1, (width-at)/StripWidth[T]())
		routines[lines-1](dst.Data[at:], src.Data[at:], s.values, starts, s.columns, width, strips)
		at += strips * lines * line
	}
	if at < width {
		sparseColumns(dst.Data[at:], src.Data[at:], s.values, starts, s.columns, width, width-at)
	}
}

// MultiplyVector sets dst to the product of s with src.
func (s *Sparse[T]) MultiplyVector(dst, src []float64) {
	for i := range dst {
		columns, values := s.Row(i)
		values = values[:len(columns)]
		var even, odd float64 // two sums, so that neither waits for the other
		k := 0
		for ; k < len(columns)-1; k += 2 {
			even += float64(values[k]) * src[columns[k]]
			odd += float64(values[k+1]) * src[columns[k+1]]
		}
		if k < len(columns) {
			even += float64(values[k]) * src[columns[k]]
		}
		dst[i] = even + odd
	}
}

// Combine sets dst to Σ weights[i] · (row i of src). Dst may be one of those rows.
func Combine(dst []float64, src Matrix[float64], weights []float64) {
	width := len(dst)
	if src.Columns != width || len(src.Data) < len(weights)*width {
		panic("kernel: shapes do not fit")
	}
	s := combinations.Get().(*Sparse[float64])
	defer combinations.Put(s)
	rows, values := slices.Grow(s.columns[:0], len(weights))[:len(weights)], slices.Grow(s.values[:0], len(weights))[:len(weights)]
	used := 0
	for row, weight := range weights {
		if weight != 0 {
			rows[used], values[used] = int32(row), weight
			used++
		}
	}
	s.starts, s.columns, s.values, s.width = s.starts[:1], rows[:used], values[:used], len(weights)
	s.EndRow()
	s.Multiply(Matrix[float64]{Rows: 1, Columns: width, Data: dst}, 0, src)
}

var combinations = sync.Pool{New: func() any { return NewSparse[float64](0) }}

// Padded rounds a length up to whole lines, on which sparse products such as [Combine] are fastest.
func Padded[T Float](length int) int {
	line := LineWidth[T]()
	return (length + line - 1) / line * line
}
