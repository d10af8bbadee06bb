package matrix_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/ingest"
	it "github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/problem"
)

// widened returns the clean matrix with more columns, all of ones, before and after its samples.
func widened(before, samples, after string) string {
	ones := func(names string) string { return strings.Repeat(",1", strings.Count(names, ",")) }
	return fmt.Sprintf("gene%s,%s%s\nTP53%s,1.5,-2%s\nEGFR%[4]s,NA,4.25%[5]s\n", before, samples, after, ones(before), ones(after))
}

const melted = "what,who,amount\nTP53,s1,1.5\nTP53,s2,-2\nEGFR,s1,\nEGFR,s2,4.25\n"

var shapes = []it.Accepted{
	{"limma", it.Matrix, widened(",logFC,AveExpr,t,P.Value,adj.P.Val,B", "s1,s2", ""), it.Clean, "annotation_columns"},
	{"statistics of contrasts", it.Matrix, widened("", "s1,s2", ",log2FC_a_vs_b,padj_a_vs_b,Mean tumour"), it.Clean, "annotation_columns"},
	{"letters are samples", it.Matrix, widened(",mean", "B,C", ""), strings.Replace(it.Clean, "s1,s2", "B,C", 1), "annotation_columns"},
	{"a table of means", it.Matrix, widened("", "mean_a,mean_b", ""), strings.Replace(it.Clean, "s1,s2", "mean_a,mean_b", 1), ""},
	{"measures by suffix", it.Matrix, widened(",s1_FPKM,s2_FPKM", "s1_count,s2_count", ""), it.Clean, "annotation_columns measure"},
	{"measures by prefix", it.Matrix, widened(",FPKM.s1,FPKM.s2", "TPM.s1,TPM.s2", ""), it.Clean, "annotation_columns measure"},
	{"an unknown measure", it.MatrixAs(matrix.Options{Measure: "fit"}), widened(",s1 raw,s2 raw", "s1 fit,s2 fit", ""), it.Clean, "annotation_columns measure"},
	{"detection beside samples", it.Matrix, widened("", "s1,s2", ",s1.Detection Pval,s2.Detection Pval"), it.Clean, "annotation_columns"},
	{"unknown measures beside a known one", it.Matrix, widened(",s1_conf_lo,s2_conf_lo", "s1_FPKM,s2_FPKM", ""), it.Clean, "annotation_columns measure"},
	{"raw and normalised", it.Matrix, widened(",norm.s1,norm.s2", "raw.s1,raw.s2", ""), it.Clean, "annotation_columns measure"},
	{"measure=plain", it.MatrixAs(matrix.Options{Measure: "plain"}), widened("", "s1,s2", ",s1(norm),s2(norm)"), it.Clean, "annotation_columns"},
	{"normal tissue is no measure", it.Matrix, "gene,a_norm,a_tumour\nA,1,2\n", "feature,a_norm,a_tumour\nA,1,2\n", ""},
	{"a group's spread", it.Matrix, widened("", "s1,s2", ",ctrl_sd"), it.Clean, "annotation_columns"},
	{"regions", it.Matrix, "chr,start,end,s1\nchr1,5,9,1\n", "feature,s1\nchr1:5-9,1\n", "annotation_columns"},
	{"the greatest area", it.Matrix, widened(",Area (Max.),Area: s1,Area: s2", "Norm. Area: s1,Norm. Area: s2", ""), it.Clean, "annotation_columns measure"},
	{"MaxQuant's sites", it.Matrix, "Proteins,Localization prob,Score diff,Intensity,Intensity a,Intensity a___1\nP1,1,9,5,5,4\n", "feature,a\nP1,5\n", "annotation_columns maxquant"},
	{"salmon", it.Matrix, "Name,Length,EffectiveLength,TPM,NumReads\nA,9,8,0.5,3\n", "feature,NumReads\nA,3\n", "annotation_columns measure"},
	{"an empty annotation", it.Matrix, "gene,s1,s2,remarks\nTP53,1.5,-2,\nEGFR,NA,4.25,\n", it.Clean, "annotation_columns"},
	{"an empty sample", it.Matrix, "gene,s1,s2,s3\nA,1,2,\n", "feature,s1,s2,s3\nA,1,2,NA\n", ""},
	{"a repeated name is ignored throughout", it.MatrixAs(matrix.Options{IgnoreColumns: []string{"x", "y"}}), widened(",x,y", "s1,s2", ",x"), it.Clean, "annotation_columns"},
	{"a number is one column", it.MatrixAs(matrix.Options{IgnoreColumns: []string{"4"}}), widened("", "s1,s2", ",s1"), it.Clean, "annotation_columns"},
	{"ids after places", it.Matrix, "chr,start,probe,s1,s2\nchr1,5,TP53,1.5,-2\nchr2,9,EGFR,NA,4.25\n", it.Clean, "annotation_columns"},
	{"ids after classes", it.Matrix, "family,analyte,s1,s2\nx,TP53,1.5,-2\nx,EGFR,NA,4.25\n", it.Clean, "annotation_columns"},
	{"numeric labels", it.Matrix, strings.Replace(it.Clean, "TP53", "Batch,1,2\nDiet,high,low\nTP53", 1), it.Clean, "label_rows"},
	{"groups above samples", it.Matrix, ",KO,,WT\ngene,a,b,c\nA,1,2,3\n", "feature,a,b,c\nA,1,2,3\n", "skipped_lines"},
	{"measures below samples", it.Matrix, "Hybridization REF,s1,s1,s2,s2\ngene,RPKM,count,RPKM,count\nTP53,1,1.5,1,-2\nEGFR,1,NA,1,4.25\n", it.Clean, "annotation_columns measure"},
	{"long", it.Matrix, "sample,gene,value\ns1,TP53,1.5\ns2,TP53,-2\ns2,EGFR,4.25\ns2,EGFR,4.25\n", it.Clean, "long_table"},
	{"long, by options", it.MatrixAs(matrix.Options{FeatureColumn: "what", SampleColumn: "who", ValueColumn: "amount"}), melted, it.Clean, "long_table"},
	{"traits beside features", it.MatrixWith(ingest.TableOptions{Transpose: true}), "id,age,TP53,EGFR\ns1,50,1.5,NA\ns2,61,-2,4.25\n", it.Clean, "annotation_columns"},
	{"a sample of text", it.Matrix, "gene,s1,s2,s3\nTP53,1.5,-2,n.d.\nEGFR,NA,4.25,n.d.\n", it.Clean, "samples_without_numbers"},
	{"keep_columns", it.MatrixAs(matrix.Options{KeepColumns: []string{"Length"}}), "gene,s1,Length\nA,1,2\n", "feature [verbatim],s1,Length\nA,1,2\n", ""},
	{"a download that is marked", it.Matrix, "feature [verbatim],padj\nTotal,1\n", "feature [verbatim],padj\nTotal,1\n", ""},
	{"Xena's corner", it.Matrix, strings.Replace(it.Clean, "feature", "sample", 1), it.Clean, ""},
	{"formulas stay text", it.Matrix, "gene,=s\n=1+1,-1\n'=2,2\n''=3,3\n", "feature,'=s\n'=1+1,-1\n'=2,2\n''=3,3\n", ""},
	{"thousands by option", it.MatrixWith(ingest.TableOptions{Decimal: "comma"}), "gene;s\nA;242\nB;1.234\n", "feature,s\nA,242\nB,1234\n", "thousands_separators"},
	{"decimals by option", it.MatrixWith(ingest.TableOptions{Decimal: "point"}), "gene;s\nA;242\nB;1.234\n", "feature,s\nA,242\nB,1.2340\n", ""},
}

