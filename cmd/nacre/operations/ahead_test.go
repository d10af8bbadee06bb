//go:build linux

package operations

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"testing"

	"github.com/nacre-omics/nacre/service/problem"
)

func TestAnUploadIsStoredAsItComes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server, file := s.start("serve", "--workers=0"), cohort(150, 9000)[0].Content
	const sentLast = 100
	isStoring := func() bool {
		return s.count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'COPY dataset_chunks%' AND xact_start IS NOT NULL`) > 0
	}
	begin := func() net.Conn {
		conn := server.open(http.MethodPost, "/v1/datasets/matrix", len(file))
		must(conn.Write(file[:len(file)-sentLast]))
		eventually(t, "storing has begun", isStoring)
		return conn
	}
	finish := func(conn net.Conn) {
		must(conn.Write(file[len(file)-sentLast:]))
		answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
		check(t, err)
		defer answer.Body.Close()
		if answer.StatusCode != http.StatusCreated {
			t.Fatalf("the upload got %s", answer.Status)
		}
	}

	spoiled := begin()
	must(spoiled.Write(bytes.Repeat([]byte("x"), sentLast)))
	checkRefusal(t, readRefusal(t, spoiled), problem.InvalidFile, "Line 9001")
	if chunks := s.count(`SELECT count(*) FROM dataset_chunks`); chunks > 0 {
		t.Errorf("the refused file left %d chunks", chunks)
	}

	finish(begin())
	paused := begin()
	eventually(t, "a client that pauses holds no connection", func() bool { return !isStoring() })
	finish(paused)
	both := server.datasets()
	if server.get("/v1/datasets/"+both[0].ID+"/content") != server.get("/v1/datasets/"+both[1].ID+"/content") {
		t.Error("the pause changed the dataset")
	}
	if wrong := s.count(`SELECT count(*) FROM datasets WHERE stored_bytes <> (SELECT sum(length(data)) FROM dataset_chunks WHERE owner = id)`); wrong > 0 {
		t.Errorf("%d datasets count for another size than they have", wrong)
	}
}

func TestResultsSavedAheadGoWithTheirAttempt(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	server := s.start("serve")
	id := server.submit(server.uploadUsualCohort().endless())
	isSaved := func() bool { return s.count(`SELECT count(*) FROM job_chunks WHERE name = 'similarity'`) > 0 }
	eventually(t, "the similarity is saved", isSaved)
	checkRefusal(t, server.tryGet("/v1/jobs/"+id+"/similarity"), problem.JobPending, "running")

	const whenSaved = `SELECT coalesce(min(xmin::text::bigint), 0) FROM job_chunks WHERE name = 'similarity'`
	first := s.count(whenSaved)
	server.kill()
	server = s.start("serve")
	eventually(t, "the next attempt has saved its own", func() bool { return s.count(whenSaved) > first })
	server.cancel(id)
	if chunks := s.count(`SELECT count(*) FROM job_chunks`); chunks > 0 {
		t.Errorf("the canceled job has %d chunks of results", chunks)
	}
}

func TestAFailedJobKeepsNoResults(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	server := s.start("serve", "--job-timeout=2s")
	job := server.awaitEnd(server.submit(server.uploadUsualCohort().endless()))
	if job.Error == nil || job.Error.Code != problem.LimitExceeded {
		t.Fatalf("the job ended with %v", job.Error)
	}
	if chunks := s.count(`SELECT count(*) FROM job_chunks`); chunks > 0 {
		t.Errorf("the failed job has %d chunks of results", chunks)
	}
}
