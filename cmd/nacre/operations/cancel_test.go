//go:build linux

package operations

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/store"
)

func TestCancelStopsEveryStage(t *testing.T) {
	s := newSite(t)
	server := s.start("serve", "--workers=0")
	worker := s.start("worker")
	limit := sized(3*time.Second, time.Second) // the quick form shares its machine with other tests
	for _, r := range []request{
		server.uploadCohort(sized(100, 400), sized(15000, 48000)).clam(),
		server.uploadCohort(sized(1000, 4000), sized(600, 3000)).subtypes(analysis.KindHOPES, 4, 100),
	} {
		timings := server.awaitSuccess(server.submit(r)).Timings
		timings["saving"] = 0 // of unknown length, since the timings are among what it saves
		for _, stage := range slices.Sorted(maps.Keys(timings)) {
			length := time.Duration(timings[stage] * float64(time.Second)).Round(time.Millisecond)
			if stage != "saving" && length < 250*time.Millisecond {
				t.Logf("%s, %s: over in %s, which is too soon to be seen", r.kind, stage, length)
				continue
			}
			id := server.submit(r)
			for job := range server.events(id) {
				if job.Progress.Stage == stage {
					time.Sleep(rand.N(length/2 + 1))
					break
				}
			}
			asked := time.Now()
			if server.cancel(id).State != store.Canceled {
				t.Logf("%s, %s: the job ended first", r.kind, stage)
				continue
			}
			eventually(t, "the work has stopped", func() bool { return len(worker.timesOf("job stopped", id)) > 0 })
			took := worker.timesOf("job stopped", id)[0].Sub(asked).Round(time.Millisecond)
			if t.Logf("%s, %s: stopped in %s", r.kind, stage, took); took > limit {
				t.Errorf("that is more than %s", limit)
			}
			if chunks := s.count(`SELECT count(*) FROM job_chunks WHERE owner = $1`, id); chunks > 0 {
				t.Errorf("the canceled job has %d chunks of results", chunks)
			}
		}
	}
	if len(worker.logged("job stopped")) == 0 {
		t.Error("no job lasted long enough to be canceled")
	}
}
