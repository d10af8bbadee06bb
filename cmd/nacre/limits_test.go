package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func TestAJobPastItsTimeFails(t *testing.T) {
	replaceKind(t, model.SNF, func(ctx context.Context) (json.RawMessage, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	})
	s := start(t, "--job-timeout=300ms")
	job := decode[model.Job](s.submit(model.SNF, "%s", s.smallLayers("mrna")).want(http.StatusOK))
	wantProblem(t, job.Error, problem.LimitExceeded, "300ms", "--job-timeout")
}

// The expected usage is what PostgreSQL says that its chunks and requests hold.
func TestAWorkspaceStoresOnlySoMuch(t *testing.T) {
	s, mrna := start(t, "--max-storage=100KiB", "--workers=0"), studytest.Small(t, "mrna.tsv")
	usage := func(s *server) model.Usage { return decode[model.Usage](s.get("/v1/usage").want(http.StatusOK)) }
	upload := func(headers ...string) answer { return s.do(http.MethodPost, "/v1/datasets/matrix", mrna, headers...) }
	first := decode[model.Dataset](upload("Idempotency-Key", "first").want(http.StatusCreated))
	for range 100<<10/usage(s).StoredBytes - 1 {
		upload().want(http.StatusCreated)
	}
	upload().refused(413, problem.LimitExceeded, "--max-storage", "/v1/usage")

	request := "{" + client.Layers(first.ID) + "}"
	saved := decode[model.Job](s.post("/v1/jobs/hopes", "%s", request).want(http.StatusAccepted))
	late := decode[model.Job](s.post("/v1/jobs/hopes", "%s", request).want(http.StatusAccepted))
	startOn(t, s.database, "--max-storage=100KiB", "--workers=1")
	s.result(saved, "subtypes?wait=60").want(http.StatusOK) // a job that has begun is saved whole
	wantProblem(t, decode[model.Job](s.get("/v1/jobs/"+late.ID+"?wait=60")).Error, problem.LimitExceeded, "--max-storage")
	s.post("/v1/jobs/hopes", "%s", request).refused(413, problem.LimitExceeded, "--max-storage")
	expect.Equal(t, "the retried dataset", decode[model.Dataset](upload("Idempotency-Key", "first").want(http.StatusCreated)).ID, first.ID)

	var stored int64
	expect.OK(t, connect(t, s.database).QueryRow(t.Context(), `SELECT
		(SELECT sum(length(data)) FROM (TABLE dataset_chunks UNION ALL TABLE job_chunks) AS chunks) +
		(SELECT sum(length(submitted::text) + length(request::text)) FROM jobs)`).Scan(&stored))
	got := usage(s)
	expect.Equal(t, "the usage", []int{int(got.StoredBytes), got.Jobs[model.Succeeded], got.Jobs[model.Failed]}, []int{int(stored), 1, 1})

	other := s.as("other")
	expect.Equal(t, "another workspace's usage", usage(other).StoredBytes, 0)
	other.upload("matrix", mrna)
	s.do(http.MethodDelete, "/v1/jobs/"+saved.ID, "").want(http.StatusNoContent)
	s.do(http.MethodDelete, "/v1/datasets/"+first.ID, "").want(http.StatusNoContent)
	upload().want(http.StatusCreated)
}

func TestMetricsShowOnlyTheKeysWorkspace(t *testing.T) {
	s := start(t)
	s.smallLayers("mrna")
	expect.Words(t, string(s.get("/metrics").body), `route="/v1/datasets/matrix"`, "nacre_stored_bytes", "go_goroutines")
	expect.NoWords(t, string(s.as("other").get("/metrics").want(http.StatusOK).body), "/v1/datasets", "network")
}

func TestHeadIsGetWithoutTheBody(t *testing.T) {
	s := start(t)
	job := s.run(model.HOPES, "%s", s.smallLayers("mrna"))
	for _, path := range []string{"/healthz", "/docs", "/v1/jobs", "/v1/jobs/" + job.ID + "/events", job.Links["subtypes"] + "?format=tsv"} {
		head, get := s.do(http.MethodHead, path, "").want(http.StatusOK), s.get(path)
		for _, header := range []string{"Content-Type", "X-Total-Count"} {
			expect.Equal(t, header+" of "+path, head.header.Get(header), get.header.Get(header))
		}
	}
}

// The expected types follow RFC 9110, section 12.5.1.
func TestAcceptIsWeighed(t *testing.T) {
	s := start(t)
	job := s.run(model.HOPES, "%s", s.smallLayers("mrna"))
	for accept, want := range map[string]string{
		"":                                        "application/json",
		"text/html, */*;q=0.8":                    "application/json",
		"*/*, text/csv":                           "text/csv",
		"text/csv;q=0.2, application/json":        "application/json",
		"text/csv; q=0.9, image/*;q=0.95":         "image/svg+xml",
		"application/json;q=0, */*":               "text/tab-separated-values",
		"text/csv;q=0.5, */*;q=0.9":               "application/json",
		"TEXT/CSV;charset=utf-8, image/png;q=0.5": "text/csv",
	} {
		got, _, _ := strings.Cut(s.do(http.MethodGet, job.Links["subtypes"], "", "Accept", accept).header.Get("Content-Type"), ";")
		expect.Equal(t, "the answer to "+accept, got, want)
	}
}

func TestMistypedRoutesListWhatThereIs(t *testing.T) {
	s := start(t)
	job := s.run(model.HOPES, "%s", s.smallLayers("mrna"))
	s.post("/v1/jobs/typo", "{}").refused(404, problem.NotFound, `"typo"`, "clam-sweep")
	s.post("/v1/datasets/genesets", "").refused(404, problem.NotFound, "gene-sets")
	s.result(job, "subtype").refused(404, problem.NotFound, `"subtype"`, "subtypes")
	s.post("/v1/jobs/"+job.ID, "{}").refused(405, problem.MethodNotAllowed, "GET", "DELETE")
}

func TestAFilesNameKeepsToTheLimit(t *testing.T) {
	s := start(t)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", strings.Repeat("x", 201)+".tsv")
	expect.OK(t, err)
	fmt.Fprint(file, studytest.Small(t, "mrna.tsv"))
	expect.OK(t, form.Close())
	s.do(http.MethodPost, "/v1/datasets/matrix", body.String(), "Content-Type", form.FormDataContentType()).refused(422, problem.InvalidRequest, "200", "name=")
	s.do(http.MethodPost, "/v1/datasets/matrix?name=mrna", body.String(), "Content-Type", form.FormDataContentType()).want(http.StatusCreated)
}

func TestDeletingAJobWhileItSavesIsNoError(t *testing.T) {
	saving, deleted := make(chan struct{}), make(chan struct{})
	replaceKind(t, model.SNF, func(context.Context) (json.RawMessage, error) {
		close(saving)
		<-deleted
		return json.RawMessage("{}"), nil
	})
	s := start(t, "--workers=1")
	layers := s.smallLayers("mrna")
	job := decode[model.Job](s.post("/v1/jobs/snf", "{%s}", layers))
	<-saving
	s.do(http.MethodDelete, "/v1/jobs/"+job.ID, "").want(http.StatusNoContent)
	close(deleted)
	s.run(model.CLAM, "%s", layers)
	s.stop()
	expect.NoWords(t, s.log.String(), "ERROR", "WARN")
}
