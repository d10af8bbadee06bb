package modules

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
)

// scores sum up each module in each sample.
type scores struct {
	layers  []input.Prepared // z-scored
	modules []scoredModule   // by module, and then by layer
}

// A scoredModule is a module as one layer measures it.
type scoredModule struct {
	module, layer int
	rows          []int // in the layer
	clam.Scores
}

// scoreModules takes the values away from the layers, as [input.ZScore] does.
func scoreModules(ctx context.Context, layers []input.Prepared, f *finder, found clustering) (s scores, err error) {
	if s.layers, err = input.ZScore(ctx, layers); err != nil {
		return s, err
	}
	for layer, neighborhood := range f.neighborhoods {
		for module, rows := range found.rowsOfModules(neighborhood.Genes) {
			if len(rows) >= clam.MinScoredGenes {
				s.modules = append(s.modules, scoredModule{module: module, layer: layer, rows: rows})
			}
		}
	}
	slices.SortStableFunc(s.modules, func(a, b scoredModule) int { return a.module - b.module })
	scorers, done := make([]clam.Scorer, parallel.Workers(ctx)), parallel.Steps(ctx, len(s.modules))
	return s, parallel.For(ctx, len(s.modules), func(worker, i int) error {
		defer done()
		m := &s.modules[i]
		m.Scores = scorers[worker].Score(ctx, s.layers[m.layer].Values, m.rows, clam.Exact)
		return nil
	})
}

// rowsOfModules lists each module's rows in a layer, given the gene in each row.
func (c clustering) rowsOfModules(genes []int) [][]int {
	rows := make([][]int, len(c.Modules))
	for row, gene := range genes {
		if module := c.Genes[gene].Module; module >= 0 {
			rows[module] = append(rows[module], row)
		}
	}
	return rows
}

func (s scores) rows(add func(...result.ModuleScore)) error {
	var rows []result.ModuleScore
	for _, m := range s.modules {
		layer := s.layers[m.layer]
		for i, sample := range layer.Samples {
			rows = append(rows, result.ModuleScore{
				Module: m.module + 1, Layer: layer.Name, Sample: sample,
				Eigengene: result.Number(m.Eigengene[i]), Mean: result.Number(m.Mean[i]), Dispersion: result.Number(m.Dispersion[i]),
			})
		}
		add(rows...)
		rows = rows[:0]
	}
	return nil
}
