package ontology_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/ontology"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

const obo = `format-version: 1.2
data-version: releases/2024-01-17

[Term]
id: GO:1
name: process
def: "Any \"process\", with one stray quote: \"." []

[Term]
id: GO:2
name: growth\, fast \! {source="x"} ! a comment
alt_id: GO:20
is_a: GO:1 {is_inferred="true"} ! process
is_a: GO:404

[Term]
id: GO:3
name: a step of growth
relationship: part_of GO:2 ! growth

[Term]
id: GO:4
name: regulation of growth
is_a: GO:1
relationship: regulates GO:2
intersection_of: part_of GO:3

[Term]
id: GO:5
name: obsolete step
is_obsolete: true
replaced_by: GO:3

[Typedef]
id: part_of
is_a: GO:1
`

func gaf(genesAndTerms ...string) string {
	text := "!gaf-version: 2.2\n"
	for pair := range slices.Chunk(genesAndTerms, 2) {
		text += fmt.Sprintf("UniProtKB\tP1\t%s\tinvolved_in\t%s\tPMID:1\tIDA\t\tP\tname\t\tprotein\ttaxon:9606\t20200101\tUniProt\t\t\n", pair[0], pair[1])
	}
	return text
}

// setsOf uploads annotations, and returns each set's description and genes.
func setsOf(lab *studytest.Lab, file string, options genesets.Options) map[string]string {
	library, err := input.OpenLibrary(lab.Context, lab.NewStudy(), "", lab.Upload(genesets.Kind, "go", file, options))
	expect.OK(lab.T, err)
	sets := map[string]string{}
	for _, set := range library.Sets {
		sets[set.Name] = set.Description + ":"
		for _, gene := range set.Members {
			sets[set.Name] += " " + library.Genes[gene]
		}
	}
	return sets
}

func TestGenesArePassedUp(t *testing.T) {
	lab := studytest.New(t)
	terms := lab.Upload(ontology.Kind, "go", strings.ReplaceAll(obo, "\n", "\r\n"), nil)
	file := gaf("A", "GO:3", "B", "GO:20", "C", "GO:4", "D", "GO:5", "E", "GO:99", "A", "GO:1")
	expect.Equal(t, "the sets", setsOf(lab, file, genesets.Options{Ontology: terms}), map[string]string{
		"GO:1": "process: A B C D", "GO:2": "growth, fast !: A B D", "GO:3": "a step of growth: A D",
		"GO:4": "regulation of growth: C", "GO:99": ": E",
	})
	expect.Equal(t, "a set that was only named", setsOf(lab, file, genesets.Options{Ontology: terms, Propagate: "false"})["GO:1"], "process: A")
	expect.Equal(t, "a set without an ontology", setsOf(lab, file, genesets.Options{Propagate: "false"})["GO:1"], ": A")

	for _, c := range []struct {
		file    string
		options genesets.Options
		code    problem.Code
		word    string
	}{
		{file, genesets.Options{}, problem.InvalidRequest, "propagate=false"},
		{"set\tgene\nS\tA\n", genesets.Options{Propagate: "true"}, problem.InvalidRequest, "ontology="},
		{file, genesets.Options{Ontology: "none"}, problem.NotFound, "ontology"},
		{file, genesets.Options{Ontology: lab.GeneSets("sets", "S\t-\tA\tB\n")}, problem.InvalidRequest, "gene-sets"},
		{gaf("A", "GO:77"), genesets.Options{Ontology: terms}, problem.UnmatchedIDs, "GO:77"},
	} {
		_, err := lab.Add(t.Context(), genesets.Kind, "go", c.file, c.options)
		expect.Problem(t, err, c.code, c.word)
	}
	for _, other := range []string{file, "", "term\tgene\nGO:1\tA\n"} {
		_, err := lab.Add(t.Context(), ontology.Kind, "go", other, nil)
		expect.Problem(t, err, problem.InvalidFile, "OBO")
	}
}

// The expected sets come from Warshall's closure of the links, which may form cycles.
func TestPropagationIsTheClosure(t *testing.T) {
	const terms = 8
	rapid.Check(t, func(r *rapid.T) {
		var reaches [terms][terms]bool
		var file, annotations []string
		for term := range terms {
			reaches[term][term] = true
			file = append(file, "[Term]", fmt.Sprint("id: GO:", term))
			annotations = append(annotations, fmt.Sprint("G", term), fmt.Sprint("GO:", term))
			for _, parent := range rapid.SliceOfN(rapid.IntRange(0, terms-1), 0, 2).Draw(r, "parents") {
				reaches[term][parent], file = true, append(file, fmt.Sprint("is_a: GO:", parent))
			}
		}
		for via := range terms {
			for from := range terms {
				for to := range terms {
					reaches[from][to] = reaches[from][to] || reaches[from][via] && reaches[via][to]
				}
			}
		}
		lab := studytest.New(t)
		got := setsOf(lab, gaf(annotations...), genesets.Options{Ontology: lab.Upload(ontology.Kind, "go", strings.Join(file, "\n"), nil)})
		for term := range terms {
			want := ":"
			for gene := range terms {
				if reaches[gene][term] {
					want += fmt.Sprint(" G", gene)
				}
			}
			if got[fmt.Sprint("GO:", term)] != want {
				r.Fatalf("term %d should have%s, among %v", term, want, got)
			}
		}
	})
}

func checkRoundTrip(t *testing.T, file string) dataset.OntologySummary {
	first, report, err := ontology.Read(t.Context(), ingest.Source{Body: strings.NewReader(file)}, ontology.Options{})
	expect.OK(t, err)
	for _, separator := range []byte("\t,") {
		var table strings.Builder
		expect.OK(t, ontology.Write(&table, first, separator))
		second, _, err := ontology.Read(t.Context(), ingest.Source{Body: strings.NewReader(table.String())}, ontology.Options{})
		expect.OK(t, err)
		expect.Equal(t, "the ontology read back", second, first)
	}
	return report.Summary
}

func TestADownloadReadsBack(t *testing.T) {
	summary := checkRoundTrip(t, obo)
	expect.Equal(t, "the summary", fmt.Sprint(summary.Terms, summary.Links, " ", summary.Version), "5 3 releases/2024-01-17")
}

// The expected count comes from grep.
func TestGOSlim(t *testing.T) {
	expect.Equal(t, "the number of terms", checkRoundTrip(t, studytest.Reference(t, "studies/genes/goslim_generic.obo.gz")).Terms, 149)
}
