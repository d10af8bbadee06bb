package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func (s *server) enrich(genes, universe []string, library string) model.Table[result.Enrichment] {
	s.t.Helper()
	return decode[model.Table[result.Enrichment]](s.post("/v1/enrichment", `{"genes": ["%s"], "universe": ["%s"], "gene_sets": %q}`,
		strings.Join(genes, `","`), strings.Join(universe, `","`), library).want(http.StatusOK))
}

// The expected values come from R's phyper and p.adjust.
func TestDirectEnrichment(t *testing.T) {
	s := start(t)
	var universe []string
	for i := range 20 {
		universe = append(universe, fmt.Sprint("g", i))
	}
	gmt := "hit\tfive genes\tG0\tG1\tG2\tG3\tG4\tunmeasured\n"
	for i := range 9 {
		gmt += fmt.Sprintf("miss%d\t-\t%s\n", i, strings.Join(universe[6+i:11+i], "\t"))
	}
	got := s.enrich([]string{"g0", "g1", "g2", "g5", "stranger"}, universe, s.upload("gene-sets", gmt))
	expect.Equal(t, "the sets tested", got.Total, 10)
	expect.Equal(t, "the overlap", got.Items[0].Genes, []string{"g0", "g1", "g2"})
	expect.Close(t, "p", got.Items[0].PValue, 0.031991744, 1e-7)
	expect.Close(t, "q", got.Items[0].QValue, 0.31991744, 1e-7)
	expect.Equal(t, "the genes outside", expect.Note(t, got.Notes, "genes_outside_universe").Examples, []string{"stranger"})
}

func (s *server) compare(fields string, args ...any) model.DirectComparison {
	s.t.Helper()
	return decode[model.DirectComparison](s.post("/v1/survival", "{"+fields+"}", args...).want(http.StatusOK))
}

// The expected values come from R's survival 3.5-3.
func TestSurvivalMatchesR(t *testing.T) {
	s := start(t)
	request := fmt.Sprintf(`"clinical": %q, "group_by": "subtype", "covariates": ["age", "sex"]`, s.upload("clinical", studytest.Small(t, "clinical.tsv")))
	got := s.compare("%s", request)
	want := decode[struct {
		LogRank result.SurvivalTest `json:"log_rank"`
		Medians []struct{ Median, Lower, Upper result.Number }
		Cox     []result.CoxTerm
	}](answer{t: t, body: []byte(studytest.Small(t, "survival.json"))})
	same := func(what string, got, want result.Number) { expect.Close(t, what, got, float64(want), 1e-6) }
	same("χ²", got.ChiSquare, want.LogRank.ChiSquare)
	same("p", got.PValue, want.LogRank.PValue)
	expect.Equal(t, "df", got.DF, want.LogRank.DF)
	expect.Equal(t, "the pairs", len(got.Pairwise), 3)
	for i, m := range want.Medians {
		same("a median", got.Groups[i].Median, m.Median)
		same("its lower limit", got.Groups[i].MedianLower, m.Lower)
		same("its upper limit", got.Groups[i].MedianUpper, m.Upper)
	}
	for i, term := range want.Cox {
		expect.Equal(t, "a term", got.Cox[i].Term, term.Term)
		same(term.Term, got.Cox[i].HazardRatio, term.HazardRatio)
		same("its lower limit", got.Cox[i].Lower, term.Lower)
		same("its upper limit", got.Cox[i].Upper, term.Upper)
		same("its p", got.Cox[i].PValue, term.PValue)
	}
	curves, wantCurves := studytest.ParseGrid(t, string(s.post("/v1/survival?format=tsv", "{%s}", request).body)), studytest.ParseGrid(t, studytest.Small(t, "kaplan_meier.tsv"))
	expect.Equal(t, "the curves' shape", []any{len(curves), curves[0]}, []any{len(wantCurves), wantCurves[0]})
	for i, row := range wantCurves[1:] {
		for j, cell := range row {
			expect.Close(t, wantCurves[0][j], result.Number(studytest.Number(curves[i+1][j])), studytest.Number(cell), 1e-6)
		}
	}
}

func TestSurvivalOfGivenGroups(t *testing.T) {
	s := start(t)
	clinical := s.upload("clinical", "id\ttime\tevent\tdose\na1\t2\t1\t1\na2\t4\t1\t2\na3\t6\t1\tNA\nb1\t3\t1\t2\nb2\t5\t1\t1\nb3\t7\t1\t10\nc1\t1\t0\t1\nc2\t1\t0\t1\nx\t-12.2\t1\t1\ny\t\t1\t1\n")
	got := s.compare(`"clinical": %q, "groups": {"A1": 1, "a2": 1, "a3": 1, "b1": 2, "b2": 2, "b3": 2, "c1": 10, "c2": 10, "x": 1, "y": 2, "stranger": 1, "z": null}`, clinical)
	// From R's survdiff: the third group is gone before the first death.
	expect.Close(t, "χ²", got.ChiSquare, 0.48487626, 1e-7)
	expect.Equal(t, "df", got.DF, 1)
	expect.Equal(t, "the last group", got.Groups[2].Name, "10")
	expect.Equal(t, "those without an outcome", expect.Note(t, got.Notes, "no_outcome").Examples, []string{"x", "y"})
	expect.Equal(t, "those unknown", expect.Note(t, got.Notes, "no_clinical_record").Examples, []string{"stranger"})

	alone := s.compare(`"clinical": %q, "groups": {"a1": "only", "a2": "only"}`, clinical)
	if !alone.PValue.IsNull() || alone.Reason == "" || len(alone.Groups[0].Curve) != 2 {
		t.Errorf("one group gives %+v", alone)
	}
	adjusted := s.compare(`"clinical": %q, "groups": {"a1": 1, "a2": 1, "a3": 1, "b1": 2, "b2": 2, "b3": 2}, "covariates": "Dose"`, clinical)
	expect.Equal(t, "the patients in the test and in the model", []int{adjusted.Patients, adjusted.CoxPatients}, []int{6, 5})
	expect.Equal(t, "those without a dose", expect.Note(t, adjusted.Notes, "missing_covariates").Examples, []string{"a3"})

	s.post("/v1/survival", `{"clinical": %q, "group_by": "stage"}`, clinical).refused(422, problem.InvalidRequest, `"stage"`, `"dose"`)
	s.post("/v1/survival", `{"clinical": %q, "groups": {"p": 1, "q": 2}}`, clinical).refused(422, problem.UnmatchedIDs, `"a1"`, `"p"`)
	s.post("/v1/survival", `{"clinical": %q}`, clinical).refused(422, problem.InvalidRequest, "group_by")
}
