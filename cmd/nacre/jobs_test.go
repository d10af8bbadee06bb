package main

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func TestLifeOfAJob(t *testing.T) {
	s := start(t, "--workers=0")
	request := "{" + s.smallLayers("mrna") + `, "name": "first", "resamples": 0, "seed": 0}`
	checked := decode[model.DryRun](s.post("/v1/jobs/hopes?dry_run=true", "%s", request).want(http.StatusOK))
	resolved := decode[model.HOPESRequest](answer{t: t, body: checked.Request})
	expect.Equal(t, "some resolved fields", []any{resolved.Neighbors, resolved.Alpha, resolved.Resamples, resolved.Seed, resolved.Layers[0].Name, resolved.Layers[0].Standardize},
		[]any{20, 0.5, 0, uint64(0), "mrna", true})
	expect.Equal(t, "the jobs after a dry run", s.count("jobs"), 0)

	accepted := s.post("/v1/jobs/hopes?wait=0.05", "%s", request).want(http.StatusAccepted)
	job, path := decode[model.Job](accepted), accepted.header.Get("Location")
	expect.Equal(t, "the request", string(job.Request), string(checked.Request))
	s.result(job, "subtypes").refused(409, problem.JobPending)
	s.submit(model.Classify, `"job": %q, "layers": {"name": "mrna", "dataset": %q}`, job.ID, job.Inputs[0].ID).refused(409, problem.JobPending)
	s.do(http.MethodDelete, "/v1/datasets/"+job.Inputs[0].ID, "").refused(409, problem.Conflict)

	canceled := decode[model.Job](s.post("/v1/jobs/hopes", "%s", job.Request).want(http.StatusAccepted))
	expect.Equal(t, "the state", decode[model.Job](s.post("/v1/jobs/"+canceled.ID+"/cancel", "").want(http.StatusOK)).State, model.Canceled)
	s.result(canceled, "subtypes?wait=60").refused(409, problem.JobFailed, "canceled")
	expect.Equal(t, "the queued jobs", len(decode[model.List[model.Job]](s.get("/v1/jobs?state=queued&kind=hopes&sha256="+job.Inputs[0].SHA256)).Items), 1)

	startOn(t, s.database) // another program, with workers
	var lastEvent string
	for line := range strings.Lines(string(s.get(path + "/events").want(http.StatusOK).body)) {
		if event, isData := strings.CutPrefix(line, "data: "); isData {
			lastEvent = event
		}
	}
	last := decode[model.Job](s.get(path))
	expect.Equal(t, "the last event", lastEvent, string(s.get(path).body))
	expect.Equal(t, "its progress", last.Progress, model.Progress{Stage: "succeeded", Fraction: 1})
	expect.Equal(t, "the state after a late cancel", decode[model.Job](s.post(path+"/cancel", "")).State, model.Succeeded)
	for _, link := range last.Links {
		s.get(link).want(http.StatusOK)
	}
	s.result(job, "consensus").refused(404, problem.NotFound, "resamples")
	s.result(job, "modules").refused(404, problem.NotFound, "subtypes")
}

