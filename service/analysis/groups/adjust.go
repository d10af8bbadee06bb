package groups

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/differential"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
)

// An adjuster is a column of adjust_for, with each patient's value.
type adjuster struct {
	input.Column
	values []string
	terms  int
}

const mostTerms = 1000 // enough for the patients of a large paired study

func (d *Describer) planAdjustment() error {
	columns, err := d.Clinical.Columns("adjust_for", d.AdjustFor)
	if err != nil {
		return err
	}
	var incomplete []string
	for _, column := range columns {
		a := adjuster{Column: column, values: column.ValuesFor(d.Cohort.Patients), terms: 1}
		levels, places := input.LevelsOf(a.values)
		if len(levels) == 0 {
			return problem.Invalid("adjust_for: no patient has a value of %s.", problem.Quote(column.Name))
		}
		if err := column.CheckTyping("adjust_for", levels); err != nil {
			return err
		}
		if !column.IsQuantity() {
			a.terms = len(levels) - 1
		}
		for patient, place := range places {
			if place < 0 {
				incomplete = append(incomplete, d.Cohort.Patients[patient])
			}
		}
		d.adjusters = append(d.adjusters, a)
	}
	if d.adjustingTerms() > mostTerms {
		return problem.Invalid("adjust_for: the columns' levels make %d terms, but a model may have %d.", d.adjustingTerms(), mostTerms)
	}
	d.NoteSamples("missing_adjustment", "The differential analysis leaves out these samples, which lack a value of adjust_for.", incomplete)
	return nil
}

func (d *Describer) adjustingTerms() (terms int) {
	for _, a := range d.adjusters {
		terms += a.terms
	}
	return terms
}

// The codes of the notes that say what could not be tested.
const (
	smallGroup          = "small_group"
	confoundedCovariate = "confounded_covariate"
	untestedLayer       = "untested_layer"
)

// designFor returns a layer's model and the groups in it, or else notes why there is none.
func (d *Describer) designFor(l input.Prepared, members []int, g Groups) (*differential.Design, []string) {
	tested := d.testableIn(l, members, g)
	skip := func(code, reason string) {
		d.Notes.AddCount(code, fmt.Sprintf("%s has no differential features or pathways: %s.", l, reason), 1, nil)
	}
	if len(tested.Names) < 2 {
		skip(untestedLayer, "it needs two groups with two samples each")
		return nil, nil
	}
	covariates, owners := d.covariatesOf(members)
	design, err := differential.NewDesign(tested.Of, covariates)
	if confounded, is := errors.AsType[*differential.ConfoundedError](err); is {
		skip(confoundedCovariate, problem.Quote(owners[confounded.Covariate])+
			" in adjust_for is confounded with the groups, so its effect cannot be told from theirs")
	} else if err != nil {
		skip(untestedLayer, err.Error())
	}
	return design, tested.Names
}

// testableIn returns the groups of a layer's samples, with −1 for one that lacks a covariate or is alone in its group.
func (d *Describer) testableIn(l input.Prepared, members []int, g Groups) Groups {
	tested, sizes := Groups{Of: order.Pick(g.Of, members)}, make([]int, len(g.Names))
	for sample, patient := range members {
		if slices.ContainsFunc(d.adjusters, func(a adjuster) bool { return a.values[patient] == "" }) {
			tested.Of[sample] = -1
		} else {
			sizes[g.Of[patient]]++
		}
	}
	var small []string
	places := slices.Repeat([]int{-1}, len(g.Names))
	for group, name := range g.Names {
		if sizes[group] < 2 {
			small = append(small, name)
		} else {
			places[group], tested.Names = len(tested.Names), append(tested.Names, name)
		}
	}
	for sample, group := range tested.Of {
		if group >= 0 {
			tested.Of[sample] = places[group]
		}
	}
	message := fmt.Sprintf("%s: a group needs two samples to be tested, so these take no part in its differential analysis: %s.",
		l, problem.List(small, len(small)))
	d.Notes.AddCount(smallGroup, message, len(small), small)
	return tested
}

// covariatesOf returns a column for each quantity and each level but the first, and the variable behind each.
func (d *Describer) covariatesOf(members []int) (columns [][]float64, owners []string) {
	for _, a := range d.adjusters {
		values := order.Pick(a.values, members)
		if a.IsQuantity() {
			columns, owners = append(columns, input.Quantities(values)), append(owners, a.Name)
			continue
		}
		levels, places := input.LevelsOf(values)
		first := len(columns)
		for range len(levels) - 1 {
			columns, owners = append(columns, make([]float64, len(members))), append(owners, a.Name)
		}
		for sample, place := range places {
			if place > 0 {
				columns[first+place-1][sample] = 1
			}
		}
	}
	return columns, owners
}
