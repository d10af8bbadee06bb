//go:build linux

package operations

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nacre-omics/nacre/service/problem"
)

func TestDatabaseRestartsMidJob(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	server := s.start("serve", "--workers=0")
	s.start("worker")
	data := server.uploadUsualCohort()
	want := server.results(server.awaitSuccess(server.submit(data.slow())))

	id := server.submit(data.slow())
	server.awaitRunning(id)
	check(t, s.database.Close())
	for range sized(5, 75) {
		checkRefusal(t, server.tryGet("/readyz"), problem.Unavailable, "database is not available")
		checkRefusal(t, server.tryGet("/v1/jobs/"+id), problem.Unavailable, "database is not available")
		check(t, server.tryGet("/healthz"))
		time.Sleep(200 * time.Millisecond)
	}
	s.startDatabase()
	server.awaitReady()
	t.Logf("the job ran again after %s", eventually(t, "the job runs again", func() bool { return len(s.startsOf(id)) > 1 }))
	checkIdentical(t, server.results(server.awaitSuccess(id)), want)
	if counted := s.interruptions(id); counted > 1 {
		t.Errorf("one restart counts as %d interruptions", counted)
	}
}

func TestPrivateDatabaseSurvivesKills(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.start("serve")
	data := server.uploadUsualCohort()
	want := server.results(server.awaitSuccess(server.submit(data.slow())))

	id := server.submit(data.slow())
	server.awaitRunning(id)
	server.kill()
	server = s.start("serve")
	checkIdentical(t, server.results(server.awaitSuccess(id)), want)

	id = server.submit(data.slow())
	server.awaitRunning(id)
	check(t, syscall.Kill(s.postmaster(), syscall.SIGKILL))
	// The job runs again, unless the database is back in time to take its results.
	eventually(t, "the job has succeeded", func() bool { return len(server.timesOf("job succeeded", id)) > 0 })
	server.awaitReady()
	checkIdentical(t, server.results(server.awaitSuccess(id)), want)

	server.kill()
	eventually(t, "the database has stopped with its server", func() bool {
		_, err := os.Stat(s.postmasterFile())
		return err != nil
	})
}

func (s *site) postmasterFile() string { return filepath.Join(s.dataDir, "postgres", "postmaster.pid") }

// postmaster returns the id of the database's first process.
func (s *site) postmaster() int {
	line, _, _ := strings.Cut(string(must(os.ReadFile(s.postmasterFile()))), "\n")
	return must(strconv.Atoi(line))
}

func TestDataDirectoryTooLongForASocket(t *testing.T) {
	t.Parallel()
	s := newEmptySite(t)
	s.dataDir = filepath.Join(s.root, strings.Repeat("the lab's data, ", 10))
	var socketDir string
	t.Cleanup(func() { check(t, os.Remove(socketDir)) })
	server := s.start("serve", "--workers=0")
	socketDir = strings.Split(string(must(os.ReadFile(s.postmasterFile()))), "\n")[4]
	worker := s.start("worker")
	data := server.uploadCohort(30, 120)
	s.run("backup", filepath.Join(s.root, "nacre.dump"))
	s.checkRefuses("another nacre is using this data directory", "serve")

	// The worker must find the socket again.
	server.stop()
	server = s.start("serve", "--workers=0")
	server.awaitSuccess(server.submit(data.quick()))
	worker.stop()
}

func TestOlderBinaryRefusesANewerSchema(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	s.run("keys", "create")
	s.exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	s.checkRefuses("install a newer nacre", "serve")
	s.checkRefuses("install a newer nacre", "worker")
}
