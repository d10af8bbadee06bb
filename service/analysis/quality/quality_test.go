package quality_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/quality"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// The statistics are checked against their oracles in algorithms/quality. Here, faults are planted.

func labelsOf(lab *studytest.Lab, file string) string {
	return lab.Upload(clinical.Kind, "labels", file, clinical.Options{Survival: "false"})
}

func unrelatedIn(job studytest.Job) (layers []string) {
	for _, note := range job.Notes {
		if note.Code == "unrelated_layer" {
			layers = append(layers, note.Examples...)
		}
	}
	return layers
}

// shifted gives each column the name of another, so many places on.
func shifted(g studytest.Grid, places int) string {
	return g.Renamed(func(number int) string { return g[0][(number-1+places)%(len(g[0])-1)+1] }).String()
}

func TestACleanCohortHasNoFaults(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(quality.Kind, `%s, "clinical": [%q]`, lab.SmallLayers("mrna", "protein", "methylation"), lab.Clinical(lab.Small("clinical.tsv")))
	summary := studytest.Summary[result.QualitySummary](job)
	expect.Equal(t, "the counts", []int{summary.Patients, summary.Outliers, summary.Duplicates, summary.Sparse}, []int{60, 0, 0, 0})
	expect.Equal(t, "the unrelated layers", unrelatedIn(job), nil)
	expect.Equal(t, "the pairs", len(studytest.Rows(job, result.LayerAgreements)), 3)
	expect.Equal(t, "the tests", len(studytest.Rows(job, result.ComponentTraits)), 3*5*3)
	findings, methods := job.Report()
	expect.Words(t, findings, "No sample is flagged", "In mrna, subtype explains")
	expect.NoWords(t, findings, "sex", "mislabelled")
	expect.Words(t, methods, "F test", "RV coefficient")
}

func TestPlantedSamplesAreFlagged(t *testing.T) {
	lab := studytest.New(t)
	grid := lab.Grid("mrna")
	for i, row := range grid[1:] {
		row[1] = fmt.Sprint(studytest.Number(row[1]) + float64(i%3-1)*6)
		row[3], row[4] = row[2], "NA"
		if i%3 > 0 {
			row[5] = "NA"
		}
	}
	job := lab.Run(quality.Kind, "%s", studytest.Layers(lab.Matrix("mrna", grid.String())))
	flags := map[string]string{}
	for _, q := range studytest.Rows(job, result.SampleQualities, func(q result.SampleQuality) bool { return len(q.Flags) > 0 }) {
		flags[q.Sample] = strings.Join(q.Flags, ",")
		if q.Sample == "P05" {
			expect.Close(t, "the share of gaps", q.Missing, 2.0/3, 0.01)
		}
	}
	expect.Equal(t, "the flags", flags, map[string]string{"P01": "outlier", "P02": "duplicate", "P03": "duplicate", "P04": "sparse", "P05": "sparse"})
	findings, _ := job.Report()
	expect.Words(t, findings, "1 sample lay far from the others: P01 (mrna)", "2 samples nearly repeated another")
	expect.Equal(t, "the results", job.Results, []string{"sample-quality"})
}

func TestMislabelledLayersAreNamed(t *testing.T) {
	lab := studytest.New(t)
	mrna, methylation := lab.Matrix("mrna", lab.Small("mrna.tsv")), lab.Matrix("methylation", lab.Small("methylation.tsv"))
	byValue := lab.Grid("protein").Transposed()
	slices.SortFunc(byValue[1:], func(a, b []string) int { return strings.Compare(a[1][len(a[1])-2:], b[1][len(b[1])-2:]) })
	mixed := byValue.Transposed().Renamed(func(number int) string { return fmt.Sprintf("P%02d", number) })
	job := lab.Run(quality.Kind, "%s", studytest.Layers(mrna, lab.Matrix("protein", mixed.String()), methylation))
	expect.Equal(t, "the unrelated layers", unrelatedIn(job), []string{"protein"})
	findings, _ := job.Report()
	if !strings.HasPrefix(findings, `Layer "protein" agrees with no other`) {
		t.Errorf("the findings are %q", findings)
	}

	strangers := lab.Grid("protein").Renamed(func(number int) string { return fmt.Sprint("Q", number) })
	job = lab.Run(quality.Kind, "%s", studytest.Layers(mrna, lab.Matrix("protein", strangers.String()), methylation))
	expect.Words(t, expect.Note(t, job.Notes, "no_shared_samples").Message, "protein")
	expect.Equal(t, "the unrelated layers", unrelatedIn(job), nil)
}

