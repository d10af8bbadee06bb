//go:build linux

package operations

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/migrations"
)

// A fixture is a release's backup and its answers, in testdata/VERSION. Once released, it never changes.
const (
	fixtureDump    = "nacre.dump"
	fixtureAnswers = "answers.json.gz"
)

func TestStoredDataOfEveryRelease(t *testing.T) {
	t.Parallel()
	dumps := must(filepath.Glob(filepath.Join("testdata", "*", fixtureDump)))
	if len(dumps) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, dump := range dumps {
		t.Run(filepath.Base(filepath.Dir(dump)), func(t *testing.T) {
			s := newSite(t)
			s.key = "" // so that the first key can only come from the backup
			s.run("restore", dump)
			server := s.start("serve")
			server.checkFixture(filepath.Dir(dump))
			// Old requests must still run on old datasets and old jobs, and old jobs must still have reports.
			for _, job := range server.jobs() {
				if job.Succeeded() {
					server.awaitSuccess(server.submit(request{job.Kind, string(job.Request)}))
				}
				if report, has := job.Links["report"]; has {
					server.get(report)
				}
			}
		})
	}
}

// checkFixture compares the answers, once any job that was queued has run.
func (p *process) checkFixture(dir string) {
	var want answers
	packed := must(os.ReadFile(filepath.Join(dir, fixtureAnswers)))
	check(p.t, json.NewDecoder(must(gzip.NewReader(bytes.NewReader(packed)))).Decode(&want))
	for _, job := range p.jobs() {
		p.awaitEnd(job.ID)
	}
	for path, got := range p.again(want) {
		if err := compare(parse(got), parse(want[path])); err != nil {
			p.t.Errorf("%s%v", path, err)
		}
	}
	p.t.Logf("compared %d answers", len(want))
}

const everyFieldFixture = "testdata/0.1.0-every-field"

func TestAKilledUpgradeLosesNothing(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	s.run("restore", filepath.Join(everyFieldFixture, fixtureDump))
	// Once the columns are there, a transaction that holds a stream in the middle makes the upgrade wait at it.
	s.exec(strings.ReplaceAll(string(must(migrations.Files.ReadFile("00003_stream_versions.sql"))), "-- +goose Up", "") +
		`; INSERT INTO goose_db_version (version_id, is_applied) VALUES (3, true)`)
	obstacle := s.connect()
	_, err := obstacle.Exec(t.Context(), `BEGIN; DELETE FROM job_chunks WHERE name = 'similarity'`)
	check(t, err)
	upgrading := s.command(t.Context(), "serve")
	check(t, upgrading.Start())
	eventually(t, "the upgrade waits", func() bool { return s.count(`SELECT count(*) FROM pg_locks WHERE NOT granted`) > 0 })
	check(t, upgrading.Process.Kill())
	_ = upgrading.Wait() // it was killed
	check(t, obstacle.Close(t.Context()))
	if versions := s.count(`SELECT count(DISTINCT version) FROM job_chunks`); versions != 2 {
		t.Fatalf("the kill left %d versions, so it did not come halfway", versions)
	}
	s.start("serve").checkFixture(everyFieldFixture)
	if left := s.count(`SELECT count(*) FROM (TABLE job_chunks UNION ALL TABLE dataset_chunks) AS chunks WHERE version = 1`); left > 0 {
		t.Errorf("%d chunks were not upgraded", left)
	}
}

func TestUpgradeGoesPastDamageAndKnowsOldRetries(t *testing.T) {
	t.Parallel()
	s := newSharedSite(t)
	s.run("restore", filepath.Join(everyFieldFixture, fixtureDump))
	s.exec(`UPDATE job_chunks SET data = substr(data, 1, length(data) / 2) WHERE name = 'sweep-genes'`)
	s.run("keys", "list")
	if s.count(`SELECT max(version_id) FROM goose_db_version`) != 2 {
		t.Error("listing keys upgraded the database, under any older server that runs on it")
	}
	server := s.start("serve")
	if damaged := server.logged("a stored stream is damaged, and stays as it is"); len(damaged) != 2 { // one for each sweep
		t.Errorf("the log names %d damaged streams", len(damaged))
	}
	queued := server.jobs()[0]
	if again := server.submitOnce(request{queued.Kind, string(queued.Request)}, fixtureRetry); again != queued.ID {
		t.Errorf("a retry from before the upgrade gave the job %s, not %s", again, queued.ID)
	}
}

// parse reads JSON with every digit kept. Any other text stays as it is.
func parse(text string) (value any) {
	if !json.Valid([]byte(text)) {
		return text
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // it is valid
	return value
}

// compare names the first difference. Objects may have gained fields, and nothing else may change.
func compare(got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		object, isObject := got.(map[string]any)
		if !isObject {
			return fmt.Errorf(" is %.100v, want an object", got)
		}
		for name := range want {
			if _, has := object[name]; !has {
				return fmt.Errorf(".%s is gone", name)
			}
			if err := compare(object[name], want[name]); err != nil {
				return fmt.Errorf(".%s%w", name, err)
			}
		}
	case []any:
		list, isList := got.([]any)
		if !isList || len(list) != len(want) {
			return fmt.Errorf(" has %d items, want a list of %d", len(list), len(want))
		}
		for i := range want {
			if err := compare(list[i], want[i]); err != nil {
				return fmt.Errorf("[%d]%w", i, err)
			}
		}
	default:
		if got != want {
			return fmt.Errorf(" is %.100v, want %.100v", got, want)
		}
	}
	return nil
}

func TestOnlyAddedFieldsAreCompatible(t *testing.T) {
	const old = `{"items": [{"p": 0.10, "reason": null}]}`
	for text, compatible := range map[string]bool{
		`{"items": [{"p": 0.10, "reason": null, "q": 1}], "total": 1}`: true,
		`{"items": [{"p": 0.11, "reason": null}]}`:                     false,
		`{"items": [{"p": 0.10}]}`:                                     false,
		`{"items": [{"p": 0.10, "reason": null}, {}]}`:                 false,
	} {
		if err := compare(parse(text), parse(old)); (err == nil) != compatible {
			t.Errorf("%s gave %v", text, err)
		}
	}
}
