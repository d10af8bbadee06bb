package kernel

import (
	"context"
	"sync"
	"unsafe"

	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// BlockSize is the side of the squares in which a product is handed out. One fits the level 2 cache.
const BlockSize = 128

// chunkSteps is how much of two panels is multiplied at once. Both fit the level 1 cache.
const chunkSteps = 160

// A Block is part of a product. It is valid only during the call that receives it.
type Block[S Element] struct {
	Worker        int // as in [parallel.For]
	Top, Left     int // its place in the product
	Rows, Columns int
	data          []S // BlockSize × BlockSize
	marks         *marks
}

// Row returns the block's row i.
func (b *Block[S]) Row(i int) []S { return b.data[i*BlockSize:][:b.Columns] }

// At returns one entry.
func (b *Block[S]) At(row, column int) S { return b.data[row*BlockSize+column] }

// Product computes the dot product of each vector of a with each of b, and hands them to visit in
// blocks, from many goroutines. If a and b are the same, blocks below the diagonal are left out.
// It reports progress.
func Product[T Float](ctx context.Context, a, b *Panels[T], visit func(*Block[T])) error {
	return product(ctx, byType[tileRoutine[T, T]](active.tileFloat64, active.tileFloat32), a, b, a == b, visit)
}

// IntegerProduct is [Product] for int16, at twice the speed of float32. The sums must fit an int32.
func IntegerProduct(ctx context.Context, a, b *Panels[int16], visit func(*Block[int32])) error {
	return product(ctx, active.tileInt16, a, b, a == b, visit)
}

// SymmetricProduct is [IntegerProduct] without the blocks below the diagonal, for two sets of vectors whose product is symmetric.
func SymmetricProduct(ctx context.Context, a, b *Panels[int16], visit func(*Block[int32])) error {
	return product(ctx, active.tileInt16, a, b, true, visit)
}

// Multiply sets dst[i][j] to the dot product of vector i of a with vector j of b.
func Multiply[T Float](ctx context.Context, dst Matrix[T], a, b *Panels[T]) error {
	return Product(ctx, a, b, func(block *Block[T]) {
		for i := range block.Rows {
			copy(dst.Row(block.Top + i)[block.Left:], block.Row(i))
		}
		if a == b && block.Top != block.Left {
			for j := range block.Columns {
				mirrored := dst.Row(block.Left + j)[block.Top:][:block.Rows]
				for i := range mirrored {
					mirrored[i] = block.data[i*BlockSize+j]
				}
			}
		}
	})
}

// A blockSpace has room for a block of any element.
type blockSpace struct {
	data  [BlockSize * BlockSize]float64
	marks marks
}

var blockSpaces = sync.Pool{New: func() any { return new(blockSpace) }}

func product[T, S Element](ctx context.Context, tile tileRoutine[T, S], a, b *Panels[T], symmetric bool, visit func(*Block[S])) error {
	if a.length != b.length {
		panic("kernel: vectors differ in length")
	}
	return EachBlock(ctx, a.vectors, b.vectors, symmetric, func(worker, top, left int) error {
		space := blockSpaces.Get().(*blockSpace)
		defer blockSpaces.Put(space)
		block := &Block[S]{Worker: worker, Top: top, Left: left, marks: &space.marks}
		block.data = unsafe.Slice((*S)(unsafe.Pointer(&space.data)), len(space.data))
		block.Rows, block.Columns = min(BlockSize, a.vectors-top), min(BlockSize, b.vectors-left)
		side, chunks, onDiagonal := panelRows[T](), (a.steps+chunkSteps-1)/chunkSteps, symmetric && top == left
		for chunk := range chunks {
			from, to := chunk*a.steps/chunks, (chunk+1)*a.steps/chunks
			for i := 0; i < block.Rows; i += side {
				rows, j := a.panel(top + i)[from*stepValues[T]():], 0
				if onDiagonal {
					j = i
				}
				for ; j < block.Columns; j += side {
					tile(rows, b.panel(left + j)[from*stepValues[T]():], block.data[i*BlockSize+j:block.Rows*BlockSize], to-from, BlockSize, chunk > 0)
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		for i := side; onDiagonal && i < block.Rows; i++ {
			for j := range i / side * side {
				block.data[i*BlockSize+j] = block.data[j*BlockSize+i]
			}
		}
		visit(block)
		return nil
	})
}

// EachBlock calls body, in parallel, with the corner of each block of a rows × columns matrix, or of
// each block on and above the diagonal if it is symmetric.
// It reports progress.
//
// It goes diagonal by diagonal, from the main one, and leaps about both among and in them. Blocks that run
// together then seldom share rows, and a search of sorted rows does not meet them from worst to best.
func EachBlock(ctx context.Context, rows, columns int, symmetric bool, body func(worker, top, left int) error) error {
	down, across := (rows+BlockSize-1)/BlockSize, (columns+BlockSize-1)/BlockSize
	blocks := down * across
	if symmetric {
		blocks = down * (down + 1) / 2 // the first half of the wrapped diagonals meets each pair once
	}
	const leap = 1_000_003 // a prime beyond any count of blocks, so its multiples meet each once
	done := parallel.Steps(ctx, blocks)
	return parallel.For(ctx, blocks, func(worker, task int) error {
		defer done()
		i, diagonal := task%down, task/down
		if whole := blocks / down; diagonal < whole { // the last may be only its first half
			i, diagonal = i*leap%down, diagonal*leap%whole
		}
		j := (i + diagonal) % across
		if symmetric && j < i {
			i, j = j, i
		}
		return body(worker, i*BlockSize, j*BlockSize)
	})
}

// FillSymmetric sets m[i][j] and m[j][i] to entry(i, j), for each i ≤ j. It reports progress.
func FillSymmetric[T Float](ctx context.Context, m Matrix[T], entry func(i, j int) T) error {
	n := m.Rows
	return EachBlock(ctx, n, n, true, func(_, top, left int) error {
		for i := top; i < min(top+BlockSize, n); i++ {
			for j := max(i, left); j < min(left+BlockSize, n); j++ {
				v := entry(i, j)
				m.Data[i*n+j], m.Data[j*n+i] = v, v
			}
		}
		return nil
	})
}