func TestMatrixShapes(t *testing.T) { it.CheckAccepted(t, shapes) }

func TestShapesThatNeedAnOption(t *testing.T) {
	scaled := "gene,s1_raw,s1_fit,s2_raw,s2_fit\n"
	for i := range 20 {
		scaled += fmt.Sprintf("G%d,%d,0.%d,%d,0.%d\n", i, 100+i, i, 200+i, i+5)
	}
	it.CheckRefused(t, problem.InvalidFile, []it.Refused{
		{"unknown measures", it.Matrix, scaled, `"raw", "fit"|measure=`},
		{"a measure or a tissue", it.Matrix, widened("", "s1,s2", ",s1_norm,s2_norm"), `"norm", "plain"|measure=none`},
		{"no best measure", it.Matrix, widened(",a_logFC,b_logFC", "a_padj,b_padj", ""), `"logFC", "padj"|measure=`},
		{"statistics alone", it.Matrix, widened(",baseMean", "pvalue,padj", ""), "no samples|keep_columns="},
		{"long, with unknown names", it.Matrix, melted + "EGFR,s3,1\nTP53,s3,1\n", "long|feature_column=|value_column="},
		{"long, with two values", it.Matrix, "sample,gene,value\ns1,A,1\ns1,B,1\ns1,A,2\n", `Line 4|"A"|"s1"`},
		{"counts with points", it.Matrix, "gene;s1;s2\nA;242;1.234\nB;12.345;7\n", `"1.234"|decimal=comma`},
		{"a late value in an empty column", it.Matrix, "gene,s1,s2,late\n" + strings.Repeat("A,1,2,\n", 300) + "B,1,2,3\n", "Line 302|keep_columns="},
		{"genes in columns", it.Matrix, ",TP53,EGFR,XIST\nm1,1,2,3\nm2,1,2,3\nm3,1,2,3\n", "transpose=true|feature_column=1"},
	})
}
