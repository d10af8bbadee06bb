package api

import (
	"cmp"
	"context"
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/openapi"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service/analysis/groups"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

var (
	labelsParameter = openapi.Query("labels", reflect.TypeFor[string](),
		"For a figure: a name for each subtype in turn, with commas between.", `maxLength:"5000"`)
	annotateParameter = openapi.Query("annotate", reflect.TypeFor[string](),
		"For a figure: up to 8 of the job's clinical columns to draw as tracks, with commas between.", `maxLength:"5000"`)
)

// figureParameters returns those that a result's figure takes, beside its filters.
func figureParameters(name string) []openapi.Parameter {
	switch name {
	case result.Similarity, result.Consensus, result.FeatureValues:
		return []openapi.Parameter{labelsParameter, annotateParameter}
	case string(result.Subtypes), string(result.Differentials), string(result.Pathways), string(result.Mutations):
		return []openapi.Parameter{labelsParameter}
	}
	return nil
}

// subtypes gathers what a heatmap shows beside its values.
func (about subject) subtypes(ctx context.Context, samples []string) (shown figure.Subtypes, err error) {
	if shown.Naming, err = about.naming(); err != nil {
		return shown, err
	}
	if shown.Patients, err = patientsOf(ctx, about.job); err != nil {
		return shown, err
	}
	if columns := about.query.Get("annotate"); columns != "" {
		shown.Tracks, err = groups.Tracks(ctx, about.job, strings.Split(columns, ","), samples)
	}
	return shown, err
}

// naming says what a figure calls the job's subtypes.
func (about subject) naming() (names figure.Naming, err error) {
	job := about.job.Job
	summary, err := model.Decode[result.ProfileSummary](job.Summary) // whose sizes every job with subtypes has
	if err != nil {
		return names, err
	}
	request, err := model.Decode[struct {
		GroupBy string `json:"group_by"`
	}](job.Request)
	if request.GroupBy != "" {
		names.GroupBy, names.Groups = request.GroupBy, summary.Groups
	}
	given := about.query.Get("labels")
	if err != nil || given == "" {
		return names, err
	}
	subtypes := len(summary.Sizes)
	if names.Groups == nil && summary.Groups != nil { // a profile of some subtypes takes the labels of them all
		subtypes, _ = strconv.Atoi(summary.Groups[len(summary.Groups)-1])
	}
	names.Labels = strings.Split(given, ",")
	if len(names.Labels) < subtypes || len(names.Labels) > subtypes && job.Kind != model.Profile || slices.Contains(names.Labels, "") {
		return names, problem.Invalid("labels: give a name for each of the job's %d subtypes, with commas between.", subtypes)
	}
	return names, nil
}

// drawNamed suits a figure of subtypes that reads its rows as they come.
func drawNamed[Row any](draw func(iter.Seq[Row], figure.Naming) figure.Figure) tableDrawer {
	return cautious(func(_ context.Context, about subject, rows *table.Selection) (figure.Figure, error) {
		names, err := about.naming()
		if err != nil {
			return figure.Figure{}, err
		}
		drawing := draw(table.Rows[Row](rows), names)
		return drawing, rows.Err()
	})
}

func drawPatients(patients iter.Seq[result.Patient], names figure.Naming) figure.Figure {
	return figure.Patients(slices.Collect(patients), names)
}

// drawOncoprint draws the genes that the filters leave, in the patients of all subtypes.
func drawOncoprint(ctx context.Context, about subject, rows *table.Selection) (figure.Figure, error) {
	sequenced := map[string]int{}
	err := study.ScanTable(ctx, about.job, result.Mutations, func(tests []result.Mutation) {
		for _, test := range tests {
			sequenced[test.Subtype] = test.Patients
		}
	})
	if err != nil {
		return figure.Figure{}, err
	}
	stream, err := about.job.Open(ctx, string(result.MutationCalls))
	if err != nil {
		return figure.Figure{}, err
	}
	calls, err := table.Select(stream, reflect.TypeFor[result.MutationCall](), nil)
	if err != nil {
		return figure.Figure{}, err
	}
	drawing, err := drawNamed(func(tests iter.Seq[result.Mutation], names figure.Naming) figure.Figure {
		return figure.Oncoprint(tests, sequenced, table.Rows[result.MutationCall](calls), names)
	})(ctx, about, rows)
	return drawing, cmp.Or(err, calls.Err())
}