func TestBadRequestsQueueNothing(t *testing.T) {
	s, mrna := start(t, "--max-layers=3", "--max-body=64KiB"), studytest.ParseGrid(t, studytest.Small(t, "mrna.tsv"))
	whole, clinical := s.upload("matrix", mrna.String()), s.upload("clinical", studytest.Small(t, "clinical.tsv"))
	layers, ppi := client.Layers(whole), s.upload("interactions?type=ppi", studytest.Small(t, "ppi.tsv"))
	early, late := s.upload("matrix", mrna.Samples(1, 30).String()), s.upload("matrix", mrna.Samples(31, 60).String())
	sideways, ensembl := s.upload("matrix", mrna.Transposed().String()), s.upload("gene-sets", "set\t-\tENSG00000141510\tENSG00000146648\tENSG00000136997\n")
	const clam, hopes = model.CLAM, model.HOPES

	s.submit(clam, "").refused(422, problem.InvalidRequest, "layers")
	s.submit(clam, `%s, "neighbours": 3`, layers).refused(422, problem.InvalidRequest, `"neighbours"`, "neighbors")
	s.submit(clam, `%s, "neighbors": [3]`, layers).refused(422, problem.InvalidRequest, "neighbors", "auto_unbox")
	s.submit(clam, `%s, "neighbors": 0`, layers).refused(422, problem.InvalidRequest, "neighbors")
	s.submit(clam, `%s, "neighbors": 2.5`, layers).refused(422, problem.InvalidRequest, "neighbors")
	s.submit(clam, `%s, "neighbors": 500`, layers).refused(422, problem.InvalidRequest, "neighbors", "at most")
	s.submit(clam, `%s, "similarity": "kendall"`, layers).refused(422, problem.InvalidRequest, "spearman", "kendall")
	s.submit(clam, `%s, "name": "a\u0000b"`, layers).refused(422, problem.InvalidRequest, "name")
	s.submit(clam, `%s, "priors": [null]`, layers).refused(422, problem.InvalidRequest, "priors[0]")
	s.submit(clam, "%s", client.Layers(clinical)).refused(422, problem.InvalidRequest, "layers[0].dataset", "clinical", "matrix")
	s.submit(clam, "%s", client.Layers("mrna")).refused(404, problem.NotFound, "layers[0].dataset")
	s.submit(clam, `%s, "gene_sets": %q`, layers, ppi).refused(422, problem.InvalidRequest, "ppi")
	s.submit(clam, `%s, "gene_sets": %q`, layers, ensembl).refused(422, problem.UnmatchedIDs, "ENSG00000141510", "G001")
	s.submit(clam, `%s, "priors": %q`, client.Layers(sideways), ppi).refused(422, problem.UnmatchedIDs, "transpose")
	s.submit(clam, "%s", client.Layers(whole, sideways)).refused(422, problem.UnmatchedIDs, "transpose")
	s.submit(clam, `%s, "clinical": %q, "covariates": "weight"`, layers, clinical).refused(422, problem.InvalidRequest, `"weight"`, `"age", "sex"`)
	s.submit(clam, `%s, "include_samples": ["Q1", "Q2"]`, layers).refused(422, problem.UnmatchedIDs, "Q1", "P01")
	s.submit(clam, "%s", client.Layers(whole, whole, whole, whole)).refused(413, problem.LimitExceeded, "--max-layers")
	s.submit(clam, `%s, "name": %q`, layers, strings.Repeat("x", 70_000)).refused(413, problem.LimitExceeded, "--max-body")
	s.submit(hopes, "%s", client.Layers(early, late)).refused(422, problem.UnmatchedIDs, "P01", "P31")
	s.submit(hopes, "%s", client.Layers(whole, sideways)).refused(422, problem.UnmatchedIDs, "transpose")
	s.submit(hopes, `%s, "clinical": %q`, client.Layers(sideways), clinical).refused(422, problem.UnmatchedIDs, "transpose")
	s.submit(hopes, `%s, "neighbors": 60`, layers).refused(422, problem.InvalidRequest, "at most 59")
	s.submit(hopes, `%s, "clusters": 40`, client.Layers(early)).refused(422, problem.InvalidRequest, "clusters", "30")
	s.submit(hopes, `%s, "kernel_width": 0.1`, layers).refused(422, problem.InvalidRequest, "kernel_width")
	s.submit(model.Sweep, `%s, "neighbors": [5, 0]`, layers).refused(422, problem.InvalidRequest, "neighbors[1]")
	s.post("/v1/jobs/clam", `{"layers": [`).refused(400, problem.BadRequest, "JSON")
	s.post("/v1/jobs/clam", `[1]`).refused(422, problem.InvalidRequest, "object")
	s.post("/v1/jobs/clam?wait=301", "{%s}", layers).refused(422, problem.InvalidRequest, "wait")
	s.post("/v1/jobs/clam?wait=NaN", "{%s}", layers).refused(422, problem.InvalidRequest, "wait")
	s.do(http.MethodPut, "/v1/jobs", "").refused(405, problem.MethodNotAllowed, "GET")
	s.get("/v1/nothing").refused(404, problem.NotFound)
	expect.Equal(t, "the jobs stored", s.count("jobs"), 0)

	startOn(t, s.database, "--job-memory=1MiB", "--workers=0").submit(clam, "%s", layers).refused(413, problem.LimitExceeded, "--job-memory")
}

