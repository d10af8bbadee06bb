package fusion

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// A Layer is one kind of measurement, of some or all of the patients.
type Layer struct {
	Values      kernel.Matrix[float64]
	Patients    []int // the patient in each column, rising
	Standardize bool
}

// A View is what one layer says about the patients.
type View struct {
	Own         kernel.Matrix[float32] // P, over the layer's own patients
	Equidistant bool                   // as in [Space]

	full  kernel.Matrix[float32]  // P, over all patients
	local *kernel.Sparse[float32] // S
	twins []int
}

// A Method is a way to fuse views. It is a [HOPES] or an [SNF].
type Method interface {
	// Fuse uses up the views' affinities, Own among them.
	Fuse(ctx context.Context, views []View) (kernel.Matrix[float32], error)
	// adjust changes P before S is derived from it.
	adjust(p kernel.Matrix[float64])
}

// Views computes each layer's affinities over all patients, for the given method.
func Views(ctx context.Context, layers []Layer, patients int, k Kernel, method Method) ([]View, error) {
	complete := !slices.ContainsFunc(layers, func(l Layer) bool { return len(l.Patients) < patients })
	views, partial := make([]View, len(layers)), make([]kernel.Matrix[float64], len(layers))
	quiet := parallel.WithProgress(ctx, nil)
	for l, layer := range layers {
		reclaim(patients)
		space, err := Measure(parallel.Part(ctx, l, len(layers)), layer.Values, layer.Standardize)
		if err != nil {
			return nil, err
		}
		view, p := &views[l], space.Distances
		view.Equidistant, view.twins = space.Equidistant, space.twins()
		if err := k.affinity(quiet, p); err != nil {
			return nil, err
		}
		if !complete {
			partial[l] = p
			if view.Own, err = narrow(ctx, p, 0); err != nil {
				return nil, err
			}
			continue
		}
		if err := view.derive(quiet, p, 0, k, method); err != nil {
			return nil, err
		}
		view.Own = view.full
	}
	defer reclaim(patients)
	if complete {
		return views, nil
	}
	return views, fill(quiet, views, layers, partial, patients, k, method)
}

// derive sets the view's S and its full P, in which unknown stands for each NaN of p.
func (v *View) derive(ctx context.Context, p kernel.Matrix[float64], unknown float64, k Kernel, method Method) (err error) {
	method.adjust(p)
	if v.full, err = narrow(ctx, p, unknown); err != nil {
		return err
	}
	v.local, err = k.localAffinity(ctx, p)
	return err
}

func narrow(ctx context.Context, m kernel.Matrix[float64], unknown float64) (kernel.Matrix[float32], error) {
	narrowed := kernel.NewMatrix[float32](m.Rows, m.Columns)
	return narrowed, eachRow(ctx, m.Rows, func(i int) {
		row := narrowed.Row(i)
		for j, v := range m.Row(i)[:len(row)] {
			if math.IsNaN(v) {
				v = unknown
			}
			row[j] = float32(v)
		}
	})
}

// fill extends each layer's P to all patients. A pair that the layer lacks gets the mean of the
// layers that have it, and a pair that none has gets the median of those means.
func fill(ctx context.Context, views []View, layers []Layer, partial []kernel.Matrix[float64], n int, k Kernel, method Method) error {
	// eachKnown visits a layer's entries, scaled by its share of the patients.
	eachKnown := func(l int, visit func(at int, p float64)) error {
		patients := layers[l].Patients
		share := float64(len(patients)) / float64(n)
		return eachRow(ctx, len(patients), func(i int) {
			for j, p := range partial[l].Row(i) {
				visit(patients[i]*n+patients[j], p*share)
			}
		})
	}
	mean, counts := kernel.NewMatrix[float64](n, n), make([]uint8, n*n)
	for l := range layers {
		if err := eachKnown(l, func(at int, p float64) { mean.Data[at] += p; counts[at]++ }); err != nil {
			return err
		}
	}
	for at, count := range counts {
		mean.Data[at] /= float64(count) // NaN where no layer has the pair
	}
	filled, median := kernel.NewMatrix[float64](n, n), 0.0
	if slices.Contains(counts, 0) {
		median = offDiagonalMedian(mean, filled.Data)
	}
	for l := range layers {
		copy(filled.Data, mean.Data)
		if err := eachKnown(l, func(at int, p float64) { filled.Data[at] = p }); err != nil {
			return err
		}
		if err := views[l].derive(ctx, filled, median, k, method); err != nil {
			return err
		}
	}
	return nil
}

// offDiagonalMedian passes over NaN. The matrix is symmetric.
func offDiagonalMedian(m kernel.Matrix[float64], scratch []float64) float64 {
	known := scratch[:0]
	for i := range m.Rows {
		for _, v := range m.Row(i)[:i] {
			if !math.IsNaN(v) {
				known = append(known, v)
			}
		}
	}
	return preprocess.Median(known)
}

// DistinctPatients counts the patients that differ from each other in some layer.
func DistinctPatients(views []View, layers []Layer, patients int) int {
	class := make([]int, patients)
	classes := 1
	for l, view := range views {
		twin := slices.Repeat([]int{-1}, patients)
		for column, patient := range layers[l].Patients {
			twin[patient] = view.twins[column]
		}
		refined := map[[2]int]int{}
		for patient := range class {
			key := [2]int{class[patient], twin[patient]}
			if _, seen := refined[key]; !seen {
				refined[key] = len(refined)
			}
			class[patient] = refined[key]
		}
		classes = len(refined)
	}
	return classes
}
