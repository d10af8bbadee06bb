package ingest

import (
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/problem"
)

const maxQuant = "Protein IDs\tMajority protein IDs\tGene names\tPeptides\tIntensity\tIntensity a\tLFQ intensity a\tLFQ intensity b\tReverse\tPotential contaminant\tid\n" +
	"P1;P2\tP1\tCdk2;Cdk3\t3\t9\t9\t5\t0\t\t\t0\nP3\tP3\t\t3\t9\t9\t6\t7\t\t\t1\nREV__P4\tREV__P4\t\t3\t9\t9\t1\t1\t+\t\t2\nCON__P5\tCON__P5\tKRT1\t3\t9\t9\t1\t1\t\t+\t3\n"

var matrixForms = []accepted{
	{"R's write.table", matrix, "\"s1\" \"s2\"\n\"TP53\" 1.5 -2\n\"EGFR\" NA 4.25\n", clean, ""},
	{"R's write.csv", matrix, "\"\",\"s1\",\"s2\"\n\"TP53\",1.5,-2\n\"EGFR\",NA,4.25\n", clean, ""},
	{"R's row numbers", matrix, "\"\",\"gene\",\"s1\",\"s2\"\n\"7\",\"TP53\",1.5,-2\n\"9\",\"EGFR\",NA,4.25\n", clean, ""},
	{"R with one sample", matrix, "s1\nA\t1\nB\t2\n", "feature,s1\nA,1\nB,2\n", ""},
	{"R with numbered samples", matrix, "1\t2\nA\t3\t4\n", "feature,1,2\nA,3,4\n", ""},
	{"numbered samples", matrix, "gene,0,24\nA,3,4\n", "feature,0,24\nA,3,4\n", ""},
	{"ids last", matrix, "s1,s2,gene\n1.5,-2,TP53\nNA,4.25,EGFR\n", clean, ""},
	{"a column of text", matrix, "gene,s1,s2,remarks\nTP53,1.5,-2,\nEGFR,NA,4.25,checked\n", clean, "annotation_columns"},
	{"id_column", asMatrix(MatrixOptions{IDColumn: "My Name"}), "probe,my_name,s1,s2\np1,TP53,1.5,-2\np2,EGFR,NA,4.25\n", clean, "annotation_columns"},
	{"sample_prefix", asMatrix(MatrixOptions{SamplePrefix: "tpm"}), "gene,TPM.s1,count.s1,TPM.s2\nTP53,1.5,7,-2\nEGFR,NA,7,4.25\n", clean, "annotation_columns"},
	{"ignore_columns", asMatrix(MatrixOptions{IgnoreColumns: []string{"mean"}}), "gene,s1,s2,mean\nTP53,1.5,-2,0\nEGFR,NA,4.25,x\n", clean, "annotation_columns"},
	{"a total", matrix, clean + "Total,1.5,2.25\n", clean, "other_rows"},
	{"cBioPortal", matrix, "Hugo_Symbol\tEntrez_Gene_Id\ts1\nTP53\t7157\t1\n\t1956\t2\n", "feature,s1\nTP53,1\n1956,2\n", "annotation_columns"},
	{"featureCounts", matrix, "# Program:featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tLength\ta.bam\nA\t1\t90\t99\t+\t10\t5\nB\tX;X\t1;5\t3;9\t-;-\t8\t6\n", "feature,a.bam\nA,5\nB,6\n", "annotation_columns"},
	{"HTSeq", matrix, "A\t5\nB\t6\n__no_feature\t70\n__ambiguous\t8\n", "feature,sample_1\nA,5\nB,6\n", "no_header other_rows"},
	{"GCT 1.2", matrix, "#1.2\n2\t2\nName\tDescription\ts1\ts2\nTP53\t1\t1.5\t-2\nEGFR\t2\t\t4.25\n", clean, "annotation_columns"},
	{"GCT 1.3", matrix, "#1.3\n2\t2\t1\t1\nid\tscore\ts1\ts2\ndose\tna\t10\t20\nTP53\t1\t1.5\t-2\nEGFR\t2\tNaN\t4.25\n", clean, "annotation_columns"},
	{"GEO", matrix, "!Sample_title\t\"a\"\t\"b\"\n!series_matrix_table_begin\n\"ID_REF\"\t\"s1\"\t\"s2\"\n\"TP53\"\t1.5\t-2\n\"EGFR\"\tnull\t4.25\n!series_matrix_table_end\n", clean, ""},
	{"Firehose", matrix, "Hybridization REF\ts1\ts2\ngene_id\tnormalized_count\tnormalized_count\nTP53\t1.5\t-2\nEGFR\tNA\t4.25\n", clean, "skipped_lines"},
	{"MaxQuant", matrix, maxQuant, "feature,a,b\n\"Cdk2;Cdk3\",5,NA\nP3,6,7\n", "annotation_columns decoys_and_contaminants maxquant"},
	{"dates and repeats", matrix, "gene,s\n2-Sep,1\n1-Mar,2\n1-Mar,3\n", "feature,s\n2-Sep,1\n1-Mar,2\n1-Mar,3\n", "date_ids repeated_features"},
	{"transposed, with labels", matrixWith(TableOptions{Transpose: true}), "id,subtype,TP53,EGFR\ns1,basal,1.5,NA\ns2,luminal,-2,4.25\n", clean, "annotation_columns"},
}

