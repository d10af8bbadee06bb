package ingest_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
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
func readFile(t *testing.T, read ingesttest.Reader, path string) (string, ingesttest.Report, error) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	return read(ingest.Source{Body: file}, '\t')
}

// The counts are those recorded with the specimens, apart from this reader.
func TestSpecimens(t *testing.T) {
	forms := filepath.Join(referenceData(t), "forms")
	for _, c := range []struct {
		file string
		read ingesttest.Reader
		want string
	}{
		{"cbioportal_data_expression_median.txt", ingesttest.Matrix, "6 x 526,"},
		{"xena_KIRC_miRNA_HiSeq_gene.tsv", ingesttest.Matrix, "199 x 311, 41499 missing"},
		{"featurecounts_counts.txt", ingesttest.Matrix, "198 x 9,"},
		{"gct12_all_aml_train.gct.gz", ingesttest.Matrix, "7129 x 38,"},
		{"gct13_p100.gct", ingesttest.Matrix, "96 x 96, 1 missing"},
		{"geo_GSE285754_series_matrix.txt", ingesttest.Matrix, "757 x 18,"},
		{"r_write_table_quoted_space.txt", ingesttest.Matrix, "39 x 274,"},
		{"r_write_table_short_header.txt", ingesttest.Matrix, "199 x 40,"},
		{"r_write_csv.csv", ingesttest.Matrix, "99 x 121,"},
		{"wang_COLON_Mirna_Expression.txt", ingesttest.Matrix, "199 x 92, 0 missing"},
		{"KIDNEY_Mirna_Expression.xlsx", ingesttest.Matrix, "791 x 184,"},
		{"maxquant_proteinGroups.txt", ingesttest.Matrix, "167 x 12,"},
		{"tmt_integrator_ccRCC.tsv.gz", ingesttest.Matrix, "2000 x 24,"},
		{"fragpipe_combined_protein.tsv.gz", ingesttest.Matrix, "195 x 6,"},
		{"olink_npx_data1.xlsx", ingesttest.Matrix, "184 x 156,"},
		{"firehose_KIRC_miRseq_two_headers.txt", ingesttest.Matrix, "58 x 267,"},
		{"gdc_clinical_2025_COAD.tsv.gz", ingesttest.Clinical, "458 patients, 102 events"},
		{"firehose_KIRC_clin_merged.txt.gz", ingesttest.Clinical, "537 patients, 177 events"},
		{"TCGA-CDR.xlsx", ingesttest.Clinical, "11160 patients,"},
		{"cbioportal_data_clinical_patient.txt", ingesttest.Clinical, "494 patients, 10 events"},
		{"xena_TCGA-COAD.survival.tsv", ingesttest.Clinical, "174 patients, 58 events"},
		{"gdc_clinical_2020_CESC.tsv", ingesttest.Clinical, "100 patients, 19 events"},
		{"wang_COLON_Survival.txt", ingesttest.Clinical, "92 patients, 9 events"},
		{"COLON_Survival.xlsx", ingesttest.Clinical, "220 patients, 50 events"},
		{"string_interactions.tsv", ingesttest.PPI, "186 pairs"},
		{"string_9606.protein.links.full.v11.5.txt.gz", ingesttest.PPI, "9 pairs"},
		{"biogrid.tab3.txt", ingesttest.PPI, "98 pairs"},
		{"cytoscape_galFiltered.sif", ingesttest.PPI, "358 pairs"},
		{"mirtarbase_SE_WR.csv", ingesttest.Regulatory, "199 pairs"},
		{"collectri_mor.csv", ingesttest.Regulatory, "199 pairs"},
		{"trrust_rawdata.mouse.tsv", ingesttest.Regulatory, "188 pairs"},
	} {
		t.Run(c.file, func(t *testing.T) {
			download, report, err := readFile(t, c.read, filepath.Join(forms, c.file))
			if err != nil {
				t.Fatal(err)
			}
			if got := report.Size; !strings.HasPrefix(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if again, _, err := c.read(ingesttest.Upload(download), '\t'); again != download {
				t.Errorf("the download reads as another dataset (%v)", err)
			}
		})
	}

	download, _, _ := readFile(t, ingesttest.Matrix, filepath.Join(forms, "wang_COLON_Mirna_Expression.txt"))
	if !strings.HasPrefix(download, "feature\tTCGA-A6-2670-") || !strings.Contains(download, "\nhsa-let-7a-1\t0.384979\t") {
		t.Error("rows that end in a tab shifted the samples")
	}
	_, _, err := readFile(t, ingesttest.Matrix, filepath.Join(forms, "geo_GSE201926_series_matrix.txt.gz"))
	ingesttest.CheckProblem(t, err, problem.InvalidFile, "is empty")
}

func TestCohortsLoadWithoutOptions(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"*/*", "../studies/*/*.*", "../studies/cohorts/*/*"} {
		found, err := filepath.Glob(filepath.Join(referenceData(t), pattern))
		if err != nil || len(found) == 0 {
			t.Fatal("no files", pattern, err)
		}
		paths = append(paths, found...)
	}
	for _, path := range paths {
		for _, read := range readersOf(path) {
			_, report, err := readFile(t, read, path)
			if err != nil {
				t.Errorf("%s: %v", path, err)
			}
			// These files are clean, so nothing in them is a title, an annotation or a pair for a header.
			for code := range strings.FieldsSeq("skipped_lines annotation_columns no_header other_rows thousands_separators label_rows transposed no_descriptions") {
				if strings.Contains(ingesttest.NoteCodes(report.Notes), code) {
					t.Errorf("%s: noted %s", path, code)
				}
			}
		}
	}
}

