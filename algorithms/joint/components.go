package joint

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// MostComponents is how many components a layer may keep.
const MostComponents = 30

const (
	ridge      = 0.1
	standIns   = 3    // the components kept of a layer that has none above its noise
	negligible = 1e-6 // a power below this share of the first is lost in float32's rounding
)

// Components are the leading principal components of one layer.
type Components struct {
	// Scores has a row for each component, whose mean square is its weight, and a column for each of Patients.
	Scores   kernel.Matrix[float64]
	Patients []int
	// Noise says that no component stands above the noise, and that the first few stand in.
	Noise bool
	// Unstructured says that it is noise, or that its features are no more correlated than shuffled ones.
	Unstructured bool

	layer  tempered
	powers []float64 // the squared singular values
}

func findComponents(ctx context.Context, layer fusion.Layer) (Components, error) {
	t, err := temper(ctx, layer)
	if err != nil {
		return Components{}, err
	}
	features, patients := layer.Values.Rows, layer.Values.Columns
	shorter := t.patients()
	if features < patients {
		shorter = t.features()
	}
	g, err := shorter.gram(ctx)
	if err != nil {
		return Components{}, err
	}
	var lanczos eigen.Lanczos
	multiply := func(image, vector []float64) error { return g.multiply(ctx, image, vector) }
	start := random.Stream(0, "layer components", 0) // the answer does not depend on it
	wanted := max(1, min(MostComponents, min(features, patients-1)/2))
	powers, err := lanczos.Values(multiply, shorter.vectors, wanted, 1e-3, start)
	if err != nil {
		return Components{}, err
	}
	weights, noise := weigh(powers, t.sumOfSquares(), features, patients)
	c := Components{Patients: layer.Patients, Noise: noise, layer: t, powers: powers[:len(weights)]}
	c.Unstructured = noise || layer.Standardize && t.looksShuffled(powers[0])
	c.Scores = lanczos.Vectors(c.powers, start)
	if features < patients {
		c.Scores, err = t.patients().products(ctx, c.Scores)
	}
	for i := 0; i < len(weights) && err == nil; i++ {
		scores := c.Scores.Row(i)
		if features >= patients {
			err = multiply(scores, scores) // gives patients with the same values exactly the same scores
		}
		floats.Scale(math.Sqrt(float64(patients)*weights[i]/kernel.Dot(scores, scores)), scores)
	}
	return c, err
}

// weigh returns the weight s / (s + 0.1·s₁ + 1) of each leading power that exceeds the
// Marchenko–Pastur edge by s > 0. The noise is what the powers leave of the total sum of squares.
func weigh(powers []float64, total float64, features, patients int) (weights []float64, noise bool) {
	short, long := float64(min(features, patients-1)), float64(max(features, patients-1))
	freedom := float64(max(1, (features-len(powers))*(patients-1-len(powers))))
	unit := max((total-kernel.Sum(powers))/freedom*long, 1e-9*powers[0])
	edge := math.Pow(1+math.Sqrt(short/long), 2)
	strongest := powers[0]/unit - edge
	for i, power := range powers {
		excess := power/unit - edge
		switch {
		case power < negligible*powers[0]:
		case excess > 0:
			weights = append(weights, excess/(excess+ridge*strongest+1))
		case strongest <= 0 && i < standIns:
			weights = append(weights, power/powers[0])
		}
	}
	return weights, strongest <= 0
}

// project returns the scores of other patients, who have the layer's features in rows and no gaps.
func (c Components) project(ctx context.Context, others kernel.Matrix[float64]) (kernel.Matrix[float64], error) {
	directions, err := c.layer.features().products(ctx, c.Scores)
	if err != nil {
		return directions, err
	}
	for i, power := range c.powers {
		floats.Scale(1/power, directions.Row(i))
	}
	return tempered{others, c.layer.scalings}.patients().products(ctx, directions)
}
