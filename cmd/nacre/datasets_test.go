package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

const tinyMatrix = "gene\ts1\ts2\ts3\nA\t1\t2.5\t3\nB\t-4\tNA\t0.1\n"

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	fmt.Fprint(writer, text)
	writer.Close()
	return packed.String()
}

// form posts fields as multipart. Each is a name, a file name and the content.
func (s *server) form(path string, fields ...[3]string) answer {
	var body bytes.Buffer
	writer := multipart.NewWriter(&body)
	for _, field := range fields {
		part, err := writer.CreateFormFile(field[0], field[1])
		expect.OK(s.t, err)
		fmt.Fprint(part, field[2])
	}
	expect.OK(s.t, writer.Close())
	return s.do(http.MethodPost, path, body.String(), "Content-Type", writer.FormDataContentType())
}

func (s *server) count(table string) (rows int) {
	expect.OK(s.t, connect(s.t, s.database).QueryRow(s.t.Context(), "SELECT count(*) FROM "+table).Scan(&rows))
	return rows
}

func TestWaysToUpload(t *testing.T) {
	s, packed := start(t), gzipped(tinyMatrix)
	plain := decode[model.Dataset](s.post("/v1/datasets/matrix", tinyMatrix).want(http.StatusCreated))
	summary := decode[dataset.MatrixSummary](answer{t: t, body: plain.Summary})
	expect.Equal(t, "the summary", []int{summary.Features, summary.Samples, summary.Missing}, []int{2, 3, 1})
	expect.Equal(t, "the default name", plain.Name, "matrix")

	sent := s.form("/v1/datasets/matrix", [3]string{"file", "mrna.tsv.gz", packed}).want(http.StatusCreated)
	zipped := decode[model.Dataset](sent)
	expect.Equal(t, "the file's name", zipped.Name, "mrna")
	expect.Equal(t, "its hash and size", fmt.Sprint(zipped.SHA256, zipped.Bytes), fmt.Sprint(fmt.Sprintf("%x", sha256.Sum256([]byte(packed))), len(packed)))
	expect.Equal(t, "what Location leads to", string(s.get(sent.header.Get("Location")).body), string(sent.body))

	want := string(s.get("/v1/datasets/" + plain.ID + "/content").want(http.StatusOK).body)
	csv := s.upload("matrix", string(s.get("/v1/datasets/"+plain.ID+"/content?format=csv").body))
	european := s.upload("matrix?delimiter=;&decimal=,", strings.NewReplacer("\t", ";", ".", ",").Replace(tinyMatrix))
	for _, id := range []string{zipped.ID, csv, european, s.upload("matrix?transpose=true", studytest.ParseGrid(t, tinyMatrix).Transposed().String())} {
		expect.Equal(t, "the content", studytest.ParseGrid(t, string(s.get("/v1/datasets/"+id+"/content").body))[1:], studytest.ParseGrid(t, want)[1:])
	}
	expect.Equal(t, "the values", studytest.ParseGrid(t, want)[1:], studytest.ParseGrid(t, tinyMatrix)[1:])
}

func TestContentUploadsAgain(t *testing.T) {
	s := start(t)
	for route, name := range map[string]string{"matrix": "mrna_with_gaps.tsv", "clinical": "clinical.tsv", "gene-sets": "sets.gmt", "interactions?type=ppi": "ppi.tsv"} {
		first := s.get("/v1/datasets/" + s.upload(route, studytest.Small(t, name)) + "/content").want(http.StatusOK).body
		expect.Equal(t, name, string(s.get("/v1/datasets/"+s.upload(route, string(first))+"/content").body), string(first))
	}
}