func readersOf(path string) []ingesttest.Reader {
	folder, name := filepath.Base(filepath.Dir(path)), filepath.Base(path)
	switch {
	case folder == "forms":
	case name == "survival.tsv" || name == "clinical.tsv":
		return []ingesttest.Reader{ingesttest.Clinical}
	case name == "labels.tsv" || name == "traits.tsv" || name == "samples.csv":
		return []ingesttest.Reader{ingesttest.Labels}
	case folder == "gene_sets" || strings.Contains(name, ".gmt") || name == "network.tsv":
		return []ingesttest.Reader{ingesttest.GeneSets, ingesttest.Regulatory}
	case strings.HasSuffix(name, "sv.gz"):
		return []ingesttest.Reader{ingesttest.MatrixSize}
	}
	return nil
}

// The file has 458 patients. By Python's csv module, the rows of primary diagnoses give an age for all but 4.
func TestGDCKeepsThePrimaryAge(t *testing.T) {
	download, _, err := readFile(t, ingesttest.Clinical, filepath.Join(referenceData(t), "forms", "gdc_clinical_2025_COAD.tsv.gz"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(download), "\n")
	age, missing := slices.Index(strings.Split(lines[0], "\t"), "diagnoses.age_at_diagnosis"), 0
	for _, line := range lines[1:] {
		if strings.Split(line, "\t")[age] == "NA" {
			missing++
		}
	}
	if missing != 4 {
		t.Errorf("%d patients have no age", missing)
	}
}

func TestFirehosePatientsAllHaveAnOutcome(t *testing.T) {
	_, report, err := readFile(t, ingesttest.Clinical, filepath.Join(referenceData(t), "forms", "firehose_KIRC_clin_merged.txt.gz"))
	if codes := ingesttest.NoteCodes(report.Notes); err != nil || strings.Contains(codes, "outcome") {
		t.Error(codes, err)
	}
}

func TestReactomeGivesTheSamePairsAsEitherKind(t *testing.T) {
	path := filepath.Join(referenceData(t), "..", "studies", "genes", "reactome_human.gmt.gz")
	pairsOf := func(read ingesttest.Reader) (pairs []string) {
		download, _, err := readFile(t, read, path)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range strings.Split(strings.TrimSpace(download), "\n")[1:] {
			pairs = append(pairs, strings.Join(strings.Split(line, "\t")[:2], " "))
		}
		return slices.Sorted(slices.Values(pairs))
	}
	if !slices.Equal(pairsOf(ingesttest.GeneSets), pairsOf(ingesttest.Regulatory)) {
		t.Error("the pairs differ")
	}
}
