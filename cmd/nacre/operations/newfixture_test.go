//go:build linux

package operations

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
)

var (
	newFixture    = flag.String("write-fixture", "", "write the stored-data fixture of this `name`; use the oldest PostgreSQL at hand")
	fixtureBinary = flag.String("fixture-binary", "", "with this nacre, and not the checkout's")
)

// fixtureRetry is the Idempotency-Key of the job that a fixture leaves queued.
const fixtureRetry = "queued"

func TestWriteFixture(t *testing.T) {
	if *newFixture == "" {
		t.Skip("only for a release: see docs/storage.md")
	}
	binary = cmp.Or(*fixtureBinary, binary)
	s, dir := newSharedSite(t), filepath.Join("testdata", *newFixture)
	server := s.start("serve")
	last := server.runEveryField(server.runEveryKind())
	all := server.everything()
	checkEveryFieldIsUsed(t, all)

	server.stop()
	queued := s.start("serve", "--workers=0").submitOnce(request{last.Kind, string(last.Request)}, fixtureRetry)
	for name := range last.Links {
		all["/v1/jobs/"+queued+"/"+name] = all[last.Links[name]]
	}
	check(t, os.Mkdir(dir, 0o755)) // which fails for one that exists
	s.run("backup", filepath.Join(dir, fixtureDump))
	check(t, os.Chmod(filepath.Join(dir, fixtureDump), 0o644))
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	check(t, json.NewEncoder(packer).Encode(all))
	check(t, packer.Close())
	check(t, os.WriteFile(filepath.Join(dir, fixtureAnswers), packed.Bytes(), 0o644))
}

// runEveryField adds the odd cases that fill the rarer fields. It returns its last job, which is cross-validated.
func (p *process) runEveryField(data datasets) model.Job {
	upload := func(route, content string) string { return p.upload(route, []byte(content)) }
	run := func(kind model.JobKind, fields string, args ...any) model.Job {
		return p.awaitEnd(p.submit(request{kind, "{" + fmt.Sprintf(fields, args...) + "}"}))
	}
	uneventful, lopsided := "sample\tmonths\tdead\tsite\n", "sample\tpatient_id\tweeks\tdead\tsite\n"
	for patient := 1; patient <= 32; patient++ {
		uneventful += fmt.Sprintf("P%03d\t%d\t0\tleft\n", patient, patient)
		lopsided += fmt.Sprintf("P%03d\tX%[1]d\t%[1]d\t%d\tleft\n", patient, max(2-patient, 0))
	}
	const survival = `"gene_sets": [%q], "clinical": [%q], "permutations": 100`
	layers := client.Layers(data["mrna"])
	run(model.HOPES, `%s, "clusters": 4, "resamples": 0, "features_per_layer": 1, "compare": ["site"], `+survival,
		layers, data["true_modules"], upload("clinical?time_column=weeks&event_column=dead", lopsided))
	parent := run(model.CLAM, `%s, "priors": [%q], `+survival,
		layers, data["pathways"], data["pathways"], upload("clinical?time_column=months&event_column=dead", uneventful))
	run(model.Sweep, `%s, "neighbors": [5], "priors": [%q], "gene_sets": [%[2]q]`, layers, data["pathways"])
	run(model.Evaluation, `"modules": %q, "known": [%q], "shuffles": 0`, data["true_modules"], data["pathways"])
	run(model.CLAM, "%s", client.Layers(upload("matrix", "gene\ta\tb\tc\nflat\t1\t1\t1\ngap\t1\tNA\t2\n"))) // fails
	return run(model.Evaluation, `"job": %q, "known": [%q], "shuffles": 10, "folds": 2`, parent.ID, data["pathways"])
}

// checkEveryFieldIsUsed refuses results in which some field is always zero, since losing it would not show.
func checkEveryFieldIsUsed(t *testing.T, all answers) {
	used := map[string]bool{}
	var walk func(field string, value any)
	walk = func(field string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, member := range value {
				walk(field+"."+name, member)
			}
		case []any:
			walk(field, nil)
			for _, item := range value {
				walk(field, true)
				walk(field, item)
			}
		default:
			used[field] = used[field] || !slices.Contains([]any{nil, false, "", json.Number("0")}, value)
		}
	}
	for path, body := range all {
		if parts := strings.Split(path, "/"); len(parts) > 4 && parts[2] == "jobs" {
			walk(parts[4]+strings.Repeat("/{id}", len(parts)-5), parse(body))
		}
	}
	for field, isUsed := range used {
		if !isUsed {
			t.Errorf("%s is zero everywhere", field)
		}
	}
	if t.Failed() {
		t.FailNow()
	}
}
