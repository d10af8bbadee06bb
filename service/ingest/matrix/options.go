package matrix

import (
	"slices"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Options say how to read a matrix.
type Options struct {
	ingest.TableOptions
	IDColumn      string   `query:"id_column" doc:"The column of row ids, by name or by number from 1. By default the first that can name the rows."`
	SamplePrefix  string   `query:"sample_prefix" doc:"Keep only the samples whose names start with this, and remove it from their names."`
	IgnoreColumns []string `query:"ignore_columns" doc:"Columns to set aside, by name or by number from 1."`
	KeepColumns   []string `json:",omitzero" query:"keep_columns" doc:"Columns that are samples, whatever their names and values suggest."`
	Measure       string   `json:",omitzero" query:"measure" doc:"Where each sample has several columns, the start or end of the names to take, such as TPM. plain takes the names without one, and none takes them all."`
	FeatureColumn string   `json:",omitzero" query:"feature_column" doc:"The column that names the features: in a long table, or where the rows only look like samples."`
	SampleColumn  string   `json:",omitzero" query:"sample_column" doc:"In a long table, which has a row for each value, the column that names the samples."`
	ValueColumn   string   `json:",omitzero" query:"value_column" doc:"In a long table, the column of values."`
}

func (o Options) isHeader(cells []string) bool {
	first := max(0, slices.IndexFunc(cells, func(cell string) bool { return cell != "" }))
	isID := func(name string) bool {
		key := table.NameKey(name)
		return idNames.Has(key) || annotationNames.Has(key)
	}
	return cells[0] == verbatimCorner || isID(cells[first]) || isID(cells[len(cells)-1]) ||
		table.Mentions(cells, o.IDColumn, o.FeatureColumn, o.SampleColumn, o.ValueColumn)
}

// namesColumns reports whether the user has said what some column is, and so has looked at the file.
func (o Options) namesColumns() bool {
	return o.IDColumn+o.FeatureColumn+o.SampleColumn+o.ValueColumn != "" || len(o.IgnoreColumns)+len(o.KeepColumns) > 0
}
