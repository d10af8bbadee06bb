package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/nacre-omics/nacre/api"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/store/localpg"
)

// These tests run the real program, over HTTP, on a real PostgreSQL with a database for each.
var postgres *localpg.Server

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("/tmp", "nacre-test-")
	if err == nil {
		defer os.RemoveAll(dir)
		postgres, err = localpg.Start(context.Background(), dir)
	}
	if err != nil {
		panic(err)
	}
	defer postgres.Close()
	m.Run()
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t testing.TB, url string) *pgx.Conn {
	conn, err := pgx.Connect(t.Context(), url)
	ok(t, err)
	t.Cleanup(func() { conn.Close(context.Background()) })
	return conn
}

var databases atomic.Int32

func newDatabase(t testing.TB) string {
	name := fmt.Sprint("test", databases.Add(1))
	_, err := connect(t, postgres.URL).Exec(t.Context(), "CREATE DATABASE "+name)
	ok(t, err)
	return strings.Replace(postgres.URL, "/postgres?", "/"+name+"?", 1)
}

// A server is a running program, as one key sees it. It checks every answer against the OpenAPI description.
type server struct {
	client.Client
	t        *testing.T
	program  *program
	database string
	stop     func()
}

func start(t *testing.T, flags ...string) *server { return startOn(t, newDatabase(t), flags...) }

func startOn(t *testing.T, database string, flags ...string) *server {
	output := console{io.Discard, t.Output()}
	parsed, _, err := parse(append([]string{"serve", "--listen=127.0.0.1:0", "--log-level=warn", "--database-url", database}, flags...), output)
	ok(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	started, ended := make(chan *program), make(chan struct{})
	go func() {
		defer close(ended)
		err := parsed.Serve.with(ctx, output, func(*program) error { return nil }, func(p *program) error { started <- p; return p.wait(ctx) })
		if err != nil {
			t.Error(err)
		}
	}()
	s := &server{t: t, database: database, stop: func() { cancel(); <-ended }}
	t.Cleanup(s.stop)
	select {
	case s.program = <-started:
	case <-ended:
		t.FailNow()
	}
	return s.as("lab")
}

// as returns the server as a new key of the workspace sees it.
func (s *server) as(workspace string) *server {
	other := *s
	other.Client = client.Client{URL: s.program.url, Key: service.NewKey()}
	_, err := service.AddKey(s.t.Context(), s.program.store, other.Key, workspace, "")
	ok(s.t, err)
	return &other
}

// within returns the server for use in a subtest.
func (s *server) within(t *testing.T) *server {
	other := *s
	other.t = t
	return &other
}

type answer struct {
	t      *testing.T
	status int
	header http.Header
	body   []byte
}

// do sends a request. The headers are names and values in turn.
func (s *server) do(method, path, body string, headers ...string) answer {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, strings.NewReader(body))
	ok(s.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d sends
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.Do(request)
	ok(s.t, err)
	defer response.Body.Close()
	a := answer{t: s.t, status: response.StatusCode, header: response.Header}
	a.body, err = io.ReadAll(response.Body)
	ok(s.t, err)
	s.checkAgainstDescription(request, a)
	return a
}

func (s *server) get(path string) answer { s.t.Helper(); return s.do(http.MethodGet, path, "") }

func (s *server) post(path, format string, args ...any) answer {
	s.t.Helper()
	return s.do(http.MethodPost, path, fmt.Sprintf(format, args...))
}

func (a answer) want(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("status %d, want %d: %.600s", a.status, status, a.body)
	}
	return a
}

// refused checks for a problem document whose detail has each of the words.
func (a answer) refused(status int, code problem.Code, words ...string) {
	a.t.Helper()
	p := decode[api.Problem](a.want(status))
	wantProblem(a.t, &p, code, words...)
}

func wantProblem(t *testing.T, p *api.Problem, code problem.Code, words ...string) {
	t.Helper()
	if p == nil || p.Code != code {
		t.Fatalf("got the problem %+v, want the code %s", p, code)
	}
	for _, word := range words {
		if !strings.Contains(p.Detail, word) {
			t.Errorf("%q lacks %q", p.Detail, word)
		}
	}
}

func decode[T any](a answer) (value T) {
	a.t.Helper()
	ok(a.t, json.NewDecoder(bytes.NewReader(a.body)).Decode(&value))
	return value
}

// upload stores a dataset, and returns its id.
func (s *server) upload(route, content string) string {
	s.t.Helper()
	return decode[service.Dataset](s.do(http.MethodPost, "/v1/datasets/"+route, content).want(http.StatusCreated)).ID
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	ok(t, err)
	return string(content)
}

// small reads a file of the simulated cohort whose results other programs computed. See testdata/README.md.
func small(t testing.TB, name string) string {
	return read(t, filepath.Join("testdata", "small", name))
}

// reference reads a file of real data, which is not part of the project.
func reference(t testing.TB, path string) string {
	dir := os.Getenv("NACRE_REFERENCE_DIR")
	if dir == "" {
		t.Skip("NACRE_REFERENCE_DIR is not set, so there is no real data to test on")
	}
	return read(t, filepath.Join(dir, path))
}

// smallLayers uploads layers of the small cohort, and returns the field "layers".
func (s *server) smallLayers(names ...string) string {
	return s.layers(names, func(name string) string { return small(s.t, name+".tsv") })
}

func (s *server) realLayers(cohort string, names ...string) string {
	return s.layers(names, func(name string) string { return reference(s.t, "data/"+cohort+"/"+name+".tsv.gz") })
}

func (s *server) layers(names []string, content func(name string) string) string {
	s.t.Helper()
	ids := make([]string, len(names))
	for i, name := range names {
		ids[i] = s.upload("matrix?name="+name, content(name))
	}
	return client.Layers(ids...)
}

// submit posts the fields of a request, and waits for the job to end.
func (s *server) submit(kind analysis.Kind, fields string, args ...any) answer {
	s.t.Helper()
	return s.post("/v1/jobs/"+string(kind)+"?wait=300", "{"+fields+"}", args...)
}

func (s *server) run(kind analysis.Kind, fields string, args ...any) api.Job {
	s.t.Helper()
	job := decode[api.Job](s.submit(kind, fields, args...).want(http.StatusOK))
	if !job.Succeeded() {
		s.t.Fatalf("the job is %s: %+v", job.State, job.Error)
	}
	return job
}

func (s *server) result(job api.Job, nameAndQuery string) answer {
	s.t.Helper()
	return s.get("/v1/jobs/" + job.ID + "/" + nameAndQuery)
}

func rows[Row any](s *server, job api.Job, table result.Table[Row], query ...string) []Row {
	s.t.Helper()
	return decode[api.Table[Row]](s.result(job, string(table)+"?"+strings.Join(query, "&")).want(http.StatusOK)).Items
}

func (s *server) matrix(job api.Job, nameAndQuery string) api.Matrix {
	s.t.Helper()
	return decode[api.Matrix](s.result(job, nameAndQuery).want(http.StatusOK))
}
