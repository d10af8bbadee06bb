package input

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study"
)

// applyOptions recodes the tables' columns, and then chooses the endpoint.
func (c *Clinical) applyOptions(s *study.Study) error {
	recodings, err := c.findRecodings(s)
	if err != nil {
		return err
	}
	for _, table := range c.Tables {
		for i := range table.Columns {
			recode(&table.Columns[i], recodings[table.Columns[i].Name])
		}
	}
	o := c.Options
	if o.Endpoint != "" {
		return c.chooseEndpoint(o.Endpoint)
	}
	if c.Survival == nil && (o.MaxTime > 0 || len(o.Strata)+len(o.Reference) > 0) {
		return problem.Invalid("clinical: max_time, strata and reference are about survival, but no table has any.")
	}
	return nil
}

type recoding = map[string]model.GroupLabel

// findRecodings returns the request's, by the columns' own names. An old value that no row has is probably mistyped.
func (c *Clinical) findRecodings(s *study.Study) (map[string]recoding, error) {
	names := slices.Sorted(maps.Keys(c.Options.Recode))
	columns, err := c.Columns("recode", names)
	if err != nil {
		return nil, err
	}
	recodings := map[string]recoding{}
	for i, column := range columns {
		wanted := c.Options.Recode[names[i]]
		absent := maps.Clone(wanted)
		for _, value := range column.Values {
			delete(absent, value)
		}
		unused := slices.Sorted(maps.Keys(absent))
		if len(unused) > 0 && len(unused) == len(wanted) {
			levels, _ := LevelsOf(column.Values)
			return nil, problem.Invalid("recode: the column %s has none of the values %s. It has %s.",
				problem.Quote(column.Name), problem.Examples(unused), problem.List(levels, 30))
		}
		s.Notes.Add("unused_recoding", fmt.Sprintf("The column %s lacks these values of recode.", problem.Quote(column.Name)), unused)
		recodings[column.Name] = wanted
	}
	return recodings, nil
}

// recode also makes "Unknown" and the like missing, unless the request says what they become.
func recode(column *dataset.Column, wanted recoding) {
	if column.Numeric && wanted == nil {
		return
	}
	changed := false
	for row, old := range column.Values {
		if value, named := wanted[old]; named || clinical.IsUnknown(old) {
			column.Values[row], changed = string(value), true
		}
	}
	if changed {
		column.Numeric = true
		for row, number := range Quantities(column.Values) {
			column.Numeric = column.Numeric && (column.Values[row] == "" || !math.IsNaN(number) && !math.IsInf(number, 0))
		}
	}
}

// chooseEndpoint takes the outcomes from the first table that has the endpoint.
func (c *Clinical) chooseEndpoint(name string) error {
	for _, table := range c.Tables {
		other, err := clinical.WithEndpoint(table.Clinical, name)
		if err != nil {
			return err
		}
		if other != nil {
			table.Clinical, c.Survival = other, table
			return nil
		}
	}
	return problem.Invalid("endpoint: no clinical table has a time and an event named after %s, as in PFI.time and PFI, or PFS_MONTHS "+
		"and PFS_STATUS. Leave it out for the outcome that the upload found. The other columns are: %s.", problem.Quote(name), c.listColumns())
}
