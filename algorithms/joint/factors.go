// Package joint finds the factors that several layers share, and subtypes in them.
//
// Each layer keeps its principal components above the noise, weighted so that no layer dominates.
// The principal components of those, side by side, are the factors: regularised generalised
// canonical correlation. Time and memory are linear in the patients, but for the neighbour search.
package joint

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
)

// MostFactors is how many factors are kept.
const MostFactors = 40

// Factors are what the layers say about the patients together.
type Factors struct {
	// Scores has a row for each factor, whose mean square is its strength, and a column for each patient.
	Scores kernel.Matrix[float64]
	Layers []Components
	// Noise says that no layer has a component above its noise, so that the factors are made of stand-ins.
	Noise bool

	stack stack // with its gaps filled
	axes  axes
}

// Find returns the factors of so many patients, each of whom is in some layer. It leaves the layers as they are.
func Find(ctx context.Context, layers []fusion.Layer, patients int) (*Factors, error) {
	f := &Factors{Layers: make([]Components, len(layers))}
	done := parallel.Steps(ctx, len(layers))
	err := parallel.For(ctx, len(layers), func(_, l int) (err error) {
		defer done()
		f.Layers[l], err = findComponents(ctx, layers[l])
		return err
	})
	if err != nil {
		return nil, err
	}
	f.Noise = !slices.ContainsFunc(f.Layers, func(c Components) bool { return !c.Noise })
	f.stack = newStack(f.contributing(f.Layers), patients)
	if err := f.stack.fillGaps(ctx, nil); err != nil {
		return nil, err
	}
	f.axes, f.Scores = principalAxes(f.stack.values)
	return f, nil
}

// Contributes reports whether a layer has a part in the factors.
func (f *Factors) Contributes(layer int) bool { return f.Noise || !f.Layers[layer].Noise }

// contributing picks, from something for each layer, that of the layers that make the factors.
func (f *Factors) contributing(each []Components) (picked []Components) {
	for l, c := range each {
		if f.Contributes(l) {
			picked = append(picked, c)
		}
	}
	return picked
}

// Strength returns the mean square of a factor's scores. It is near the number of layers that share the factor.
func (f *Factors) Strength(factor int) float64 { return meanSquare(f.Scores.Row(factor)) }

func meanSquare(values []float64) float64 { return kernel.Dot(values, values) / float64(len(values)) }

// axes turn rows of variables into rows of their principal components.
type axes struct {
	means    []float64
	rotation kernel.Matrix[float64]
}

// principalAxes also returns the scores, each signed so that its cubes have a positive sum.
func principalAxes(variables kernel.Matrix[float64]) (axes, kernel.Matrix[float64]) {
	centred := variables
	centred.Data = slices.Clone(variables.Data)
	a := axes{means: make([]float64, variables.Rows)}
	for i := range a.means {
		a.means[i] = preprocess.Center(centred.Row(i))
	}
	powers, rotation := eigen.Project(centred, centred)
	kept := 1
	for kept < min(MostFactors, len(powers)) && powers[kept] > 1e-10*powers[0] {
		kept++
	}
	a.rotation = rotation.Slice(0, kept)
	scores := a.rotation.Times(centred)
	for i := range kept {
		cubes := 0.0
		for _, v := range scores.Row(i) {
			cubes += v * v * v
		}
		floats.Scale(math.Copysign(1, cubes), scores.Row(i))
		floats.Scale(math.Copysign(1, cubes), a.rotation.Row(i))
	}
	return a, scores
}

// scores returns the components of other columns of the same variables, which it overwrites.
func (a axes) scores(variables kernel.Matrix[float64]) kernel.Matrix[float64] {
	for i, mean := range a.means {
		floats.AddConst(-mean, variables.Row(i))
	}
	return a.rotation.Times(variables)
}
