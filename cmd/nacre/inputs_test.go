package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func specimen(t *testing.T, name string) string {
	return studytest.Read(t, "../../service/ingest/testdata/faults/"+name)
}

func TestAdviceOnColumnsCanBeFollowed(t *testing.T) {
	s, file := start(t), specimen(t, "genomestudio.tsv")
	s.do(http.MethodPost, "/v1/datasets/matrix", file).refused(422, problem.InvalidFile, "Distance", "CHROMOSOME_36")
	id := s.upload("matrix?ignore_columns=Distance&ignore_columns=CHROMOSOME_36", file)
	content := studytest.ParseGrid(t, string(s.get("/v1/datasets/"+id+"/content").body))
	expect.Equal(t, "the header", content[0], []string{"feature", "SAMPLE 1", "SAMPLE 2"})
}

func TestAPatientSetAsideReachesTheReport(t *testing.T) {
	s, grid := start(t), studytest.ParseGrid(t, specimen(t, "cbioportal_matrix.txt"))
	const column = 5
	for _, row := range grid[1:] {
		row[column] = "failed"
	}
	job := s.run(model.SNF, "%s", studytest.Layers(s.upload("matrix", grid.String())))
	at := slices.IndexFunc(job.Notes, func(n result.Note) bool { return n.Code == "upload_samples_without_numbers" })
	if at < 0 {
		t.Fatal(job.Notes)
	}
	expect.Equal(t, "the patient", job.Notes[at].Examples, []string{grid[0][column]})
	report := string(s.get(job.Links["report"]).want(http.StatusOK).body)
	if strings.Contains(report, "Nothing was dropped") || !strings.Contains(report, grid[0][column]) {
		t.Error("the report does not name the patient")
	}
}

// The patients' file has 30 rows, 18 of them deceased, and each patient has one sample.
func TestSampleTableLeadsToSurvival(t *testing.T) {
	s := start(t)
	layers := studytest.Layers(s.upload("matrix", specimen(t, "cbioportal_matrix.txt")))
	patients, samples := s.upload("clinical", specimen(t, "cbioportal_patients.txt")), s.upload("clinical", specimen(t, "cbioportal_samples.txt"))
	for _, tables := range []string{studytest.List(patients, samples), studytest.List(samples, patients)} {
		job := s.run(model.SNF, `%s, "clinical": %s`, layers, tables)
		outcome := rows(s, job, result.SurvivalTests)[0]
		expect.Equal(t, "patients and events", fmt.Sprint(outcome.Patients, outcome.Events), "30 18")
	}
}

// CPTAC's names end in T for a tumour and N for normal tissue.
func TestTMTSubtypesPartTumoursFromNormals(t *testing.T) {
	file := studytest.Reference(t, "data/forms/tmt_integrator_ccRCC.tsv.gz")
	s := start(t)
	job := s.run(model.SNF, `%s, "clusters": 2`, studytest.Layers(s.upload("matrix", file)))
	samples, agreeing := rows(s, job, result.Subtypes), 0
	for _, row := range samples {
		if strings.HasSuffix(row.Sample, "-T") == (row.Subtype == 1) {
			agreeing++
		}
	}
	if len(samples) != 24 || min(agreeing, len(samples)-agreeing) > 1 {
		t.Errorf("%d of %d samples are on one side", agreeing, len(samples))
	}
}
