package api

import (
	"errors"
	"io"
	"net/http"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/api/table"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

var comparisonFormats = []format{formatJSON, formatTSV, formatCSV, formatSVG, formatPNG}

type ofComparison struct {
	ofJob
	Comparison string `path:"comparison" doc:"The id of a row in survival." example:"subtypes"`
}

func (a *API) comparisonRoute() {
	resultRoute(a, "survival/{comparison}",
		doc{"get-comparison", "One survival comparison", "Kaplan-Meier curves, pairwise tests and Cox terms. As TSV or CSV, the curves."},
		answerIn(comparisonFormats, schemaOf[result.Comparison](a), "The comparison."), getComparison, formatParameter(comparisonFormats))
}

func getComparison(c *call, in ofComparison, results service.Results) error {
	comparison, err := c.readComparison(results, in.Comparison)
	if errors.Is(err, study.ErrNotFound) {
		return problem.New(problem.NotFound,
			"The job has no comparison %s. If it had a clinical table with outcomes, their ids are in its result survival.", problem.Quote(in.Comparison))
	}
	if err != nil {
		return err
	}
	if f := c.chooseFormat(comparisonFormats); f.isFigure() {
		return c.answerFigure(f, drawComparison(*comparison, results.Job), nil)
	}
	return answerComparison(c, *comparison, *comparison)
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
