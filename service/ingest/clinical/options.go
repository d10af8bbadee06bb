package clinical

import (
	"slices"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// Options say how to read a clinical table.
type Options struct {
	ingest.TableOptions
	IDColumn       string `query:"id_column" doc:"The column of patient or sample ids, by name or by number from 1. By default it is found by its name."`
	TimeColumn     string `query:"time_column" doc:"The column of follow-up times. By default overall survival, found by its name."`
	EventColumn    string `query:"event_column" doc:"The column that says whether the event happened. By default it is found by its name."`
	FollowUpColumn string `json:",omitzero" query:"follow_up_column" doc:"Where time_column has times only for the events, the column with the times of the censored."`
	EventValue     string `query:"event_value" doc:"The value that means the event happened. Every other value then means censored."`
	TimeUnit       string `query:"time_unit" enum:"days,weeks,months,years" doc:"Labels the results; times are never converted. By default from the time column's name."`
	Survival       string `query:"survival" enum:"true,false" doc:"false accepts a table of labels alone."`
}

func (o Options) check() error {
	if _, err := ingest.Choose("survival", o.Survival, map[string]bool{"true": true, "false": false}); err != nil {
		return err
	}
	if o.TimeUnit != "" && !timeUnits.Has(o.TimeUnit) {
		return ingest.InvalidOption("time_unit is %s, but must be one of %s.", problem.Quote(o.TimeUnit), problem.List(timeUnits, len(timeUnits)))
	}
	if o.Survival == "false" && o.choosesSurvival() {
		return ingest.InvalidOption("survival=false cannot go with time_column, follow_up_column, event_column, event_value or time_unit.")
	}
	return nil
}

func (o Options) choosesSurvival() bool {
	return o.TimeColumn+o.FollowUpColumn+o.EventColumn+o.EventValue+o.TimeUnit != ""
}

func (o Options) isHeader(cells []string) bool {
	return table.Mentions(cells, o.IDColumn, o.TimeColumn, o.EventColumn) || slices.ContainsFunc(cells, func(cell string) bool {
		return clinicalIDNames.Has(table.NameKey(cell)) || timeNames.Has(timeKey(cell))
	})
}
