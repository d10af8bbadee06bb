package input

import (
	"context"
	"strconv"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// SubtypeJobs are the kinds of job that give each patient a subtype.
var SubtypeJobs = []model.JobKind{model.HOPES, model.SNF, model.Joint, model.Classify}

// subtyped is what the rows of subtypes and of predictions share.
type subtyped struct {
	Sample  string `json:"sample"`
	Subtype int    `json:"subtype"`
}

// ReadSubtypes reads the subtypes of one of the [SubtypeJobs], as a clinical column of that name.
func ReadSubtypes(ctx context.Context, job *study.Results, name string) (Column, error) {
	table := result.Table[subtyped](result.Subtypes)
	if job.Job.Kind == model.Classify {
		table = result.Table[subtyped](result.Predictions)
	}
	rows, err := study.ReadTable(ctx, job, table)
	column := Column{Column: dataset.Column{Name: name}, Table: &ClinicalTable{Clinical: &dataset.Clinical{}}}
	for _, row := range rows {
		column.Table.IDs = append(column.Table.IDs, row.Sample)
		column.Values = append(column.Values, strconv.Itoa(row.Subtype))
	}
	return column, err
}
