// Package outcomes compares the survival of groups of patients: Kaplan-Meier curves, log-rank tests
// and Cox models. Jobs use it for subtypes, markers and modules, and /v1/survival for any groups.
package outcomes

import (
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// A FollowUp is the survival and the covariates of those samples that have a time and a status.
type FollowUp struct {
	Samples []string
	Places  []int // among all the samples that were asked about
	Cohort  *survival.Cohort

	unit         string
	seed         uint64
	permutations int
	permuter     *survival.Permuter

	complete   []bool // has every covariate
	covariates design
}

// Follow matches samples to the survival table, and notes those left out. The notes start with where.
func Follow(s *study.Study, c *input.Clinical, seed uint64, samples []string, where string) (*FollowUp, error) {
	match := ids.MatchSurvival(samples, c.Survival.Clinical)
	note := func(code, who string, samples []string) {
		s.NoteSamples(code, where+"Survival leaves out these samples, "+who+".", samples)
	}
	note("no_clinical_record", "which the clinical table lacks", match.Unmatched)
	note("no_outcome", "which have no usable time or status", match.NoOutcome)
	note("normal_tissue", "which are normal tissue", match.Normal)
	note("repeated_patients", "whose patients are counted through another sample", match.Repeated)

	f := &FollowUp{unit: c.Survival.TimeUnit, seed: seed, permutations: c.Options.Permutations}
	var found []survival.Outcome
	for place, row := range match.Rows {
		if row >= 0 {
			f.Places = append(f.Places, place)
			found = append(found, survival.Outcome{Time: c.Survival.Times[row], Event: c.Survival.Events[row]})
		}
	}
	f.Samples, f.Cohort = order.Pick(samples, f.Places), survival.NewCohort(found)
	f.permuter = survival.NewPermuter(f.Cohort, seed, f.permutations)
	values := f.covariateValues(c, order.Pick(match.Rows, f.Places))
	f.findComplete(s, values, where)
	return f, f.addCovariates(s, c.Covariates, values, where)
}

// covariateValues takes a covariate of the survival table from the row that gave the patient's time.
func (f *FollowUp) covariateValues(c *input.Clinical, survivalRows []int) [][]string {
	values := make([][]string, len(c.Covariates))
	for i, covariate := range c.Covariates {
		if covariate.Table == c.Survival {
			values[i] = order.Pick(covariate.Values, survivalRows)
		} else {
			values[i] = covariate.ValuesFor(f.Samples)
		}
	}
	return values
}

func (f *FollowUp) findComplete(s *study.Study, covariates [][]string, where string) {
	f.complete = slices.Repeat([]bool{true}, len(f.Samples))
	var incomplete []string
	for _, values := range covariates {
		for patient, value := range values {
			if value == "" {
				f.complete[patient] = false
				incomplete = append(incomplete, f.Samples[patient])
			}
		}
	}
	s.NoteSamples("missing_covariates", where+"Cox models leave out these patients, who lack a covariate.", incomplete)
}

const maxTerms = 200 // a Cox fit grows with their cube

func (f *FollowUp) addCovariates(s *study.Study, covariates []input.Column, values [][]string, where string) error {
	for i, covariate := range covariates {
		if covariate.IsQuantity() {
			f.covariates.addSlope(covariate.Name, input.Quantities(values[i]))
			continue
		}
		levels, places := input.LevelsOf(values[i])
		if err := covariate.CheckGroups("covariates", levels); err != nil {
			return err
		}
		added := f.covariates.addLevels(covariate.Name, levels, places, f.complete)
		if added == 0 && len(f.Samples) > 0 {
			message := fmt.Sprintf("%sThe covariate %s does not vary among the patients, so it has no term.", where, problem.Quote(covariate.Name))
			s.Notes.AddCount("constant_covariate", message, 1, nil)
		}
		if len(f.covariates.terms) > maxTerms {
			return problem.Invalid("covariates: their levels make over %d terms, which is the most that a Cox model may have.", maxTerms)
		}
	}
	return nil
}