func TestFailedJobsSayWhy(t *testing.T) {
	s := start(t)
	twins := client.Layers(s.upload("matrix", "gene\ta\tb\tc\td\te\tf\nA\t1\t1\t1\t2\t2\t2\nB\t5\t5\t5\t3\t3\t3\n"))
	job := decode[model.Job](s.submit(model.HOPES, `%s, "clusters": 3`, twins).want(http.StatusOK))
	wantProblem(t, job.Error, problem.InvalidRequest, "2 distinct patients")
	expect.Equal(t, "a result's error", decode[model.Problem](s.result(job, "subtypes").want(http.StatusConflict)).Cause, job.Error)
	expect.Equal(t, "the sizes of two clusters", summaryOf[result.SubtypeSummary](t, s.run(model.HOPES, "%s", twins)).Sizes, []int{3, 3})

	logged := s.upload("matrix", "gene\ta\tb\tc\nA\t-1\t0\t1\nB\t2\t1\t5\n")
	wantProblem(t, decode[model.Job](s.submit(model.CLAM, `"layers": {"dataset": %q, "transform": "log2"}`, logged)).Error, problem.UnusableData, "negative")
	flat := s.upload("matrix", "gene\ta\tb\tc\nA\t1\t1\t1\nB\t2\t1\t5\n")
	wantProblem(t, decode[model.Job](s.submit(model.CLAM, "%s", client.Layers(flat))).Error, problem.UnusableData, "1 are constant")
}

// replaceKind makes the servers that the test starts run another pipeline for one kind of job.
func replaceKind(t *testing.T, name model.JobKind, run func(context.Context) (json.RawMessage, error)) {
	kinds = catalog.All()
	t.Cleanup(func() { kinds = catalog.All() })
	kind := &kinds.Jobs[slices.IndexFunc(kinds.Jobs, func(k jobkind.Kind) bool { return k.Name == name })]
	sound := kind.Plan
	kind.Plan = func(ctx context.Context, s *study.Study, request json.RawMessage) (jobkind.Planned, error) {
		plan, err := sound(ctx, s, request)
		plan.Run = run
		return plan, err
	}
}

func TestPanicFailsOneJob(t *testing.T) {
	replaceKind(t, model.SNF, func(ctx context.Context) (json.RawMessage, error) {
		return nil, parallel.For(ctx, 100, func(int, int) error { panic("secret internals") })
	})
	s := start(t, "--log-level=error+4")
	layers := s.smallLayers("mrna")
	beside := decode[model.Job](s.post("/v1/jobs/hopes", "{%s}", layers))
	failed := s.submit(model.SNF, "%s", layers)
	if wantProblem(t, decode[model.Job](failed).Error, problem.Internal); strings.Contains(string(failed.body), "secret") {
		t.Error("the panic's text reached the client")
	}
	s.result(beside, "subtypes?wait=60").want(http.StatusOK)
	s.run(model.CLAM, "%s", layers)
}

func TestWorkspacesTakeTurns(t *testing.T) {
	busy := start(t, "--workers=0", "--max-queued-jobs=8")
	other := busy.as("other")
	var jobs [2][]string
	for i, s := range []*server{busy, other} {
		request := "{" + s.smallLayers("protein") + "}"
		for range 8 - 5*i {
			jobs[i] = append(jobs[i], decode[model.Job](s.post("/v1/jobs/clam", "%s", request).want(http.StatusAccepted)).ID)
		}
	}
	full := busy.post("/v1/jobs/clam", "{%s}", busy.smallLayers("protein"))
	full.refused(429, problem.QueueFull, "--max-queued-jobs")
	expect.Equal(t, "Retry-After", full.header.Get("Retry-After"), "5")

	startOn(t, busy.database, "--workers=1")
	fourth := decode[model.Job](busy.get("/v1/jobs/" + jobs[0][3] + "?wait=60"))
	if third := decode[model.Job](other.get("/v1/jobs/" + jobs[1][2] + "?wait=60")); !third.StartedAt.Before(*fourth.StartedAt) {
		t.Error("the later workspace's third job waited for the earlier one's fourth")
	}
}

func TestDamagedDataFailsAJobAtOnce(t *testing.T) {
	s := start(t, "--log-level=error+4")
	db := connect(t, s.database)
	for _, stream := range []string{"values", "content"} {
		id := s.upload("matrix", studytest.Small(t, "mrna.tsv"))
		_, err := db.Exec(t.Context(), `UPDATE dataset_chunks SET data = substr(data, 1, length(data) / 2) WHERE owner = $1 AND name = $2`, id, stream)
		expect.OK(t, err)
		submitted := s.submit(model.CLAM, "%s", client.Layers(id))
		if stream == "content" {
			submitted.refused(500, problem.Internal, "damaged")
		} else {
			wantProblem(t, decode[model.Job](submitted.want(http.StatusOK)).Error, problem.Internal, "damaged")
		}
	}
}
