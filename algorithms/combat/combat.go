// Package combat removes batch effects by parametric empirical Bayes (Johnson, Li and Rabinovic 2007).
//
// Feature g of sample j in batch b is modelled as α_g + x_j·β_g + σ_g (γ_bg + δ_bg ε). Each batch's
// shifts γ and variances δ² are shrunk towards their mean over the features, and then taken out.
// It works on sums, so it reads the matrix twice and never copies it.
package combat

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A fit is one feature's least-squares model.
type fit struct {
	row               int
	mean, deviation   float64   // α and σ; σ is 0 if the feature cannot be corrected
	shifts, variances []float64 // γ and δ², for each batch
}

const rowsPerTask = 128

// Correct changes m, which has a column for each sample and no gaps. It returns the rows that it left
// as they were: those with one value throughout a batch, or all if under two others remain.
func Correct(ctx context.Context, m kernel.Matrix[float64], design *Design) (unchanged []int, err error) {
	if len(design.sizes) == 1 {
		return nil, nil
	}
	fits, err := design.fitAll(ctx, m)
	if err != nil {
		return nil, err
	}
	usable := slices.DeleteFunc(slices.Clone(fits), func(f fit) bool { return f.deviation == 0 })
	for _, f := range fits {
		if f.deviation == 0 || len(usable) < 2 {
			unchanged = append(unchanged, f.row)
		}
	}
	if len(usable) < 2 {
		return unchanged, nil
	}
	err = parallel.For(ctx, len(design.sizes), func(_, batch int) error {
		shrink(usable, batch, design.sizes[batch])
		return nil
	})
	if err != nil {
		return nil, err
	}
	return unchanged, design.adjustAll(ctx, m, usable)
}

func (d *Design) fitAll(ctx context.Context, m kernel.Matrix[float64]) ([]fit, error) {
	fits := make([]fit, m.Rows)
	return fits, parallel.Ranges(ctx, m.Rows, rowsPerTask, func(_, from, to int) error {
		scratch := make([]float64, m.Columns)
		for i := from; i < to; i++ {
			fits[i] = d.fit(m.Row(i), scratch)
			fits[i].row = i
		}
		return nil
	})
}

func (d *Design) fit(row, rest []float64) fit {
	if !d.variesInEveryBatch(row) {
		return fit{}
	}
	d.protectedPart(rest, row)
	floats.SubTo(rest, row, rest)
	means, squares := make([]float64, len(d.sizes)), make([]float64, len(d.sizes))
	d.batchMeans(means, rest)
	for i, batch := range d.batchOf {
		residual := rest[i] - means[batch]
		squares[batch] += residual * residual
	}
	samples := float64(len(row))
	mean, variance := kernel.Sum(rest)/samples, kernel.Sum(squares)/samples
	if variance <= 1e-26*kernel.Dot(row, row)/samples { // the covariates explain all but rounding
		return fit{}
	}
	f := fit{mean: mean, deviation: math.Sqrt(variance), shifts: means, variances: squares}
	for batch, size := range d.sizes {
		f.shifts[batch] = (means[batch] - mean) / f.deviation
		f.variances[batch] = squares[batch] / (size - 1) / variance
	}
	return f
}

func (d *Design) adjustAll(ctx context.Context, m kernel.Matrix[float64], fits []fit) error {
	return parallel.Ranges(ctx, len(fits), rowsPerTask, func(_, from, to int) error {
		protected, scales := make([]float64, m.Columns), make([]float64, len(d.sizes))
		for _, f := range fits[from:to] {
			row := m.Row(f.row)
			d.protectedPart(protected, row)
			for batch, variance := range f.variances {
				scales[batch] = 1 / math.Sqrt(variance)
			}
			for i, batch := range d.batchOf {
				kept := f.mean + protected[i]
				row[i] = kept + (row[i]-kept-f.deviation*f.shifts[batch])*scales[batch]
			}
		}
		return nil
	})
}
