//go:build linux

package operations

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/nacre-omics/nacre/service/problem"
)

// mountDisk puts a small file system at dir, for the length of the test.
func mountDisk(t *testing.T, dir string, mebibytes int) {
	check(t, os.MkdirAll(dir, 0o700))
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, fmt.Sprintf("size=%dm,mode=0700", mebibytes)); err != nil {
		t.Skipf("this test mounts a small tmpfs, which is not permitted here: %v", err)
	}
	t.Cleanup(func() { check(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
}

// fill takes all but so many bytes of a mounted disk, and returns the way to give them back.
func fill(t *testing.T, dir string, spare int64) (free func()) {
	filler := must(os.Create(filepath.Join(dir, "filler")))
	defer filler.Close()
	var err error
	for block := make([]byte, mebibyte); err == nil; {
		_, err = filler.Write(block)
	}
	if !errors.Is(err, syscall.ENOSPC) {
		t.Fatal(err)
	}
	check(t, filler.Truncate(must(filler.Stat()).Size()-spare))
	return func() { check(t, os.Remove(filler.Name())) }
}

// uploadUntilRefused returns how many uploads were stored, and the refusal.
func (p *process) uploadUntilRefused(file []byte) (stored int, refusal error) {
	for ; stored < 100; stored++ {
		if _, refusal = p.Upload(p.t.Context(), "matrix", bytes.NewReader(file)); refusal != nil {
			break
		}
	}
	return stored, refusal
}

func TestFullTemporaryDirectory(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	mountDisk(t, s.tempDir, 64)
	server := s.start("serve")
	data, file := server.uploadCohort(30, 120), cohort(150, 3000)[0].Content

	free := fill(t, s.tempDir, 64<<10)
	checkRefusal(t, server.tryGet("/readyz"), problem.Unavailable, "disk is full")
	_, refusal := server.uploadUntilRefused(file)
	checkRefusal(t, refusal, problem.StorageFull, "disk is full")
	server.awaitSuccess(server.submit(data.quick())) // jobs need no temporary files

	free()
	server.awaitReady()
	_, err := server.Upload(t.Context(), "matrix", bytes.NewReader(file))
	check(t, err)
	if got := len(server.datasets()); got != len(data)+1 {
		t.Errorf("%d datasets are visible, want %d", got, len(data)+1)
	}
}

// A table that cannot grow is an error to PostgreSQL, but a log that cannot grow stops it.
func TestFullDatabaseDisk(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		spare int64
		genes int
	}{
		"for a table": {0, 600},
		"for the log": {14 * mebibyte, 12000},
	} {
		t.Run(name, func(t *testing.T) {
			s := newEmptySite(t)
			mountDisk(t, s.dataDir, 256)
			t.Cleanup(s.checkLogs) // while the database's is there
			server := s.start("serve")
			data, file := server.uploadUsualCohort(), cohort(150, c.genes)[0].Content
			server.awaitSuccess(server.submit(data.quick()))
			before := server.everything()
			id := server.submit(data.slow())
			server.awaitRunning(id)

			free := fill(t, s.dataDir, c.spare)
			stored, refusal := server.uploadUntilRefused(file)
			checkRefusal(t, refusal, problem.StorageFull, "disk is full")
			checkRefusal(t, server.tryGet("/readyz"), problem.Unavailable, "disk is full")
			check(t, server.tryGet("/healthz"))
			eventually(t, "the job has met the full disk", func() bool {
				return len(server.timesOf("job failed", id))+len(server.timesOf("job stopped", id))+len(server.timesOf("job succeeded", id)) > 0
			})

			free()
			server.awaitReady()
			if job := server.awaitEnd(id); !job.Succeeded() {
				checkRefusal(t, job.Error, problem.StorageFull, "disk is full")
			}
			if got := len(server.datasets()); got != len(data)+stored {
				t.Errorf("%d datasets are visible, want %d", got, len(data)+stored)
			}
			checkIdentical(t, server.again(before), before)
			_, err := server.Upload(t.Context(), "matrix", bytes.NewReader(file))
			check(t, err)
			server.awaitSuccess(server.submit(data.quick()))
			t.Logf("PostgreSQL stopped: %t", bytes.Contains(must(os.ReadFile(filepath.Join(s.dataDir, "postgres.log"))), []byte("PANIC")))
		})
	}
}
