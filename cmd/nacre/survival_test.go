package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

func (s *server) compare(fields string, args ...any) api.DirectComparison {
	s.t.Helper()
	return decode[api.DirectComparison](s.post("/v1/survival", "{"+fields+"}", args...).want(http.StatusOK))
}

// The expected values come from R's survival 3.5-3.
func TestSurvivalMatchesR(t *testing.T) {
	s := start(t)
	request := fmt.Sprintf(`"clinical": %q, "group_by": "subtype", "covariates": ["age", "sex"]`, s.upload("clinical", small(t, "clinical.tsv")))
	got := s.compare("%s", request)
	want := decode[struct {
		LogRank result.SurvivalTest `json:"log_rank"`
		Medians []struct{ Median, Lower, Upper result.Number }
		Cox     []result.CoxTerm
	}](answer{t: t, body: []byte(small(t, "survival.json"))})
	same := func(what string, got, want result.Number) { wantClose(t, what, got, float64(want), 1e-6) }
	same("χ²", got.ChiSquare, want.LogRank.ChiSquare)
	same("p", got.PValue, want.LogRank.PValue)
	wantEqual(t, "df", got.DF, want.LogRank.DF)
	wantEqual(t, "the pairs", len(got.Pairwise), 3)
	for i, m := range want.Medians {
		same("a median", got.Groups[i].Median, m.Median)
		same("its lower limit", got.Groups[i].MedianLower, m.Lower)
		same("its upper limit", got.Groups[i].MedianUpper, m.Upper)
	}
	for i, term := range want.Cox {
		wantEqual(t, "a term", got.Cox[i].Term, term.Term)
		same(term.Term, got.Cox[i].HazardRatio, term.HazardRatio)
		same("its lower limit", got.Cox[i].Lower, term.Lower)
		same("its upper limit", got.Cox[i].Upper, term.Upper)
		same("its p", got.Cox[i].PValue, term.PValue)
	}
	curves, wantCurves := parseGrid(t, string(s.post("/v1/survival?format=tsv", "{%s}", request).body)), parseGrid(t, small(t, "kaplan_meier.tsv"))
	wantEqual(t, "the curves' shape", []any{len(curves), curves[0]}, []any{len(wantCurves), wantCurves[0]})
	for i, row := range wantCurves[1:] {
		for j, cell := range row {
			wantClose(t, wantCurves[0][j], result.Number(number(curves[i+1][j])), number(cell), 1e-6)
		}
	}
}

func TestSurvivalOfGivenGroups(t *testing.T) {
	s := start(t)
	clinical := s.upload("clinical", "id\ttime\tevent\tdose\na1\t2\t1\t1\na2\t4\t1\t2\na3\t6\t1\tNA\nb1\t3\t1\t2\nb2\t5\t1\t1\nb3\t7\t1\t10\nc1\t1\t0\t1\nc2\t1\t0\t1\nx\t-12.2\t1\t1\ny\t\t1\t1\n")
	got := s.compare(`"clinical": %q, "groups": {"A1": 1, "a2": 1, "a3": 1, "b1": 2, "b2": 2, "b3": 2, "c1": 10, "c2": 10, "x": 1, "y": 2, "stranger": 1, "z": null}`, clinical)
	// From R's survdiff: the third group is gone before the first death.
	wantClose(t, "χ²", got.ChiSquare, 0.48487626, 1e-7)
	wantEqual(t, "df", got.DF, 1)
	wantEqual(t, "the last group", got.Groups[2].Name, "10")
	wantEqual(t, "those without an outcome", noteOf(t, got.Notes, "no_outcome").Examples, []string{"x", "y"})
	wantEqual(t, "those unknown", noteOf(t, got.Notes, "no_clinical_record").Examples, []string{"stranger"})

	alone := s.compare(`"clinical": %q, "groups": {"a1": "only", "a2": "only"}`, clinical)
	if !alone.PValue.IsNull() || alone.Reason == "" || len(alone.Groups[0].Curve) != 2 {
		t.Errorf("one group gives %+v", alone)
	}
	adjusted := s.compare(`"clinical": %q, "groups": {"a1": 1, "a2": 1, "a3": 1, "b1": 2, "b2": 2, "b3": 2}, "covariates": "Dose"`, clinical)
	wantEqual(t, "the patients in the test and in the model", []int{adjusted.Patients, adjusted.CoxPatients}, []int{6, 5})
	wantEqual(t, "those without a dose", noteOf(t, adjusted.Notes, "missing_covariates").Examples, []string{"a3"})

	s.post("/v1/survival", `{"clinical": %q, "group_by": "stage"}`, clinical).refused(422, problem.InvalidRequest, `"stage"`, `"dose"`)
	s.post("/v1/survival", `{"clinical": %q, "groups": {"p": 1, "q": 2}}`, clinical).refused(422, problem.UnmatchedIDs, `"a1"`, `"p"`)
	s.post("/v1/survival", `{"clinical": %q}`, clinical).refused(422, problem.InvalidRequest, "group_by")
}

