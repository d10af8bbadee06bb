package kernel

import (
	"context"
	"math"
	"unsafe"

	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// An Element is a factor or a sum in a product.
type Element interface {
	Float | int16 | int32
}

// Panels hold vectors of one length, laid out for a product.
//
// A panel is a group of vectors, interleaved so that one cache line, a step, holds the next value
// of each (the next two, in int16). Unused places hold zeros.
type Panels[T Element] struct {
	vectors, length int
	steps           int
	data            []T
}

const stepBytes = 64

func sizeOf[T Element]() int { return int(unsafe.Sizeof(T(0))) }

// panelRows is the number of vectors in a panel.
func panelRows[T Element]() int { return stepBytes / max(sizeOf[T](), 4) }

// stepValues is the number of values in a step.
func stepValues[T Element]() int { return stepBytes / sizeOf[T]() }

// NewPanels returns so many vectors of zeros.
func NewPanels[T Element](vectors, length int) *Panels[T] {
	rows := panelRows[T]()
	perStep := stepValues[T]() / rows
	steps := max(1, (length+perStep-1)/perStep)
	return &Panels[T]{vectors, length, steps, allocate[T]((vectors + rows - 1) / rows * steps * stepValues[T]())}
}

// Set copies values into vector i.
func (p *Panels[T]) Set(i int, values []T) {
	panel, place := p.panel(i), i%panelRows[T]()
	if sizeOf[T]() == 2 {
		at := 2 * place
		for ; len(values) >= 2; values, at = values[2:], at+stepValues[T]() {
			*(*[2]T)(panel[at:]) = [2]T(values)
		}
		if len(values) > 0 {
			panel[at] = values[0]
		}
		return
	}
	for k, v := range values {
		panel[k*stepValues[T]()+place] = v
	}
}

// panel returns the panel that holds vector i.
func (p *Panels[T]) panel(i int) []T {
	size := p.steps * stepValues[T]()
	return p.data[i/panelRows[T]()*size:][:size]
}

// Pack returns the vectors that fill writes. It is called from many goroutines.
func Pack[T Element](ctx context.Context, vectors, length int, fill func(i int, vector []T)) (*Panels[T], error) {
	p := NewPanels[T](vectors, length)
	return p, p.Fill(ctx, fill)
}

// Fill is [Pack] into panels that exist.
func (p *Panels[T]) Fill(ctx context.Context, fill func(i int, vector []T)) error {
	side, stride, spaces := panelRows[T](), p.steps*stepValues[T]()/panelRows[T](), make([][]T, parallel.Workers(ctx))
	return parallel.Ranges(ctx, p.vectors, 4*side, func(worker, from, to int) error {
		if spaces[worker] == nil {
			spaces[worker] = make([]T, side*stride)
		}
		for first := from; first < to; first += side {
			rows := min(side, to-first)
			for row := range rows {
				fill(first+row, spaces[worker][row*stride:][:p.length:p.length])
			}
			clear(spaces[worker][rows*stride:])
			p.setPanel(first, spaces[worker])
		}
		return nil
	})
}

// setPanel takes all of a panel's vectors, one after another.
func (p *Panels[T]) setPanel(first int, vectors []T) {
	if sizeOf[T]() == 8 {
		for row := range panelRows[T]() {
			p.Set(first+row, vectors[row*p.steps:][:p.length])
		}
		return
	}
	const side = 16 // and two int16s move as one float32
	asFloats := func(values []T) []float32 { return unsafe.Slice((*float32)(unsafe.Pointer(&values[0])), side*p.steps) }
	dst, src, whole := asFloats(p.panel(first)), asFloats(vectors), p.steps/4*4
	if whole > 0 {
		active.transpose(dst, src, side, p.steps, side, whole)
	}
	transpose(dst[whole*side:], src[whole:], side, p.steps, side, p.steps-whole)
}

// PackColumns returns the columns of a matrix whose rows fill writes. It is called from many goroutines.
func PackColumns[T Float](ctx context.Context, rows, columns int, fill func(i int, row []T)) (*Panels[T], error) {
	p := NewPanels[T](columns, rows)
	return p, FillColumns(ctx, p, fill)
}

// FillColumns is [PackColumns] into panels that exist.
func FillColumns[T Float](ctx context.Context, p *Panels[T], fill func(i int, row []T)) error {
	rows, columns, side := p.length, p.vectors, panelRows[T]()
	return parallel.Ranges(ctx, rows, min(max(1<<18/max(columns, 1), 16), 256), func(_, from, to int) error {
		row := make([]T, columns+side)
		for i := from; i < to; i++ {
			fill(i, row[:columns])
			for column := 0; column < columns; column += side {
				*step(p.data[column*p.steps+i*side:]) = *step(row[column:])
			}
		}
		return nil
	})
}

// step views the first values as one step, which is copied without a call.
func step[T Element](values []T) *[stepBytes]byte {
	return (*[stepBytes]byte)(unsafe.Pointer(&values[:stepValues[T]()][0]))
}

// SquaredLengths returns each vector's product with itself, summed in the same order as by [Product].
func SquaredLengths(p *Panels[float64]) []float64 {
	squares, side := make([]float64, p.vectors), panelRows[float64]()
	for i := range squares {
		for panel, at := p.panel(i), i%side; at < len(panel); at += side {
			squares[i] = math.FMA(panel[at], panel[at], squares[i])
		}
	}
	return squares
}
