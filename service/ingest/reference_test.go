package ingest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
)

// referenceData is a folder of public files whose licences keep them out of the repository.
func referenceData(t *testing.T) string {
	t.Helper()
	dir := os.Getenv("NACRE_REFERENCE_DIR")
	if dir == "" {
		t.Skip("set NACRE_REFERENCE_DIR to test against real files")
	}
	return filepath.Join(dir, "data")
}

// readFile gives no file name, as a raw upload does not.
func readFile(t *testing.T, read reader, path string) (string, Report, error) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	return read(Source{Body: file}, '\t')
}

func describe(s dataset.Summary) string {
	switch {
	case s.Features != nil:
		return fmt.Sprintf("%d x %d, %d missing", *s.Features, *s.Samples, *s.Missing)
	case s.Patients != nil:
		return fmt.Sprintf("%d patients, %d events", *s.Patients, *s.Events)
	}
	return fmt.Sprintf("%d pairs", *s.Pairs)
}

// The counts are those recorded with the specimens, apart from this reader.
func TestSpecimens(t *testing.T) {
	forms := filepath.Join(referenceData(t), "forms")
	for _, c := range []struct {
		file string
		read reader
		want string
	}{
		{"cbioportal_data_expression_median.txt", matrix, "6 x 526,"},
		{"xena_KIRC_miRNA_HiSeq_gene.tsv", matrix, "199 x 311, 41499 missing"},
		{"featurecounts_counts.txt", matrix, "198 x 9,"},
		{"gct12_all_aml_train.gct.gz", matrix, "7129 x 38,"},
		{"gct13_p100.gct", matrix, "96 x 96, 1 missing"},
		{"geo_GSE285754_series_matrix.txt", matrix, "757 x 18,"},
		{"r_write_table_quoted_space.txt", matrix, "39 x 274,"},
		{"r_write_table_short_header.txt", matrix, "199 x 40,"},
		{"r_write_csv.csv", matrix, "99 x 121,"},
		{"wang_COLON_Mirna_Expression.txt", matrix, "199 x 92, 0 missing"},
		{"KIDNEY_Mirna_Expression.xlsx", matrix, "791 x 184,"},
		{"maxquant_proteinGroups.txt", matrix, "167 x 12,"},
		{"cbioportal_data_clinical_patient.txt", clinical, "494 patients, 10 events"},
		{"xena_TCGA-COAD.survival.tsv", clinical, "174 patients, 58 events"},
		{"gdc_clinical_2020_CESC.tsv", clinical, "100 patients, 19 events"},
		{"wang_COLON_Survival.txt", clinical, "92 patients, 9 events"},
		{"COLON_Survival.xlsx", clinical, "220 patients, 50 events"},
		{"string_interactions.tsv", ppi, "186 pairs"},
		{"string_9606.protein.links.full.v11.5.txt.gz", ppi, "9 pairs"},
		{"biogrid.tab3.txt", ppi, "117 pairs"},
		{"cytoscape_galFiltered.sif", ppi, "358 pairs"},
		{"mirtarbase_SE_WR.csv", regulatory, "199 pairs"},
		{"collectri_mor.csv", regulatory, "199 pairs"},
		{"trrust_rawdata.mouse.tsv", regulatory, "188 pairs"},
	} {
		t.Run(c.file, func(t *testing.T) {
			download, report, err := readFile(t, c.read, filepath.Join(forms, c.file))
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(report.Summary); !strings.HasPrefix(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if again, _, err := c.read(upload(download), '\t'); again != download {
				t.Errorf("the download reads as another dataset (%v)", err)
			}
		})
	}

	download, _, _ := readFile(t, matrix, filepath.Join(forms, "wang_COLON_Mirna_Expression.txt"))
	if !strings.HasPrefix(download, "feature\tTCGA-A6-2670-") || !strings.Contains(download, "\nhsa-let-7a-1\t0.384979\t") {
		t.Error("rows that end in a tab shifted the samples")
	}
	_, _, err := readFile(t, matrix, filepath.Join(forms, "geo_GSE201926_series_matrix.txt.gz"))
	checkProblem(t, err, problem.InvalidFile, "is empty")
	_, _, err = readFile(t, matrix, filepath.Join(forms, "firehose_KIRC_miRseq_two_headers.txt"))
	checkProblem(t, err, problem.InvalidFile, "3 columns|read_count|reads_per_million_miRNA_mapped|cross-mapped")
}

func TestCohortsLoadWithoutOptions(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(referenceData(t), "*", "*"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no files", err)
	}
	for _, path := range paths {
		folder, name := filepath.Base(filepath.Dir(path)), filepath.Base(path)
		readers := []reader{matrix}
		switch {
		case folder == "forms":
			continue
		case name == "survival.tsv":
			readers = []reader{clinical}
		case folder == "gene_sets":
			readers = []reader{geneSets, regulatory}
		}
		for _, read := range readers {
			_, report, err := readFile(t, read, path)
			if err != nil {
				t.Errorf("%s/%s: %v", folder, name, err)
			}
			// These files are clean, so nothing in them is a title, an annotation or a pair for a header.
			for _, code := range []string{"skipped_lines", "annotation_columns", "no_header", "other_rows", "thousands_separators"} {
				if strings.Contains(noteCodes(report.Notes), code) {
					t.Errorf("%s/%s: noted %s", folder, name, code)
				}
			}
		}
	}
}