func TestMistypedLevelsAreRefused(t *testing.T) {
	s := start(t)
	for _, typed := range []string{"Female", "female.", "ｆｅｍａｌｅ"} {
		clinical := s.upload("clinical", strings.Replace(small(t, "clinical.tsv"), "female", typed, 1))
		s.post("/v1/survival", `{"clinical": %q, "group_by": "subtype", "covariates": "sex"}`, clinical).refused(422, problem.InvalidRequest, `"female"`, typed)
		s.submit(analysis.KindHOPES, `%s, "clinical": %q, "compare": "sex"`, s.smallLayers("mrna"), clinical).refused(422, problem.InvalidRequest, typed)
		wantEqual(t, "the groups that are meant", len(s.compare(`"clinical": %q, "group_by": "sex", "categorical": "sex"`, clinical).Groups), 3)
	}
	clinical := s.upload("clinical", strings.Replace(small(t, "clinical.tsv"), "\t64\t", "\tover 60\t", 1))
	s.post("/v1/survival", `{"clinical": %q, "group_by": "subtype", "covariates": "age"}`, clinical).refused(422, problem.InvalidRequest, "over 60")
}

// A job's comparisons must equal direct ones on the same groups.
func TestJobSurvivalIsTheDirectTest(t *testing.T) {
	s := start(t)
	clinical := s.upload("clinical", small(t, "clinical.tsv"))
	request := fmt.Sprintf(`%s, "clinical": %q, "covariates": "age"`, s.smallLayers(threeLayers...), clinical)
	modules, subtypes := s.run(analysis.KindCLAM, "%s", request), s.run(analysis.KindHOPES, "%s", request)
	for _, job := range []api.Job{modules, subtypes} {
		tests := rows(s, job, result.SurvivalTests, "sort=p_value")
		for _, test := range []result.SurvivalTest{tests[0], tests[1], tests[len(tests)-1]} {
			var labels []string
			for _, group := range decode[result.Comparison](s.result(job, "survival/"+test.ID).want(http.StatusOK)).Groups {
				for _, sample := range group.Samples {
					labels = append(labels, fmt.Sprintf("%q: %q", sample, group.Name))
				}
			}
			wantClose(t, test.ID, test.PValue, float64(s.compare(`"clinical": %q, "groups": {%s}`, clinical, strings.Join(labels, ",")).PValue), 1e-9)
			if controlled := job.ID == modules.ID && test.PPermutation < 0.05; controlled == test.PRandom.IsNull() || test.QValue < test.PPermutation {
				t.Errorf("%+v has the wrong p_random or q_value", test)
			}
		}
	}
	wantEqual(t, "the summary's p", subtypes.Summary.PValue, rows(s, subtypes, result.SurvivalTests, "split=subtypes")[0].PValue)
	wantEqual(t, "the markers tested", len(rows(s, subtypes, result.SurvivalTests, "split=feature")), 45)

	gene, mrna := rows(s, modules, result.GeneSurvivals, "layer=mrna")[0], parseGrid(t, small(t, "mrna.tsv")).transposed()
	values, labels := mrna.column(gene.Gene), []string{}
	for sample, value := range values {
		below := len(slices.DeleteFunc(slices.Clone(mrna[1:]), func(row []string) bool { return number(values[row[0]]) >= number(value) }))
		labels = append(labels, fmt.Sprintf("%q: %t", sample, below >= 30))
	}
	wantClose(t, gene.Gene, gene.PValue, float64(s.compare(`"clinical": %q, "groups": {%s}`, clinical, strings.Join(labels, ",")).PValue), 1e-9)
}

func TestJobFinishesWithoutEvents(t *testing.T) {
	s, clinical := start(t), parseGrid(t, small(t, "clinical.tsv"))
	for _, row := range clinical[1:] {
		row[2] = "0"
	}
	request := fmt.Sprintf(`%s, "clinical": %q`, s.smallLayers("mrna", "protein"), s.upload("clinical", clinical.String()))
	for _, kind := range []analysis.Kind{analysis.KindCLAM, analysis.KindHOPES} {
		job := s.run(kind, "%s", request)
		for _, test := range rows(s, job, result.SurvivalTests) {
			if !test.PValue.IsNull() || !test.QValue.IsNull() || test.Reason != "no patient had an event" {
				t.Fatalf("%+v", test)
			}
		}
		s.result(job, "report").want(http.StatusOK)
	}
}

func TestRealSubtypesDifferInSurvival(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		cohort string
		layers []string
		below  result.Number
	}{{"lgg", []string{"mrna", "mirna", "protein"}, 1e-4}, {"acc", []string{"mrna", "cnv", "mirna"}, 1e-2}} {
		job := s.run(analysis.KindHOPES, `%s, "clusters": 3, "clinical": %q`, s.realLayers(c.cohort, c.layers...), s.upload("clinical", reference(t, "data/"+c.cohort+"/survival.tsv")))
		if t.Logf("%s: log-rank p %.2g, by permutation %.2g", c.cohort, job.Summary.PValue, job.Summary.PPermutation); !(job.Summary.PValue < c.below) {
			t.Fail()
		}
	}
}
