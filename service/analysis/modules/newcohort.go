package modules

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/preservation"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// rowsIn finds each of the first cohort's genes among a layer's features: by its id, or else by its
// symbol, or else by an id that it was translated from. A feature serves one gene, and the others get −1.
func (j *preservationJob) rowsIn(features input.Genes) []int {
	rows, taken := slices.Repeat([]int{-1}, j.first.genes.Size()), make([]bool, features.Size())
	offer := func(gene, row int) {
		if row >= 0 && rows[gene] < 0 && !taken[row] {
			rows[gene], taken[row] = row, true
		}
	}
	for gene, row := range features.PlacesOf(j.first.genes) {
		offer(gene, row)
	}
	for gene, row := range features.Find(j.names) {
		offer(gene, row)
	}
	bySource := features.Find(slices.Concat(j.first.sources...))
	for gene, ids := range j.first.sources {
		for _, row := range bySource[:len(ids)] {
			offer(gene, row)
		}
		bySource = bySource[len(ids):]
	}
	return rows
}

func withoutAbsent(rows []int) []int {
	return slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return row < 0 })
}

func (j *preservationJob) checkSharedGenes() error {
	for _, l := range j.layers {
		shared := len(withoutAbsent(j.rowsIn(l.Features)))
		if shared >= preservation.MinGenes {
			continue
		}
		hint := input.TransposeHint([]input.Layer{l}, func(l input.Layer) bool {
			return j.first.genes.Count(l.AllSamples()) >= preservation.MinGenes
		})
		return problem.New(problem.UnmatchedIDs, "%s shares %d genes with the job, but needs %d. It has %s, while the job has %s. "+
			"Both must use the same kind of id, or be translated by id_maps.%s",
			l, shared, preservation.MinGenes, problem.Examples(l.Features.Names), problem.Examples(j.names), hint)
	}
	return nil
}

// modulesIn returns the modules that a layer has enough genes of, and its rows of all the genes that both cohorts have.
func (j *preservationJob) modulesIn(place int, l input.Prepared) (modules []scoredModule, shared []int) {
	rows := j.rowsIn(l.Features)
	var untested []string
	for module, genes := range j.first.modules {
		m := scoredModule{module: module, layer: place}
		for _, gene := range genes {
			if rows[gene] >= 0 && !j.first.kme[gene].IsNull() {
				m.rows, m.firstKME = append(m.rows, rows[gene]), append(m.firstKME, float64(j.first.kme[gene]))
			}
		}
		if len(m.rows) < preservation.MinGenes {
			untested = append(untested, fmt.Sprint(module+1))
			continue
		}
		modules = append(modules, m)
	}
	shared = withoutAbsent(rows)
	j.Notes.AddCount("matched_genes", fmt.Sprintf("%s has %d of the job's %d genes.", l, len(shared), len(rows)), len(shared), nil)
	j.Notes.Add("untested_modules", fmt.Sprintf("%s has under %d genes of these modules.", l, preservation.MinGenes), untested)
	return modules, shared
}

// prepare treats a layer as the job treated its namesake, if both prove to be on one scale. A cohort
// from another platform needs choices of its own.
func (j *preservationJob) prepare(ctx context.Context) ([]input.Prepared, error) {
	notes := j.Notes
	own, err := input.Prepare(ctx, j.Study, j.layers)
	if err != nil {
		return nil, err
	}
	layers, differ := slices.Clone(j.layers), false
	repeat := func(option *string, chosen, earlier string) {
		if *option == "auto" && chosen != earlier {
			*option, differ = earlier, true
		}
	}
	for i, done := range input.Summaries(own) {
		earlier, found := j.namesake(done.Name)
		if found && earlier.Scale == done.Scale {
			repeat(&layers[i].Transform, done.Transform, earlier.Transform)
			repeat(&layers[i].Zeros, done.Zeros, earlier.Zeros)
			repeat(&layers[i].Normalize, done.Normalize, earlier.Normalize)
		}
	}
	if !differ {
		return own, nil
	}
	j.Notes = notes
	return input.Prepare(ctx, j.Study, layers)
}

// namesake finds the job's layer of that name. If each cohort has one layer, names do not matter.
func (j *preservationJob) namesake(name string) (result.LayerSummary, bool) {
	for _, earlier := range j.earlier {
		if earlier.Name == name || len(j.earlier)+len(j.layers) == 2 {
			return earlier, true
		}
	}
	return result.LayerSummary{}, false
}