func TestMatrixForms(t *testing.T) { checkAccepted(t, matrixForms) }

func TestBadMatrices(t *testing.T) {
	checkRefused(t, problem.InvalidFile, []refused{
		{"repeated sample", matrix, "gene,s1,s2,s1\nA,1,2,3\n", `"s1"|column 2|column 4`},
		{"repeated sample, transposed", matrixWith(TableOptions{Transpose: true}), "id,A\ns1,1\ns1,2\n", `"s1"|line 2|line 3`},
		{"text in the first row", matrix, "gene,s1,s2\nA,low,2\nB,1,2\n", `Line 2, column 2 ("s1"): "low"`},
		{"text throughout the head only", matrix, "gene,s1,s2\n" + strings.Repeat("A,low,2\n", 2*headRows) + "B,1,2\n", "Line 2, column 2|line 402|ignore_columns="},
		{"percentages", matrix, "gene,s1,s2\nA,1%,2\nB,3%,2\n", "Line 2, column 2"},
		{"values without a name", matrix, "gene,s1,,s2\nA,1,2,3\n", "Line 2, column 3|no name"},
		{"a name too few", matrix, "gene,s1\nA,1,2\nB,3,4\n", "Line 2|one cell more"},
		{"no header", matrix, "A,1.5,2\nB,3,4\n", "Line 1|id_column=1"},
		{"counts with no header", matrix, "A,1,2\nB,3,4\n", "Line 1|id_column=1"},
		{"no ids", matrix, "s1,s2\n1.5,2\n3.5,4\n", "Line 2, column 1|id_column="},
		{"no numbers", matrix, "source,target\nA,B\n", "Line 2, column 2|no column"},
		{"GCT cut short", matrix, "#1.2\n3\t1\nName\tDescription\ts1\nA\ta\t1\n", "promises 3 rows|has 1"},
		{"GEO cut short", matrix, "!series_matrix_table_begin\nID_REF\ts1\nA\t1\n", "cut short"},
		{"GEO without a table", matrix, "!series_matrix_table_begin\nID_REF\ts1\n!series_matrix_table_end\n", "empty|supplementary"},
		{"Firehose with two measures", matrix, "Hybridization REF\ts1\ts1\nmiRNA_ID\tcount\trpm\nA\t1\t2\n", `2 columns|"count", "rpm"`},
	})
}

func TestMatrixSummary(t *testing.T) {
	_, report, err := matrix(upload("gene,s1,s2,s3\nA,1,,NA\nB, NA,2,3\n"), ',')
	if err != nil {
		t.Fatal(err)
	}
	s := report.Summary
	if got := describe(s) + " " + strings.Join(append(s.FirstFeatures, s.FirstSamples...), " "); got != "2 x 3, 3 missing A B s1 s2 s3" {
		t.Error(got)
	}
}
