package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

func (s *server) enrich(genes, universe []string, library string) api.Table[result.Enrichment] {
	s.t.Helper()
	return decode[api.Table[result.Enrichment]](s.post("/v1/enrichment", `{"genes": ["%s"], "universe": ["%s"], "gene_sets": %q}`,
		strings.Join(genes, `","`), strings.Join(universe, `","`), library).want(http.StatusOK))
}

// The expected values come from R's phyper and p.adjust.
func TestDirectEnrichment(t *testing.T) {
	s := start(t)
	var universe []string
	for i := range 20 {
		universe = append(universe, fmt.Sprint("g", i))
	}
	gmt := "hit\tfive genes\tG0\tG1\tG2\tG3\tG4\tunmeasured\n"
	for i := range 9 {
		gmt += fmt.Sprintf("miss%d\t-\t%s\n", i, strings.Join(universe[6+i:11+i], "\t"))
	}
	got := s.enrich([]string{"g0", "g1", "g2", "g5", "stranger"}, universe, s.upload("gene-sets", gmt))
	wantEqual(t, "the sets tested", got.Total, 10)
	wantEqual(t, "the overlap", got.Items[0].Genes, []string{"g0", "g1", "g2"})
	wantClose(t, "p", got.Items[0].PValue, 0.031991744, 1e-7)
	wantClose(t, "q", got.Items[0].QValue, 0.31991744, 1e-7)
	wantEqual(t, "the genes outside", noteOf(t, got.Notes, "genes_outside_universe").Examples, []string{"stranger"})
}

func TestModuleEnrichmentIsTheDirectTest(t *testing.T) {
	s := start(t)
	prior, other := s.upload("gene-sets?name=prior", small(t, "sets.gmt")), s.upload("gene-sets?name=other", small(t, "sets.gmt")+"\n")
	job := s.run(analysis.KindCLAM, `%s, "priors": %q, "gene_sets": [%[2]q, %q]`, s.smallLayers("mrna", "protein"), prior, other)
	var universe []string
	for _, g := range rows(s, job, result.Genes) {
		universe = append(universe, g.Gene)
	}
	want := slices.DeleteFunc(s.enrich(rows(s, job, result.Modules)[0].Genes, universe, prior).Items, func(e result.Enrichment) bool { return e.PValue > 0.05 })
	for i := range want {
		want[i].Module, want[i].UsedAsPrior = 1, true
	}
	wantEqual(t, "module 1's rows", rows(s, job, result.Enrichments, "module=1&library=prior"), want)
	wantEqual(t, "the other library's mark", rows(s, job, result.Enrichments, "library=other")[0].UsedAsPrior, false)
}

func TestCoreGenesFollowTheirMap(t *testing.T) {
	s, sites := start(t), "site\tgene\n"
	for i, row := range parseGrid(t, small(t, "methylation.tsv"))[1:] {
		sites += fmt.Sprintf("%s\tG%03d\n", row[0], i+1)
	}
	methylation, library := s.upload("matrix?name=methylation", small(t, "methylation.tsv")), s.upload("gene-sets", small(t, "sets.gmt"))
	job := s.run(analysis.KindHOPES, `"layers": {"dataset": %q, "feature_genes": %q}, "gene_sets": %q`, methylation, s.upload("interactions?type=regulatory", sites), library)
	core := rows(s, job, result.CoreGenes)
	wantEqual(t, "the core genes", len(core), 15)
	for _, g := range core {
		wantEqual(t, g.Feature+"'s gene", g.Gene, "G"+strings.TrimPrefix(g.Feature, "cg"))
	}
	s.submit(analysis.KindHOPES, `"layers": {"dataset": %q}, "gene_sets": %q`, methylation, library).refused(422, problem.UnmatchedIDs, "cg001", "G001")
}

func TestColorectalCohortInOneRequest(t *testing.T) {
	s := start(t)
	kegg, priors := s.humanPriors()
	ontology, clinical := s.upload("gene-sets?name=go", reference(t, "data/gene_sets/go_bp_human.gmt.gz")), s.upload("clinical", reference(t, "data/crc/survival.tsv"))
	job := s.run(analysis.KindCLAM, `%s, %s, "gene_sets": [%q, %q], "clinical": %q`, s.realLayers("crc", "mrna", "protein"), priors, ontology, kegg, clinical)
	counts := map[string]int{}
	for _, row := range rows(s, job, result.Enrichments) {
		counts[fmt.Sprint(row.Library, " ", row.UsedAsPrior)]++
	}
	if t.Log(counts); len(counts) != 2 || counts["kegg true"] == 0 || counts["go false"] == 0 || len(rows(s, job, result.SurvivalTests)) == 0 {
		t.Fail()
	}

	subtypes := s.run(analysis.KindHOPES, `"layers": [{"dataset": %q}, {"dataset": %q, "feature_genes": %q}], "gene_sets": %q`,
		job.Inputs[1].ID, s.upload("matrix?name=mirna", reference(t, "data/crc/mirna.tsv.gz")), job.Inputs[4].ID, kegg)
	mapped := noteOf(t, subtypes.Notes, "mapped_features")
	if t.Log(mapped.Message); mapped.Count < 336/2 || len(rows(s, subtypes, result.CoreGenes, "layer=mirna")) == 0 {
		t.Fail()
	}
}
