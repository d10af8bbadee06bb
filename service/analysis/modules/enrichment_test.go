package modules_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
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

func TestModuleEnrichmentOfOneLayerIsTheDirectTest(t *testing.T) {
	// R writes "G001|7157" as "G001.7157".
	for _, spelling := range []string{"%[1]s", "%s|%d", "%s.%d"} {
		lab := studytest.New(t)
		layers := lab.LayersOf([]string{"mrna"}, func(name string) string {
			values := lab.Grid(name)
			for _, row := range values[1:] {
				row[0] = fmt.Sprintf(spelling, row[0], 7000+int(studytest.Number(row[0][1:])))
			}
			return values.String()
		})
		prior, other := lab.GeneSets("prior", lab.Small("sets.gmt")), lab.GeneSets("other", lab.Small("sets.gmt")+"MORE\t-\tG001\tG002\n")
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

// A panel was designed around a pathway, which has half of its genes and few others. Its modules have
// no more of the pathway than the panel has.
func TestAPanelsDesignIsNoEnrichment(t *testing.T) {
	lab, random := studytest.New(t), rand.New(rand.NewPCG(1, 0))
	panel := planted(random, "P", 4, 20, 0, 40)
	layers := studytest.Layers(lab.Matrix("mrna", planted(random, "G", 10, 40, 0, 40).String()), lab.Matrix("panel", panel.String()))
	var designed, truth []string
	for i, row := range panel[1:] {
		if i%2 == 0 {
			designed = append(designed, row[0])
		}
		if i < 20 {
			truth = append(truth, row[0])
		}
	}
	library := lab.GeneSets("sets", gmt("designed", designed)+gmt("true", truth)+gmt("most of true", truth[:15]))
	job := lab.Run(modules.CLAM, `%s, "gene_sets": [%q]`, layers, library)
	representative := map[string]bool{}
	for _, row := range studytest.Rows(job, result.Enrichments) {
		representative[row.Term] = *row.Representative
	}
	expect.Equal(t, "the terms", representative, map[string]bool{"true": true, "most of true": false})
	var universe []string
	for _, g := range studytest.Rows(job, result.Genes) {
		universe = append(universe, g.Gene)
	}
	unfair := testList(lab, truth, universe, library)[2]
	if unfair.Term != "designed" || unfair.QValue > 0.001 {
		t.Errorf("the design does not mislead the plain test: %+v", unfair)
	}
	_, methods := job.Report()
	expect.Words(t, methods, "each of the 2 groups of genes")
}

func gmt(name string, genes []string) string {
	return name + "\t-\t" + strings.Join(genes, "\t") + "\n"
}

func TestACopyOfAPriorIsKnownByItsContent(t *testing.T) {
	lab := studytest.New(t)
	sets := lab.Small("sets.gmt")
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(sets))
	expect.OK(t, errors.Join(err, writer.Close()))
	long := "set\tgene\n"
	for _, line := range slices.Backward(strings.Split(strings.TrimSpace(sets), "\n")) {
		cells := strings.Split(line, "\t")
		for _, gene := range cells[2:] {
			long += "renamed " + cells[0] + "\t" + strings.ToLower(gene) + "\n"
		}
	}
	prior, copies := lab.GeneSets("sets", sets), []string{lab.GeneSets("sets", packed.String()), lab.GeneSets("sets", long)}
	job := lab.Run(modules.CLAM, `%s, "priors": [%q], "gene_sets": %s`, lab.SmallLayers("mrna"), prior, studytest.List(copies...))
	rows := studytest.Rows(job, result.Enrichments)
	if len(rows) == 0 || slices.ContainsFunc(rows, func(e result.Enrichment) bool { return !e.UsedAsPrior }) {
		t.Errorf("not all of the %d rows are a prior's", len(rows))
	}
	overall := func(known string) result.Number {
		scores := studytest.Rows(lab.Run(modules.Evaluation, `"job": %q, "known": [%q], "shuffles": 20`, job.ID, known), result.Evaluations)
		expect.Equal(t, "the number of folds and means", len(scores), 6)
		return scores[len(scores)-1].Overall
	}
	want := overall(prior)
	expect.Equal(t, "the gzipped copy's score", overall(copies[0]), want)
	forget(lab, job, "prior_digests")
	expect.Equal(t, "the rewritten copy's score", overall(copies[1]), want)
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
