package groups

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/differential"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

const leadingGenes = 10

func (d *Describer) publishPathways(ctx context.Context, layers []rankedLayer) error {
	if len(d.Libraries) == 0 {
		return nil
	}
	tested := make([]bool, len(d.Libraries))
	err := study.PublishInParallel(d.Study, result.Pathways, func(add codec.RangeAdder[result.Pathway]) error {
		done := parallel.Steps(ctx, len(layers)*len(d.Libraries))
		for _, l := range layers {
			for i, library := range d.Libraries {
				sets := d.testableSets(library, l.Features)
				if len(sets) > 0 {
					if err := l.testSets(study.Quiet(ctx), library, sets, add); err != nil {
						return err
					}
					tested[i] = true
				}
				done()
			}
		}
		return nil
	})
	for i, library := range d.Libraries {
		if !tested[i] && len(layers) > 0 {
			message := fmt.Sprintf("The library %s gives no pathways: none of its sets has %d to %d features of a tested layer.",
				problem.Quote(library.Name), d.MinSetSize, d.MaxSetSize)
			d.Notes.AddCount("no_pathways", message, len(library.Sets), nil)
		}
	}
	return err
}

// A testedSet is one of a library's, cut down to a layer's features.
type testedSet struct {
	*dataset.GeneSet
	features []int
}

func (d *Describer) testableSets(library *input.Library, features input.Genes) (sets []testedSet) {
	const fewestFeatures = 3 // which leaves the test one degree of freedom
	if features.Size() < fewestFeatures {
		return nil
	}
	for i, members := range library.SetsWithin(features) {
		if len(members) >= d.MinSetSize && len(members) <= min(d.MaxSetSize, features.Size()-1) {
			sets = append(sets, testedSet{GeneSet: &library.Sets[i], features: members})
		}
	}
	return sets
}

// A family is the tests of one library's sets in one group.
type family struct {
	ranking differential.Ranking
	t       []float64 // by set
	p       []significance.LogP
	sets    []int     // by rising p
	q       []float64 // in that order
	found   int       // how many of them are significant

	scoreT, scoreP, scoreQ []float64 // of those
}

func (l rankedLayer) testSets(ctx context.Context, library *input.Library, sets []testedSet, addRanges codec.RangeAdder[result.Pathway]) error {
	families := make([]family, len(l.groups))
	err := parallel.For(ctx, len(families), func(_, group int) error {
		families[group] = rankSets(l.t[group], sets)
		return nil
	})
	if err != nil {
		return err
	}
	scores, err := l.scoreFound(ctx, families, sets)
	if err != nil {
		return err
	}
	for group := range families {
		l.confirm(&families[group], func(set int) float64 { return scores[set][group] })
	}
	return addRanges(ctx, len(families)*len(sets), rowsPerRange/2, func(_, from, to int, add func(...result.Pathway)) {
		row := make([]result.Pathway, 1)
		for i := from; i < to; i++ {
			group := i / len(sets)
			row[0] = l.rowOf(&families[group], i%len(sets), sets)
			row[0].Subtype, row[0].Library, row[0].LibraryID = l.groups[group], library.Name, library.ID
			add(row...)
		}
	})
}

func rankSets(t []float64, sets []testedSet) family {
	f := family{ranking: differential.NewRanking(t), t: make([]float64, len(sets)), p: make([]significance.LogP, len(sets))}
	for i, set := range sets {
		f.t[i], f.p[i] = f.ranking.Test(set.features)
	}
	f.sets, f.q = byRisingP(f.p)
	for rank, q := range f.q {
		if q <= significance.Level {
			f.found = rank + 1
		}
	}
	return f
}

// scoreFound returns the t of each set's score in each group, or nil for a set that no group found.
func (l rankedLayer) scoreFound(ctx context.Context, families []family, sets []testedSet) ([][]float64, error) {
	var found []int
	for _, f := range families {
		found = append(found, f.sets[:f.found]...)
	}
	slices.Sort(found)
	found = slices.Compact(found)
	members, scores := make([][]int, len(found)), make([][]float64, len(sets))
	for i, set := range found {
		members[i] = sets[set].features
	}
	ts, err := l.scorer.Test(ctx, members)
	for i, t := range ts {
		scores[found[i]] = t
	}
	return scores, err
}

// confirm tests the score of each set that the ranking found.
func (l rankedLayer) confirm(f *family, scoreOf func(set int) float64) {
	for _, set := range f.sets[:f.found] {
		f.scoreT, f.scoreP = append(f.scoreT, scoreOf(set)), append(f.scoreP, l.scorer.P(scoreOf(set)).Value())
	}
	f.scoreQ = significance.BenjaminiHochbergPadded(f.scoreP, len(f.sets)-f.found)
}

// rowOf describes the set of that rank by p. It must pass both tests, in one direction.
func (l rankedLayer) rowOf(f *family, rank int, sets []testedSet) result.Pathway {
	i := f.sets[rank]
	row := result.Pathway{
		Layer: l.Name, Term: sets[i].Name, Description: sets[i].Description, SetSize: len(sets[i].features),
		Direction: result.DirectionOf(f.t[i]), PValue: result.Number(f.p[i].Value()), Log10P: result.Number(f.p[i].Log10()),
		QValue: result.Number(f.q[rank]), RankQ: result.Number(f.q[rank]), ScoreP: result.Null(), ScoreQ: result.Null(),
		Descriptive: l.descriptive, Genes: order.Pick(l.Features.Names, f.ranking.Leading(sets[i].features, f.t[i], leadingGenes)),
	}
	if rank >= f.found {
		return row
	}
	row.ScoreP, row.ScoreQ = result.Number(f.scoreP[rank]), result.Number(f.scoreQ[rank])
	row.QValue = max(row.RankQ, row.ScoreQ)
	if result.DirectionOf(f.scoreT[rank]) != row.Direction {
		row.QValue = 1
	}
	return row
}
