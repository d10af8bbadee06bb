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
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A rankedLayer is what the test of pathways needs from that of a layer's features.
type rankedLayer struct {
	input.Prepared
	descriptive bool
	groups      []string
	t           [][]float64 // by group, then feature
	scorer      *differential.Scorer
}

func (d *Describer) publishDifferential(ctx context.Context, layers []input.Prepared, g Groups) (ranked []rankedLayer, err error) {
	if len(layers) == 0 {
		return nil, nil
	}
	err = study.PublishInParallel(d.Study, result.Differentials, func(add codec.RangeAdder[result.Differential]) error {
		done := parallel.Steps(ctx, len(layers))
		for i, l := range layers {
			design, names := d.designFor(l, d.Cohort.Members[i], g)
			if design != nil {
				r := rankedLayer{Prepared: l, groups: names, descriptive: d.holdsCalls(l) || d.madeGroups(d.Cohort.Layers[i].Dataset)}
				if err := r.test(study.Quiet(ctx), design, add); err != nil {
					return err
				}
				ranked = append(ranked, r)
			}
			done()
		}
		return nil
	})
	return ranked, err
}

// holdsCalls notes a layer of a few distinct values. One rare call in a small group gives it a huge t by chance.
func (d *Describer) holdsCalls(l input.Prepared) bool {
	var distinct []float64
	for _, value := range l.Values.Data {
		if !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
		if len(distinct) > input.MostNumericLabels {
			return false
		}
	}
	message := fmt.Sprintf("%s holds calls, for which the p-values of a t-test are too small. Its differential features are descriptive.", l)
	d.Notes.AddCount("layer_of_calls", message, 1, nil)
	return true
}

// test adds the layer's rows, and keeps their t.
func (r *rankedLayer) test(ctx context.Context, design *differential.Design, addRanges codec.RangeAdder[result.Differential]) error {
	contrasts, scorer, err := design.Test(ctx, r.Values)
	if err != nil {
		return err
	}
	r.scorer = scorer
	orders, qs := make([][]int, len(contrasts)), make([][]float64, len(contrasts))
	err = parallel.For(ctx, len(contrasts), func(_, group int) error {
		orders[group], qs[group] = byRisingP(contrasts[group].P)
		return nil
	})
	if err != nil {
		return err
	}
	for _, c := range contrasts {
		r.t = append(r.t, c.T)
	}
	features := r.Features.Size()
	return addRanges(ctx, len(contrasts)*features, rowsPerRange, func(_, from, to int, add func(...result.Differential)) {
		row := make([]result.Differential, 1)
		for i := from; i < to; i++ {
			group, rank := i/features, i%features
			c, feature := &contrasts[group], orders[group][rank]
			row[0] = result.Differential{
				Subtype: r.groups[group], Layer: r.Name, Feature: r.Features.Names[feature],
				Effect: result.Number(c.Effect[feature]), T: result.Number(c.T[feature]), AUC: result.Number(c.AUC[feature]),
				PValue: result.Number(c.P[feature].Value()), Log10P: result.Number(c.P[feature].Log10()),
				QValue: result.Number(qs[group][rank]), Descriptive: r.descriptive, SourceIDs: r.SourceIDs(feature),
			}
			add(row...)
		}
	})
}

const rowsPerRange = 2000

// byRisingP orders a family of tests, and returns their q-values in that order.
func byRisingP(ps []significance.LogP) (tests []int, qs []float64) {
	tests, sorted := order.Rising(ps), make([]float64, len(ps))
	for rank, test := range tests {
		sorted[rank] = ps[test].Value()
	}
	return tests, significance.BenjaminiHochberg(sorted)
}
