//go:build linux

package operations

import (
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

func TestJobsAreFollowedAcrossProcesses(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.start("serve", "--workers=0")
	data := server.uploadUsualCohort()
	id := server.submit(data.slow())
	if job := call[model.Job](server, http.MethodGet, "/v1/jobs/"+id+"?wait=0.5", ""); job.State != model.Queued {
		t.Fatalf("with no worker, the job is %s", job.State)
	}

	var worker *process
	var last model.Job
	var fractions []float64
	for last = range server.events(id) {
		if fractions = append(fractions, last.Progress.Fraction); worker == nil {
			worker = s.start("worker")
		}
	}
	if !last.Succeeded() || !slices.IsSorted(fractions) || len(slices.Compact(slices.Clone(fractions))) < 3 {
		t.Errorf("the events end as %s, with the fractions %v", last.State, fractions)
	}

	// Each worker runs one job at a time, so two running jobs show that both take work.
	other := s.start("worker")
	running := []string{server.submit(data.endless()), server.submit(data.endless())}
	eventually(t, "both workers are busy", func() bool { return len(worker.logged("job started")) == 2 && len(other.logged("job started")) == 1 })
	for _, id := range running {
		server.cancel(id)
	}
	eventually(t, "both have stopped", func() bool { return len(worker.logged("job stopped")) == 1 && len(other.logged("job stopped")) == 1 })
	server.awaitSuccess(server.submit(data.quick()))
}

func TestShutdownHandsJobsBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.start("serve", "--workers=0")
	id := server.submit(server.uploadUsualCohort().endless())
	for range 4 { // three crashes would fail it
		worker := s.start("worker")
		server.awaitRunning(id)
		worker.stop()
		if state := server.job(id).State; state != model.Queued {
			t.Fatalf("after its worker's shutdown, the job is %s", state)
		}
	}
	server.stop()

	// A server hands its job back before it stops its own database, and ends its event streams.
	server = s.start("serve")
	server.awaitRunning(id)
	for range server.events(id) {
		server.stop()
	}
	if state, counted := s.start("serve", "--workers=0").job(id).State, s.interruptions(id); state != model.Queued || counted != 0 {
		t.Errorf("after five shutdowns the job is %s, with %d interruptions", state, counted)
	}
}

func TestThirdCrashFailsTheJob(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.start("serve", "--workers=0")
	data := server.uploadUsualCohort()
	id := server.submit(data.endless())
	var killed time.Time
	for crashes := range 3 {
		worker := s.start("worker")
		eventually(t, "the job has started", func() bool { return len(worker.timesOf("job started", id)) > 0 })
		if crashes > 0 && time.Since(killed) > recoveryLimit {
			t.Errorf("the job ran again only after %s", time.Since(killed))
		}
		worker.kill()
		killed = time.Now()
	}
	s.start("worker")
	checkRefusal(t, server.awaitEnd(id).Error, problem.Interrupted, "cut short 3 times")
	server.awaitSuccess(server.submit(data.quick()))
}

func TestJobsWaitForMemory(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.start("serve", "--workers=0")
	data := server.uploadUsualCohort()
	needed := call[model.DryRun](server, http.MethodPost, data.endless().path()+"?dry_run=true", data.endless().body).MemoryBytes
	workerWith := func(memory int64) *process {
		return s.start("worker", "--workers=3", "--job-memory", strconv.FormatInt(memory, 10))
	}

	worker := workerWith(needed * 5 / 2)
	first, second := server.submit(data.endless()), server.submit(data.endless())
	server.awaitRunning(first)
	server.awaitRunning(second)
	third := server.submit(data.quick())
	if job := call[model.Job](server, http.MethodGet, "/v1/jobs/"+third+"?wait=1", ""); job.State != model.Queued {
		t.Fatalf("with memory for two jobs, the third is %s", job.State)
	}

	// A job that is canceled while it waits must free its place.
	server.cancel(third)
	fourth := server.submit(data.quick())
	eventually(t, "the worker has taken the next job", func() bool {
		return s.count(`SELECT count(*) FROM jobs JOIN river_job ON river_job.id = queue_id WHERE jobs.id = $1 AND river_job.state = 'running'`, fourth) == 1
	})
	if state := server.job(second).State; state != model.Running {
		t.Fatalf("the place was freed only once a job was %s", state)
	}
	server.cancel(first)
	server.cancel(second)
	server.awaitSuccess(fourth)
	worker.stop()

	workerWith(needed / 2)
	checkRefusal(t, server.awaitEnd(server.submit(data.quick())).Error, problem.LimitExceeded, "--job-memory")
}
