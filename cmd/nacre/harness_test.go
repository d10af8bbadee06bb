package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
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

func connect(t testing.TB, url string) *pgx.Conn {
	conn, err := pgx.Connect(t.Context(), url)
	expect.OK(t, err)
	t.Cleanup(func() { conn.Close(context.Background()) })
	return conn
}

var databases atomic.Int32

func newDatabase(t testing.TB) string {
	name := fmt.Sprint("test", databases.Add(1))
	_, err := connect(t, postgres.URL).Exec(t.Context(), "CREATE DATABASE "+name)
	expect.OK(t, err)
	return strings.Replace(postgres.URL, "/postgres?", "/"+name+"?", 1)
}

// A server is a running program, as one key sees it. It checks every answer against the OpenAPI description.
type server struct {
	client.Client
	t        *testing.T
	program  *program
	database string
	stop     func()
	log      *bytes.Buffer // to be read once it has stopped
}

func start(t *testing.T, flags ...string) *server { return startOn(t, newDatabase(t), flags...) }

func startOn(t *testing.T, database string, flags ...string) *server {
	log := new(bytes.Buffer)
	output := console{io.Discard, io.MultiWriter(t.Output(), log)}
	parsed, _, err := parse(append([]string{"serve", "--listen=127.0.0.1:0", "--log-level=warn", "--database-url", database}, flags...), output)
	expect.OK(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	started, ended := make(chan *program), make(chan struct{})
	go func() {
		defer close(ended)
		err := parsed.Serve.with(ctx, output, func(*program) error { return nil }, func(p *program) error { started <- p; return p.wait(ctx) })
		if err != nil {
			t.Error(err)
		}
	}()
	s := &server{t: t, database: database, log: log, stop: func() { cancel(); <-ended }}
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
	expect.OK(s.t, err)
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
	expect.OK(s.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d sends
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.Do(request)
	expect.OK(s.t, err)
	defer response.Body.Close()
	a := answer{t: s.t, status: response.StatusCode, header: response.Header}
	a.body, err = io.ReadAll(response.Body)
	expect.OK(s.t, err)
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
	p := decode[model.Problem](a.want(status))
	wantProblem(a.t, &p, code, words...)
}

func wantProblem(t *testing.T, p *model.Problem, code problem.Code, words ...string) {
	t.Helper()
	if p == nil || p.Code != code {
		t.Fatalf("got the problem %+v, want the code %s", p, code)
	}
	expect.Words(t, p.Detail, words...)
}

func decode[T any](a answer) (value T) {
	a.t.Helper()
	expect.OK(a.t, json.NewDecoder(bytes.NewReader(a.body)).Decode(&value))
	return value
}

// upload stores a dataset, and returns its id.
func (s *server) upload(route, content string) string {
	s.t.Helper()
	return decode[model.Dataset](s.do(http.MethodPost, "/v1/datasets/"+route, content).want(http.StatusCreated)).ID
}

// smallLayers uploads layers of the small cohort, and returns the field "layers".
func (s *server) smallLayers(names ...string) string {
	return s.layers(names, func(name string) string { return studytest.Small(s.t, name+".tsv") })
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
func (s *server) submit(kind model.JobKind, fields string, args ...any) answer {
	s.t.Helper()
	return s.post("/v1/jobs/"+string(kind)+"?wait=300", "{"+fields+"}", args...)
}

func (s *server) run(kind model.JobKind, fields string, args ...any) model.Job {
	s.t.Helper()
	job := decode[model.Job](s.submit(kind, fields, args...).want(http.StatusOK))
	if !job.Succeeded() {
		s.t.Fatalf("the job is %s: %+v", job.State, job.Error)
	}
	return job
}

func (s *server) result(job model.Job, nameAndQuery string) answer {
	s.t.Helper()
	return s.get("/v1/jobs/" + job.ID + "/" + nameAndQuery)
}

func rows[Row any](s *server, job model.Job, table result.Table[Row], query ...string) []Row {
	s.t.Helper()
	return decode[model.Table[Row]](s.result(job, string(table)+"?"+strings.Join(query, "&")).want(http.StatusOK)).Items
}

func (s *server) matrix(job model.Job, nameAndQuery string) model.Matrix {
	s.t.Helper()
	return decode[model.Matrix](s.result(job, nameAndQuery).want(http.StatusOK))
}

var threeLayers = []string{"mrna", "protein", "methylation"}

func summaryOf[Summary any](t *testing.T, job model.Job) Summary {
	t.Helper()
	summary, err := model.Decode[Summary](job.Summary)
	expect.OK(t, err)
	return summary
}
