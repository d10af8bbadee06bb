package groups

import (
	"context"
	"fmt"
	"math"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// fewestCarriers is how many patients must have a gene mutated for it to be tested.
const fewestCarriers = 5

const untestedMutations = "untested_mutations"

// publishMutations also returns each patient's number of mutated genes, or nil without mutations.
func (d *Describer) publishMutations(ctx context.Context, g Groups) (burden []float64, err error) {
	if d.mutations == nil {
		return nil, nil
	}
	calls := d.mutations.Of(d.Cohort.Patients)
	genes := calls.Commonest(fewestCarriers)
	if len(genes) == 0 {
		d.Notes.AddCount(untestedMutations, fmt.Sprintf("No gene is mutated in %d patients, so none was tested.", fewestCarriers), 1, nil)
	}
	err = study.PublishEach(d.Study, result.Mutations, func(add func(...result.Mutation)) error {
		for group := range g.Names {
			if err := d.testGenes(ctx, calls, genes, g, group, add); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return burdenOf(calls), study.PublishEach(d.Study, result.MutationCalls, func(add func(...result.MutationCall)) error {
		for _, gene := range genes {
			for _, c := range calls.Carriers[gene] {
				add(result.MutationCall{
					Sample: d.Cohort.Patients[c.Patient], Subtype: g.Names[g.Of[c.Patient]], Gene: calls.Genes.Names[gene], Effect: string(c.Effect),
				})
			}
		}
		return nil
	})
}

// testGenes tests one group against the rest.
func (d *Describer) testGenes(ctx context.Context, calls input.Calls, genes []int, g Groups, group int, add func(...result.Mutation)) error {
	const genesPerTask = 64
	var sequenced agreement.Fourfold
	for patient, own := range g.Of {
		switch {
		case !calls.Sequenced[patient]:
		case own == group:
			sequenced.Patients++
		default:
			sequenced.Others++
		}
	}
	if sequenced.Patients == 0 || sequenced.Others == 0 {
		message := fmt.Sprintf("The group %s has no test of mutations, which needs sequenced patients both in it and outside it.",
			problem.Quote(g.Names[group]))
		d.Notes.AddCount(untestedMutations, message, 1, nil)
		return nil
	}
	rows, ps, descriptive := make([]result.Mutation, len(genes)), make([]significance.LogP, len(genes)), d.madeGroups(d.Mutations)
	err := parallel.Ranges(ctx, len(genes), genesPerTask, func(_, from, to int) error {
		for i := from; i < to; i++ {
			table := sequenced
			for _, carrier := range calls.Carriers[genes[i]] {
				if g.Of[carrier.Patient] == group {
					table.With++
				} else {
					table.OthersWith++
				}
			}
			p, oddsRatio := table.Fisher()
			ps[i], rows[i] = p, result.Mutation{
				Subtype: g.Names[group], Gene: calls.Genes.Names[genes[i]], Descriptive: descriptive,
				Mutated: table.With, Patients: table.Patients, OthersMutated: table.OthersWith, Others: table.Others,
				OddsRatio: result.Number(oddsRatio), PValue: result.Number(p.Value()), Log10P: result.Number(p.Log10()),
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	tests, qs := byRisingP(ps)
	for rank, i := range tests {
		rows[i].QValue = result.Number(qs[rank])
		add(rows[i])
	}
	return nil
}

func burdenOf(calls input.Calls) []float64 {
	burden := make([]float64, len(calls.Sequenced))
	for patient, sequenced := range calls.Sequenced {
		if !sequenced {
			burden[patient] = math.NaN()
		}
	}
	for _, carriers := range calls.Carriers {
		for _, carrier := range carriers {
			burden[carrier.Patient]++
		}
	}
	return burden
}
