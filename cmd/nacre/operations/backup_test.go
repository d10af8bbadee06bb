//go:build linux

package operations

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/model"
)

// runEveryKind stores a tiny cohort, with each kind of dataset, and runs each kind of job on it.
func (p *process) runEveryKind() datasets {
	data, ids := p.uploadCohort(32, 120), map[model.JobKind]string{}
	run := func(r request) { ids[r.kind] = p.awaitSuccess(p.submit(r)).ID }
	run(data.clam())
	run(data.subtypes(model.HOPES, 4, 10))
	run(data.subtypes(model.SNF, 4, 10))
	run(request{model.Sweep, fmt.Sprintf(`{"layers": [{"dataset": %q}], "neighbors": [5, 8], "gene_sets": [%q]}`, data["mrna"], data["pathways"])})
	run(request{model.Evaluation, fmt.Sprintf(`{"job": %q, "known": [%q], "shuffles": 10}`, ids[model.CLAM], data["true_modules"])})
	run(request{model.Classify, fmt.Sprintf(`{"job": %q, "layers": [{"name": "mrna", "dataset": %q}]}`, ids[model.HOPES], data["mrna"])})
	run(data.subtypes(model.Joint, 4, 10))
	mrna := client.Layers(data["mrna"])
	run(request{model.Preservation, fmt.Sprintf(`{"job": %q, %s}`, ids[model.CLAM], mrna)})
	p.upload("ontology", []byte("format-version: 1.2\n\n[Term]\nid: GO:1\nname: root\n"))
	idMap := p.upload("id-map", []byte("id,symbol\nGENE001,TP53\n"))
	run(request{model.Quality, fmt.Sprintf(`{%s, "id_maps": [%q]}`, mrna, idMap)})
	mutations := p.upload("mutations", []byte("sample,gene\nP001,TP53\nP002,TP53\nP003,TP53\nP004,TP53\nP005,TP53\nP006,MYC\n"))
	run(request{model.Profile, fmt.Sprintf(`{"job": %q, %s, "mutations": %q}`, ids[model.HOPES], mrna, mutations)})
	if len(ids) != len(catalog.All().Jobs) {
		p.t.Fatalf("ran %d of the %d kinds of job", len(ids), len(catalog.All().Jobs))
	}
	return data
}

func TestRestoredBackupServesTheSameBytes(t *testing.T) {
	t.Parallel()
	original, restored := newSite(t), newEmptySite(t)
	file := filepath.Join(original.root, "nacre.dump")
	restored.checkRefuses("holds no database", "backup", file)
	server := original.start("serve")
	data := server.runEveryKind()
	want := server.everything()
	for _, job := range server.jobs() {
		if path, has := job.Links["report"]; has {
			want[path] = server.get(path)
		}
	}
	running := server.submit(server.uploadUsualCohort().endless())
	server.awaitRunning(running)
	original.run("backup", file)
	server.cancel(running)
	if mode := must(os.Stat(file)).Mode(); mode != 0o600 {
		t.Errorf("the backup has mode %s", mode)
	}
	original.checkRefuses("not empty", "restore", file)
	server.stop()

	// A damaged file must leave the database empty, for the next try.
	whole, damaged := must(os.ReadFile(file)), filepath.Join(original.root, "damaged.dump")
	check(t, os.WriteFile(damaged, whole[:len(whole)/2], 0o600))
	restored.checkRefuses("pg_restore", "restore", damaged)
	restored.run("restore", file)
	restored.key = "" // so that the first key can only come from the backup
	server = restored.start("serve")
	eventually(t, "the job that was running runs again", func() bool { return len(restored.startsOf(running)) > 0 })
	server.cancel(running)
	checkIdentical(t, server.again(want), want)
	server.awaitSuccess(server.submit(data.quick()))
	t.Logf("%d answers are identical", len(want))
}
