package matrix_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/problem"
)

const maxQuant = "Protein IDs\tMajority protein IDs\tGene names\tPeptides\tIntensity\tIntensity a\tLFQ intensity a\tLFQ intensity b\tReverse\tPotential contaminant\tid\n" +
	"P1;P2\tP1\tCdk2;Cdk3\t3\t9\t9\t5\t0\t\t\t0\nP3\tP3\t\t3\t9\t9\t6\t7\t\t\t1\nREV__P4\tREV__P4\t\t3\t9\t9\t1\t1\t+\t\t2\nCON__P5\tCON__P5\tKRT1\t3\t9\t9\t1\t1\t\t+\t3\n"

var forms = []ingesttest.Accepted{
	{"R's write.table", ingesttest.Matrix, "\"s1\" \"s2\"\n\"TP53\" 1.5 -2\n\"EGFR\" NA 4.25\n", ingesttest.Clean, ""},
	{"R's write.csv", ingesttest.Matrix, "\"\",\"s1\",\"s2\"\n\"TP53\",1.5,-2\n\"EGFR\",NA,4.25\n", ingesttest.Clean, ""},
	{"R's row numbers", ingesttest.Matrix, "\"\",\"gene\",\"s1\",\"s2\"\n\"7\",\"TP53\",1.5,-2\n\"9\",\"EGFR\",NA,4.25\n", ingesttest.Clean, ""},
	{"R with one sample", ingesttest.Matrix, "s1\nA\t1\nB\t2\n", "feature,s1\nA,1\nB,2\n", ""},
	{"R with numbered samples", ingesttest.Matrix, "1\t2\nA\t3\t4\n", "feature,1,2\nA,3,4\n", ""},
	{"numbered samples", ingesttest.Matrix, "gene,0,24\nA,3,4\n", "feature,0,24\nA,3,4\n", ""},
	{"ids last", ingesttest.Matrix, "s1,s2,gene\n1.5,-2,TP53\nNA,4.25,EGFR\n", ingesttest.Clean, ""},
	{"a column of text", ingesttest.Matrix, "gene,s1,s2,remarks\nTP53,1.5,-2,\nEGFR,NA,4.25,checked\n", ingesttest.Clean, "annotation_columns"},
	{"id_column", ingesttest.MatrixAs(matrix.Options{IDColumn: "My Name"}), "probe,my_name,s1,s2\np1,TP53,1.5,-2\np2,EGFR,NA,4.25\n", ingesttest.Clean, "annotation_columns"},
	{"sample_prefix", ingesttest.MatrixAs(matrix.Options{SamplePrefix: "tpm"}), "gene,TPM.s1,count.s1,TPM.s2\nTP53,1.5,7,-2\nEGFR,NA,7,4.25\n", ingesttest.Clean, "annotation_columns"},
	{"ignore_columns", ingesttest.MatrixAs(matrix.Options{IgnoreColumns: []string{"mean"}}), "gene,s1,s2,mean\nTP53,1.5,-2,0\nEGFR,NA,4.25,x\n", ingesttest.Clean, "annotation_columns"},
	{"a total", ingesttest.Matrix, ingesttest.Clean + "Total,1.5,2.25\n", ingesttest.Clean, "other_rows"},
	{"cBioPortal", ingesttest.Matrix, "Hugo_Symbol\tEntrez_Gene_Id\ts1\nTP53\t7157\t1\n\t1956\t2\n", "feature,s1\nTP53,1\n1956,2\n", "annotation_columns"},
	{"featureCounts", ingesttest.Matrix, "# Program:featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tLength\ta.bam\nA\t1\t90\t99\t+\t10\t5\nB\tX;X\t1;5\t3;9\t-;-\t8\t6\n", "feature,a.bam\nA,5\nB,6\n", "annotation_columns"},
	{"HTSeq", ingesttest.Matrix, "A\t5\nB\t6\n__no_feature\t70\n__ambiguous\t8\n", "feature,sample_1\nA,5\nB,6\n", "no_header other_rows"},
	{"GCT 1.2", ingesttest.Matrix, "#1.2\n2\t2\nName\tDescription\ts1\ts2\nTP53\t1\t1.5\t-2\nEGFR\t2\t\t4.25\n", ingesttest.Clean, "annotation_columns"},
	{"GCT 1.3", ingesttest.Matrix, "#1.3\n2\t2\t1\t1\nid\tscore\ts1\ts2\ndose\tna\t10\t20\nTP53\t1\t1.5\t-2\nEGFR\t2\tNaN\t4.25\n", ingesttest.Clean, "annotation_columns"},
	{"GEO", ingesttest.Matrix, "!Sample_title\t\"a\"\t\"b\"\n!series_matrix_table_begin\n\"ID_REF\"\t\"s1\"\t\"s2\"\n\"TP53\"\t1.5\t-2\n\"EGFR\"\tnull\t4.25\n!series_matrix_table_end\n", ingesttest.Clean, ""},
	{"Firehose", ingesttest.Matrix, "Hybridization REF\ts1\ts2\ngene_id\tnormalized_count\tnormalized_count\nTP53\t1.5\t-2\nEGFR\tNA\t4.25\n", ingesttest.Clean, "skipped_lines"},
	{"MaxQuant", ingesttest.Matrix, maxQuant, "feature,a,b\n\"Cdk2;Cdk3\",5,NA\nP3,6,7\n", "annotation_columns decoys_and_contaminants maxquant"},
	{"dates and repeats", ingesttest.Matrix, "gene,s\n2-Sep,1\n1-Mar,2\n1-Mar,3\n", "feature,s\n2-Sep,1\n1-Mar,2\n1-Mar,3\n", "date_ids repeated_features"},
	{"transposed, with labels", ingesttest.MatrixWith(ingest.TableOptions{Transpose: true}), "id,subtype,TP53,EGFR\ns1,basal,1.5,NA\ns2,luminal,-2,4.25\n", ingesttest.Clean, "annotation_columns"},
}