func TestTinyLayersAndBadColumns(t *testing.T) {
	lab := studytest.New(t)
	tiny := lab.Matrix("tiny", "id\ta\tb\tc\nx\t1\t2\t3\ny\t2\t4\t6\n")
	layers, labels := studytest.Layers(tiny, tiny), labelsOf(lab, "sample\tsite\na\tu\nb\tv\nc\tNA\n")
	job := lab.Run(quality.Kind, `%s, "clinical": [%q], "compare": ["site"]`, layers, labels)
	first := studytest.Rows(job, result.SampleQualities)[0]
	nulls := []bool{
		first.PC1.IsNull(), first.PC2.IsNull(),
		studytest.Rows(job, result.LayerAgreements)[0].RV.IsNull(), studytest.Rows(job, result.ComponentTraits)[0].QValue.IsNull(),
	}
	expect.Equal(t, "what is null", nulls, []bool{false, true, true, true})
	err := lab.Failure(quality.Kind, `%s, "clinical": [%q], "compare": ["plate"]`, layers, labels)
	expect.Problem(t, err, problem.InvalidRequest, `"plate"`, `"site"`)
}

// The bladder study is the usual example of batch effects (Leek et al. 2010).
func TestRealBatchesShowOnlyBeforeCorrection(t *testing.T) {
	lab := studytest.New(t)
	mrna := lab.Matrix("mrna", studytest.Reference(t, "studies/bladder/mrna.tsv.gz"))
	job := lab.Run(quality.Kind, `"layers": [{"dataset": %q, "name": "before"}, {"dataset": %[1]q, "name": "after", "batch": "batch"}], "clinical": [%q]`,
		mrna, labelsOf(lab, studytest.Reference(t, "studies/bladder/labels.tsv")))
	least := map[string]result.Number{"before": 1, "after": 1}
	for _, row := range studytest.Rows(job, result.ComponentTraits, func(c result.ComponentTrait) bool { return c.Trait == "batch" }) {
		least[row.Layer] = min(least[row.Layer], row.QValue)
	}
	t.Logf("the least q-values are %v", least)
	if least["before"] > 1e-4 || least["after"] < 0.05 {
		t.Fail()
	}
}

func TestRealShiftedProteinIsUnrelated(t *testing.T) {
	lab := studytest.New(t)
	read := func(layer string) string { return studytest.Reference(t, "studies/cohorts/brca_jive/"+layer+".tsv.gz") }
	mrna, mirna, protein := lab.Matrix("mrna", read("mrna")), lab.Matrix("mirna", read("mirna")), studytest.ParseGrid(t, read("protein"))
	for places, want := range [][]string{nil, {"protein"}, {"protein"}} {
		job := lab.Run(quality.Kind, "%s", studytest.Layers(mrna, mirna, lab.Matrix("protein", shifted(protein, places))))
		expect.Equal(t, fmt.Sprint("the unrelated layers at a shift of ", places), unrelatedIn(job), want)
	}
	layers := studytest.Layers(mrna, mirna, lab.Matrix("protein", shifted(protein, 1)))
	findings, _ := lab.Run(subtypes.HOPES, `%s, "resamples": 0`, layers).Report()
	expect.Words(t, findings, `Layer "protein" agrees with no other`)
}

var allCohorts = flag.Bool("cohorts", false, "check every real cohort, which takes a while")

// Only sparse mutation calls may agree with nothing. docs/preparation.md quotes the counts that this logs.
func TestRealLayersAreRelated(t *testing.T) {
	if !*allCohorts {
		t.Skip("give -cohorts to run it")
	}
	studytest.Reference(t, "README.md")
	cohorts, err := filepath.Glob(filepath.Join(os.Getenv("NACRE_REFERENCE_DIR"), "studies/cohorts/*"))
	expect.OK(t, err)
	layers, unrelated := 0, 0
	for _, cohort := range cohorts {
		files, err := filepath.Glob(filepath.Join(cohort, "*.tsv.gz"))
		expect.OK(t, err)
		lab := studytest.New(t)
		job := lab.Run(quality.Kind, "%s", lab.LayersOf(files, func(file string) string { return studytest.Read(t, file) }))
		layers += len(files)
		for _, file := range unrelatedIn(job) {
			unrelated++
			t.Log(file)
			expect.Equal(t, "an unrelated layer", filepath.Base(file), "mutation.tsv.gz")
		}
	}
	t.Logf("%d of %d layers in %d cohorts are unrelated", unrelated, layers, len(cohorts))
}
