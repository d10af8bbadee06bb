package analysis

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/result"
)

// A scoredModule is a module as one layer measures it.
type scoredModule struct {
	module, layer int
	rows          []int // in the layer
	clam.Scores
}

// scoreModules leaves the layers z-scored.
func (p *clamPipeline) scoreModules(ctx context.Context, partition clam.Partition) ([]scoredModule, error) {
	var scored []scoredModule
	cells := 0
	for i, l := range p.layers {
		if err := preprocess.Standardize(ctx, l.prepared.Values); err != nil {
			return nil, err
		}
		members := make([][]int, len(partition.Modules))
		for row, gene := range p.neighborhoods[i].Genes {
			if module := partition.Genes[gene].Module; module >= 0 {
				members[module] = append(members[module], row)
			}
		}
		for module, rows := range members {
			if len(rows) >= clam.MinScoredGenes {
				scored, cells = append(scored, scoredModule{module: module, layer: i, rows: rows}), cells+len(l.samples)
			}
		}
	}
	slices.SortStableFunc(scored, func(a, b scoredModule) int { return a.module - b.module })
	scorers, done := make([]clam.Scorer, parallel.Workers(ctx)), parallel.Steps(ctx, len(scored))
	err := parallel.For(ctx, len(scored), func(worker, i int) error {
		defer done()
		scored[i].Scores = scorers[worker].Score(ctx, p.layers[scored[i].layer].prepared.Values, scored[i].rows, clam.Exact)
		return nil
	})
	if err != nil {
		return nil, err
	}
	rows := make([]result.ModuleScore, 0, cells)
	for _, m := range scored {
		for i, sample := range p.layers[m.layer].samples {
			rows = append(rows, result.ModuleScore{
				Module: m.module + 1, Layer: p.layers[m.layer].Name, Sample: sample,
				Eigengene: result.Number(m.Eigengene[i]), Mean: result.Number(m.Mean[i]), Dispersion: result.Number(m.Dispersion[i]),
			})
		}
	}
	publish(p.Study, result.ModuleScores, rows)
	return scored, nil
}
