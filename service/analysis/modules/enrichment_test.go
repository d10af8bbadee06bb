package modules_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func testList(lab *studytest.Lab, genes, universe []string, library string) []result.Enrichment {
	request, s := model.Default[model.EnrichmentRequest](), lab.NewStudy()
	defer s.Close()
	request.Genes, request.Universe, request.GeneSets = genes, universe, []string{library}
	stream, err := enrichment.TestList(lab.Context, s, request)
	expect.OK(lab.T, err)
	rows, err := codec.ReadTable[result.Enrichment](stream)
	expect.OK(lab.T, err)
	return rows
}

func TestModuleEnrichmentIsTheDirectTest(t *testing.T) {
	// R writes "G001|7157" as "G001.7157".
	for _, spelling := range []string{"%[1]s", "%s|%d", "%s.%d"} {
		lab := studytest.New(t)
		layers := lab.LayersOf([]string{"mrna", "protein"}, func(name string) string {
			values := lab.Grid(name)
			for _, row := range values[1:] {
				row[0] = fmt.Sprintf(spelling, row[0], 7000+int(studytest.Number(row[0][1:])))
			}
			return values.String()
		})
		prior, other := lab.GeneSets("prior", lab.Small("sets.gmt")), lab.GeneSets("other", lab.Small("sets.gmt")+"\n")
		job := lab.Run(modules.CLAM, `%s, "priors": [%q], "gene_sets": [%[2]q, %q]`, layers, prior, other)
		var universe []string
		for _, g := range studytest.Rows(job, result.Genes) {
			universe = append(universe, g.Gene)
		}
		for _, m := range studytest.Rows(job, result.Modules) {
			want := slices.DeleteFunc(testList(lab, m.Genes, universe, prior), func(e result.Enrichment) bool { return e.PValue > 0.05 })
			for i := range want {
				want[i].Module, want[i].UsedAsPrior = result.Label(m.Module), true
			}
			got := studytest.Rows(job, result.Enrichments, func(e result.Enrichment) bool { return int(e.Module) == m.Module && e.Library == "prior" })
			expect.Equal(t, "the rows of the module of "+m.Center, got, want)
		}
		notPriors := studytest.Rows(job, result.Enrichments, func(e result.Enrichment) bool { return !e.UsedAsPrior })
		expect.Equal(t, "the first library that was no prior", notPriors[0].Library, "other")
	}
}

func TestColorectalCohortInOneRequest(t *testing.T) {
	lab := studytest.New(t)
	kegg, priors := humanPriors(lab)
	ontology := lab.GeneSets("go", studytest.Reference(t, "data/gene_sets/go_bp_human.gmt.gz"))
	job := lab.Run(modules.CLAM, `%s, %s, "gene_sets": [%q, %q], "clinical": [%q]`,
		lab.RealLayers("crc", "mrna", "protein"), priors, ontology, kegg, lab.Clinical(studytest.Reference(t, "data/crc/survival.tsv")))
	counts := map[string]int{}
	for _, row := range studytest.Rows(job, result.Enrichments) {
		counts[fmt.Sprint(row.Library, " ", row.UsedAsPrior)]++
	}
	if len(counts) != 2 || counts["kegg true"] == 0 || counts["go false"] == 0 || len(studytest.Rows(job, result.SurvivalTests)) == 0 {
		t.Errorf("the rows by library are %v", counts)
	}
	findings, methods := job.Report()
	expect.Words(t, findings, "apart from the libraries that were priors")
	expect.Words(t, methods, "served as priors", "log-rank", "Cox", "random gene sets")
}
