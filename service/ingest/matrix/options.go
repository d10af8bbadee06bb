package matrix

import "github.com/nacre-omics/nacre/service/ingest"

// Options say how to read a matrix.
type Options struct {
	ingest.TableOptions
	IDColumn      string   `query:"id_column" doc:"The column of row ids, by name or by number from 1. By default the first."`
	SamplePrefix  string   `query:"sample_prefix" doc:"Keep only the samples whose names start with this, and remove it from their names."`
	IgnoreColumns []string `query:"ignore_columns" doc:"Columns to set aside, by name or by number from 1."`
}
