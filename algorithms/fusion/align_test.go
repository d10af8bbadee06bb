package fusion

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/simulate"
)

func every(step, from, to int) (numbers []int) {
	for i := from; i < to; i += step {
		numbers = append(numbers, i)
	}
	return numbers
}

func TestFitTellsPlatformsApart(t *testing.T) {
	values := simulate.New(simulate.Options{Patients: 300, Noise: 1, Seed: 1}).MRNA.Values
	known := values.SelectColumns(every(1, 0, 200))
	measure := func(newcomers kernel.Matrix[float64]) (fit Fit, strange int) {
		fit, err := MeasureFit(t.Context(), Layer{Values: known, Standardize: true}, newcomers, DefaultKernel(200), 1)
		if err != nil {
			t.Fatal(err)
		}
		return fit, floats.Count(func(s float64) bool { return s > 1 }, fit.Strangeness)
	}
	if fit, strange := measure(values.SelectColumns(every(simulate.Subtypes, 200, 300))); fit.Foreign || strange > 1 {
		t.Errorf("one subtype from the same platform gives %+v", fit)
	}
	shifted := values.SelectColumns(every(1, 200, 300))
	for feature := range shifted.Rows {
		floats.Scale(0.5, shifted.Row(feature))
		floats.AddConst(float64(feature%9), shifted.Row(feature))
	}
	if fit, strange := measure(shifted); !fit.Foreign || strange < 100 {
		t.Errorf("another platform gives %+v", fit)
	}
	Rescale(known, shifted)
	if fit, strange := measure(shifted); fit.Foreign || strange > 3 {
		t.Errorf("another platform, rescaled, gives %+v", fit)
	}
}

func TestRescaleAndFillGaps(t *testing.T) {
	gap := math.NaN()
	known := kernel.Matrix[float64]{Rows: 3, Columns: 3, Data: []float64{8, 10, 12, 1, 2, 3, 4, 5, 6}}
	newcomers := kernel.Matrix[float64]{Rows: 3, Columns: 4, Data: []float64{0, gap, 50, 100, 7, 7, gap, 7, gap, gap, gap, gap}}
	rescaled := newcomers.Select([]int{0, 1, 2})
	Rescale(known, rescaled)
	FillGaps(known, newcomers)
	if got, want := rescaled.Data, []float64{8, 10, 10, 12, 2, 2, 2, 2, 5, 5, 5, 5}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("rescaled to %v, want %v", got, want)
	}
	if got, want := newcomers.Row(0), []float64{0, stat.Mean(known.Row(0), nil), 50, 100}; !slices.Equal(got, want) {
		t.Errorf("filled to %v, want %v", got, want)
	}
}
