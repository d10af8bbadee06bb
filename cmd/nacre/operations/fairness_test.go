//go:build linux

package operations

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/model"
)

// as returns the server as a new key of another workspace sees it.
func (s *site) as(server *process, workspace string) *process {
	other := *server
	other.Key = s.run("keys", "create", "--workspace", workspace)
	return &other
}

// Each hog takes all that one workspace can have of some pool, until the test ends.
var hogs = map[string]func(*process){
	"two long jobs": func(p *process) {
		endless := p.uploadUsualCohort().endless()
		ids := []string{p.submit(endless), p.submit(endless), p.submit(endless)}
		p.awaitRunning(ids[1])
	},
	"a job with all the memory": func(p *process) {
		data := p.uploadUsualCohort()
		p.awaitRunning(p.submit(data.endless()))
		p.submit(data.endless())
	},
	"large survival analyses": func(p *process) {
		body := fmt.Sprintf(`{"clinical": [%q], "group_by": "site", "permutations": 10000000}`, p.upload("clinical", unevenSurvival(10_000)))
		ctx, cancel := context.WithCancel(p.t.Context())
		var calls sync.WaitGroup
		p.t.Cleanup(func() { cancel(); calls.Wait() })
		for range 6 {
			calls.Go(func() { _, _ = p.Call(ctx, http.MethodPost, "/v1/survival", strings.NewReader(body)) })
		}
	},
	"slow uploads": func(p *process) {
		for range 20 {
			must(io.WriteString(p.open(http.MethodPost, "/v1/datasets/matrix", mebibyte), "gene\ta\tb\n"))
		}
	},
	"slow downloads": func(p *process) {
		job := p.awaitSuccess(p.submit(p.uploadCohort(sized(1200, 3000), 20).bare()))
		for range 16 {
			p.open(http.MethodGet, job.Links["similarity"], 0)
		}
	},
}

// unevenSurvival has groups that differ so much that no permutation test stops early.
func unevenSurvival(patients int) []byte {
	var table bytes.Buffer
	fmt.Fprintln(&table, "sample\tdays\tevent\tsite")
	for i := range patients {
		fmt.Fprintf(&table, "s%d\t%d\t1\tsite%d\n", i, 1+i*7919%1000*(1+i%33), i%33)
	}
	return table.Bytes()
}

func TestNoWorkspaceBlocksAnother(t *testing.T) {
	t.Parallel()
	for name, hog := range hogs {
		t.Run(name, func(t *testing.T) {
			s, memory := newSite(t), "--job-memory=600MiB"
			if strings.Contains(name, "memory") {
				memory = "--job-memory=128MiB"
			}
			server := s.start("serve", "--workers=2", "--threads=2", memory)
			other := s.as(server, "other")
			hog(server)
			time.Sleep(300 * time.Millisecond) // for its requests to arrive

			started := time.Now()
			job := other.awaitSuccess(other.submit(other.uploadCohort(60, 300).quick()))
			other.get(job.Links["report"])
			took := time.Since(started).Round(10 * time.Millisecond)
			// A blocked request waits 30 s or more. Only the soak has the machine to itself.
			if t.Logf("another workspace's uploads, job and report took %s", took); took > sized(25*time.Second, 5*time.Second) {
				t.Error("that is too long")
			}
		})
	}
}

func TestRevokingAKeyEndsItsDownload(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	reader := s.as(s.start("serve", "--workers=0"), "reader")
	large := cohort(150, 18000)[0].Content // more than the sockets' buffers hold
	download := reader.open(http.MethodGet, "/v1/datasets/"+reader.upload("matrix", large)+"/content", 0)
	must(io.CopyN(io.Discard, download, 1000))
	s.run("keys", "revoke", reader.Key)
	time.Sleep(300 * time.Millisecond)
	if received, _ := io.Copy(io.Discard, download); received > int64(len(large))/2 {
		t.Errorf("after the key was revoked, %d of %d bytes came", received, len(large))
	}
}

func (p *process) upload(route string, content []byte) (id string) {
	p.t.Helper()
	return call[model.Dataset](p, http.MethodPost, "/v1/datasets/"+route, string(content)).ID
}
