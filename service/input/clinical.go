package input

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// Clinical is a request's clinical data.
type Clinical struct {
	Options    model.ClinicalOptions
	Tables     []*ClinicalTable
	Survival   *ClinicalTable // nil if none has times and events
	Covariates []Column
}

// A ClinicalTable is one dataset of it.
type ClinicalTable struct {
	*dataset.Clinical
	Name string
}

// OpenClinical reads the tables, and finds the covariates.
func OpenClinical(ctx context.Context, s *study.Study, options model.ClinicalOptions) (*Clinical, error) {
	c := &Clinical{Options: options}
	for i, id := range options.Clinical {
		d, err := s.Dataset(ctx, fmt.Sprintf("clinical[%d]", i), id, dataset.KindClinical)
		if err != nil {
			return nil, err
		}
		content, err := study.Content[dataset.Clinical](ctx, s, d)
		if err != nil {
			return nil, err
		}
		c.add(s, &ClinicalTable{content, d.Name})
	}
	c.linkSamples()
	_, err := c.Columns("categorical", options.Categorical)
	if err != nil {
		return nil, err
	}
	if err := c.applyOptions(s); err != nil {
		return nil, err
	}
	if c.Covariates, err = c.Columns("covariates", options.Covariates); err != nil {
		return nil, err
	}
	if len(c.Covariates) > 0 && c.Survival == nil {
		return nil, problem.Invalid("covariates: no table in clinical has survival, so there is nothing to adjust.")
	}
	return c, nil
}

func (c *Clinical) add(s *study.Study, table *ClinicalTable) {
	c.Tables = append(c.Tables, table)
	switch {
	case table.Times == nil:
	case c.Survival == nil:
		c.Survival = table
	default:
		message := fmt.Sprintf("Outcomes come from %s alone. %s only adds its other columns.", problem.Quote(c.Survival.Name), problem.Quote(table.Name))
		s.Notes.AddCount("second_survival_table", message, 1, nil)
	}
}

// linkSamples lets samples find their patients' rows, through any table that names both.
func (c *Clinical) linkSamples() {
	var links []*dataset.Clinical
	for _, table := range c.Tables {
		if table.Patients != nil {
			links = append(links, table.Clinical)
		}
	}
	for _, table := range c.Tables {
		for _, samples := range links {
			table.Clinical = ids.ThroughSamples(table.Clinical, samples)
		}
	}
}

// CheckMatches refuses a table that knows none of the samples.
func (c *Clinical) CheckMatches(samples []string, layers []Layer) error {
	for _, table := range c.Tables {
		if SharedSamples(samples, table.IDs) > 0 || found(ids.MatchSurvival(samples, table.Clinical).Rows) > 0 {
			continue
		}
		hint := TransposeHint(layers, func(l Layer) bool { return SharedSamples(l.Features.Names, table.IDs) > 0 })
		return problem.New(problem.UnmatchedIDs, "The clinical table %s shares no id with the data. It has %s, while the data has %s.%s",
			problem.Quote(table.Name), problem.Examples(table.IDs), problem.Examples(samples), hint)
	}
	return nil
}

// Columns finds the columns that a field of the request names.
func (c *Clinical) Columns(field string, names []string) ([]Column, error) {
	columns := make([]Column, len(names))
	for i, name := range names {
		matches := c.columnsWhere(func(candidate string) bool { return candidate == name })
		if matches == nil {
			matches = c.columnsWhere(func(candidate string) bool { return strings.EqualFold(candidate, name) })
		}
		switch {
		case len(c.Tables) == 0:
			return nil, problem.Invalid("%s: this names clinical columns, but the request has no clinical table.", field)
		case len(matches) == 0:
			return nil, problem.Invalid("%s: there is no column %s. The columns are: %s.", field, problem.Quote(name), c.listColumns())
		case len(matches) > 1:
			return nil, problem.Invalid("%s: both %s and %s have a column %s. Keep it in one of them.",
				field, problem.Quote(matches[0].Table.Name), problem.Quote(matches[1].Table.Name), problem.Quote(name))
		}
		columns[i] = matches[0]
	}
	return columns, nil
}

func (c *Clinical) columnsWhere(wanted func(name string) bool) (columns []Column) {
	for _, table := range c.Tables {
		for _, column := range table.Columns {
			if wanted(column.Name) {
				categorical := slices.ContainsFunc(c.Options.Categorical, func(name string) bool { return strings.EqualFold(name, column.Name) })
				columns = append(columns, Column{column, table, categorical})
			}
		}
	}
	return columns
}

func (c *Clinical) listColumns() string {
	const mostListed = 200
	var names []string
	for _, column := range c.columnsWhere(func(string) bool { return true }) {
		names = append(names, column.Name)
	}
	return cmp.Or(problem.List(names, mostListed), "none")
}
