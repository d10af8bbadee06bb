package modules

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/result"
)

var scoresResult = jobkind.Table(result.ModuleScores, "Module activity in each sample",
	"For each layer that measures at least three of a module's genes, or five in a new cohort.")

// scores sum up each module in each sample.
type scores struct {
	layers  []input.Prepared // z-scored
	modules []scoredModule   // by module, and then by layer
}

// A scoredModule is a module as one layer measures it.
type scoredModule struct {
	module, layer int
	rows          []int     // in the layer
	firstKME      []float64 // beside the rows, if the module was found in another cohort
	clam.Scores
}

// scoreModules takes z-scored layers.
func (f *finder) scoreModules(ctx context.Context, layers []input.Prepared, found clustering) (scores, error) {
	s := scores{layers: layers}
	for layer, neighborhood := range f.neighborhoods {
		for module, rows := range found.rowsOfModules(neighborhood.Genes) {
			if len(rows) >= clam.MinScoredGenes {
				s.modules = append(s.modules, scoredModule{module: module, layer: layer, rows: rows})
			}
		}
	}
	return s, s.compute(ctx)
}

// compute puts the modules in order, and fills in their scores.
func (s scores) compute(ctx context.Context) error {
	slices.SortStableFunc(s.modules, func(a, b scoredModule) int { return a.module - b.module })
	scorers, done := make([]clam.Scorer, parallel.Workers(ctx)), parallel.Steps(ctx, len(s.modules))
	return parallel.For(ctx, len(s.modules), func(worker, i int) error {
		defer done()
		m := &s.modules[i]
		if m.firstKME == nil {
			m.Scores = scorers[worker].Score(ctx, s.layers[m.layer].Values, m.rows, clam.Exact)
		} else {
			m.Scores = scorers[worker].ScoreAs(ctx, s.layers[m.layer].Values, m.rows, m.firstKME)
		}
		return ctx.Err()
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
