//go:build linux

package operations

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

func TestManyClientsLeaveNothingBehind(t *testing.T) {
	const (
		clients      = 32
		jobMemory    = 224 * mebibyte // for two of these jobs
		serverMemory = 300 * mebibyte
	)
	jobs := sized(32, 200)
	s := newSite(t)
	server := s.start("serve", "--workers=0")
	workerArgs := []string{"worker", "--workers=3", "--job-memory", strconv.Itoa(jobMemory)}
	workers := []*process{s.start(workerArgs...), s.start(workerArgs...)}
	s.recordEndings()
	data := server.uploadCohort(60, 600)
	requests := []request{data.clam(), data.subtypes(model.HOPES, 4, 10), data.subtypes(model.SNF, 4, 10)}
	errands := server.errands(data)
	goroutines := server.goroutines()

	var turns atomic.Int64
	var running sync.WaitGroup
	for range clients {
		running.Go(func() {
			const turnsPerJob = 11
			for turn := int(turns.Add(1)); turn <= jobs*turnsPerJob; turn = int(turns.Add(1)) {
				var err error
				if turn%turnsPerJob == 0 {
					r := requests[turn%len(requests)]
					_, err = server.Run(t.Context(), r.kind, r.body)
				} else {
					err = errands[(turn-turn/turnsPerJob)%len(errands)]()
				}
				if err != nil {
					t.Errorf("turn %d: %v", turn, err)
				}
			}
		})
	}
	running.Wait()

	s.checkEachJobEndedOnce()
	starts := len(workers[0].logged("job started")) + len(workers[1].logged("job started"))
	if stored := len(server.jobs()); stored != jobs+1 || starts != stored {
		t.Errorf("%d jobs were accepted, %d stored and %d started", jobs+1, stored, starts)
	}
	client.CloseIdleConnections()
	eventually(t, "the server's goroutines have ended", func() bool { return server.goroutines() <= goroutines+2 })
	eventually(t, "no connection is in a transaction", func() bool {
		return s.count(`SELECT count(*) FROM pg_stat_activity WHERE state LIKE 'idle in transaction%'`) == 0
	})
	// Pooled connections stay for a minute. The other two sockets are the listener and this test's.
	eventually(t, "every socket is accounted for", func() bool {
		sockets := 0
		for _, p := range s.processes {
			sockets += len(slices.DeleteFunc(p.openFiles(), func(file string) bool { return !strings.HasPrefix(file, "socket:") }))
		}
		connections := s.count(`SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'`)
		return sockets <= connections+2 && connections <= 15+2*20 // 15 for a server, and 17 more than its --workers for a worker
	})
	for p, budget := range map[*process]int64{server: serverMemory, workers[0]: jobMemory, workers[1]: jobMemory} {
		if t.Logf("%s: %d jobs, at most %d MiB", p.command.Args[1], len(p.logged("job started")), p.peakMemory()/mebibyte); p.peakMemory() > budget {
			t.Errorf("that is more than %d MiB", budget/mebibyte)
		}
	}
	s.checkNoTemporaryFiles()
	t.Logf("%d requests; %d goroutines before, %d after", len(server.logged("request")), goroutines, server.goroutines())
}

// errands are the mixed requests of a lab. Each returns an error unless it got the right answer.
func (p *process) errands(data datasets) []func() error {
	ctx, file, job := p.t.Context(), cohort(60, 600)[0].Content, p.awaitSuccess(p.submit(data.quick()))
	read := func(path string) func() error {
		want := p.get(path)
		return func() error {
			got, err := p.Call(ctx, http.MethodGet, path, nil)
			if err == nil && string(got) != want {
				err = fmt.Errorf("%s has changed", path)
			}
			return err
		}
	}
	return []func() error{
		read("/readyz"),
		read("/v1/jobs/" + job.ID + "/events"),
		read("/v1/datasets/" + data["mrna"] + "/content"),
		read(job.Links["subtypes"] + "?format=tsv"),
		read(job.Links["similarity"]),
		read(job.Links["survival"] + "/subtypes?format=svg"),
		func() error { return p.tryGet("/v1/jobs?limit=20") },
		func() error {
			stored, err := p.Upload(ctx, "matrix", bytes.NewReader(file))
			if err == nil {
				_, err = p.Call(ctx, http.MethodDelete, "/v1/datasets/"+stored.ID, nil)
			}
			return err
		},
		func() error {
			if _, err := p.Upload(ctx, "matrix", strings.NewReader("gene,a,b\nx,1,2\ny,3,4,5,6\n")); !isRefusal(err, problem.InvalidFile, "") {
				return fmt.Errorf("a ragged file gave: %w", err)
			}
			return nil
		},
		func() error { return compareSurvival(ctx, p.Client, data) },
	}
}

func compareSurvival(ctx context.Context, c client.Client, data datasets) error {
	body := fmt.Sprintf(`{"clinical": [%q], "group_by": "sex", "permutations": 1000}`, data["clinical"])
	_, err := client.JSON[model.DirectComparison](ctx, c, http.MethodPost, "/v1/survival", strings.NewReader(body))
	return err
}

func (p *process) goroutines() int {
	return must(strconv.Atoi(regexp.MustCompile(`(?m)^go_goroutines (\d+)`).FindStringSubmatch(p.get("/metrics"))[1]))
}

// checkNoTemporaryFiles also finds those that are open and have no name.
func (s *site) checkNoTemporaryFiles() {
	s.t.Helper()
	if left := must(os.ReadDir(s.tempDir)); len(left) > 0 {
		s.t.Errorf("temporary files are left: %v", left)
	}
	for _, p := range s.processes {
		eventually(s.t, "all temporary files are closed", func() bool {
			return p.hasExited() || !slices.ContainsFunc(p.openFiles(), func(file string) bool { return strings.HasPrefix(file, s.tempDir) })
		})
	}
}
