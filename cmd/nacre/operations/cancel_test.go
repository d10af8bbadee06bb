//go:build linux

package operations

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/model"
)

func TestCancelStopsEveryStage(t *testing.T) {
	s := newSite(t)
	server := s.start("serve")
	for _, r := range []request{
		server.uploadCohort(sized(100, 400), sized(15000, 48000)).clam(),
		server.uploadCohort(sized(1000, 4000), sized(600, 3000)).subtypes(model.HOPES, 4, 100).with("features_per_layer", sized(3, 100)),
	} {
		timings := server.awaitSuccess(server.submit(r)).Timings
		for _, stage := range slices.Sorted(maps.Keys(timings)) {
			if length := time.Duration(timings[stage] * float64(time.Second)); length > 250*time.Millisecond {
				s.cancelDuring(server, r, stage, rand.N(length/2))
			} else {
				t.Logf("%s, %s: over in %s, which is too soon to be seen", r.kind, stage, length.Round(time.Millisecond))
			}
		}
		s.cancelDuring(server, r, "saving", 0) // which has no timing, since it saves the timings
	}
}

// Options can draw out stages that are short even in a large job.
func TestCancelStopsDrawnOutStages(t *testing.T) {
	s := newSite(t)
	server := s.start("serve")
	data := server.uploadUsualCohort()
	for _, c := range []struct {
		request
		stage string
	}{
		{data.endless(), "consensus"},
		{data.quick().with("permutations", 10_000_000), "survival"},
		{data.clam().with("permutations", 10_000_000), "survival"},
		{data.clam().with("random_sets", 100_000), "survival"},
	} {
		if !s.cancelDuring(server, c.request, c.stage, 0) {
			t.Errorf("the %s job was not canceled in %s", c.kind, c.stage)
		}
	}
}

// cancelDuring cancels a new job some time into a stage, and checks that its work stops. It reports
// whether the job lasted until then.
func (s *site) cancelDuring(server *process, r request, stage string, delay time.Duration) bool {
	t, id := s.t, server.submit(r)
	for job := range server.events(id) {
		if job.Progress.Stage == stage {
			time.Sleep(delay)
			break
		}
	}
	asked := time.Now()
	if server.cancel(id).State != model.Canceled {
		t.Logf("%s, %s: the job ended first", r.kind, stage)
		return false
	}
	eventually(t, "the work has stopped", func() bool { return len(server.timesOf("job stopped", id)) > 0 })
	took := server.timesOf("job stopped", id)[0].Sub(asked).Round(time.Millisecond)
	t.Logf("%s, %s: stopped in %s", r.kind, stage, took)
	if limit := sized(3*time.Second, time.Second); took > limit { // the quick form shares its machine with other tests
		t.Errorf("that is more than %s", limit)
	}
	if chunks := s.count(`SELECT count(*) FROM job_chunks WHERE owner = $1`, id); chunks > 0 {
		t.Errorf("the canceled job has %d chunks of results", chunks)
	}
	return true
}
