package analysis

import (
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// outcomes are the survival and the covariates of those samples that have an outcome.
type outcomes struct {
	samples  []string
	places   []int // among all the samples that were asked about
	cohort   *survival.Cohort
	permuter *survival.Permuter
	unit     string

	seed         uint64
	permutations int

	complete   []bool // has every covariate
	covariates design
}

// A design is the columns of a Cox model, and the rows that will report them.
type design struct {
	terms   []result.CoxTerm
	columns [][]float64
}

func (d *design) addSlope(variable string, values []float64) {
	d.terms, d.columns = append(d.terms, result.CoxTerm{Term: variable, Variable: variable, Type: "slope"}), append(d.columns, values)
}

// addLevels compares each level with the first, counting only the patients who are in the model.
func (d *design) addLevels(variable string, levels []string, places []int, inModel []bool) {
	occurs := make([]bool, len(levels))
	for patient, place := range places {
		if inModel[patient] {
			occurs[place] = true
		}
	}
	reference := slices.Index(occurs, true)
	for level, name := range levels {
		if !occurs[level] || level == reference {
			continue
		}
		indicator := make([]float64, len(places))
		for patient, place := range places {
			if place == level {
				indicator[patient] = 1
			}
		}
		d.terms = append(d.terms, result.CoxTerm{Term: variable + name, Variable: variable, Type: "level", Level: result.Text(name), Reference: result.Text(levels[reference])})
		d.columns = append(d.columns, indicator)
	}
}

// outcomesOf matches samples to the survival table, and notes those left out. Notes start with where.
func (c *clinicalTables) outcomesOf(samples []string, where string) (*outcomes, error) {
	match := ids.MatchSurvival(samples, c.survival.Clinical)
	note := func(code, who string, samples []string) {
		c.study.noteSamples(code, where+"Survival leaves out these samples, "+who+".", samples)
	}
	note("no_clinical_record", "which the clinical table lacks", match.Unmatched)
	note("no_outcome", "which have no usable time or status", match.NoOutcome)
	note("normal_tissue", "which are normal tissue", match.Normal)
	note("repeated_patients", "whose patients are counted through another sample", match.Repeated)

	o := &outcomes{unit: c.survival.TimeUnit, seed: c.seed, permutations: c.options.Permutations}
	var found []survival.Outcome
	for place, row := range match.Rows {
		if row >= 0 {
			o.places, found = append(o.places, place), append(found, survival.Outcome{Time: c.survival.Times[row], Event: c.survival.Events[row]})
		}
	}
	o.samples, o.cohort = pick(samples, o.places), survival.NewCohort(found)
	o.permuter = survival.NewPermuter(o.cohort, o.seed, o.permutations)
	return o, c.addCovariates(o, pick(match.Rows, o.places), where)
}

const maxTerms = 200 // a Cox fit grows with their cube

func (c *clinicalTables) addCovariates(o *outcomes, survivalRows []int, where string) error {
	o.complete = slices.Repeat([]bool{true}, len(o.samples))
	values := make([][]string, len(c.covariates))
	var incomplete []string
	for i, covariate := range c.covariates {
		if values[i] = covariate.valuesFor(o.samples); covariate.table == c.survival {
			values[i] = pick(covariate.Values, survivalRows)
		}
		for patient, value := range values[i] {
			if value == "" {
				o.complete[patient], incomplete = false, append(incomplete, o.samples[patient])
			}
		}
	}
	c.study.noteSamples("missing_covariates", where+"Cox models leave out these patients, who lack a covariate.", incomplete)
	for i, covariate := range c.covariates {
		if covariate.isQuantity() {
			o.covariates.addSlope(covariate.Name, quantities(values[i]))
			continue
		}
		levels, places := levelsOf(values[i])
		if err := covariate.checkGroups("covariates", levels); err != nil {
			return err
		}
		before := len(o.covariates.terms)
		if o.covariates.addLevels(covariate.Name, levels, places, o.complete); len(o.covariates.terms) == before && len(o.samples) > 0 {
			c.study.Notes.AddCount("constant_covariate", fmt.Sprintf("%sThe covariate %s does not vary among the patients, so it has no term.", where, problem.Quote(covariate.Name)), 1, nil)
		}
		if len(o.covariates.terms) > maxTerms {
			return invalid("covariates: their levels make over %d terms, which is the most that a Cox model may have.", maxTerms)
		}
	}
	return nil
}

// restrict marks the patients who lack a covariate in the design's first column, so that the fit leaves them out.
func (d *design) restrict(complete []bool) {
	if len(d.columns) == 0 {
		return
	}
	d.columns[0] = slices.Clone(d.columns[0])
	for patient, has := range complete {
		if !has {
			d.columns[0][patient] = math.NaN()
		}
	}
}
