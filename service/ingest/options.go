package ingest

import (
	"maps"
	"slices"

	"github.com/nacre-omics/nacre/service/problem"
)

// TableOptions apply to every kind of dataset. In all options, a zero value means "not given".
type TableOptions struct {
	Delimiter string `query:"delimiter" doc:"What separates the cells: tab, comma, semicolon, space, or that character itself. By default it is found from the first rows."`
	Decimal   string `query:"decimal" doc:"The decimal mark: point, comma, or that character itself. Needed only where a number such as 1,234 could be read both ways."`
	Encoding  string `query:"encoding" doc:"The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark."`
	Sheet     string `query:"sheet" doc:"A workbook's sheet, by name or by number from 1. By default the first visible one that holds a table."`
	SkipRows  int    `query:"skip_rows" minimum:"0" doc:"Lines to ignore at the top. Comments and titles are skipped without it."`
	Transpose bool   `query:"transpose" doc:"Swap rows and columns, as for a matrix with a row for each sample."`
}

// Choose returns the meaning of an option's value, or zero if the option is not given.
func Choose[T any](option, value string, meanings map[string]T) (T, error) {
	meaning, ok := meanings[value]
	if !ok && value != "" {
		return meaning, InvalidOption("%s is %s, but must be one of: %s.",
			option, problem.Quote(value), problem.List(slices.Sorted(maps.Keys(meanings)), len(meanings)))
	}
	return meaning, nil
}
