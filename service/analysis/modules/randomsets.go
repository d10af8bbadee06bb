package modules

import (
	"context"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
)

// A control is the test of each split of one random gene set. One that could not be made is zero.
type control [len(splits)]survival.Test

// controlWithRandomSets repeats each promising test on random gene sets of the same size, which
// often predict survival too (Venet et al. 2011), and sets its p_random.
func (t *moduleTests) controlWithRandomSets(ctx context.Context, s scores, comparisons []outcomes.Comparison) (err error) {
	type draw struct{ layer, size int }
	drawn := map[draw][]control{}
	for i := range comparisons {
		c, m := &comparisons[i], s.modules[i/len(splits)]
		if !(c.PPermutation < significance.Level) || t.options.RandomSets == 0 {
			continue
		}
		key := draw{m.layer, len(m.rows)}
		if drawn[key] == nil {
			drawn[key], err = t.drawControls(parallel.Part(ctx, i, len(comparisons)), s.layers[m.layer], t.followUps[m.layer], key.size)
			if err != nil {
				return err
			}
		}
		asExtreme := 0
		for _, tests := range drawn[key] {
			if tests[i%len(splits)].AtLeast(survival.Test{ChiSquare: float64(c.ChiSquare), DF: c.DF}) {
				asExtreme++
			}
		}
		c.PRandom = result.Number(asExtreme+1) / result.Number(t.options.RandomSets+1)
	}
	return nil
}

func (t *moduleTests) drawControls(ctx context.Context, l input.Prepared, followUp *outcomes.FollowUp, size int) ([]control, error) {
	controls, family := make([]control, t.options.RandomSets), random.NewFamily(t.seed, fmt.Sprint("random genes ", size))
	scorers, done := make([]clam.Scorer, parallel.Workers(ctx)), parallel.Steps(ctx, len(controls))
	return controls, parallel.For(ctx, len(controls), func(worker, set int) error {
		defer done()
		scores := scorers[worker].Score(ctx, l.Values, randomSubset(family.Source(set), l.Values.Rows, size), clam.SignsOnly)
		for i, split := range splits {
			test, reason := followUp.Cohort.LogRank(survival.MedianSplit(order.Pick(scoreFor(split, scores), followUp.Places)))
			if reason == nil {
				controls[set][i] = test
			}
		}
		return nil
	})
}

// randomSubset draws size of n by Floyd's method.
func randomSubset(source random.Source, n, size int) []int {
	chosen, subset := make([]bool, n), make([]int, 0, size)
	for last := n - size; last < n; last++ {
		row := source.Below(last + 1)
		if chosen[row] {
			row = last
		}
		chosen[row], subset = true, append(subset, row)
	}
	return subset
}
