//go:build linux

package operations

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/problem"
)

func TestFirstKeyIsKeptInAPrivateFile(t *testing.T) {
	t.Parallel()
	s := newEmptySite(t)
	s.key, s.dataDir = "", filepath.Join(s.root, "the lab's data")
	server := s.start("serve")
	export := regexp.MustCompile(`(?m)^export .*`).Find(server.output())
	key, err := exec.Command("sh", "-c", string(export)+`; printf %s "$NACRE_API_KEY"`).Output()
	check(t, err)
	server.Key = string(key)
	check(t, server.tryGet("/v1/datasets"))
	if mode := must(os.Stat(filepath.Join(s.dataDir, "api-key"))).Mode(); mode != 0o600 {
		t.Errorf("the key's file has mode %s", mode)
	}

	server.stop()
	server = s.start("serve")
	server.Key = string(key)
	check(t, server.tryGet("/v1/datasets"))
}

func TestRevokedKeyStopsAtOnceAndForGood(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.start("serve", "--workers=0")
	id := server.submit(server.uploadCohort(30, 120).quick())
	defer time.AfterFunc(patience, server.stop).Stop() // which would end the stream
	var revoked time.Time
	for range server.events(id) {
		s.run("keys", "revoke", firstKey)
		revoked = time.Now()
	}
	if took := time.Since(revoked); took > 5*time.Second {
		t.Fatalf("the event stream went on for %s", took)
	}
	checkRefusal(t, server.tryGet("/v1/jobs"), problem.Unauthorized, "revoked")

	server.stop()
	server = s.start("serve", "--workers=0") // with the same NACRE_API_KEY
	checkRefusal(t, server.tryGet("/v1/jobs"), problem.Unauthorized, "revoked")
	server.Key = s.run("keys", "create")
	check(t, server.tryGet("/v1/jobs/"+id))
}

// Every site checks its logs. This one sends secrets down the paths that fail.
func TestLogsHoldNoSecrets(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.start("serve", "--log-level=debug")
	const header = "gene,SECRET1,SECRET2,SECRET3,SECRET4\n"
	row := strings.Repeat(","+secretValue, 4) + "\n"
	constant := header + "SECRET_A" + row + "SECRET_B" + row + "SECRET_C" + row + "SECRET_D" + row
	stored, err := server.Upload(t.Context(), "matrix?name=SECRET", strings.NewReader(constant))
	check(t, err)
	layers := fmt.Sprintf(`"name": "SECRET", "layers": [{"dataset": %q}]`, stored.ID)
	if job := server.awaitEnd(server.submit(request{"clam", "{" + layers + "}"})); job.Error == nil {
		t.Errorf("a job on constant values is %s", job.State)
	}

	for _, c := range []struct{ method, path, body string }{
		{http.MethodPost, "/v1/datasets/matrix", constant + "SECRET_E,1,2,3,4,5," + secretValue},
		{http.MethodPost, "/v1/datasets/matrix?name=SECRET%00", constant},
		{http.MethodPost, "/v1/jobs/clam", `{"include_samples": ["SECRET9"], ` + layers + "}"},
		{http.MethodPost, "/v1/jobs/clam", `{"SECRET": ` + secretValue},
		{http.MethodGet, "/v1/jobs/SECRET/subtypes?sample=SECRET", ""},
		{http.MethodGet, "/v1/jobs?sha256=SECRET%FF", ""},
		{http.MethodGet, "/SECRET?key=" + firstKey, ""},
	} {
		if _, err := server.Call(t.Context(), c.method, c.path, strings.NewReader(c.body)); err == nil {
			t.Errorf("%s %s was not refused", c.method, c.path)
		}
	}
	server.Key = "SECRET"
	checkRefusal(t, server.tryGet("/v1/jobs"), problem.Unauthorized, "unknown")
}