func TestBadUploadsStoreNothing(t *testing.T) {
	s := start(t, "--max-upload=1MiB", "--max-line=64KiB", "--max-samples=100")
	for content, words := range map[string][]string{
		"gene\ts1\ts2\nA\t1\t2\nB\thigh\t3\nC\t1\t2\n": {"ine 3", "column 2", "high"},
		"gene\ts1\ts2\nA\t1\t2\nB\t4\tInf\n":           {"ine 3", "column 3"},
		"gene\ts1\ts2\nA\t1\t2\nB\t4\nC\t1\t2\n":       {"ine 3"},
		"gene,s1,s2,s1\nA,1,2,3\n":                     {`"s1"`, "2", "4"},
		"":                                             {"empty"},
		gzipped(tinyMatrix)[:40]:                       {"gzip"},
	} {
		s.do(http.MethodPost, "/v1/datasets/matrix", content).refused(422, problem.InvalidFile, words...)
	}
	s.post("/v1/datasets/clinical", "id\ttime\tstatus\na\t1\t1\nb\t2\t2\n").refused(422, problem.InvalidFile, "event_value")
	s.post("/v1/datasets/interactions", "a\tb\n").refused(422, problem.InvalidRequest, "type")
	s.post("/v1/datasets/matrix?transposed=true", tinyMatrix).refused(422, problem.InvalidRequest, "transposed", "transpose")
	s.post("/v1/datasets/matrix?name=a%00b", tinyMatrix).refused(422, problem.InvalidRequest, "name")
	s.form("/v1/datasets/matrix", [3]string{"upload", "a.tsv", tinyMatrix}).refused(422, problem.InvalidRequest, "named file")
	s.form("/v1/datasets/matrix", [3]string{"file", "a.tsv", tinyMatrix}, [3]string{"transpose", "", "true"}).refused(422, problem.InvalidRequest, "query string")
	s.post("/v1/datasets/matrix", "%s", gzipped(tinyMatrix+strings.Repeat("A\t1\t2\t3\n", 200_000))).refused(413, problem.LimitExceeded, "--max-upload")
	s.post("/v1/datasets/matrix", "%s", strings.Repeat("x", 100_000)).refused(413, problem.LimitExceeded, "--max-line")
	expect.Equal(t, "the rows stored", s.count("datasets")+s.count("dataset_chunks"), 0)
}

func TestListingAndRetries(t *testing.T) {
	s := start(t)
	var ids []string
	for i := range 5 {
		ids = append([]string{s.upload("matrix", tinyMatrix+strings.Repeat("\n", i))}, ids...)
	}
	s.upload("gene-sets", studytest.Small(t, "sets.gmt"))
	var listed []string
	for page := (model.List[model.Dataset]{}); listed == nil || page.NextCursor != ""; {
		page = decode[model.List[model.Dataset]](s.get("/v1/datasets?kind=matrix&limit=2&cursor=" + string(page.NextCursor)).want(http.StatusOK))
		for _, d := range page.Items {
			listed = append(listed, d.ID)
		}
	}
	expect.Equal(t, "the matrices, newest first", listed, ids)
	byHash := decode[model.List[model.Dataset]](s.get(fmt.Sprintf("/v1/datasets?sha256=%x", sha256.Sum256([]byte(tinyMatrix))))).Items
	expect.Equal(t, "those with the first's hash", []string{byHash[0].ID, fmt.Sprint(len(byHash))}, []string{ids[4], "1"})

	send := func(path, body string) answer { return s.do(http.MethodPost, path, body, "Idempotency-Key", "once") }
	expect.Equal(t, "a repeated upload", string(send("/v1/datasets/matrix", tinyMatrix).body), string(send("/v1/datasets/matrix", tinyMatrix).want(http.StatusCreated).body))
	send("/v1/datasets/matrix", tinyMatrix+"C\t1\t2\t3\n").refused(422, problem.InvalidRequest, "Idempotency-Key")
	request := "{" + s.smallLayers("mrna") + "}"
	expect.Equal(t, "a repeated job", decode[model.Job](send("/v1/jobs/clam", request)).ID, decode[model.Job](send("/v1/jobs/clam", request).want(http.StatusAccepted)).ID)
	send("/v1/jobs/hopes", request).refused(422, problem.InvalidRequest, "Idempotency-Key")
	expect.Equal(t, "the jobs", s.count("jobs"), 1)
}

func TestDataSurvivesARestartAndDeletingRemovesAll(t *testing.T) {
	s := start(t)
	job := s.run(model.HOPES, "%s", s.smallLayers("mrna"))
	paths := []string{"/v1/jobs/" + job.ID, job.Links["subtypes"], job.Links["similarity"], job.Links["report"], "/v1/datasets/" + job.Inputs[0].ID + "/content"}
	var before []string
	for _, path := range paths {
		before = append(before, string(s.get(path).want(http.StatusOK).body))
	}
	s.stop()
	s = startOn(t, s.database)
	for i, path := range paths {
		expect.Equal(t, path, string(s.get(path).body), before[i])
	}
	s.do(http.MethodDelete, "/v1/datasets/"+job.Inputs[0].ID, "").want(http.StatusNoContent)
	expect.Equal(t, "a result without its dataset", string(s.get(paths[1]).body), before[1])
	s.do(http.MethodDelete, paths[0], "").want(http.StatusNoContent)
	s.get(paths[1]).refused(404, problem.NotFound)
	for _, table := range []string{"datasets", "dataset_chunks", "jobs", "job_chunks", "river_job"} {
		expect.Equal(t, "the rows of "+table, s.count(table), 0)
	}
}
