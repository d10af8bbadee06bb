package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
)

// clinicalTables are a request's clinical data.
type clinicalTables struct {
	study      *Study
	options    Outcomes
	seed       uint64
	tables     []*clinicalTable
	survival   *clinicalTable // nil if none has outcomes
	covariates []column
}

type clinicalTable struct {
	*dataset.Clinical
	name string
}

func (s *Study) openClinical(ctx context.Context, options Outcomes, seed uint64) (*clinicalTables, error) {
	c := &clinicalTables{study: s, options: options, seed: seed}
	for i, id := range options.Clinical {
		found, err := s.find(ctx, fmt.Sprintf("clinical[%d]", i), id, dataset.KindClinical)
		if err != nil {
			return nil, err
		}
		table := &clinicalTable{name: found.Name}
		if table.Clinical, err = content[dataset.Clinical](ctx, s, found); err != nil {
			return nil, err
		}
		if c.tables = append(c.tables, table); table.Times == nil {
			continue
		}
		if c.survival != nil {
			s.Notes.AddCount("second_survival_table", fmt.Sprintf("Outcomes come from %s alone. %s only adds its other columns.", problem.Quote(c.survival.name), problem.Quote(table.name)), 1, nil)
		}
		c.survival = cmp.Or(c.survival, table)
	}
	if _, err := c.columns("categorical", options.Categorical); err != nil {
		return nil, err
	}
	var err error
	if c.covariates, err = c.columns("covariates", options.Covariates); err == nil && len(c.covariates) > 0 && c.survival == nil {
		err = invalid("covariates: no table in clinical has survival, so there is nothing to adjust.")
	}
	return c, err
}

// checkMatches refuses a table that knows none of the samples.
func (c *clinicalTables) checkMatches(samples []string, layers []*layer) error {
	for _, table := range c.tables {
		if sharedSamples(samples, table.IDs) == 0 && !slices.ContainsFunc(ids.MatchSurvival(samples, table.Clinical).Rows, func(row int) bool { return row >= 0 }) {
			return problem.New(problem.UnmatchedIDs, "The clinical table %s shares no id with the data. It has %s, while the data has %s.%s",
				problem.Quote(table.name), examples(table.IDs), examples(samples),
				transposeHint(layers, func(l *layer) bool { return sharedSamples(l.features.names, table.IDs) > 0 }))
		}
	}
	return nil
}

// columns finds the columns that a field of the request names.
func (c *clinicalTables) columns(field string, names []string) ([]column, error) {
	columns := make([]column, len(names))
	for i, name := range names {
		var exact, loose []column
		var all []string
		for _, table := range c.tables {
			for _, candidate := range table.Columns {
				found := column{candidate, table, slices.ContainsFunc(c.options.Categorical, func(n string) bool { return strings.EqualFold(n, candidate.Name) })}
				if all = append(all, candidate.Name); candidate.Name == name {
					exact = append(exact, found)
				} else if strings.EqualFold(candidate.Name, name) {
					loose = append(loose, found)
				}
			}
		}
		if exact == nil {
			exact = loose
		}
		switch {
		case len(c.tables) == 0:
			return nil, invalid("%s: this names clinical columns, but the request has no clinical table.", field)
		case len(exact) == 0:
			return nil, invalid("%s: there is no column %s. The columns are: %s.", field, problem.Quote(name), cmp.Or(problem.List(all, 200), "none"))
		case len(exact) > 1:
			return nil, invalid("%s: both %s and %s have a column %s. Keep it in one of them.", field, problem.Quote(exact[0].table.name), problem.Quote(exact[1].table.name), problem.Quote(name))
		}
		columns[i] = exact[0]
	}
	return columns, nil
}
