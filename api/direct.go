package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

// A DirectComparison is a comparison of the caller's own groups.
type DirectComparison struct {
	result.Comparison
	Notes result.Notes `json:"notes"`
}

var enrichmentFormats = formatsOf(true, false)

func (a *API) directRoutes() {
	problems := []int{http.StatusNotFound, http.StatusRequestEntityTooLarge}

	op := operation(tagDirect, http.MethodPost, "/v1/enrichment", doc{"test-enrichment", "Test a gene list for enrichment", "Gives a row for every tested set, by rising p."},
		http.StatusOK, answerOf[Table[result.Enrichment]](a, "The tests.", enrichmentFormats...))
	op.RequestBody = jsonBody[analysis.EnrichmentRequest](a, `{"genes": ["TP53", "MDM2"], "universe": ["TP53", "MDM2", "EGFR", "MYC"], "gene_sets": ["GO_ID"]}`)
	op.Errors, op.Parameters = problems, append(filterParameters[result.Enrichment](), formatParameter(enrichmentFormats))
	route(a, op, func(c *call, in *TableQuery) error {
		return analyse(c, enrichmentFormats, (*analysis.EnrichmentRequest).Run, func(f format, rows []result.Enrichment, notes result.Notes) error {
			return answerTable(c, f, *in, Table[result.Enrichment]{Items: rows, Notes: notes}, view[result.Enrichment]{
				draw: func(rows []result.Enrichment) (figure.Figure, error) { return figure.Enrichment(rows), nil },
			})
		})
	})

	op = operation(tagDirect, http.MethodPost, "/v1/survival", doc{"compare-survival", "Compare the survival of groups", "The groups come from a clinical column, or from the request. As TSV or CSV, the curves."},
		http.StatusOK, answerOf[DirectComparison](a, "The comparison.", comparisonFormats...))
	op.RequestBody = jsonBody[analysis.SurvivalRequest](a, `{"clinical": ["CLINICAL_ID"], "group_by": "stage", "covariates": ["age", "sex"]}`)
	op.Errors, op.Parameters = problems, []*huma.Param{formatParameter(comparisonFormats)}
	route(a, op, func(c *call, _ *struct{}) error {
		return analyse(c, comparisonFormats, (*analysis.SurvivalRequest).Run, func(f format, comparison result.Comparison, notes result.Notes) error {
			return answerComparison(c, f, comparison, DirectComparison{comparison, notes})
		})
	})
}

func analyse[Request, Answer any](c *call, formats []format, run func(*Request, context.Context, *analysis.Study) (Answer, error),
	write func(format, Answer, result.Notes) error) error {
	f, err := c.chooseFormat(formats)
	if err != nil {
		return err
	}
	request, err := readJSON[Request](c)
	if err != nil {
		return err
	}
	var answer Answer
	study, err := c.workspace.Analyse(c.context(), func(ctx context.Context, study *analysis.Study) (err error) {
		answer, err = run(request, ctx, study)
		return err
	})
	if err != nil {
		return err
	}
	return write(f, answer, study.Notes)
}
