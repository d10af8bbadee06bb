//go:build linux

package operations

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/problem"
)

// At logout, systemd removes the user's files in /dev/shm and System V objects.
func TestPrivateDatabaseOutlivesALogout(t *testing.T) {
	t.Parallel()
	s := newSite(t) // whose postgresql.conf asks for POSIX shared memory, as initdb wrote it
	server := s.start("serve")
	if maps := must(os.ReadFile(fmt.Sprintf("/proc/%d/maps", s.postmaster()))); bytes.Contains(maps, []byte("/dev/shm/")) {
		t.Error("the database uses POSIX shared memory")
	}

	// PostgreSQL always makes one small System V segment, and names it on this line.
	var key, segment int
	must(fmt.Sscan(strings.Split(string(must(os.ReadFile(s.postmasterFile()))), "\n")[6], &key, &segment))
	must(unix.SysvShmCtl(segment, unix.IPC_RMID, nil))
	check(t, server.tryGet("/readyz"))
	server.awaitSuccess(server.submit(server.uploadCohort(30, 120).quick()))
}

func TestReadinessTriesANewConnection(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	server := s.start("serve", "--workers=0", "--database-url", s.newDatabase("lab"))
	check(t, server.tryGet("/readyz"))
	s.exec(`ALTER DATABASE lab ALLOW_CONNECTIONS false`)
	checkRefusal(t, server.tryGet("/readyz"), problem.Unavailable, "database is not available")
	s.exec(`ALTER DATABASE lab ALLOW_CONNECTIONS true`)
	check(t, server.tryGet("/readyz"))
}

func TestReadinessCallsShareConnections(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	server := s.start("serve", "--workers=0")
	const sessions = `SELECT sessions FROM pg_stat_database WHERE datname = current_database()`
	before, started := s.count(sessions), time.Now()
	var callers sync.WaitGroup
	for range 100 {
		callers.Go(func() {
			for range 5 {
				if err := server.tryGet("/readyz"); err != nil {
					t.Error(err)
				}
			}
		})
	}
	callers.Wait()
	client.CloseIdleConnections() // unused ones would delay the shutdown
	const others = 10             // the pool's and this test's, which may be counted late
	if made, took := s.count(sessions)-before, time.Since(started); made > others+int(10*took.Seconds()) {
		t.Errorf("500 calls made %d connections in %s", made, took)
	}
}
