package input_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/ingest/idmap"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// These tests give the small cohort's genes other ids. Translated, they must give what the symbols do.
const (
	asEnsembl  = "ENSG00000000${1}"
	asAntibody = "ab_${1}"
)

var smallGene = regexp.MustCompile(`\bG(\d{3})\b`)

func renamed(lab *studytest.Lab, file, form string) string {
	return smallGene.ReplaceAllString(lab.Small(file), form)
}

// mapOf uploads a map from the ids of that form.
func mapOf(lab *studytest.Lab, form string) string {
	file := ""
	for number := range 1000 {
		symbol := fmt.Sprintf("G%03d", number)
		file += smallGene.ReplaceAllString(symbol, form) + "\t" + symbol + "\n"
	}
	return lab.Upload(idmap.Kind, "map", file, nil)
}

// withOwnSymbols writes the small mRNA under Ensembl ids, with the symbols beside them.
func withOwnSymbols(lab *studytest.Lab) string {
	return strings.Replace(renamed(lab, "mrna.tsv", asEnsembl+"\t${0}"), "gene\t", "gene_id\tgene_name\t", 1)
}

// findings leaves out what differs by design: the datasets' ids, and the source ids.
func findings(job studytest.Job) map[string]string {
	byDesign, all := regexp.MustCompile(`"library_id":"[^"]*"|"source_ids":(null|\[[^]]*])`), job.Everything()
	for name, text := range all {
		all[name] = byDesign.ReplaceAllString(text, "")
	}
	return all
}

func TestTranslatedModulesAreThoseOfTheSymbols(t *testing.T) {
	lab := studytest.New(t)
	sets := lab.GeneSets("sets", lab.Small("sets.gmt"))
	want := lab.Run(modules.CLAM, `%s, %s, "gene_sets": [%q]`, lab.SmallLayers("mrna", "protein"), lab.SmallPriors(), sets)

	otherSets := lab.GeneSets("sets", renamed(lab, "sets.gmt", asEnsembl))
	fields := fmt.Sprintf(`"priors": [%q, %q], "gene_sets": [%[1]q]`, otherSets, lab.Pairs("ppi", "ppi", renamed(lab, "ppi.tsv", asAntibody)))
	protein := lab.Matrix("protein", renamed(lab, "protein.tsv", asAntibody))
	got := lab.Run(modules.CLAM, `%s, %s, "id_maps": [%q, %q]`,
		studytest.Layers(lab.Matrix("mrna", renamed(lab, "mrna.tsv", asEnsembl+".7")), protein), fields, mapOf(lab, asEnsembl), mapOf(lab, asAntibody))
	expect.Equal(t, "the results", findings(got), findings(want))
	inBoth := studytest.Rows(got, result.Genes, func(g result.Gene) bool { return len(g.Layers) == 2 })[0]
	expect.Equal(t, "the source ids", inBoth.SourceIDs, []string{"ENSG00000000" + inBoth.Gene[1:] + ".7", "ab_" + inBoth.Gene[1:]})
	expect.Note(t, got.Notes, "translated_ids")

	const evaluation = `"job": %q, "known": [%q, %q], "folds": 2, "shuffles": 5`
	noPrior := func(file string) string { return lab.GeneSets("other", strings.SplitN(file, "\n", 2)[1]) } // less its first set
	expect.Equal(t, "the evaluation",
		findings(lab.Run(modules.Evaluation, evaluation, got.ID, otherSets, noPrior(renamed(lab, "sets.gmt", asAntibody)))),
		findings(lab.Run(modules.Evaluation, evaluation, want.ID, sets, noPrior(lab.Small("sets.gmt")))))
}

func TestAMatrixWithSymbolsIsItsOwnMap(t *testing.T) {
	lab := studytest.New(t)
	bySymbol, byID := lab.GeneSets("sets", lab.Small("sets.gmt")), lab.GeneSets("sets", renamed(lab, "sets.gmt", asEnsembl))
	want := lab.Run(modules.CLAM, `%s, "gene_sets": [%q]`, lab.SmallLayers("mrna"), bySymbol)
	wantScores := findings(lab.Run(modules.Evaluation, `"job": %q, "known": [%q], "shuffles": 5`, want.ID, bySymbol))
	for _, library := range []string{bySymbol, byID} {
		own := lab.Matrix("mrna", withOwnSymbols(lab))
		got := lab.Run(modules.CLAM, `%s, "gene_sets": [%q]`, studytest.Layers(own), library)
		expect.Equal(t, "the results", findings(got), findings(want))
		lab.Delete(own)
		expect.Equal(t, "the scores", findings(lab.Run(modules.Evaluation, `"job": %q, "known": [%q], "shuffles": 5`, got.ID, library)), wantScores)
	}
	untranslated := lab.Run(modules.CLAM, "%s", studytest.Layers(lab.Matrix("mrna", renamed(lab, "mrna.tsv", asEnsembl))))
	later := lab.Run(modules.Evaluation, `"job": %q, "known": [%q], "shuffles": 5, "id_maps": [%q]`, untranslated.ID, bySymbol, mapOf(lab, asEnsembl))
	expect.Equal(t, "the scores with a later map", findings(later), wantScores)
}

