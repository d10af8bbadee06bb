package outcomes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// An adjustment is what all Cox models of a [FollowUp] have in common.
type adjustment struct {
	covariates  design
	strata      []int // each patient's, or −1 if a covariate or a stratum is missing
	strataNames []string

	mutex sync.Mutex
	alone *survival.Fit // the model without a grouping, once some comparison has needed it
}

// adjust takes a column of the survival table from the row that gave the patient's time.
func (f *FollowUp) adjust(s *study.Study, c *input.Clinical, survivalRows []int, where string) error {
	strata, err := c.Columns("strata", c.Options.Strata)
	if err != nil {
		return err
	}
	var values [][]string
	for _, column := range slices.Concat(c.Covariates, strata) {
		if column.Table == c.Survival {
			values = append(values, order.Pick(column.Values, survivalRows))
		} else {
			values = append(values, column.ValuesFor(f.Samples))
		}
	}
	if err := f.stratify(strata, values[len(c.Covariates):]); err != nil {
		return err
	}
	f.leaveOutIncomplete(s, values, where)
	return f.addCovariates(s, c.Covariates, values, where)
}

// stratify gives each combination of the columns' levels a number.
func (f *FollowUp) stratify(columns []input.Column, values [][]string) error {
	f.strata = make([]int, len(f.Samples))
	for i, column := range columns {
		levels, places := input.LevelsOf(values[i])
		if err := column.CheckTyping("strata", levels); err != nil {
			return err
		}
		numbers := map[[2]int]int{}
		for patient, place := range places {
			combination := [2]int{f.strata[patient], place}
			if _, seen := numbers[combination]; !seen {
				numbers[combination] = len(numbers)
			}
			f.strata[patient] = numbers[combination]
		}
		f.strataNames = append(f.strataNames, column.Name)
	}
	return nil
}

func (f *FollowUp) leaveOutIncomplete(s *study.Study, columns [][]string, where string) {
	var incomplete []string
	for _, values := range columns {
		for patient, value := range values {
			if value == "" {
				f.strata[patient] = -1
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
			f.addSlope(&f.covariates, covariate.Name, input.Quantities(values[i]))
			continue
		}
		levels, places := input.LevelsOf(values[i])
		if err := covariate.CheckGroups("covariates", levels); err != nil {
			return err
		}
		if err := f.CheckReference(covariate.Name, levelsIn(covariate)); err != nil {
			return err
		}
		added := f.addLevels(&f.covariates, covariate.Name, levels, places)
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

func levelsIn(column input.Column) []string {
	levels, _ := input.LevelsOf(column.Values)
	return levels
}

// checkReferences refuses a reference for a variable that has no levels in the model.
func checkReferences(c *input.Clinical, grouping string) error {
	known := []string{grouping}
	for _, covariate := range c.Covariates {
		if !covariate.IsQuantity() {
			known = append(known, covariate.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Options.Reference)) {
		if !slices.ContainsFunc(known, func(variable string) bool { return strings.EqualFold(variable, name) }) {
			return problem.Invalid("reference: %s is not among the model's variables that have levels, which are %s. "+
				"A covariate of numbers has levels only if it is in categorical.", problem.Quote(name), problem.List(known, len(known)))
		}
	}
	return nil
}

// referenceOf returns the level that the request names for a variable, or "".
func (f *FollowUp) referenceOf(variable string) string {
	for _, name := range slices.Sorted(maps.Keys(f.options.Reference)) {
		if strings.EqualFold(name, variable) {
			return string(f.options.Reference[name])
		}
	}
	return ""
}

// CheckReference refuses a reference that is not one of a variable's levels.
func (f *FollowUp) CheckReference(variable string, levels []string) error {
	level := f.referenceOf(variable)
	if level == "" || slices.Contains(levels, level) {
		return nil
	}
	return problem.Invalid("reference: %s has no level %s. It has %s.", problem.Quote(variable), problem.Quote(level), problem.List(levels, 50))
}

// fitAlone fits the covariates without any grouping.
func (f *FollowUp) fitAlone(ctx context.Context) (*survival.Fit, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.alone == nil {
		fit, err := f.Cohort.Cox(ctx, f.covariates.columns, f.strata)
		if err != nil {
			return nil, err
		}
		f.alone = &fit
	}
	return f.alone, nil
}
