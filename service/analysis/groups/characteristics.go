package groups

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

const (
	mutationBurden = "mutation_burden"
	kruskalWallis  = "kruskal_wallis"
	mostLevels     = 50 // more are ids or free text
)

func (d *Describer) planCharacteristics() (err error) {
	if d.compared, err = d.Clinical.Columns("compare", d.Compare); err != nil {
		return err
	}
	for _, column := range d.compared {
		levels, _ := input.LevelsOf(column.ValuesFor(d.Cohort.Patients))
		if err := column.CheckTyping("compare", levels); err != nil {
			return err
		}
	}
	return nil
}

// Compared returns the columns of compare.
func (d *Describer) Compared() []input.Column { return d.compared }

// A trait is one variable's rows, and the test that they share.
type trait struct {
	rows   []result.Characteristic
	test   string
	p      significance.LogP
	reason error
}

func (d *Describer) publishCharacteristics(ctx context.Context, g Groups, burden []float64) error {
	var traits []trait
	for _, column := range d.compared {
		traits = append(traits, d.summarise(ctx, column, g))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if burden != nil {
		traits = append(traits, measure(mutationBurden, burden, g))
	}
	if traits == nil {
		return nil
	}
	ps := make([]float64, len(traits))
	for i := range traits {
		if traits[i].reason != nil {
			traits[i].p, traits[i].test = significance.LogP(math.NaN()), ""
		}
		ps[i] = traits[i].p.Value()
	}
	return study.PublishEach(d.Study, result.Characteristics, func(add func(...result.Characteristic)) error {
		for i, q := range significance.BenjaminiHochberg(ps) {
			add(traits[i].tested(q)...)
		}
		return nil
	})
}

func (t trait) tested(q float64) []result.Characteristic {
	for i := range t.rows {
		row := &t.rows[i]
		row.Test, row.PValue, row.Log10P, row.QValue = result.Text(t.test), result.Number(t.p.Value()), result.Number(t.p.Log10()), result.Number(q)
		if t.reason != nil {
			row.Reason = result.Text(t.reason.Error())
		}
	}
	return t.rows
}

// isMeasurement takes a column of numbers for labels if it has only a few, as for grades.
func isMeasurement(column input.Column, levels []string) bool {
	return len(levels) == 0 || column.IsQuantity() && len(levels) > input.MostNumericLabels
}

func (d *Describer) summarise(ctx context.Context, column input.Column, g Groups) trait {
	values := column.ValuesFor(d.Cohort.Patients)
	levels, places := input.LevelsOf(values)
	if isMeasurement(column, levels) {
		return measure(column.Name, input.Quantities(values), g)
	}
	counts, missing := make([]int, len(levels)*len(g.Names)), make([]int, len(g.Names))
	for patient, place := range places {
		if place < 0 {
			missing[g.Of[patient]]++
		} else {
			counts[place*len(g.Names)+g.Of[patient]]++
		}
	}
	var t trait
	sizes := g.sizes()
	if len(levels) > mostLevels {
		for group, name := range g.Names {
			t.rows = append(t.rows, cell(column.Name, name, sizes[group]-missing[group], missing[group]))
		}
		t.reason = fmt.Errorf("it has %d different values, but at most %d are tabulated", len(levels), mostLevels)
		return t
	}
	for at, count := range counts {
		group := at % len(g.Names)
		row := cell(column.Name, g.Names[group], count, missing[group])
		row.Level, row.Share = result.Text(levels[at/len(g.Names)]), result.Number(float64(count)/float64(sizes[group]-missing[group]))
		t.rows = append(t.rows, row)
	}
	p, method, reason := agreement.NewTable(g.Of, places).Independence(ctx, random.Stream(d.Seed, "characteristics", 0))
	t.p, t.test, t.reason = p, string(method), reason
	return t
}

func cell(variable, group string, count, missing int) result.Characteristic {
	null := result.Null()
	return result.Characteristic{Variable: variable, Subtype: group, Count: count, Missing: missing, Share: null, Median: null, Q1: null, Q3: null}
}

func measure(variable string, values []float64, g Groups) trait {
	test, _, reason := agreement.KruskalWallis(g.Of, values)
	t, byGroup := trait{test: kruskalWallis, p: test.P(), reason: reason}, make([][]float64, len(g.Names))
	for patient, value := range values {
		if !math.IsNaN(value) {
			byGroup[g.Of[patient]] = append(byGroup[g.Of[patient]], value)
		}
	}
	for group, size := range g.sizes() {
		own := byGroup[group]
		row := cell(variable, g.Names[group], len(own), size-len(own))
		if len(own) > 0 {
			slices.Sort(own)
			row.Q1, row.Median, row.Q3 = quantile(own, 0.25), quantile(own, 0.5), quantile(own, 0.75)
		}
		t.rows = append(t.rows, row)
	}
	return t
}

// quantile interpolates as R's does by default, which gonum's does not.
func quantile(sorted []float64, share float64) result.Number {
	whole, part := math.Modf(share * float64(len(sorted)-1))
	below, above := sorted[int(whole)], sorted[min(int(whole)+1, len(sorted)-1)]
	return result.Number(below + part*(above-below))
}
