package fusion

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A diffuser replaces each layer's W by left · O · rightᵀ, for sparse left and right, where O is the sum
// of the other layers. It works in place: first on bands of rows, and then on strips of columns.
//
// A method may keep more matrices than the layers, which change along with them.
type diffuser struct {
	n      int
	layers int
	state  []strips // the layers, and then those others
	// mix makes, from one tile of each matrix of the state, each layer's O and then the others' next values.
	mix     *kernel.Sparse[float32]
	scratch []*bench // for each worker
}

type bench struct {
	tiles, mixed kernel.Matrix[float32] // a row for each matrix of the state
	bands        kernel.Matrix[float32] // a band of each layer's O, transposed to a strip
	product      kernel.Matrix[float32]
}

// newDiffuser takes, for each matrix beyond the layers, its next value's share of every matrix of the state.
func newDiffuser(ctx context.Context, n int, state []strips, updates ...[]float32) *diffuser {
	d := &diffuser{n: n, layers: len(state) - len(updates), state: state, mix: kernel.NewSparse[float32](0)}
	d.scratch = make([]*bench, parallel.Workers(ctx))
	for own := range d.layers {
		for other := range d.layers {
			if other != own {
				d.mix.Append(other, 1)
			}
		}
		d.mix.EndRow()
	}
	for _, shares := range updates {
		for matrix, share := range shares {
			d.mix.Append(matrix, share)
		}
		d.mix.EndRow()
	}
	return d
}

// height is that of a strip, with its padding.
func (d *diffuser) height() int { return len(d.state[0]) * side }

func (d *diffuser) benchOf(worker int) *bench {
	if d.scratch[worker] == nil {
		d.scratch[worker] = &bench{
			tiles: kernel.NewMatrix[float32](len(d.state), side*side), mixed: kernel.NewMatrix[float32](len(d.state), side*side),
			bands: kernel.NewMatrix[float32](d.layers*d.height(), side), product: newStrip(d.n),
		}
	}
	return d.scratch[worker]
}

// alongRows sets each layer's W to O · rightᵀ, and updates the other matrices.
func (d *diffuser) alongRows(ctx context.Context, rights []*kernel.Sparse[float32]) error {
	return parallel.For(ctx, len(d.state[0]), func(worker, band int) error {
		b := d.benchOf(worker)
		for s := range d.state[0] {
			for m, matrix := range d.state {
				copy(b.tiles.Row(m), matrix.tile(band, s))
			}
			d.mix.Multiply(b.mixed, 0, b.tiles)
			for l := range d.layers {
				kernel.TransposeSquare(b.bands.Row(l*d.height()+s*side), side, b.mixed.Row(l), side)
			}
			for m := d.layers; m < len(d.state); m++ {
				copy(d.state[m].tile(band, s), b.mixed.Row(m))
			}
		}
		for l, right := range rights {
			right.Multiply(b.product.Slice(0, d.n), 0, b.bands.Slice(l*d.height(), (l+1)*d.height()))
			for s := range d.state[l] {
				kernel.TransposeSquare(d.state[l].tile(band, s), side, b.product.Row(s*side), side)
			}
		}
		return nil
	})
}

// alongColumns sets a layer to left times that layer, with any further matrix stacked below it.
func (d *diffuser) alongColumns(ctx context.Context, left *kernel.Sparse[float32], stacked ...strips) error {
	return parallel.For(ctx, len(stacked[0]), func(worker, s int) error {
		source := d.benchOf(worker).bands // which has room, as there are two layers or more
		for m, matrix := range stacked {
			copy(source.Data[m*d.height()*side:], matrix[s].Data)
		}
		left.Multiply(stacked[0][s].Slice(0, d.n), 0, source)
		return nil
	})
}
