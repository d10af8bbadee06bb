// Package preservation asks whether modules from one cohort hold together in another
// (after Langfelder et al. 2011).
package preservation

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

const (
	// MinGenes is how many of a module's genes both cohorts must have.
	MinGenes = 5
	// Draws is the number of random gene sets behind each Z.
	Draws = 200
)

// A Module is genes that both cohorts have.
type Module struct {
	Rows []int     // in the new cohort
	KME  []float64 // in the first
}

// A Statistic is a value, and how many standard deviations it lies above those of random genes.
// Either is NaN where there is no variation to measure it by.
type Statistic struct{ Value, Z float64 }

// A Result is the evidence for one module.
type Result struct {
	Density      Statistic // the mean correlation of its genes, each signed as in the first cohort
	Connectivity Statistic // the correlation of their kME between the cohorts
}

// Summary is the mean of the two Z.
func (r Result) Summary() float64 { return (r.Density.Z + r.Connectivity.Z) / 2 }

// Test measures disjoint modules in a z-scored layer. Each draw keeps the first cohort's kME, and
// takes the new cohort's genes at random from the pool, which holds every module's rows.
func Test(ctx context.Context, layer kernel.Matrix[float64], modules []Module, pool []int, seed uint64) ([]Result, error) {
	densities := kernel.NewMatrix[float64](len(modules), Draws)
	connectivities := kernel.NewMatrix[float64](len(modules), Draws)
	scorers, done := make([]clam.Scorer, parallel.Workers(ctx)), parallel.Steps(ctx, Draws)
	err := parallel.For(ctx, Draws, func(worker, draw int) error {
		defer done()
		deck := order.Pick(pool, random.Stream(seed, "preservation", draw).Perm(len(pool)))
		for i, m := range modules {
			m.Rows, deck = deck[:len(m.Rows)], deck[len(m.Rows):]
			densities.Row(i)[draw], connectivities.Row(i)[draw] = measure(ctx, &scorers[worker], layer, m, clam.SignsOnly)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(modules))
	return results, parallel.For(ctx, len(modules), func(worker, i int) error {
		density, connectivity := measure(ctx, &scorers[worker], layer, modules[i], clam.Exact)
		results[i] = Result{against(density, densities.Row(i)), against(connectivity, connectivities.Row(i))}
		return ctx.Err()
	})
}

func measure(
	ctx context.Context, scorer *clam.Scorer, layer kernel.Matrix[float64], m Module, accuracy float64,
) (density, connectivity float64) {
	component, average := scorer.Component(ctx, layer, m.Rows, m.KME, accuracy)
	// The variance of the mean of g z-scores is (1 + (g − 1)·r) / g, where r is their mean correlation.
	genes, variance := float64(len(m.Rows)), kernel.Dot(average, average)/float64(layer.Columns-1)
	return (genes*variance - 1) / (genes - 1), stat.Correlation(m.KME, component.KME, nil)
}

func against(value float64, draws []float64) Statistic {
	const rounding = 1e-9
	mean, deviation := stat.MeanStdDev(draws, nil)
	if deviation < rounding { // as when the module is the whole pool
		return Statistic{value, math.NaN()}
	}
	return Statistic{value, (value - mean) / deviation}
}
