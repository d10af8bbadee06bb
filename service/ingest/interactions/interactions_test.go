package interactions_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/interactions"
	"github.com/nacre-omics/nacre/service/ingest/links"
	"github.com/nacre-omics/nacre/service/problem"
)

var forms = []ingesttest.Accepted{
	{"known names, in any order", ingesttest.Regulatory, "Target Gene,Species,miRNA\nTERT,hsa,MYC\nCDK4,hsa,MYC\n", ingesttest.CleanPairs, ""},
	{"usual words", ingesttest.Regulatory, "Protein\tProtein\nMYC\tTERT\nMYC\tCDK4\n", ingesttest.CleanPairs, ""},
	{"a header above numbers", ingesttest.Regulatory, "x,y,weight\nMYC,TERT,0.5\nMYC,CDK4,1\n", ingesttest.CleanPairs, ""},
	{"no header", ingesttest.Regulatory, "MYC\tTERT\tActivation\t1;2\nMYC\tCDK4\tUnknown\t3\n", ingesttest.CleanPairs, "no_header"},
	{"transferrin is no header", ingesttest.Regulatory, "TF\tTFRC\nMYC\tTERT\n", "source,target\nMYC,TERT\nTF,TFRC\n", "no_header"},
	{"a header over numbered genes", ingesttest.Regulatory, "gene_a,gene_b\nGENE1,GENE2\n", "source,target\nGENE1,GENE2\n", ""},
	{"numbered genes are no header", ingesttest.Regulatory, "gene1,gene2\ngene3,gene4\n", "source,target\ngene1,gene2\ngene3,gene4\n", "no_header"},
	{"R's row numbers", ingesttest.Regulatory, "\"\",\"kinase\",\"substrate\"\n\"1\",\"MYC\",\"TERT\"\n\"2\",\"MYC\",\"CDK4\"\n", ingesttest.CleanPairs, ""},
	{"chosen columns", ingesttest.InteractionsAs(interactions.Options{Type: dataset.Regulatory, Options: links.Options{SourceColumn: "up", TargetColumn: "1"}}), "down,up\nTERT,MYC\nCDK4,MYC\n", ingesttest.CleanPairs, ""},
	{"BioGRID", ingesttest.Regulatory, "#BioGRID Interaction ID\tOfficial Symbol Interactor A\tOfficial Symbol Interactor B\n1\tMYC\tTERT\n2\tMYC\tCDK4\n3\tMYC\t-\n", ingesttest.CleanPairs, "incomplete_rows"},
	{"STRING", ingesttest.InteractionsAs(interactions.Options{Type: dataset.Regulatory, MinScore: 700}), stringLike, ingesttest.CleanPairs, "low_scores"},
	{"SIF", ingesttest.Regulatory, "MYC pd TERT CDK4\nLONE\n", ingesttest.CleanPairs, "incomplete_rows"},
	{"GMT", ingesttest.Regulatory, "MYC\tits targets\tTERT\tCDK4\n", ingesttest.CleanPairs, ""},
	{"group names above the header", ingesttest.Regulatory, "Details,,Values\nsource,target,score\nMYC,TERT,1\nMYC,CDK4,2\n", ingesttest.CleanPairs, "skipped_lines"},
	{"two spellings", ingesttest.Regulatory, "tf,target\nMyc,A\nMYC,B\n", "source,target\nMYC,B\nMyc,A\n", "several_spellings"},
	{"undirected", ingesttest.PPI, "gene_a,gene_b\nB,A\nA,B\nC,C\n", "source,target\nA,B\n", "repeated_pairs self_pairs"},
	{"directed", ingesttest.Regulatory, "tf,target\nB,A\nA,B\nC,C\n", "source,target\nA,B\nB,A\nC,C\n", ""},
}

func TestInteractionForms(t *testing.T) { ingesttest.CheckAccepted(t, forms) }

func TestBadLinks(t *testing.T) {
	strict := ingesttest.InteractionsAs(interactions.Options{Type: dataset.PPI, MinScore: 950})
	ingesttest.CheckRefused(t, problem.InvalidFile, []ingesttest.Refused{
		{"a matrix", ingesttest.PPI, "gene,s1\nA,1.5\nB,2.5\n", "Line 2, column 2|target_column="},
		{"a name too few", ingesttest.PPI, "source,target\nA,B,1\nC,D,2\n", "Line 2|one cell more"},
		{"ragged", ingesttest.PPI, "source,target\nA,B\nC\nD,E\n", "Line 3"},
		{"only self-pairs", ingesttest.PPI, "source,target\nA,A\n", "empty"},
		{"min_score in another scale", strict, stringLike, "highest score is 900"},
	})
	ingesttest.CheckRefused(t, problem.InvalidRequest, []ingesttest.Refused{
		{"no type", ingesttest.InteractionsAs(interactions.Options{}), ingesttest.CleanPairs, "type=ppi"},
		{"no scores", strict, ingesttest.CleanPairs, "combined_score"},
	})
}

const stringLike = "protein1 protein2 fusion combined_score\nMYC TERT 0 700\nMYC CDK4 0 900\nMYC JUN 0 150\n"

func TestInteractionsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := &dataset.Interactions{Type: rapid.SampledFrom([]dataset.InteractionType{dataset.PPI, dataset.Regulatory}).Draw(t, "type"), Names: ingesttest.DistinctIDs(t, 2)}
		slices.Sort(want.Names)
		for i := range int32(len(want.Names)) {
			for j := range int32(len(want.Names)) {
				if j == i+1 || (j > i || want.Type == dataset.Regulatory) && rapid.Bool().Draw(t, "paired") {
					want.Sources, want.Targets = append(want.Sources, i), append(want.Targets, j)
				}
			}
		}
		if got, _, err := interactions.Read(t.Context(), ingesttest.Download(t, want, interactions.Write), interactions.Options{Type: want.Type}); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v (%v), want %#v", got, err, want)
		}
	})
}

func FuzzInteractions(f *testing.F) {
	ingesttest.Fuzz(f, forms, [][]any{{"A", "B"}, {"A", "C"}}, func(o ingest.TableOptions) ingesttest.Reader {
		return ingesttest.InteractionsAs(interactions.Options{TableOptions: o, Type: dataset.PPI})
	})
}

func TestMain(m *testing.M) { ingesttest.Main(m) }

func TestPairsDoNotAllocate(t *testing.T) {
	const lines = 50_000
	file := "protein1 protein2 combined_score\n" + strings.Repeat("9606.ENSP00000000233 9606.ENSP00000272298 490\n", lines)
	allocations := testing.AllocsPerRun(1, func() {
		if _, _, err := interactions.Read(t.Context(), ingesttest.Upload(file), interactions.Options{Type: dataset.PPI, MinScore: 400}); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > lines/10 {
		t.Error(allocations)
	}
}
