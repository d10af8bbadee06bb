package subtypes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func TestCoreGenesFollowTheirMap(t *testing.T) {
	lab := studytest.New(t)
	sites := "site\tgene\n"
	for i, row := range lab.Grid("methylation")[1:] {
		sites += fmt.Sprintf("%s\tG%03d\n", row[0], i+1)
	}
	methylation, library := lab.Matrix("methylation", lab.Small("methylation.tsv")), lab.GeneSets("sets", lab.Small("sets.gmt"))
	job := lab.Run(subtypes.HOPES, `"layers": [{"dataset": %q, "feature_genes": %q}], "gene_sets": [%q]`, methylation, lab.Pairs("regulatory", "map", sites), library)
	core := studytest.Rows(job, result.CoreGenes)
	expect.Equal(t, "the core genes", len(core), 15)
	for _, g := range core {
		expect.Equal(t, g.Feature+"'s gene", g.Gene, "G"+strings.TrimPrefix(g.Feature, "cg"))
	}
	expect.Problem(t, lab.Failure(subtypes.HOPES, `"layers": [{"dataset": %q}], "gene_sets": [%q]`, methylation, library), problem.UnmatchedIDs, "cg001", "G001")
}

func TestRealMiRNAsLeadToGenes(t *testing.T) {
	lab := studytest.New(t)
	file := func(path string) string { return studytest.Reference(t, "data/"+path+".tsv.gz") }
	job := lab.Run(subtypes.HOPES, `"layers": [{"dataset": %q}, {"dataset": %q, "feature_genes": %q}], "gene_sets": [%q]`,
		lab.Matrix("protein", file("crc/protein")), lab.Matrix("mirna", file("crc/mirna")),
		lab.Pairs("regulatory", "targets", file("gene_sets/mirna_targets_human")), lab.GeneSets("kegg", file("gene_sets/kegg_human")))
	mapped, genes := expect.Note(t, job.Notes, "mapped_features"), studytest.Rows(job, result.CoreGenes, func(g result.CoreGene) bool { return g.Layer == "mirna" })
	if mapped.Count < 336/2 || len(genes) == 0 {
		t.Errorf("%s They lead to %d core genes.", mapped.Message, len(genes))
	}
}
