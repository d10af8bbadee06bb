//go:build linux

package operations

import (
	"bufio"
	"encoding/json"
	"iter"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

func (p *process) tryGet(path string) error {
	_, err := p.Call(p.t.Context(), http.MethodGet, path, nil)
	return err
}

func (p *process) get(path string) string {
	p.t.Helper()
	body, err := p.Call(p.t.Context(), http.MethodGet, path, nil)
	if err != nil {
		p.t.Fatalf("GET %s: %v", path, err)
	}
	return string(body)
}

func call[Answer any](p *process, method, path, body string) Answer {
	p.t.Helper()
	answer, err := client.JSON[Answer](p.t.Context(), p.Client, method, path, strings.NewReader(body))
	if err != nil {
		p.t.Fatalf("%s %s: %v", method, path, err)
	}
	return answer
}

func (p *process) datasets() []model.Dataset {
	return call[model.List[model.Dataset]](p, http.MethodGet, "/v1/datasets?limit=1000", "").Items
}

func (p *process) jobs() []model.Job {
	return call[model.List[model.Job]](p, http.MethodGet, "/v1/jobs?limit=1000", "").Items
}

func (r request) path() string { return "/v1/jobs/" + string(r.kind) }

func (p *process) submit(r request) (id string) {
	p.t.Helper()
	return call[model.Job](p, http.MethodPost, r.path(), r.body).ID
}

// submitOnce submits with an Idempotency-Key.
func (p *process) submitOnce(r request, key string) (id string) {
	p.t.Helper()
	post := must(http.NewRequestWithContext(p.t.Context(), http.MethodPost, p.URL+r.path(), strings.NewReader(r.body)))
	post.Header.Set("Idempotency-Key", key)
	response, err := p.Do(post)
	check(p.t, err)
	defer response.Body.Close()
	return path.Base(response.Header.Get("Location"))
}

func (p *process) job(id string) model.Job {
	p.t.Helper()
	return call[model.Job](p, http.MethodGet, "/v1/jobs/"+id, "")
}

func (p *process) cancel(id string) model.Job {
	p.t.Helper()
	return call[model.Job](p, http.MethodPost, "/v1/jobs/"+id+"/cancel", "")
}

func (p *process) awaitRunning(id string) {
	p.t.Helper()
	eventually(p.t, "the job runs", func() bool { return p.job(id).State == model.Running })
}

func (p *process) awaitEnd(id string) model.Job {
	p.t.Helper()
	return call[model.Job](p, http.MethodGet, "/v1/jobs/"+id+"?wait=120", "")
}

func (p *process) awaitSuccess(id string) model.Job {
	p.t.Helper()
	job := p.awaitEnd(id)
	if !job.Succeeded() {
		p.t.Fatalf("the %s job is %s: %v", job.Kind, job.State, job.Error)
	}
	return job
}

func (p *process) awaitReady() {
	p.t.Helper()
	took := eventually(p.t, "the server is ready", func() bool { return p.tryGet("/readyz") == nil })
	p.t.Logf("ready again after %s", took)
}

// events yields a job's server-sent events, until the stream ends.
func (p *process) events(id string) iter.Seq[model.Job] {
	return func(yield func(model.Job) bool) {
		response, err := p.Do(must(http.NewRequestWithContext(p.t.Context(), http.MethodGet, p.URL+"/v1/jobs/"+id+"/events", nil)))
		check(p.t, err)
		defer response.Body.Close()
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if data, isEvent := strings.CutPrefix(lines.Text(), "data: "); isEvent {
				var job model.Job
				if check(p.t, json.Unmarshal([]byte(data), &job)); !yield(job) {
					return
				}
			}
		}
	}
}

// answers are bodies, by their path.
type answers map[string]string

// results fetches every JSON result of a job. The paths start after the job's own.
func (p *process) results(job model.Job) answers {
	p.t.Helper()
	names := slices.DeleteFunc(slices.Collect(maps.Keys(job.Links)), func(name string) bool { return name == "report" })
	if path, has := job.Links[string(result.SurvivalTests)]; has {
		for _, test := range call[model.Table[result.SurvivalTest]](p, http.MethodGet, path, "").Items {
			names = append(names, string(result.ComparisonTable(test.ID)))
		}
	}
	if _, has := job.Links[result.Similarity]; has {
		for _, layer := range must(model.Decode[result.SubtypeSummary](job.Summary)).Layers {
			names = append(names, result.Similarity+"?layer="+layer.Name)
		}
	}
	all := answers{}
	for _, name := range names {
		all[name] = p.get("/v1/jobs/" + job.ID + "/" + name)
	}
	return all
}

// everything fetches each dataset, content, job and JSON result.
func (p *process) everything() answers {
	p.t.Helper()
	all := answers{}
	for _, d := range p.datasets() {
		path := "/v1/datasets/" + d.ID
		all[path], all[path+"/content"] = p.get(path), p.get(path+"/content")
	}
	for _, job := range p.jobs() {
		path := "/v1/jobs/" + job.ID
		all[path] = p.get(path)
		for name, body := range p.results(job) {
			all[path+"/"+name] = body
		}
	}
	return all
}

func checkIdentical(t *testing.T, got, want answers) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Errorf("got %d answers, want %d", len(got), len(want))
	}
	for path := range want {
		if got[path] != want[path] {
			t.Errorf("%s differs:\n got %.300s\nwant %.300s", path, got[path], want[path])
		}
	}
}

// again fetches the paths of earlier answers.
func (p *process) again(earlier answers) answers {
	p.t.Helper()
	all := answers{}
	for path := range earlier {
		all[path] = p.get(path)
	}
	return all
}
