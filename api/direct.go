package api

import (
	"context"
	"net/http"
	"reflect"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

func (a *API) directRoutes() {
	problems := []int{http.StatusNotFound, http.StatusRequestEntityTooLarge}

	terms := enrichment.Result
	op := a.operation(tagDirect, http.MethodPost, "/v1/enrichment",
		doc{"test-enrichment", "Test a gene list for enrichment", "Gives a row for every tested set, by rising p."},
		http.StatusOK, answerIn(tableFormats(terms), a.document.SchemaOf(terms.Page), "The tests."), problems...)
	op.Body = a.jsonBody(reflect.TypeFor[model.EnrichmentRequest](),
		`{"genes": ["TP53", "MDM2"], "universe": ["TP53", "MDM2", "EGFR", "MYC"], "gene_sets": ["GO_ID"]}`)
	route(a, op, testEnrichment, tableParameters(terms)...)

	op = a.operation(tagDirect, http.MethodPost, "/v1/survival",
		doc{"compare-survival", "Compare the survival of groups", "The groups come from a clinical column, or from the request. As TSV or CSV, the curves."},
		http.StatusOK, answerIn(comparisonFormats, schemaOf[model.DirectComparison](a), "The comparison."), problems...)
	op.Body = a.jsonBody(reflect.TypeFor[model.SurvivalRequest](), `{"clinical": ["CLINICAL_ID"], "group_by": "stage", "covariates": ["age", "sex"]}`)
	route(a, op, compareSurvival, formatParameter(comparisonFormats))
}

func testEnrichment(c *call, _ struct{}) error {
	request, err := readRequest[model.EnrichmentRequest](c)
	if err != nil {
		return err
	}
	s := c.workspace.NewStudy()
	defer s.Close()
	rows, err := service.Analyse(c.context(), c.workspace, "Use fewer libraries.", func(ctx context.Context) (codec.Stream, error) {
		return enrichment.TestList(ctx, s, request)
	})
	if err != nil {
		return err
	}
	return c.answerTable(storedTable{Result: enrichment.Result, rows: rows, notes: s.Notes})
}

func compareSurvival(c *call, _ struct{}) error {
	request, err := readRequest[model.SurvivalRequest](c)
	if err != nil {
		return err
	}
	s := c.workspace.NewStudy()
	defer s.Close()
	comparison, err := service.Analyse(c.context(), c.workspace, "Use fewer permutations or groups.", func(ctx context.Context) (result.Comparison, error) {
		return outcomes.CompareGroups(ctx, s, request)
	})
	if err != nil {
		return err
	}
	return answerComparison(c, comparison, model.DirectComparison{Comparison: comparison, Notes: s.Notes})
}
