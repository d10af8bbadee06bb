package combat

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A Design is the samples' batches, and the effects that must stay.
type Design struct {
	batchOf []int
	sizes   []float64
	// The covariates, recombined so that their parts within batches are orthonormal. A feature's
	// product with within[k] is then its least-squares coefficient of whole[k] (Frisch–Waugh–Lovell).
	within, whole [][]float64
}

// A LoneSampleError names a batch with under two samples, which has no variance.
type LoneSampleError struct{ Batch int }

func (e *LoneSampleError) Error() string { return fmt.Sprintf("batch %d has one sample", e.Batch) }

// A ConfoundedError names a covariate that the batches, with the earlier covariates, determine.
type ConfoundedError struct{ Covariate int }

func (e *ConfoundedError) Error() string {
	return fmt.Sprintf("covariate %d is confounded with the batches", e.Covariate)
}

// ErrSaturated says that the batches and the covariates would fit any values exactly.
var ErrSaturated = errors.New("there are no more samples than batches and protected effects")

// NewDesign takes each sample's batch, from 0, and the covariates to protect, each with a value for
// every sample. A covariate that only repeats the earlier ones is passed over.
func NewDesign(batchOf []int, covariates [][]float64) (*Design, error) {
	d := &Design{batchOf: batchOf, sizes: make([]float64, slices.Max(batchOf)+1)}
	for _, batch := range batchOf {
		d.sizes[batch]++
	}
	if lone := slices.IndexFunc(d.sizes, func(size float64) bool { return size < 2 }); lone >= 0 {
		return nil, &LoneSampleError{lone}
	}
	for i, covariate := range covariates {
		if confounded := d.protect(covariate); confounded {
			return nil, &ConfoundedError{i}
		}
	}
	if len(d.sizes)+len(d.within) >= len(batchOf) {
		return nil, ErrSaturated
	}
	return d, nil
}

// protect adds a covariate, by Gram–Schmidt.
func (d *Design) protect(covariate []float64) (confounded bool) {
	if slices.Min(covariate) == slices.Max(covariate) {
		return false
	}
	whole := slices.Clone(covariate)
	floats.AddConst(-kernel.Sum(whole)/float64(len(whole)), whole)
	negligible := 1e-7 * length(whole)
	within, means := slices.Clone(whole), make([]float64, len(d.sizes))
	d.batchMeans(means, whole)
	for i, batch := range d.batchOf {
		within[i] -= means[batch]
	}
	for k := range d.within {
		along := kernel.Dot(within, d.within[k])
		floats.AddScaled(within, -along, d.within[k])
		floats.AddScaled(whole, -along, d.whole[k])
	}
	left := length(within)
	if left <= negligible {
		return length(whole) > negligible
	}
	floats.Scale(1/left, within)
	floats.Scale(1/left, whole)
	d.within, d.whole = append(d.within, within), append(d.whole, whole)
	return false
}

func length(v []float64) float64 { return math.Sqrt(kernel.Dot(v, v)) }

func (d *Design) batchMeans(means, values []float64) {
	clear(means)
	for i, batch := range d.batchOf {
		means[batch] += values[i]
	}
	floats.Div(means, d.sizes)
}

// protectedPart sets part to what the covariates explain of a feature.
func (d *Design) protectedPart(part, row []float64) {
	clear(part)
	for k, within := range d.within {
		floats.AddScaled(part, kernel.Dot(row, within), d.whole[k])
	}
}

// variesInEveryBatch reports whether no batch has one value throughout.
func (d *Design) variesInEveryBatch(row []float64) bool {
	first := slices.Repeat([]float64{math.NaN()}, len(d.sizes))
	varies, left := make([]bool, len(d.sizes)), len(d.sizes)
	for i := 0; i < len(row) && left > 0; i++ {
		switch batch := d.batchOf[i]; {
		case math.IsNaN(first[batch]):
			first[batch] = row[i]
		case !varies[batch] && row[i] != first[batch]:
			varies[batch] = true
			left--
		}
	}
	return left == 0
}
