package genesets_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/links"
)

func gaf(gene, qualifier, term string) string {
	return "UniProtKB\tP1\t" + gene + "\t" + qualifier + "\t" + term + strings.Repeat("\tx", 12) + "\n"
}

var forms = []ingesttest.Accepted{
	{"GMT", ingesttest.GeneSets, "S2\ttwo\tC\tA\tB\t\nS1\tna\tB\n", ingesttest.CleanSets, ""},
	{"GMT with one set", ingesttest.GeneSets, "set1\tpathway\tTF\n", "set,gene,description\nset1,TF,pathway\n", ""},
	{"GMT with a repeated name", ingesttest.GeneSetsAs(genesets.Options{Options: links.Options{Layout: "gmt"}}), "S2\ttwo\tC\nS1\t\tB\nS2\ttwo\tA\tB\n", ingesttest.CleanSets, "merged_sets"},
	{"GMX", ingesttest.GeneSetsAs(genesets.Options{TableOptions: ingest.TableOptions{Transpose: true}}), "S2\tS1\ntwo\tna\nA\tB\nB\nC\n", ingesttest.CleanSets, ""},
	{"columns", ingesttest.GeneSets, "Gene\tPathway\tDescription\nC\tS2\ttwo\nB\tS1\t\nA\tS2\ttwo\nB\tS2\ttwo\n", ingesttest.CleanSets, ""},
	{"lists of genes", ingesttest.GeneSets, "module\tdescription\tgenes\nS2\ttwo\tA,B,C\nS1\tNA\tB\n", ingesttest.CleanSets, ""},
	{"codes are descriptions", ingesttest.GeneSets, "a\tM51\tTP53\nb\tM52\tCDK4\nc\tM53\tRB1\n", "set,gene,description\na,TP53,M51\nb,CDK4,M52\nc,RB1,M53\n", ""},
	{"modules without descriptions", ingesttest.GeneSets, "a\tE2F1\tTP53\nb\tIL6\tCDK4\nc\tMYC\tRB1\n",
		"set,gene,description\na,E2F1,NA\na,TP53,NA\nb,CDK4,NA\nb,IL6,NA\nc,MYC,NA\nc,RB1,NA\n", "no_descriptions"},
	{"a gene and its terms", ingesttest.GeneSets, "locus\tannotation\nA\tGO:0001, GO:0002\nB\tGO:0002\n", "set,gene,description\nGO:0001,A,NA\nGO:0002,A,NA\nGO:0002,B,NA\n", ""},
	{"GMT with an escaped formula", ingesttest.GeneSets, "module_1\tcenter A\t'=1+1\n", "set,gene,description\nmodule_1,'=1+1,center A\n", ""},
	{"GAF", ingesttest.GeneSetsAs(genesets.Options{Propagate: "false"}), "!gaf-version: 2.2\n" + gaf("A", "enables", "GO:1") + gaf("B", "NOT|enables", "GO:1"), "set,gene,description\nGO:1,A,NA\n", "negated_annotations"},
}

func TestGeneSetForms(t *testing.T) { ingesttest.CheckAccepted(t, forms) }

func TestGeneSetsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := &dataset.GeneSets{Genes: ingesttest.DistinctIDs(t, 1)}
		slices.Sort(want.Genes)
		for i, name := range ingesttest.DistinctIDs(t, 1) {
			set := dataset.GeneSet{Name: name, Description: rapid.OneOf(rapid.Just(""), ingesttest.AwkwardID).Draw(t, "description")}
			for gene := range int32(len(want.Genes)) {
				if i == 0 || gene == 0 || rapid.Bool().Draw(t, "member") {
					set.Members = append(set.Members, gene)
				}
			}
			want.Sets = append(want.Sets, set)
		}
		if got, _, err := genesets.Read(t.Context(), ingesttest.Download(t, want, genesets.Write), genesets.Options{}); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v (%v), want %#v", got, err, want)
		}
	})
}

func FuzzGeneSets(f *testing.F) {
	ingesttest.Fuzz(f, forms, [][]any{{"S1", "one", "A", "B"}, {"S2", "two", "C"}}, func(o ingest.TableOptions) ingesttest.Reader {
		return ingesttest.GeneSetsAs(genesets.Options{TableOptions: o})
	})
}

func TestMain(m *testing.M) { ingesttest.Main(m) }
