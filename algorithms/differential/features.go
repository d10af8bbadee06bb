package differential

import (
	"context"
	"math"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

// A Contrast is one group against the others, with an entry for each feature.
type Contrast struct {
	Effect, T []float64
	P         []significance.LogP
	// AUC is the chance that a sample of the group has a higher value than one outside it. It ignores the covariates.
	AUC []float64
}

const rowsPerTask = 256

// Test returns a contrast for each group, by the moderated t, and a scorer of sets.
// The values have a row for each feature, and no NaN.
func (d *Design) Test(ctx context.Context, values kernel.Matrix[float64]) ([]Contrast, *Scorer, error) {
	contrasts, n := make([]Contrast, d.groups()), values.Rows
	for g := range contrasts {
		contrasts[g] = Contrast{make([]float64, n), make([]float64, n), make([]significance.LogP, n), make([]float64, n)}
	}
	variances, err := d.fitAll(ctx, values, contrasts)
	if err != nil {
		return nil, nil, err
	}
	prior, unscaled := fitPrior(variances, d.residualDF()), d.unscaledErrors()
	null := significance.NewStudent(min(d.residualDF()+prior.df, d.residualDF()*float64(n)))
	scorer := &Scorer{d, values, make([]float64, n), unscaled, significance.NewStudent(d.residualDF())}
	return contrasts, scorer, parallel.Ranges(ctx, n, rowsPerTask, func(_, from, to int) error {
		for feature := from; feature < to; feature++ {
			deviation := math.Sqrt(prior.shrink(variances[feature], d.residualDF()))
			scorer.deviations[feature] = deviation
			for g, c := range contrasts {
				c.T[feature] = c.Effect[feature] / (unscaled[g] * deviation)
				c.P[feature] = null.TwoSided(c.T[feature])
			}
		}
		return nil
	})
}

// fitAll sets the effects and the AUCs, and returns the residual variances.
func (d *Design) fitAll(ctx context.Context, values kernel.Matrix[float64], contrasts []Contrast) ([]float64, error) {
	variances := make([]float64, values.Rows)
	return variances, parallel.Ranges(ctx, values.Rows, rowsPerTask, func(_, from, to int) error {
		row, ranker := make([]float64, len(d.samples)), newRanker(d)
		effects, areas := make([]float64, d.groups()), make([]float64, d.groups())
		for feature := from; feature < to; feature++ {
			d.gather(row, values.Row(feature))
			ranker.areas(row, areas)
			variances[feature] = d.fit(row, effects)
			for g, c := range contrasts {
				c.Effect[feature], c.AUC[feature] = effects[g], areas[g]
			}
		}
		return nil
	})
}
