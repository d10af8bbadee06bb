package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/result"
)

// planSurvival matches each layer's samples to outcomes. Layers may have different patients.
func (p *clamPipeline) planSurvival(ctx context.Context) error {
	tables, err := p.openClinical(ctx, p.request.Outcomes, p.request.Seed)
	if err != nil {
		return err
	}
	var samples []string
	for _, l := range p.layers {
		samples = append(samples, l.samples...)
	}
	if err := tables.checkMatches(samples, p.layers); err != nil || tables.survival == nil {
		return err
	}
	p.outcomes = make([]*outcomes, len(p.layers))
	for i, l := range p.layers {
		if p.outcomes[i], err = tables.outcomesOf(l.samples, l.String()+": "); err != nil {
			return err
		}
		if len(p.outcomes[i].samples) == 0 {
			p.outcomes[i] = nil
		}
	}
	return nil
}

var moduleSplits = [...]result.Split{result.SplitDispersion, result.SplitMean}

func scoreFor(split result.Split, scores clam.Scores) []float64 {
	if split == result.SplitDispersion {
		return scores.Dispersion
	}
	return scores.Mean
}

func (p *clamPipeline) moduleSurvival(ctx context.Context, partition clam.Partition, scored []scoredModule) error {
	scored = slices.DeleteFunc(scored, func(m scoredModule) bool { return p.outcomes[m.layer] == nil })
	comparisons := make([]result.Comparison, len(moduleSplits)*len(scored))
	done := parallel.Steps(parallel.Part(ctx, 0, 2), len(comparisons))
	err := parallel.For(ctx, len(comparisons), func(_, i int) (err error) {
		defer done()
		m, split := scored[i/len(moduleSplits)], moduleSplits[i%len(moduleSplits)]
		o := p.outcomes[m.layer]
		score := pick(scoreFor(split, m.Scores), o.places)
		groups := lowAndHigh(string(split), survival.MedianSplit(score))
		preprocess.ZScore(score)
		groups.score = score
		comparisons[i], err = o.compare(quiet(ctx), groups, result.SurvivalTest{
			ID: fmt.Sprintf("module%d-layer%d-%s", m.module+1, m.layer+1, split), Split: split,
			Module: result.Label(m.module + 1), Layer: result.Text(p.layers[m.layer].Name),
		})
		return err
	})
	if err != nil {
		return err
	}
	if err := p.controlWithRandomSets(parallel.Part(ctx, 1, 2), scored, comparisons); err != nil {
		return err
	}
	p.publishComparisons(comparisons)
	return p.geneSurvival(ctx, partition)
}

// controlWithRandomSets repeats each promising test on random gene sets of the same size, which
// often predict survival too (Venet et al. 2011).
func (p *clamPipeline) controlWithRandomSets(ctx context.Context, scored []scoredModule, comparisons []result.Comparison) error {
	type draw struct{ layer, size int }
	controls, sets := map[draw][][len(moduleSplits)]survival.Test{}, p.request.RandomSets
	scorers := make([]clam.Scorer, parallel.Workers(ctx))
	for i := range comparisons {
		c, m := &comparisons[i], scored[i/len(moduleSplits)]
		if !(c.PPermutation < 0.05) || sets == 0 {
			continue
		}
		key := draw{m.layer, len(m.rows)}
		if controls[key] == nil {
			tests, o, values := make([][len(moduleSplits)]survival.Test, sets), p.outcomes[m.layer], p.layers[m.layer].prepared.Values
			done := parallel.Steps(parallel.Part(ctx, i, len(comparisons)), sets)
			err := parallel.For(ctx, sets, func(worker, set int) error {
				defer done()
				rows := randomSubset(random.NewFamily(p.request.Seed, fmt.Sprint("random genes ", key.size)).Source(set), values.Rows, key.size)
				scores := scorers[worker].Score(ctx, values, rows, clam.SignsOnly)
				for s, split := range moduleSplits { // a test that cannot be made is no exceedance
					if test, err := o.cohort.LogRank(survival.MedianSplit(pick(scoreFor(split, scores), o.places))); err == nil {
						tests[set][s] = test
					}
				}
				return nil
			})
			if controls[key] = tests; err != nil {
				return err
			}
		}
		extreme := 0
		for _, tests := range controls[key] {
			if tests[i%len(moduleSplits)].AtLeast(survival.Test{ChiSquare: float64(c.ChiSquare), DF: c.DF}) {
				extreme++
			}
		}
		c.PRandom = result.Number(extreme+1) / result.Number(sets+1)
	}
	return nil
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

func (p *clamPipeline) geneSurvival(ctx context.Context, partition clam.Partition) error {
	var all []result.GeneSurvival
	for i, o := range p.outcomes {
		if o == nil {
			continue
		}
		l, genes := p.layers[i], p.neighborhoods[i].Genes
		rows := make([]result.GeneSurvival, len(genes))
		err := parallel.Ranges(ctx, len(rows), 256, func(_, from, to int) error {
			tester := survival.NewMedianTester(o.cohort)
			for row := from; row < to; row++ {
				if module := partition.Genes[genes[row]].Module; module >= 0 {
					test := testOf(tester.Test(pick(l.prepared.Values.Row(row), o.places)))
					rows[row] = result.GeneSurvival{Gene: p.genes.names[genes[row]], Module: module + 1, Layer: l.Name, PValue: test.p, Log10P: test.log10P, Reason: test.reason}
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		rows = slices.DeleteFunc(rows, func(row result.GeneSurvival) bool { return row.Module == 0 })
		correct(len(rows), func(i int) (p, q *result.Number) { return &rows[i].PValue, &rows[i].QValue })
		all = append(all, rows...)
	}
	publish(p.Study, result.GeneSurvivals, all)
	return nil
}
