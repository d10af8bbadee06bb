//go:build linux

package operations

import (
	"path/filepath"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study/expect"
)

// Release 0.1.0 stored no kME, and had no noise test, strata or representative terms.
func TestOldModulesClaimNoNewSteps(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.key = "" // so that the first key comes from the backup
	s.run("restore", filepath.Join(everyFieldFixture, fixtureDump))
	server, checked := s.start("serve"), 0
	for _, job := range server.jobs() {
		if job.Kind != model.CLAM || !job.Succeeded() {
			continue
		}
		checked++
		report := server.get(job.Links["report"])
		expect.Words(t, report, "Genes, by membership", "Network of module")
		expect.NoWords(t, report, "kME", "shuffled genes", "same layers measure", "epresentative", "priors changed", "Hubs")
		graph := server.get(job.Links["network"] + "?format=graphml&undirected=true")
		expect.Words(t, graph, `<data key="weight">`)
		expect.NoWords(t, graph, "NaN")
	}
	if checked == 0 {
		t.Error("the fixture has no modules")
	}
}