func TestNewPatientsMeetTheJobUnderAnyIDs(t *testing.T) {
	lab := studytest.New(t)
	symbols, ensembl := lab.Matrix("mrna", lab.Small("mrna.tsv")), lab.Matrix("mrna", renamed(lab, "mrna.tsv", asEnsembl))
	both := lab.Matrix("mrna", withOwnSymbols(lab))
	predict := func(trained, maps, newcomers string) map[string]string {
		job := lab.Run(subtypes.SNF, `%s, "clusters": 3, "resamples": 0, "id_maps": [%s]`, studytest.Layers(trained), maps)
		return lab.Run(subtypes.Classify, `"job": %q, "layers": [{"name": "mrna", "dataset": %q}]`, job.ID, newcomers).Everything()
	}
	want, mapped := predict(symbols, "", symbols), fmt.Sprintf("%q", mapOf(lab, asEnsembl))
	for i, c := range [][3]string{{symbols, "", both}, {ensembl, "", both}, {both, "", ensembl}, {ensembl, mapped, ensembl}, {ensembl, mapped, symbols}} {
		expect.Equal(t, fmt.Sprint("case ", i), predict(c[0], c[1], c[2]), want)
	}
}

func TestRowsThatMeetAreMerged(t *testing.T) {
	lab := studytest.New(t)
	layers := studytest.Layers(lab.Matrix("array", "id\ta\tb\tc\n1_at\t1\t2\t3\n2_at\t3\t6\t3\n3_at\t5\t4\t1\n4_at\t2\t1\t2\n"))
	platform := lab.Upload(idmap.Kind, "platform", "ID\tGene Symbol\n1_at\tAAA\n2_at\tAAA\n3_at\tAAA /// BBB\n", nil)
	job := lab.Run(modules.CLAM, `%s, "id_maps": [%q]`, layers, platform)
	m := job.Matrix(result.Prepared, "")
	expect.Equal(t, "the features", m.Features, []string{"3_at", "4_at", "AAA"})
	expect.Equal(t, "the mean", m.Values[2], []result.Number{2, 4, 3})
	expect.Equal(t, "the ambiguous", expect.Note(t, job.Notes, "ambiguous_ids").Examples, []string{"3_at"})
	expect.Equal(t, "the unknown", expect.Note(t, job.Notes, "untranslated_ids").Examples, []string{"4_at"})
}

func TestAMapThatTranslatesNothingIsRefused(t *testing.T) {
	lab := studytest.New(t)
	layers := studytest.Layers(lab.Matrix("mrna", renamed(lab, "mrna.tsv", asEnsembl)))
	useful, useless := mapOf(lab, asEnsembl), mapOf(lab, asAntibody)
	for _, maps := range []string{studytest.List(useless), studytest.List(useful, useless)} {
		_, err := modules.CLAM.Plan(lab.Context, lab.NewStudy(), fmt.Appendf(nil, `{%s, "id_maps": %s}`, layers, maps))
		expect.Problem(t, err, problem.UnmatchedIDs, "translates none", `"ab_000"`, `"ENSG00000000001"`)
	}
	authority := lab.Upload(idmap.Kind, "current", "id\tsymbol\taliases\n1\tG001\tOLD1\n", nil)
	lab.Run(modules.CLAM, `%s, "id_maps": [%q, %q]`, layers, useful, authority)
	expect.Problem(t, lab.Failure(modules.CLAM, `%s, "id_maps": [%q]`, layers, authority), problem.UnmatchedIDs, `"current"`)
}

func TestListsAndMutationsAreTranslated(t *testing.T) {
	lab := studytest.New(t)
	s := lab.NewStudy()
	defer s.Close()
	request := model.Default[model.EnrichmentRequest]()
	request.Genes, request.Universe = []string{"ab_001", "ab_002"}, []string{"G001", "ab_002", "ab_003", "ab_004"}
	request.GeneSets, request.MinSetSize = []string{lab.GeneSets("sets", "set\tabout\tG001\tG002\n")}, 1
	request.IDMaps = []string{mapOf(lab, asAntibody)}
	stream, err := enrichment.TestList(lab.Context, s, request)
	expect.OK(t, err)
	rows, err := codec.ReadTable[result.Enrichment](stream)
	expect.OK(t, err)
	expect.Equal(t, "the overlap", [][]string{rows[0].Genes, rows[0].SourceIDs}, [][]string{{"G001", "G002"}, request.Genes})
	expect.Close(t, "the p-value", rows[0].PValue, 1.0/6, 1e-12)

	opened, err := input.OpenMutations(lab.Context, s, lab.Upload(mutations.Kind, "maf", "sample\tgene\na\tab_001\nb\tG001\n", nil))
	expect.OK(t, err)
	expect.Equal(t, "the mutated genes", opened.Genes.Names, []string{"G001"})
}

// NCBI gives FKBP5 the id ENSG00000096060.
func TestRealEnsemblCountsMeetHallmark(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(modules.CLAM, `%s, "id_maps": [%q], "gene_sets": [%q]`,
		studytest.Layers(lab.Matrix("airway", studytest.Reference(t, "studies/airway/counts.csv.gz"))),
		lab.Upload(idmap.Kind, "gene_info", studytest.Reference(t, "studies/genes/Homo_sapiens.gene_info.gz"), nil),
		lab.GeneSets("hallmark", studytest.Reference(t, "data/gene_sets/hallmark_human.gmt")))
	genes := studytest.Rows(job, result.Genes)
	fkbp5 := genes[slices.IndexFunc(genes, func(g result.Gene) bool { return g.Gene == "FKBP5" })]
	expect.Equal(t, "the source of FKBP5", fkbp5.SourceIDs, []string{"ENSG00000096060"})
	left := studytest.Rows(job, result.Genes, func(g result.Gene) bool { return ids.IsAccession(g.Gene) })
	terms := studytest.Rows(job, result.Enrichments, func(e result.Enrichment) bool { return e.QValue < 0.001 })
	t.Logf("%d of %d genes keep an accession, and %d terms have q < 0.001", len(left), len(genes), len(terms))
	if len(left) > len(genes)/5 || len(terms) == 0 {
		t.Fail()
	}
}
