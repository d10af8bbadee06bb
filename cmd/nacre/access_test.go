package main

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// command runs a nacre command on the server's database, and returns what it printed.
func (s *server) command(args ...string) string {
	var out bytes.Buffer
	expect.OK(s.t, run(s.t.Context(), append(args, "--database-url", s.database), console{&out, s.t.Output()}))
	return out.String()
}

func (s *server) withKey(key string) *server {
	other := *s
	other.Key = key
	return &other
}

func TestEveryRouteKeepsWorkspacesApart(t *testing.T) {
	owner := start(t)
	job := owner.run(model.HOPES, "%s", owner.smallLayers("mrna"))
	revoked := owner.withKey(strings.TrimSpace(owner.command("keys", "create", "--workspace=lab")))
	revoked.get("/v1/jobs/" + job.ID).want(http.StatusOK)
	owner.command("keys", "revoke", revoked.Key)
	stranger, open := owner.as("other"), map[string]bool{"/healthz": true, "/readyz": true, "/service-info": true}

	for pattern, methods := range owner.description().Paths {
		id := job.ID
		if strings.HasPrefix(pattern, "/v1/datasets") {
			id = job.Inputs[0].ID
		}
		path := pathParameter.ReplaceAllString(strings.Replace(pattern, "{id}", id, 1), "subtypes")
		for method, op := range methods {
			if method = strings.ToUpper(method); open[pattern] {
				owner.withKey("").do(method, path, "").want(http.StatusOK)
				continue
			}
			expect.Equal(t, op.OperationID+"'s security", len(op.Security), 1)
			for _, s := range []*server{owner.withKey(""), owner.withKey("guess"), revoked} {
				s.do(method, path, "{}").refused(401, problem.Unauthorized)
			}
			if got := stranger.do(method, path, "{}"); path != pattern {
				got.refused(404, problem.NotFound)
			} else if bytes.Contains(got.body, []byte(job.ID)) || bytes.Contains(got.body, []byte(job.Inputs[0].ID)) {
				t.Errorf("%s %s shows another workspace's ids", method, path)
			}
		}
	}
	owner.result(job, "subtypes").want(http.StatusOK)
	owner.get("/v1/datasets/" + job.Inputs[0].ID).want(http.StatusOK)
	for s, jobs := range map[*server]int{owner: 1, stranger: 0} {
		if metrics := string(s.get("/metrics").body); !strings.Contains(metrics, fmt.Sprintf(`nacre_jobs{state="succeeded"} %d`, jobs)) {
			t.Errorf("the metrics do not count %d jobs", jobs)
		}
	}
}

func TestBodiesCannotNameAnotherWorkspace(t *testing.T) {
	owner := start(t)
	type holdings struct{ matrix, sets, clinical, modules, subtypes string }
	furnish := func(s *server) (h holdings) {
		h.matrix, h.sets, h.clinical = s.upload("matrix?name=mrna", studytest.Small(t, "mrna.tsv")), s.upload("gene-sets", studytest.Small(t, "sets.gmt")), s.upload("clinical", studytest.Small(t, "clinical.tsv"))
		h.modules, h.subtypes = s.run(model.CLAM, "%s", client.Layers(h.matrix)).ID, s.run(model.HOPES, "%s", client.Layers(h.matrix)).ID
		return h
	}
	s := owner.as("other")
	theirs, own := furnish(owner), furnish(s)
	refused := func(path, fields string, args ...any) {
		s.post("/v1/"+path, "{"+fields+"}", args...).refused(404, problem.NotFound)
	}
	layers := client.Layers(own.matrix)
	for _, kind := range []string{"jobs/clam", "jobs/hopes", "jobs/snf", "jobs/clam-sweep", "jobs/clam?dry_run=true"} {
		refused(kind, "%s", client.Layers(own.matrix, theirs.matrix))
		refused(kind, `%s, "gene_sets": %q`, layers, theirs.sets)
	}
	refused("jobs/clam", `%s, "priors": %q`, layers, theirs.sets)
	refused("jobs/clam", `%s, "clinical": %q`, layers, theirs.clinical)
	refused("jobs/hopes", `%s, "clinical": [%q, %q]`, layers, own.clinical, theirs.clinical)
	refused("jobs/hopes", `"layers": {"dataset": %q, "feature_genes": %q}`, own.matrix, theirs.sets)
	refused("jobs/evaluation", `"job": %q, "known": %q`, theirs.modules, own.sets)
	refused("jobs/evaluation", `"job": %q, "known": %q`, own.modules, theirs.sets)
	refused("jobs/evaluation", `"modules": %q, "known": %q`, theirs.sets, own.sets)
	refused("jobs/classify", `"job": %q, "layers": {"name": "mrna", "dataset": %q}`, theirs.subtypes, own.matrix)
	refused("jobs/classify", `"job": %q, "layers": {"name": "mrna", "dataset": %q}`, own.subtypes, theirs.matrix)
	refused("enrichment", `"genes": "G001", "universe": "G001", "gene_sets": %q`, theirs.sets)
	refused("survival", `"clinical": %q, "group_by": "sex"`, theirs.clinical)

	send := func(s *server, matrix string) string {
		return decode[model.Job](s.do(http.MethodPost, "/v1/jobs/clam", "{"+client.Layers(matrix)+"}", "Idempotency-Key", "same").want(http.StatusAccepted)).ID
	}
	if send(owner, theirs.matrix) == send(s, own.matrix) {
		t.Error("an idempotency key crossed workspaces")
	}
}

func TestKeysAreStoredAsHashes(t *testing.T) {
	s := start(t)
	key := strings.TrimSpace(s.command("keys", "create", "--workspace=new", "--name=notebook"))
	listing := s.command("keys", "list", "--workspace=new")
	var stored string
	expect.OK(t, connect(t, s.database).QueryRow(t.Context(), "SELECT string_agg(api_keys::text, ' ') FROM api_keys").Scan(&stored))
	if !strings.Contains(listing, "notebook") || strings.Contains(listing+stored, key) || strings.Count(listing, "\n") != 2 {
		t.Errorf("the list is %q", listing)
	}
	s.withKey(key).get("/v1/jobs").want(http.StatusOK)
	s.command("keys", "revoke", strings.Fields(strings.Split(listing, "\n")[1])[0])
	s.withKey(key).get("/v1/jobs").refused(401, problem.Unauthorized)
}

func TestOnlyNamedOriginsMayCall(t *testing.T) {
	const lab = "https://lab.example.org"
	open := start(t, "--cors-origin", lab)
	allowed := func(s *server, method, origin string) http.Header {
		return s.do(method, "/v1/jobs", "", "Origin", origin, "Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,idempotency-key").header
	}
	expect.Equal(t, "a preflight's origin", allowed(open.withKey(""), http.MethodOptions, lab).Get("Access-Control-Allow-Origin"), lab)
	if exposed := allowed(open.withKey(""), http.MethodGet, lab).Get("Access-Control-Expose-Headers"); !strings.Contains(exposed, "Location, Retry-After") {
		t.Errorf("a 401 exposes %q", exposed)
	}
	expect.Equal(t, "another origin", allowed(open, http.MethodGet, "https://other.example.org").Get("Access-Control-Allow-Origin"), "")
	expect.Equal(t, "any origin by default", allowed(startOn(t, open.database), http.MethodGet, lab).Get("Access-Control-Allow-Origin"), "")
}
