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
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

var labelsParameter = openapi.Query("labels", reflect.TypeFor[string](),
	"For a figure: a name for each subtype in turn, with commas between.", `maxLength:"5000"`)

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
