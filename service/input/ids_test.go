package input_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

var summaryOf = studytest.Summary[result.SubtypeSummary]

func TestLayersJoinByID(t *testing.T) {
	lab := studytest.New(t)
	layers := studytest.Layers(
		lab.Matrix("matrix", lab.Grid("mrna").Samples(1, 10).String()),
		lab.Matrix("matrix", lab.Grid("protein").Samples(3, 12).String()))
	fused := lab.Run(subtypes.HOPES, "%s", layers)
	expect.Equal(t, "those left out", expect.Note(t, fused.Notes, "samples_not_shared").Examples, []string{"P01", "P02", "P11", "P12"})
	for _, l := range studytest.Summary[result.ModuleSummary](lab.Run(modules.CLAM, "%s", layers)).Layers {
		expect.Equal(t, l.Name+"'s samples in CLAM", l.Samples, 10)
	}
	selected := lab.Run(subtypes.HOPES, `%s, "include_samples": ["p03", "P04", "P05", "P06", "P07", "P99"], "exclude_samples": ["P07"]`, layers)
	expect.Equal(t, "the selected", selected.Matrix("similarity", "").Samples, []string{"P03", "P04", "P05", "P06"})
	expect.Equal(t, "the unknown", expect.Note(t, selected.Notes, "unknown_samples").Examples, []string{"P99"})
}

func TestBarcodesNameOnePatient(t *testing.T) {
	lab := studytest.New(t)
	layer := func(name string, id func(int) string) string {
		return lab.Matrix("matrix", lab.Grid(name).Renamed(id).String())
	}
	spelt := func(format string) func(int) string { return func(n int) string { return fmt.Sprintf(format, n) } }
	clinical := lab.Clinical(lab.Grid("clinical").Transposed().Renamed(spelt("TCGA-A6-38%02d")).Transposed().String())
	job := lab.Run(subtypes.HOPES, `%s, "clinical": [%q]`, studytest.Layers(
		layer("mrna", spelt("TCGA.A6.38%02d.01")), layer("protein", spelt("tcga-a6-38%02d")), layer("methylation", spelt("TCGA-A6-38%02d-01A-11R"))), clinical)
	plain := lab.Run(subtypes.HOPES, `%s, "clinical": [%q]`, lab.SmallLayers("mrna", "protein", "methylation"), lab.Clinical(lab.Small("clinical.tsv")))
	expect.Equal(t, "the similarity", job.Matrix("similarity", "").Values, plain.Matrix("similarity", "").Values)
	expect.Equal(t, "the log-rank p", summaryOf(job).PValue, summaryOf(plain).PValue)

	withNormal := func(n int) string {
		if n == 60 {
			return "TCGA-A6-3801-11A"
		}
		return spelt("TCGA-A6-38%02d-01A")(n)
	}
	job = lab.Run(subtypes.HOPES, `%s, "clinical": [%q]`, studytest.Layers(layer("mrna", withNormal), layer("protein", withNormal)), clinical)
	expect.Equal(t, "the samples in fusion and the patients in survival", []int{summaryOf(job).Patients, studytest.Rows(job, result.SurvivalTests)[0].Patients}, []int{60, 59})
	expect.Equal(t, "the normal tissue", expect.Note(t, job.Notes, "normal_tissue").Examples, []string{"TCGA-A6-3801-11A"})
}

func TestAwkwardRowsKeepTheirIDs(t *testing.T) {
	lab, long := studytest.New(t), strings.Repeat("x", 79)
	matrix := fmt.Sprintf(`gene	%[1]s1	%[1]s2	c	d
1-Mar	100000001	100000002	100000004	100000003
flat	0.1	0.1	0.1	0.1
2-Sep	100000001	100000002	100000004	100000003
%[1]s1	100000003	100000001	100000002	100000009
%[1]s2	100000003	100000001	100000002	100000009
`, long)
	layers := fmt.Sprintf(`"layers": [{"dataset": %q, "transform": "none"}]`, lab.Matrix("matrix", matrix))
	for _, similarity := range []string{"pearson", "euclidean"} {
		job := lab.Run(modules.CLAM, `%s, "neighbors": 1, "min_module_size": 1, "drop_noise": false, "similarity": %q`, layers, similarity)
		found := studytest.Rows(job, result.Modules)
		expect.Equal(t, "the modules", [][]string{found[0].Genes, found[1].Genes}, [][]string{{"1-Mar", "2-Sep"}, {long + "1", long + "2"}})
	}
	similarity := lab.Run(subtypes.HOPES, "%s", layers).Matrix("similarity", "")
	expect.Equal(t, "the samples", similarity.Samples, []string{"c", "d", long + "1", long + "2"})
	for _, row := range similarity.Values {
		for _, v := range row {
			if !(v > 0) {
				t.Errorf("a similarity is %v", v)
			}
		}
	}
}

func TestOrderAndThreadsChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	results := func(threads int, arrange func(studytest.Grid) studytest.Grid) []map[string]string {
		lab := studytest.New(t)
		lab.Context = parallel.WithPool(lab.Context, parallel.NewPool(threads))
		layers := lab.LayersOf([]string{"mrna_with_gaps", "protein", "methylation"}, func(name string) string {
			return arrange(arrange(lab.Grid(name).Transposed()).Transposed()).String()
		})
		clinical := lab.Clinical(arrange(lab.Grid("clinical")).String())
		request := fmt.Sprintf(`%s, "clinical": [%q], "covariates": ["sex"], "permutations": 2000`, layers, clinical)
		return []map[string]string{
			lab.Run(modules.CLAM, "%s, %s", request, lab.SmallPriors()).Everything(), lab.Run(subtypes.HOPES, "%s", request).Everything(),
		}
	}
	expect.Equal(t, "the results", results(1, func(g studytest.Grid) studytest.Grid { return g.Shuffled(random) }),
		results(3, func(g studytest.Grid) studytest.Grid { return g }))
}
