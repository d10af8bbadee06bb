package ingest

import (
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
)

const (
	cleanPairs = "source,target\nMYC,CDK4\nMYC,TERT\n"
	cleanSets  = "set,gene,description\nS2,A,two\nS2,B,two\nS2,C,two\nS1,B,NA\n"
	stringLike = "protein1 protein2 fusion combined_score\nMYC TERT 0 700\nMYC CDK4 0 900\nMYC JUN 0 150\n"
)

var interactionForms = []accepted{
	{"known names, in any order", regulatory, "Target Gene,Species,miRNA\nTERT,hsa,MYC\nCDK4,hsa,MYC\n", cleanPairs, ""},
	{"usual words", regulatory, "Protein\tProtein\nMYC\tTERT\nMYC\tCDK4\n", cleanPairs, ""},
	{"a header above numbers", regulatory, "x,y,weight\nMYC,TERT,0.5\nMYC,CDK4,1\n", cleanPairs, ""},
	{"no header", regulatory, "MYC\tTERT\tActivation\t1;2\nMYC\tCDK4\tUnknown\t3\n", cleanPairs, "no_header"},
	{"transferrin is no header", regulatory, "TF\tTFRC\nMYC\tTERT\n", "source,target\nMYC,TERT\nTF,TFRC\n", "no_header"},
	{"numbered genes are no header", regulatory, "gene1,gene2\ngene3,gene4\n", "source,target\ngene1,gene2\ngene3,gene4\n", "no_header"},
	{"R's row numbers", regulatory, "\"\",\"kinase\",\"substrate\"\n\"1\",\"MYC\",\"TERT\"\n\"2\",\"MYC\",\"CDK4\"\n", cleanPairs, ""},
	{"chosen columns", as(Interactions, InteractionOptions{Type: dataset.Regulatory, LinkOptions: LinkOptions{SourceColumn: "up", TargetColumn: "1"}}), "down,up\nTERT,MYC\nCDK4,MYC\n", cleanPairs, ""},
	{"BioGRID", regulatory, "#BioGRID Interaction ID\tOfficial Symbol Interactor A\tOfficial Symbol Interactor B\n1\tMYC\tTERT\n2\tMYC\tCDK4\n3\tMYC\t-\n", cleanPairs, "incomplete_rows"},
	{"STRING", as(Interactions, InteractionOptions{Type: dataset.Regulatory, MinScore: 700}), stringLike, cleanPairs, "low_scores"},
	{"SIF", regulatory, "MYC pd TERT CDK4\nLONE\n", cleanPairs, "incomplete_rows"},
	{"GMT", regulatory, "MYC\tits targets\tTERT\tCDK4\n", cleanPairs, ""},
	{"group names above the header", regulatory, "Details,,Values\nsource,target,score\nMYC,TERT,1\nMYC,CDK4,2\n", cleanPairs, "skipped_lines"},
	{"two spellings", regulatory, "tf,target\nMyc,A\nMYC,B\n", "source,target\nMYC,B\nMyc,A\n", "several_spellings"},
	{"undirected", ppi, "gene_a,gene_b\nB,A\nA,B\nC,C\n", "source,target\nA,B\n", "repeated_pairs self_pairs"},
	{"directed", regulatory, "tf,target\nB,A\nA,B\nC,C\n", "source,target\nA,B\nB,A\nC,C\n", ""},
}

func gaf(gene, qualifier, term string) string {
	return "UniProtKB\tP1\t" + gene + "\t" + qualifier + "\t" + term + strings.Repeat("\tx", 12) + "\n"
}

var geneSetForms = []accepted{
	{"GMT", geneSets, "S2\ttwo\tC\tA\tB\t\nS1\tna\tB\n", cleanSets, ""},
	{"GMT with one set", geneSets, "set1\tpathway\tTF\n", "set,gene,description\nset1,TF,pathway\n", ""},
	{"GMT with a repeated name", as(GeneSets, GeneSetOptions{LinkOptions: LinkOptions{Layout: "gmt"}}), "S2\ttwo\tC\nS1\t\tB\nS2\ttwo\tA\tB\n", cleanSets, "merged_sets"},
	{"GMX", as(GeneSets, GeneSetOptions{TableOptions: TableOptions{Transpose: true}}), "S2\tS1\ntwo\tna\nA\tB\nB\nC\n", cleanSets, ""},
	{"columns", geneSets, "Gene\tPathway\tDescription\nC\tS2\ttwo\nB\tS1\t\nA\tS2\ttwo\nB\tS2\ttwo\n", cleanSets, ""},
	{"lists of genes", geneSets, "module\tdescription\tgenes\nS2\ttwo\tA,B,C\nS1\tNA\tB\n", cleanSets, ""},
	{"GAF", geneSets, "!gaf-version: 2.2\n" + gaf("A", "enables", "GO:1") + gaf("B", "NOT|enables", "GO:1"), "set,gene,description\nGO:1,A,NA\n", "negated_annotations"},
}

func TestInteractionForms(t *testing.T) { checkAccepted(t, interactionForms) }
func TestGeneSetForms(t *testing.T)     { checkAccepted(t, geneSetForms) }

func TestBadLinks(t *testing.T) {
	strict := as(Interactions, InteractionOptions{Type: dataset.PPI, MinScore: 950})
	checkRefused(t, problem.InvalidFile, []refused{
		{"a matrix", ppi, "gene,s1\nA,1.5\nB,2.5\n", "Line 2, column 2|target_column="},
		{"a name too few", ppi, "source,target\nA,B,1\nC,D,2\n", "Line 2|one cell more"},
		{"ragged", ppi, "source,target\nA,B\nC\nD,E\n", "Line 3"},
		{"only self-pairs", ppi, "source,target\nA,A\n", "empty"},
		{"min_score in another scale", strict, stringLike, "highest score is 900"},
	})
	checkRefused(t, problem.InvalidRequest, []refused{
		{"no type", as(Interactions, InteractionOptions{}), cleanPairs, "type=ppi"},
		{"no scores", strict, cleanPairs, "combined_score"},
	})
}
