package quality

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/quality"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
)

// A trait is a clinical column to look for in the components.
type trait struct {
	input.Column
	isMeasurement bool
}

// mostTraits bounds the columns that are taken without compare.
const mostTraits = 40

func (j *job) planTraits(ctx context.Context) (err error) {
	j.clinical, err = input.OpenTables(ctx, j.Study, j.request.ClinicalTables)
	if err != nil {
		return err
	}
	if err := j.clinical.CheckMatches(j.cohort.Patients, j.cohort.Layers); err != nil {
		return err
	}
	if len(j.request.Compare) == 0 {
		j.chooseTraits()
		return nil
	}
	columns, err := j.clinical.Columns("compare", j.request.Compare)
	for _, column := range columns {
		t, levels := j.traitOf(column)
		if err := column.CheckTyping("compare", levels); err != nil {
			return err
		}
		j.traits = append(j.traits, t)
	}
	return err
}

// chooseTraits takes the first columns that vary, and are neither ids nor free text.
func (j *job) chooseTraits() {
	var untested []string
	for _, table := range j.clinical.Tables {
		for _, column := range table.Columns {
			named, err := j.clinical.Columns("compare", []string{column.Name})
			if err != nil || len(j.traits) == mostTraits { // two tables have the name
				untested = append(untested, column.Name)
				continue
			}
			t, levels := j.traitOf(named[0])
			if len(levels) > 1 && (t.isMeasurement || 2*len(levels) <= len(j.cohort.Patients)) {
				j.traits = append(j.traits, t)
			}
		}
	}
	message := fmt.Sprintf("These columns were not tested: they come after the first %d, or two tables have them. "+
		"Choose columns with compare.", mostTraits)
	j.Notes.Add("untested_columns", message, untested)
}

// traitOf takes a batch for labels, however many numbers it has.
func (j *job) traitOf(column input.Column) (t trait, levels []string) {
	var values []string
	isBatch := false
	for _, l := range j.cohort.Layers {
		values = append(values, column.ValuesFor(l.Samples)...)
		batch, has := l.BatchColumn()
		isBatch = isBatch || has && batch.Name == column.Name
	}
	levels, _ = input.LevelsOf(values)
	return trait{column, column.IsQuantity() && len(levels) > input.MostNumericLabels && !isBatch}, levels
}

// addLevels gives the samples their values of the layer's batch, or else of the first trait of labels.
func (j *job) addLevels(rows []result.SampleQuality, l input.Layer) {
	column, has := l.BatchColumn()
	if !has {
		first := slices.IndexFunc(j.traits, func(t trait) bool { return !t.isMeasurement })
		if first < 0 {
			return
		}
		column = j.traits[first].Column
	}
	for i, value := range column.ValuesFor(l.Samples) {
		rows[i].Trait, rows[i].Level = result.Text(column.Name), result.Text(value)
	}
}

func (j *job) traitRows(l input.Prepared, leading []quality.Component) (rows []result.ComponentTrait) {
	for _, t := range j.traits {
		associate := t.test(l.Samples)
		for i, component := range leading {
			found := associate(component.Scores)
			rows = append(rows, result.ComponentTrait{
				Layer: l.Name, Component: i + 1, Variance: result.Number(component.Variance), Trait: t.Name,
				Patients: found.Patients, RSquared: result.Number(found.RSquared), PValue: result.Number(found.P),
			})
		}
	}
	slices.SortStableFunc(rows, func(a, b result.ComponentTrait) int { return a.Component - b.Component })
	significance.SetQValues(rows, func(row *result.ComponentTrait) (p, q *result.Number) { return &row.PValue, &row.QValue })
	return rows
}

func (t trait) test(samples []string) func(scores []float64) quality.Association {
	values := t.ValuesFor(samples)
	if t.isMeasurement {
		quantities := input.Quantities(values)
		return func(scores []float64) quality.Association { return quality.WithQuantity(scores, quantities) }
	}
	_, levelOf := input.LevelsOf(values)
	return func(scores []float64) quality.Association { return quality.WithLevels(scores, levelOf) }
}
