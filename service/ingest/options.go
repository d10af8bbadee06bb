package ingest

import (
	"maps"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
)

// TableOptions apply to every kind of dataset. In all options, a zero value means "not given".
type TableOptions struct {
	Delimiter string `query:"delimiter" doc:"What separates the cells: tab, comma, semicolon, space, or that character itself. By default it is found from the first rows."`
	Decimal   string `query:"decimal" doc:"The decimal mark: point, comma, or that character itself. Needed only where a number such as 1,234 could be read both ways."`
	Encoding  string `query:"encoding" doc:"The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark."`
	Sheet     string `query:"sheet" doc:"A workbook's sheet, by name or by number from 1. By default the first that holds a table."`
	SkipRows  int    `query:"skip_rows" minimum:"0" doc:"Lines to ignore at the top. Comments and titles are skipped without it."`
	Transpose bool   `query:"transpose" doc:"Swap rows and columns, as for a matrix with a row for each sample."`
}

// MatrixOptions say how to read a matrix.
type MatrixOptions struct {
	TableOptions
	IDColumn      string   `query:"id_column" doc:"The column of row ids, by name or by number from 1. By default the first."`
	SamplePrefix  string   `query:"sample_prefix" doc:"Keep only the samples whose names start with this, and remove it from their names."`
	IgnoreColumns []string `query:"ignore_columns" doc:"Columns to set aside, by name or by number from 1."`
}

// ClinicalOptions say how to read a clinical table.
type ClinicalOptions struct {
	TableOptions
	IDColumn    string `query:"id_column" doc:"The column of patient or sample ids, by name or by number from 1. By default it is found by its name."`
	TimeColumn  string `query:"time_column" doc:"The column of follow-up times. By default overall survival, found by its name."`
	EventColumn string `query:"event_column" doc:"The column that says whether the event happened. By default it is found by its name."`
	EventValue  string `query:"event_value" doc:"The value that means the event happened. Every other value then means censored."`
	TimeUnit    string `query:"time_unit" enum:"days,weeks,months,years" doc:"Labels the results; times are never converted. By default from the time column's name."`
	Survival    string `query:"survival" enum:"true,false" doc:"false accepts a table of labels alone."`
}

// LinkOptions apply to both kinds of file that link names to genes: interactions and gene sets.
type LinkOptions struct {
	Layout       string `query:"layout" enum:"columns,gmt,sif,gaf" doc:"The file's layout. By default it is found from the first rows."`
	SourceColumn string `query:"source_column" doc:"The column of regulators, first partners or set names, by name or by number from 1."`
	TargetColumn string `query:"target_column" doc:"The column of targets, second partners or members, by name or by number from 1."`
}

// InteractionOptions say how to read interactions.
type InteractionOptions struct {
	TableOptions
	LinkOptions
	Type     dataset.InteractionType `query:"type" required:"true" enum:"ppi,regulatory" doc:"ppi pairs have no direction. regulatory pairs run from regulator to target."`
	MinScore float64                 `query:"min_score" minimum:"0" doc:"Keep the pairs whose combined score is at least this, in the file's own scale."`
}

// GeneSetOptions say how to read gene sets.
type GeneSetOptions struct {
	TableOptions
	LinkOptions
}

var (
	delimiters   = map[string]byte{"tab": '\t', "comma": ',', "semicolon": ';', "space": ' ', "\t": '\t', `\t`: '\t', ",": ',', ";": ';', " ": ' '}
	decimalMarks = map[string]decimalMark{"point": decimalPoint, "comma": decimalComma, ".": decimalPoint, ",": decimalComma}
)

// choose returns the meaning of an option's value, or zero if the option is not given.
func choose[T any](option, value string, meanings map[string]T) (T, error) {
	meaning, ok := meanings[value]
	if !ok && value != "" {
		return meaning, invalidOption("%s is %s, but must be one of: %s.",
			option, problem.Quote(value), problem.List(slices.Sorted(maps.Keys(meanings)), len(meanings)))
	}
	return meaning, nil
}
