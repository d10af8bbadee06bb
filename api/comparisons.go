package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

var comparisonFormats = []format{formatJSON, formatTSV, formatCSV, formatSVG, formatPNG}

type ofComparison struct {
	ofJob
	Comparison string `path:"comparison" doc:"The id of a row in survival." example:"subtypes"`
}

var coxResult = jobkind.Table(result.Table[result.CoxTerm]("cox"), "The terms of a Cox model", "")

func (a *API) comparisonRoute() {
	resultRoute(a, "survival/{comparison}",
		doc{"get-comparison", "One survival comparison", "Kaplan-Meier curves, pairwise tests and Cox terms. As TSV or CSV, the curves."},
		answerIn(comparisonFormats, schemaOf[result.Comparison](a), "The comparison."),
		getComparison, formatParameter(comparisonFormats), labelsParameter)

	terms := answerIn(comparisonFormats, a.document.SchemaOf(coxResult.Page), "The terms.")
	parameters := tableParameters(coxResult)
	parameters[0] = formatParameter(comparisonFormats)
	resultRoute(a, "survival/{comparison}"+result.CoxSuffix,
		doc{"get-cox", coxResult.Title, "The grouping's, and then the covariates'. The figure is the forest plot."},
		terms, getCox, append(slices.Clone(parameters), labelsParameter)...)

	op := a.operation(tagDirect, http.MethodPost, "/v1/survival"+result.CoxSuffix,
		doc{"fit-cox", "Fit a Cox model to groups", "Takes the request of /v1/survival, and gives the model's terms or their forest plot."},
		http.StatusOK, terms, http.StatusNotFound, http.StatusRequestEntityTooLarge)
	op.Body = a.jsonBody(reflect.TypeFor[model.SurvivalRequest](), `{"clinical": ["CLINICAL_ID"], "group_by": "stage", "covariates": ["age"]}`)
	route(a, op, fitCox, parameters...)
}

func (c *call) findComparison(results service.Results, id string) (*result.Comparison, error) {
	comparison, err := c.readComparison(results, id)
	if errors.Is(err, study.ErrNotFound) {
		return nil, problem.New(problem.NotFound,
			"The job has no comparison %s. If it had a clinical table with outcomes, their ids are in its result survival.", problem.Quote(id))
	}
	return comparison, err
}

func getComparison(c *call, in ofComparison, results service.Results) error {
	comparison, err := c.findComparison(results, in.Comparison)
	if err != nil {
		return err
	}
	if f := c.chooseFormat(comparisonFormats); f.isFigure() {
		drawing, err := drawComparison(figure.KaplanMeier, *comparison, subject{results.Results, c.r.URL.Query()})
		return c.answerFigure(f, drawing, err)
	}
	return answerComparison(c, *comparison, *comparison)
}

func getCox(c *call, in ofComparison, results service.Results) error {
	comparison, err := c.findComparison(results, in.Comparison)
	if err != nil {
		return err
	}
	return c.answerCox(*comparison, storedTable{job: results.Results})
}

func fitCox(c *call, _ struct{}) error {
	request, err := readRequest[model.SurvivalRequest](c)
	if err != nil {
		return err
	}
	request.Permutations = 0 // the terms need none
	s := c.workspace.NewStudy()
	defer s.Close()
	comparison, err := service.Analyse(c.context(), c.workspace, "Use fewer covariates or groups.", func(ctx context.Context) (result.Comparison, error) {
		return outcomes.CompareGroups(ctx, s, request)
	})
	if err != nil {
		return err
	}
	if len(comparison.Cox) == 0 {
		return problem.New(problem.UnusableData, "There is no Cox model, because %s.", comparison.Reason)
	}
	return c.answerCox(comparison, storedTable{notes: s.Notes})
}

// answerCox serves a comparison's terms as any table is served. Of t, it takes the job or the notes.
func (c *call) answerCox(comparison result.Comparison, t storedTable) error {
	var encoded bytes.Buffer
	if err := codec.WriteTable(&encoded, codec.Made(comparison.Cox)); err != nil {
		return err
	}
	t.Result, t.rows = coxResult, bytes.NewReader(encoded.Bytes())
	f, query := c.chooseFormat(comparisonFormats), c.r.URL.Query()
	if !f.isFigure() {
		return c.answerTable(t)
	}
	rows, err := table.Select(t.rows, t.Row, query)
	if err != nil {
		return err
	}
	comparison.Cox = slices.Collect(table.Rows[result.CoxTerm](rows))
	drawing, err := drawComparison(figure.Forest, comparison, subject{t.job, query})
	return c.answerFigure(f, drawing, cmp.Or(err, rows.Err()))
}

// drawSurvival draws the figure at survival/{path}, for a report.
func (c *call) drawSurvival(results service.Results, path string, query url.Values) (figure.Figure, error) {
	id, isCox := strings.CutSuffix(path, result.CoxSuffix)
	comparison, err := c.readComparison(results, id)
	if err != nil {
		return figure.Figure{}, err
	}
	if isCox {
		return drawComparison(figure.Forest, *comparison, subject{results.Results, query})
	}
	return drawComparison(figure.KaplanMeier, *comparison, subject{results.Results, query})
}

// drawComparison gives a figure of a job's subtypes their labels, and any caution.
func drawComparison(draw func(result.Comparison) figure.Figure, comparison result.Comparison, about subject) (figure.Figure, error) {
	if about.job == nil || comparison.ID != string(result.SplitSubtypes) {
		return draw(comparison), nil
	}
	names, err := about.naming()
	return draw(names.Relabel(comparison)).Under(subtypes.Caution(about.job.Job)), err
}

// curveRow is a comparison as a table: its curves, one after another.
type curveRow struct {
	Group string `json:"group"`
	result.CurvePoint
}

// answerComparison writes whole, which holds the comparison, as JSON; or else the comparison's curves.
func answerComparison[Whole any](c *call, comparison result.Comparison, whole Whole) error {
	f := c.chooseFormat(comparisonFormats)
	switch {
	case f == formatJSON:
		table.FillLists(&whole)
		return answerJSON(c, http.StatusOK, whole)
	case f.isFigure():
		return c.answerFigure(f, figure.KaplanMeier(comparison), nil)
	}
	var rows []curveRow
	for _, group := range comparison.Groups {
		for _, point := range group.Curve {
			rows = append(rows, curveRow{group.Name, point})
		}
	}
	return c.answer(http.StatusOK, f, func(w io.Writer) error { return table.Of(rows).WriteDelimited(w, f.separator()) })
}
