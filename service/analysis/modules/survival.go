package modules

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

func (t *moduleTests) planSurvival(layers []input.Layer) error {
	if t.clinical.Survival == nil {
		return nil
	}
	t.followUps = make([]*outcomes.FollowUp, len(layers))
	for i, l := range layers {
		followUp, err := outcomes.Follow(t.Study, t.clinical, t.seed, l.Samples, l.String()+": ")
		if err != nil {
			return err
		}
		if len(followUp.Samples) > 0 {
			t.followUps[i] = followUp
		}
	}
	return nil
}

// Patients are split at the median of each of these scores.
var splits = [...]result.Split{result.SplitDispersion, result.SplitMean}

func scoreFor(split result.Split, scores clam.Scores) []float64 {
	if split == result.SplitDispersion {
		return scores.Dispersion
	}
	return scores.Mean
}

func (t *moduleTests) testSurvival(ctx context.Context, s scores) error {
	if t.followUps == nil {
		return nil
	}
	ctx = t.Stage(ctx, "survival", 0.95)
	s.modules = slices.DeleteFunc(slices.Clone(s.modules), func(m scoredModule) bool { return t.followUps[m.layer] == nil })
	comparisons, err := t.compareModules(parallel.Part(ctx, 0, 2), s)
	if err != nil {
		return err
	}
	if err := t.controlWithRandomSets(parallel.Part(ctx, 1, 2), s, comparisons); err != nil {
		return err
	}
	outcomes.Publish(t.Study, comparisons)
	return nil
}

func (t *moduleTests) testGeneSurvival(ctx context.Context, f *finder, found clustering, s scores) error {
	if t.followUps == nil {
		return nil
	}
	return study.PublishEach(t.Study, result.GeneSurvivals, func(add func(...result.GeneSurvival)) error {
		for i, followUp := range t.followUps {
			if followUp == nil {
				continue
			}
			rows, err := testGenes(ctx, s.layers[i], f.neighborhoods[i].Genes, found, followUp)
			if err != nil {
				return err
			}
			add(rows...)
		}
		return nil
	})
}

// compareModules returns a comparison for each of the splits of each scored module.
func (t *moduleTests) compareModules(ctx context.Context, s scores) ([]outcomes.Comparison, error) {
	comparisons := make([]outcomes.Comparison, len(splits)*len(s.modules))
	done := parallel.Steps(ctx, len(comparisons))
	return comparisons, parallel.For(ctx, len(comparisons), func(_, i int) (err error) {
		defer done()
		m, split := s.modules[i/len(splits)], splits[i%len(splits)]
		followUp := t.followUps[m.layer]
		score := order.Pick(scoreFor(split, m.Scores), followUp.Places)
		groups := outcomes.LowAndHigh(string(split), survival.MedianSplit(score))
		preprocess.ZScore(score)
		groups.Score = score
		comparisons[i], err = followUp.Compare(study.Quiet(ctx), groups, result.SurvivalTest{
			ID: fmt.Sprintf("module%d-layer%d-%s", m.module+1, m.layer+1, split), Split: split,
			Module: result.Label(m.module + 1), Layer: result.Text(s.layers[m.layer].Name),
		})
		return err
	})
}

// testGenes splits the patients at the median of each of a layer's genes that is in a module.
func testGenes(ctx context.Context, l input.Prepared, genes []int, found clustering, followUp *outcomes.FollowUp) ([]result.GeneSurvival, error) {
	rows := make([]result.GeneSurvival, len(genes))
	err := parallel.Ranges(ctx, len(rows), 256, func(_, from, to int) error {
		tester := survival.NewMedianTester(followUp.Cohort)
		for row := from; row < to; row++ {
			module := found.Genes[genes[row]].Module
			if module < 0 {
				continue
			}
			test := outcomes.LogRankOf(tester.Test(order.Pick(l.Values.Row(row), followUp.Places)))
			rows[row] = result.GeneSurvival{
				Gene: found.names[genes[row]], Module: module + 1, Layer: l.Name, PValue: test.P, Log10P: test.Log10P, Reason: test.Reason,
			}
		}
		return nil
	})
	rows = slices.DeleteFunc(rows, func(row result.GeneSurvival) bool { return row.Module == 0 })
	significance.SetQValues(rows, func(row *result.GeneSurvival) (p, q *result.Number) { return &row.PValue, &row.QValue })
	return rows, err
}
