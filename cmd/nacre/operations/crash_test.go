//go:build linux

package operations

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
)

// recoveryLimit is how soon the job of a killed process must run again.
const recoveryLimit = 10 * time.Second

func TestRandomKillsLoseNothing(t *testing.T) {
	s := newSharedSite(t)
	roles := [][]string{{"serve", "--workers=0"}, {"serve"}, {"worker"}, {"worker"}}
	const servers = 2
	alive := make([]atomic.Pointer[process], len(roles))
	for i, role := range roles {
		alive[i].Store(s.start(role...))
	}
	s.recordEndings()

	server := alive[0].Load()
	data, file := server.uploadUsualCohort(), cohort(150, 4200)[0].Content // of several chunks
	requests := []request{data.clam(), data.slow(), data.subtypes(model.SNF, 4, 1000)}
	undisturbed := map[model.JobKind]answers{}
	for _, r := range requests {
		undisturbed[r.kind] = server.results(server.awaitSuccess(server.submit(r)))
	}
	original, err := server.Upload(t.Context(), "matrix", bytes.NewReader(file))
	check(t, err)
	content := server.get("/v1/datasets/" + original.ID + "/content")

	users := startUsers(t, func() client.Client { return alive[rand.IntN(servers)].Load().Client }, file, requests)
	kills := map[*process]time.Time{}
	for range sized(6, 50) {
		time.Sleep(rand.N(sized(time.Second, 2*time.Second)))
		role := rand.IntN(len(roles))
		victim := alive[role].Load()
		victim.kill()
		kills[victim] = time.Now()
		alive[role].Store(s.start(roles[role]...))
	}
	users.stop()

	server = alive[0].Load()
	visible := map[string]bool{}
	for _, d := range server.datasets() {
		if visible[d.ID] = true; d.Name == original.Name && server.get("/v1/datasets/"+d.ID+"/content") != content {
			t.Errorf("dataset %s is damaged", d.ID)
		}
	}
	gaveUp := 0
	for _, job := range server.jobs() {
		visible[job.ID] = true
		if job = server.awaitEnd(job.ID); job.Succeeded() {
			checkIdentical(t, server.results(job), undisturbed[job.Kind])
		} else if gaveUp++; !isRefusal(job.Error, problem.Interrupted, "") || s.interruptions(job.ID) != 3 {
			t.Errorf("job %s is %s after %d interruptions: %v", job.ID, job.State, s.interruptions(job.ID), job.Error)
		}
	}
	for _, id := range slices.Concat(users.datasets, users.jobs) {
		if !visible[id] {
			t.Errorf("%s was acknowledged, and is lost", id)
		}
	}
	s.checkEachJobEndedOnce()
	s.checkNoTemporaryFiles()
	recoveries := s.recoveries(kills)
	slowest := slices.Max(append(recoveries, 0))
	if slowest > recoveryLimit {
		t.Errorf("a job ran again only after %s", slowest)
	}
	t.Logf("%d kills, %d uploads and %d jobs acknowledged, %d calls broken; %d restarts of jobs, the slowest after %s; %d jobs interrupted three times",
		len(kills), len(users.datasets), len(users.jobs), users.broken.Load(), len(recoveries), slowest.Round(time.Millisecond), gaveUp)
}

// users upload and run jobs until they are stopped, and remember what was acknowledged.
type users struct {
	stop           func()
	mutex          sync.Mutex
	datasets, jobs []string
	broken         atomic.Int64
}

func startUsers(t *testing.T, anyServer func() client.Client, file []byte, requests []request) *users {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	u := &users{stop: func() { cancel(); running.Wait() }}
	t.Cleanup(u.stop)
	repeat := func(acknowledged *[]string, act func() (id string, err error)) {
		for ctx.Err() == nil {
			id, err := act()
			if _, refused := errors.AsType[*model.Problem](err); refused {
				t.Errorf("a live server refused: %v", err)
			} else if err != nil {
				u.broken.Add(1)
				time.Sleep(100 * time.Millisecond)
			}
			if id != "" {
				u.mutex.Lock()
				*acknowledged = append(*acknowledged, id)
				u.mutex.Unlock()
			}
		}
	}
	running.Go(func() {
		repeat(&u.datasets, func() (string, error) {
			stored, err := client.JSON[model.Dataset](ctx, anyServer(), http.MethodPost, "/v1/datasets/matrix", trickle(file, 10, 40*time.Millisecond))
			return stored.ID, err
		})
	})
	for _, r := range requests {
		running.Go(func() {
			repeat(&u.jobs, func() (string, error) {
				job, err := client.JSON[model.Job](ctx, anyServer(), http.MethodPost, r.path(), bytes.NewBufferString(r.body))
				if err == nil {
					_, err = anyServer().Call(ctx, http.MethodGet, fmt.Sprintf("/v1/jobs/%s?wait=60", job.ID), nil)
				}
				return job.ID, err
			})
		})
	}
	return u
}

// trickle yields content in so many pieces, with a pause before each.
func trickle(content []byte, pieces int, pause time.Duration) io.Reader {
	out, in := io.Pipe()
	go func() {
		defer in.Close()
		for piece := range slices.Chunk(content, len(content)/pieces+1) {
			time.Sleep(pause)
			if _, err := in.Write(piece); err != nil {
				return
			}
		}
	}()
	return out
}

// recordEndings has the database note each write of a final state. A killed process may not get to log it.
func (s *site) recordEndings() {
	s.exec(`
		CREATE TABLE endings (job uuid);
		CREATE FUNCTION note_ending() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO endings VALUES (NEW.id); RETURN NULL; END';
		CREATE TRIGGER note_ending AFTER UPDATE ON jobs FOR EACH ROW WHEN (NEW.finished_at IS NOT NULL) EXECUTE FUNCTION note_ending()`)
}

func (s *site) checkEachJobEndedOnce() {
	s.t.Helper()
	if wrong := s.count(`SELECT count(*) FROM jobs WHERE (SELECT count(*) FROM endings WHERE job = id) <> 1`); wrong > 0 {
		s.t.Errorf("%d jobs did not end exactly once", wrong)
	}
	if left := s.count(`SELECT count(*) FROM river_job`); left > 0 {
		s.t.Errorf("%d entries are left in the queue", left)
	}
}

// startsOf says when any process started the job, in order.
func (s *site) startsOf(job string) (starts []time.Time) {
	for _, p := range s.processes {
		starts = append(starts, p.timesOf("job started", job)...)
	}
	slices.SortFunc(starts, time.Time.Compare)
	return starts
}

// recoveries are the times from a kill to the next start of a job that it cut short.
func (s *site) recoveries(kills map[*process]time.Time) (delays []time.Duration) {
	for victim, killed := range kills {
		taken := victim.logged("job started")
		if len(taken) == 0 {
			continue
		}
		starts := s.startsOf(taken[len(taken)-1].Job)
		if next := slices.IndexFunc(starts, killed.Before); next >= 0 {
			delays = append(delays, starts[next].Sub(killed))
		}
	}
	return delays
}
