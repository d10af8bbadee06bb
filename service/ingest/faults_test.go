package ingest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	it "github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/problem"
)

// specimen returns a made-up file, modelled on one that people reported trouble with. The expected
// values were read off the files by hand.
func specimen(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "faults", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestSpecimensOfFaults(t *testing.T) {
	transposed := it.MatrixWith(ingest.TableOptions{Transpose: true})
	for _, c := range []struct {
		file        string
		read        it.Reader
		size, holds string // the start of its size, and a part of its download
	}{
		{"deseq2.csv", it.Matrix, "2 x 4,", "feature,a1,a2,b1,b2\nTP53,2100.1,"},
		{"diann.tsv", it.Matrix, "100 x 20,", "feature,s1,"},
		{"genomestudio.tsv", it.MatrixAs(matrix.Options{IgnoreColumns: []string{"Distance", "CHROMOSOME_36"}}), "3 x 2,", "cg02,0.8,0.7\n"},
		{"detection_pval.tsv", it.Matrix, "100 x 12,", "G1,0.825,0.924,"},
		{"fragpipe.tsv", it.Matrix, "2 x 2,", "feature,a,b\nTP53,20000000,NA\nEGFR,800000000,750000000\n"},
		{"fragpipe.tsv", it.MatrixAs(matrix.Options{Measure: "Intensity"}), "2 x 2,", "TP53,21000000,NA\n"},
		{"fragpipe.tsv", it.MatrixAs(matrix.Options{Measure: "spectral count"}), "2 x 2,", "TP53,2,0\n"},
		{"gdc_star.tsv", it.Matrix, "2 x 1,", "ENSG00000141510.18,2000\n"},
		{"gdc_star.tsv", it.MatrixAs(matrix.Options{Measure: "tpm_unstranded"}), "2 x 1,", "ENSG00000141510.18,30.1\n"},
		{"maxquant_decoy.txt", it.Matrix, "2 x 2,", "TP53,5,6\nMYC,7,6\n"},
		{"maxquant_tmt.txt", it.Matrix, "4 x 9,", "G0,18,73,98,9,33,16,64,98,58\n"},
		{"maxquant_ibaq.txt", it.MatrixAs(matrix.Options{SamplePrefix: "iBAQ"}), "4 x 2,", "feature,a,b\nG0,54,72\n"},
		{"maxquant_ibaq.txt", it.MatrixAs(matrix.Options{Measure: "iBAQ"}), "4 x 2,", "feature,a,b\nG0,54,72\n"},
		{"nanostring.csv", it.Matrix, "3 x 3,", "TP53,90,120,80\nEGFR,10,30,25\nACTB,"},
		{"spectronaut_long.tsv", it.Matrix, "2 x 2,", "feature,run1,run2\nP1,1500.5,1610.2\nP2,900.1,870.9\n"},
		{"barcodes_in_rows.tsv", it.Matrix, "150 x 24,", "G1,6.62,7.87,"},
		{"patients_in_rows.csv", transposed, "3 x 4,", "feature,p1,p2,p3,p4\nAlanine,1.5,2,4,3\n"},
		{"olink_wide.csv", it.Matrix, "3 x 3,", "feature,s1,s2,s3\nIL6,3.1,3.4,2.9\n"},
		{"label_row.csv", it.Matrix, "3 x 4,", "feature,a1,a2,b1,b2\nAlanine,1.5,"},
		{"mwtab.txt", it.Matrix, "2 x 4,", "feature,s1,s2,s3,s4\nalanine,10,12,9,14\n"},

		{"thousands_points.csv", it.ClinicalAs(clinical.Options{TableOptions: ingest.TableOptions{Decimal: "comma"}}), "4 patients", "p2,1234,0\n"},
		{"text_comma.xlsx", it.Clinical, "3 patients", "p1,1.234,1,22.5\n"},
		{"hidden_sheet.xlsx", it.Matrix, "3 x 3,", "TP53,1.5,2,3\n"},
		{"merged_cells.xlsx", it.GeneSets, "2 sets, 5 genes", "A,EGFR,NA\nA,MYC,NA\nA,TP53,NA\nB,"},
		{"padded_ids.xlsx", it.Clinical, "4 patients", "\n0001,10,1\n"},

		{"gdc_two_diagnoses.tsv", it.Clinical, "2 patients", "p1,700,1,true,20000,Stage III\n"},
		{"xena_gdc.tsv", it.Clinical, "6 patients, 3 events", "TCGA-AA-0002-01A,100,0,"},
		{"xena_gdc.tsv", it.ClinicalAs(clinical.Options{TimeColumn: "days_to_death.demographic"}), "6 patients, 3 events", "TCGA-AA-0002-01A,100,0,"},
		{"firehose_clinical.tsv", it.Clinical, "3 patients, 1 events", "tcga-aa-0001,900,0,value\ntcga-aa-0002,300,1,value\ntcga-aa-0003,450,0"},
		{"alive_with_death_date.tsv", it.Clinical, "4 patients, 1 events", "p1,NA,NA\n"},
		{"cbioportal_samples.txt", it.Clinical, "30 patients", "P-0000001-T01-IM3,P-0000001,"},
		{"no_description.gmt", it.Regulatory, "18 pairs", "SET_A,TP53\n"},
		{"no_description.gmt", it.GeneSets, "3 sets, 14 genes", "SET_A,TP53,NA\n"},
		{"gene_then_term.tsv", it.GeneSets, "2 sets, 20 genes", "GO:0000000,AT0,"},
		{"biogrid.tsv", it.PPI, "1 pairs", "FLNC,MAP2K4\n"},
	} {
		t.Run(c.file, func(t *testing.T) {
			download, report, err := c.read(it.Upload(specimen(t, c.file)), ',')
			if err != nil || !strings.HasPrefix(report.Size, c.size) || !strings.Contains(download, c.holds) {
				t.Errorf("got %s (%v): %.300q", report.Size, err, download)
			}
		})
	}
}

func TestSpecimensThatAreRefused(t *testing.T) {
	cases := []it.Refused{
		{"genomestudio.tsv", it.Matrix, "", `"Distance", "CHROMOSOME_36"|ignore_columns=|keep_columns=`},
		{"patients_in_rows.csv", it.Matrix, "", "transpose=true"},
		{"thousands_points.csv", it.Clinical, "", `"1.234"|decimal=comma`},
		{"formulas.xlsx", it.Clinical, "", "B2|never calculated"},
		{"dates.xlsx", it.Clinical, "", "followup|holds dates"},
		{"days_to_death_only.tsv", it.Clinical, "", "living|no time"},
		{"days_to_death_only.tsv", it.ClinicalAs(clinical.Options{TimeColumn: "days_to_death"}), "", "living|no time"},
		{"xena_gdc.tsv", it.ClinicalAs(clinical.Options{TimeColumn: "7", EventColumn: "5"}), "", "events have no time"},
	}
	for i, c := range cases {
		cases[i].File = specimen(t, c.Name)
	}
	it.CheckRefused(t, problem.InvalidFile, cases)
}

func TestWrongKindIsNamed(t *testing.T) {
	readers := map[string]it.Reader{"matrix": it.Matrix, "clinical": it.Clinical, "sets": it.GeneSets, "pairs": it.PPI}
	for _, c := range []struct{ file, sentAs, mentions string }{
		{"maf.tsv", "matrix clinical sets pairs", "mutations"},
		{"no_description.gmt", "matrix clinical", "/gene-sets"},
		{"biogrid.tsv", "matrix clinical", "/interactions"},
		{"cbioportal_patients.txt", "matrix sets pairs", "/clinical"},
		{"firehose_clinical.tsv", "matrix sets pairs", "/clinical"},
		{"cbioportal_matrix.txt", "clinical sets pairs", "/matrix"},
		{"diann.tsv", "clinical sets pairs", "/matrix"},
	} {
		for kind := range strings.FieldsSeq(c.sentAs) {
			t.Run(c.file+" as "+kind, func(t *testing.T) {
				_, _, err := readers[kind](it.Upload(specimen(t, c.file)), ',')
				it.CheckProblem(t, err, problem.InvalidFile, "looks like|"+c.mentions)
			})
		}
	}
}

func TestContradictoryPatientIsNamed(t *testing.T) {
	_, report, err := it.Clinical(it.Upload(specimen(t, "alive_with_death_date.tsv")), ',')
	if err != nil || report.Notes[0].Code != "contradictory_outcome" || strings.Join(report.Notes[0].Examples, " ") != "p1" {
		t.Error(report.Notes, err)
	}
}