func TestMatrixForms(t *testing.T) { ingesttest.CheckAccepted(t, forms) }

func TestBadMatrices(t *testing.T) {
	ingesttest.CheckRefused(t, problem.InvalidFile, []ingesttest.Refused{
		{"repeated sample", ingesttest.Matrix, "gene,s1,s2,s1\nA,1,2,3\n", `"s1"|column 2|column 4`},
		{"repeated sample, transposed", ingesttest.MatrixWith(ingest.TableOptions{Transpose: true}), "id,A\ns1,1\ns1,2\n", `"s1"|line 2|line 3`},
		{"text in the first row", ingesttest.Matrix, "gene,s1,s2\nA,low,2\nB,1,2\n", `Line 2, column 2 ("s1"): "low"`},
		{"text throughout the head only", ingesttest.Matrix, "gene,s1,s2\n" + strings.Repeat("A,low,2\n", 400) + "B,1,2\n", "Line 2, column 2|line 402|ignore_columns="},
		{"percentages", ingesttest.Matrix, "gene,s1,s2\nA,1%,2\nB,3%,2\n", "Line 2, column 2"},
		{"values without a name", ingesttest.Matrix, "gene,s1,,s2\nA,1,2,3\n", "Line 2, column 3|no name"},
		{"a name too few", ingesttest.Matrix, "gene,s1\nA,1,2\nB,3,4\n", "Line 2|one cell more"},
		{"no header", ingesttest.Matrix, "A,1.5,2\nB,3,4\n", "Line 1|id_column=1"},
		{"counts with no header", ingesttest.Matrix, "A,1,2\nB,3,4\n", "Line 1|id_column=1"},
		{"no ids", ingesttest.Matrix, "s1,s2\n1.5,2\n3.5,4\n", "Line 2, column 1|id_column="},
		{"no numbers", ingesttest.Matrix, "gene,remark\nA,B\n", "Line 2, column 2|no column"},
		{"GCT cut short", ingesttest.Matrix, "#1.2\n3\t1\nName\tDescription\ts1\nA\ta\t1\n", "promises 3 rows|has 1"},
		{"GEO cut short", ingesttest.Matrix, "!series_matrix_table_begin\nID_REF\ts1\nA\t1\n", "cut short"},
		{"GEO without a table", ingesttest.Matrix, "!series_matrix_table_begin\nID_REF\ts1\n!series_matrix_table_end\n", "empty|supplementary"},
	})
}

func TestMatrixRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := dataset.Matrix{Features: rapid.SliceOfN(ingesttest.AwkwardID, 1, 6).Draw(t, "features"), Samples: ingesttest.DistinctIDs(t, 1)}
		var values, file bytes.Buffer
		rows := codec.NewRowWriter(&values, len(want.Samples))
		for range want.Features {
			if err := rows.Write(rapid.SliceOfN(ingesttest.AnyValue, len(want.Samples), len(want.Samples)).Draw(t, "row")); err != nil {
				t.Fatal(err)
			}
		}
		if err := rows.Flush(); err != nil {
			t.Fatal(err)
		}
		if err := matrix.Write(&file, &want, bytes.NewReader(values.Bytes()), ingesttest.AnySeparator.Draw(t, "separator")); err != nil {
			t.Fatal(err)
		}
		got, _, err := matrix.Read(t.Context(), ingesttest.Upload(file.String()), matrix.Options{})
		if err != nil {
			t.Fatalf("%q: %v", file.String(), err)
		}
		defer got.Close()
		if stored, err := io.ReadAll(io.NewSectionReader(got.Values(), 0, got.Values().Size())); !reflect.DeepEqual(got.Matrix, want) || !bytes.Equal(stored, values.Bytes()) {
			t.Fatalf("%q: got %q (%v)", file.String(), got.Matrix, err)
		}
	})
}

func FuzzMatrix(f *testing.F) {
	ingesttest.Fuzz(f, append(forms, shapes...), [][]any{{"gene", "s1"}, {"A", 1.5}}, ingesttest.MatrixWith)
}

func TestMain(m *testing.M) { ingesttest.Main(m) }

func BenchmarkMatrix(b *testing.B) {
	const features, samples = 20_000, 500
	random, file := rand.New(rand.NewPCG(1, 2)), []byte("feature")
	for j := range samples {
		file = fmt.Appendf(file, "\tS%d", j)
	}
	for i := range features {
		file = fmt.Appendf(file, "\nG%d", i)
		for range samples {
			file = strconv.AppendFloat(append(file, '\t'), random.NormFloat64(), 'f', 4, 64)
		}
	}
	b.SetBytes(int64(len(file)))
	b.ReportAllocs()
	for b.Loop() {
		m, _, err := matrix.Read(b.Context(), ingest.Source{Body: bytes.NewReader(file)}, matrix.Options{})
		if err != nil {
			b.Fatal(err)
		}
		m.Close()
	}
}

func TestMatrixSummary(t *testing.T) {
	m, report, err := matrix.Read(t.Context(), ingesttest.Upload("gene,s1,s2,s3\nA,1,,NA\nB, NA,2,3\n"), matrix.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if got := fmt.Sprint(report.Summary); got != "{2 3 3 [A B] [s1 s2 s3]}" {
		t.Error(got)
	}
}

func TestMatrixWrite(t *testing.T) {
	m := dataset.Matrix{Features: []string{"=1+1"}, Samples: []string{`a "b"`, "#c", "d", "e"}}
	var values bytes.Buffer
	rows := codec.NewRowWriter(&values, len(m.Samples))
	if err := errors.Join(rows.Write([]float64{0.30000000000000004, math.NaN(), 1234567, -1e-300}), rows.Flush()); err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	err := matrix.Write(&got, &m, bytes.NewReader(values.Bytes()), ',')
	if want := "feature,\"a \"\"b\"\"\",\"#c\",d,e\n'=1+1,0.30000000000000004,NA,1234567,-1e-300\n"; err != nil || got.String() != want {
		t.Errorf("got %q (%v), want %q", got.String(), err, want)
	}
	if err := matrix.Write(io.Discard, &m, bytes.NewReader(nil), ','); err == nil {
		t.Error("values that end early went unnoticed")
	}
}
