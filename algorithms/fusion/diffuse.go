package fusion

import (
	"context"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A diffuser computes left · O · rightᵀ for sparse left and right, where O is the mean of all
// layers but one. It works in strips that fit the cache, and reuses its space.
type diffuser struct {
	n, strip int
	total    kernel.Matrix[float32]   // of all layers
	halfway  []kernel.Matrix[float32] // (left · O)ᵀ, in strips
	in, out  []kernel.Matrix[float32] // a strip for each worker
}

func newDiffuser(ctx context.Context, n int) *diffuser {
	d := &diffuser{n: n, strip: kernel.StripWidth[float32](), total: kernel.NewMatrix[float32](n, n)}
	strips := (n + d.strip - 1) / d.strip
	for range strips {
		d.halfway = append(d.halfway, kernel.NewMatrix[float32](strips*d.strip, d.strip))
	}
	for range min(parallel.Workers(ctx), strips) {
		d.in = append(d.in, kernel.NewMatrix[float32](strips*d.strip, d.strip))
		d.out = append(d.out, kernel.NewMatrix[float32](strips*d.strip, d.strip))
	}
	return d
}

// sum sets the total of the layers.
func (d *diffuser) sum(ctx context.Context, layers []kernel.Matrix[float32]) error {
	return eachRow(ctx, d.n, func(i int) {
		total := d.total.Row(i)
		copy(total, layers[0].Row(i))
		for _, layer := range layers[1:] {
			for j, v := range layer.Row(i)[:len(total)] {
				total[j] += v
			}
		}
	})
}

// diffuse hands each row of left · (total − own) · rightᵀ to store, which may overwrite own.
func (d *diffuser) diffuse(ctx context.Context, left, right *kernel.Sparse[float32], own kernel.Matrix[float32], store func(row int, values []float32)) error {
	err := parallel.Ranges(ctx, d.n, d.strip, func(worker, from, to int) error {
		others, product := d.in[worker], d.out[worker]
		for i := range d.n {
			total, mine, strip := d.total.Row(i)[from:to], own.Row(i)[from:to], others.Row(i)[:to-from]
			for j := range strip {
				strip[j] = total[j] - mine[j]
			}
		}
		left.Multiply(product.Slice(0, d.n), 0, others)
		for s, strip := range d.halfway {
			kernel.TransposeSquare(strip.Row(from), d.strip, product.Row(s*d.strip), d.strip)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return parallel.Ranges(ctx, d.n, d.strip, func(worker, from, to int) error {
		product, rows := d.out[worker], d.in[worker]
		right.Multiply(product.Slice(0, d.n), 0, d.halfway[from/d.strip])
		rows.Rows, rows.Columns = rows.Columns, rows.Rows
		for at := 0; at < d.n; at += d.strip {
			kernel.TransposeSquare(rows.Data[at:], rows.Columns, product.Row(at), d.strip)
		}
		for i := from; i < to; i++ {
			store(i, rows.Row(i - from)[:d.n])
		}
		return nil
	})
}

func copies(views []View) []kernel.Matrix[float32] {
	layers := make([]kernel.Matrix[float32], len(views))
	for l, view := range views {
		layers[l] = kernel.NewMatrix[float32](view.full.Rows, view.full.Rows)
		copy(layers[l].Data, view.full.Data)
	}
	return layers
}
