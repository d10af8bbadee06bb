package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func TestPreparedLayersOverHTTP(t *testing.T) {
	s := start(t)
	array := s.upload("matrix?name=array", "id\ta\tb\tc\td\n1_at\t1\t2\t3\tNA\n2_at\t3\t6\t3\tNA\n3_at\t5\t4\t1\tNA\n")
	platform := s.upload("id-map?name=platform", "ID\tGene Symbol\n1_at\tAAA\n2_at\tAAA\n3_at\t=BBB\n")
	expect.Words(t, string(s.get("/v1/datasets/"+platform+"/content").want(http.StatusOK).body), "2_at\tAAA")

	job := s.run(model.CLAM, `%s, "id_maps": [%q]`, studytest.Layers(array, array), platform)
	expect.Equal(t, "the absent samples", expect.Note(t, job.Notes, "empty_samples").Examples, []string{"d"})
	expect.Equal(t, "the source ids", rows(s, job, result.Genes, "gene=AAA")[0].SourceIDs, []string{"1_at", "2_at"})
	tsv := studytest.ParseGrid(t, string(s.result(job, "prepared?layer=array_2&format=tsv").want(http.StatusOK).body))
	expect.Equal(t, "sample b", tsv.Column("b"), map[string]string{"'=BBB": "4", "AAA": "4"})
	expect.Equal(t, "a page", s.matrix(job, "prepared?layer=array&offset=1").Values, [][]result.Number{{2, 4, 3}})

	s.result(job, "prepared").refused(http.StatusUnprocessableEntity, problem.InvalidRequest, `"array_2"`)
	s.as("other").result(job, "prepared?layer=array").refused(http.StatusNotFound, problem.NotFound)
	s.submit(model.CLAM, `%s, "id_maps": [%q]`, s.smallLayers("mrna"), platform).
		refused(http.StatusUnprocessableEntity, problem.UnmatchedIDs, `"1_at"`, `"G001"`)
	s.do(http.MethodDelete, "/v1/datasets/"+platform, "").want(http.StatusNoContent)
	s.result(job, "prepared?layer=array").refused(http.StatusNotFound, problem.NotFound, "deleted")
}

func TestQualityReportOverHTTP(t *testing.T) {
	s := start(t)
	layers := strings.ReplaceAll(s.smallLayers("mrna", "protein"), "}", `, "batch": "sex", "protect": ["age"]}`)
	job := s.run(model.Quality, `%s, "clinical": [%q]`, layers, s.upload("clinical", studytest.Small(t, "clinical.tsv")))
	for name, words := range map[string][]string{
		"sample-quality?layer=mrna&format=svg": {"sex: female", "Median correlation"},
		"component-traits?format=svg":          {"PC5", "subtype"},
		"layer-agreement?format=svg":           {"protein", "RV coefficient"},
		"report":                               {"Quality control", "Samples in each layer", "Traits in the principal", "RV coefficient", "ComBat"},
	} {
		expect.Words(t, string(s.result(job, name).want(http.StatusOK).body), words...)
	}
	s.submit(model.Quality, "%s", layers).refused(http.StatusUnprocessableEntity, problem.InvalidRequest, "layers[0].batch")
}
