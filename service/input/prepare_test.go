package input_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/analysis/quality"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// fault reads a simulated layer, whose truth is in testdata/README.md.
func fault(t *testing.T, name string) studytest.Grid {
	return studytest.ParseGrid(t, studytest.Read(t, "testdata/"+name+".tsv.gz"))
}

// withOptions adds JSON members to each layer of the field "layers".
func withOptions(layers, options string) string {
	return strings.ReplaceAll(layers, "}", ", "+options+"}")
}

func layersOf(job studytest.Job) []result.LayerSummary {
	return studytest.Summary[result.QualitySummary](job).Layers
}

func TestFaultyLayersGiveTheirTrueSubtypes(t *testing.T) {
	for name, words := range map[string][]string{
		"fractional_counts": {"taken to be counts", "counts per million"},
		"zero_intensities":  {"taken to be intensities", "log2(x + 1)", "zeros counted as missing", "median offset"},
		"uneven_loading":    {"taken to be logarithms", "not transformed", "median offset"},
	} {
		lab, grid := studytest.New(t), fault(t, name)
		job := lab.Run(subtypes.HOPES, "%s", studytest.Layers(lab.Matrix(name, grid.String())))
		var found, truth []int
		for _, patient := range studytest.Rows(job, result.Subtypes) {
			found, truth = append(found, patient.Subtype), append(truth, slices.Index(grid[0], patient.Sample)%2)
		}
		expect.Close(t, name+"'s adjusted Rand index", result.Number(agreement.NewTable(found, truth).AdjustedRand()), 1, 1e-12)
		_, methods := job.Report()
		expect.Words(t, methods, words...)
		expect.Words(t, layersOf(job)[0].Description, words...)
	}
}

func TestFaultyLayersGiveTheirTrueModules(t *testing.T) {
	for _, name := range []string{"one_negative", "linear_under_1000"} {
		lab, grid := studytest.New(t), fault(t, name)
		job := lab.Run(modules.CLAM, "%s", studytest.Layers(lab.Matrix(name, grid.String())))
		var found, truth []int
		for _, gene := range studytest.Rows(job, result.Genes) {
			row := slices.IndexFunc(grid[1:], func(cells []string) bool { return cells[0] == gene.Gene })
			found, truth = append(found, int(gene.Module)), append(truth, row/20)
		}
		index := agreement.NewTable(found, truth).AdjustedRand()
		t.Logf("%s: the adjusted Rand index is %.3f", name, index)
		if index < 0.9 || len(found) != 200 {
			t.Fail()
		}
	}
}

// blanked empties the samples from first to last, counted from 1.
func blanked(g studytest.Grid, first, last int) studytest.Grid {
	blank := studytest.Grid{g[0]}
	for _, row := range g[1:] {
		blank = append(blank, slices.Concat(row[:first], slices.Repeat([]string{"NA"}, last-first+1), row[last+1:]))
	}
	return blank
}

// checkEmptyIsAbsent compares jobs on a second layer without its first columns, and with them empty.
func checkEmptyIsAbsent(t *testing.T, first, second studytest.Grid, empty int) {
	lab := studytest.New(t)
	other := lab.Matrix("first", first.String())
	blank := studytest.Layers(other, lab.Matrix("second", blanked(second, 1, empty).String()))
	cut := studytest.Layers(other, lab.Matrix("second", second.Samples(empty+1, len(second[0])-1).String()))
	for _, c := range []struct {
		kind   jobkind.Kind
		fields string
	}{
		{subtypes.HOPES, `"resamples": 10`}, {subtypes.SNF, `"resamples": 0, "sample_mode": "all"`}, {modules.CLAM, `"seed": 1`},
	} {
		got, want := lab.Run(c.kind, "%s, %s", blank, c.fields), lab.Run(c.kind, "%s, %s", cut, c.fields)
		expect.Equal(t, "the results of "+string(c.kind.Name), got.Everything(), want.Everything())
		expect.Equal(t, "the empty samples", len(expect.Note(t, got.Notes, "empty_samples").Examples), empty)
		expect.Equal(t, "the other notes", len(got.Notes), len(want.Notes)+1)
		expect.Equal(t, "those recorded", len(layersOf(got)[1].AbsentSamples), empty)
		expect.Equal(t, "the prepared layer", got.Matrix(result.Prepared, "second"), want.Matrix(result.Prepared, "second"))
		if c.kind.Name != model.CLAM {
			newcomers := `"job": %q, "layers": [{"name": "second", "dataset": %q}]`
			whole := lab.Matrix("new", second.String())
			expect.Equal(t, "the predictions", lab.Run(subtypes.Classify, newcomers, got.ID, whole).Everything(),
				lab.Run(subtypes.Classify, newcomers, want.ID, whole).Everything())
		}
	}
}

func TestEmptyColumnsAreAbsent(t *testing.T) {
	lab := studytest.New(t)
	checkEmptyIsAbsent(t, lab.Grid("mrna"), lab.Grid("protein"), 15) // which lowers the default K too

	nearlyAll := studytest.Layers(lab.Matrix("protein", blanked(lab.Grid("protein"), 1, 58).String()))
	expect.Problem(t, lab.Failure(modules.CLAM, "%s", nearlyAll), problem.UnusableData, "2 samples", "next to no values", "P01")
}

func TestRealEmptyColumnsAreAbsent(t *testing.T) {
	read := func(layer string) studytest.Grid {
		return studytest.ParseGrid(t, studytest.Reference(t, "data/brca/"+layer+".tsv.gz"))
	}
	checkEmptyIsAbsent(t, read("mrna"), read("protein"), 27)
}

func TestPreparedIsLogCountsPerMillion(t *testing.T) {
	lab, grid := studytest.New(t), fault(t, "fractional_counts")
	id := lab.Matrix("counts", grid.String())
	job := lab.Run(modules.CLAM, `%s, "exclude_samples": [%q]`, studytest.Layers(id), grid[0][1])
	m := job.Matrix(result.Prepared, "")
	expect.Equal(t, "the size", []int{len(m.Features), len(m.Samples)}, []int{200, 29})
	for j, sample := range m.Samples {
		counts, total := grid.Column(sample), 0.0
		for _, count := range counts {
			total += studytest.Number(count)
		}
		for i, feature := range m.Features {
			expect.Close(t, feature, m.Values[i][j], math.Log2(studytest.Number(counts[feature])/total*1e6+1), 1e-6)
		}
	}
}

// Release 0.1.0 recorded only the transform. It took zeros for values, and imputed empty samples.
func TestJobsOfTheFirstReleaseAreRepeatedAsTheyRan(t *testing.T) {
	lab, grid := studytest.New(t), blanked(fault(t, "zero_intensities"), 1, 1)
	id := lab.Matrix("protein", grid.String())
	job := lab.Run(modules.CLAM, "%s", withOptions(studytest.Layers(id), `"impute": "zero"`))
	job.Stored.Job.Summary = json.RawMessage(`{"layers": [{"name": "protein", "transform": "log2", "features": 200, "samples": 30}]}`)
	lab.Edit(job.ID, func(stored *model.Job) { stored.Summary = job.Stored.Job.Summary })

	m := job.Matrix(result.Prepared, "protein")
	expect.Equal(t, "the size", []int{len(m.Features), len(m.Samples)}, []int{200, 30})
	for j, sample := range m.Samples {
		cells := grid.Column(sample)
		for i, feature := range m.Features {
			value, _ := strconv.ParseFloat(cells[feature], 64) // 0 for NA
			expect.Close(t, feature, m.Values[i][j], math.Log2(value+1), 1e-6)
		}
	}
	_, methods := job.Report()
	expect.Words(t, methods, "values were transformed to log2(x + 1); any repeated")
}

func TestNewPatientsAreNormalizedAsTheJobsWere(t *testing.T) {
	lab, grid := studytest.New(t), fault(t, "zero_intensities")
	job := lab.Run(subtypes.HOPES, `%s, "clusters": 2`, studytest.Layers(lab.Matrix("protein", grid.Samples(1, 20).String())))
	ofColumn := map[int]int{}
	for _, patient := range studytest.Rows(job, result.Subtypes) {
		ofColumn[slices.Index(grid[0], patient.Sample)%2] = patient.Subtype
	}
	classified := lab.Run(subtypes.Classify, `"job": %q, "layers": [{"name": "protein", "dataset": %q}]`,
		job.ID, lab.Matrix("new", grid.Samples(21, 30).String()))
	predictions := studytest.Rows(classified, result.Predictions)
	expect.Equal(t, "the new patients", len(predictions), 10)
	for _, p := range predictions {
		expect.Equal(t, p.Sample, p.Subtype, ofColumn[slices.Index(grid[0], p.Sample)%2])
	}
}

func TestAnAmbiguousScaleIsAFinding(t *testing.T) {
	lab, grid := studytest.New(t), fault(t, "one_negative")
	for _, row := range grid[1:] {
		for i := 1; i < len(row); i++ {
			row[i] = fmt.Sprint(min(studytest.Number(row[i])/100, 99))
		}
	}
	layers := studytest.Layers(lab.Matrix("small", grid.String()))
	job := lab.Run(quality.Kind, "%s", layers)
	findings, _ := job.Report()
	expect.Words(t, findings, "In the small layer", "set transform")
	expect.Words(t, expect.Note(t, job.Notes, "ambiguous_scale").Message, "transform")
	findings, _ = lab.Run(quality.Kind, "%s", withOptions(layers, `"transform": "none"`)).Report()
	expect.NoWords(t, findings, "transform")
}

func TestMutationsServeAsALayer(t *testing.T) {
	lab := studytest.New(t)
	id := lab.Upload(mutations.Kind, "maf", "sample\tgene\na\tTP53\nb\tTP53\nb\tKRAS\nc\tKRAS\n", nil)
	job := lab.Run(quality.Kind, "%s", studytest.Layers(id))
	expect.Equal(t, "the scale", layersOf(job)[0].Scale, "calls")
	expect.Equal(t, "the calls", job.Matrix(result.Prepared, "").Values, [][]result.Number{{0, 1, 1}, {1, 1, 0}})
}

func TestZerosThatBecomeGapsCountInTheEstimate(t *testing.T) {
	lab := studytest.New(t)
	var file strings.Builder
	for sample := range 2000 {
		fmt.Fprint(&file, "\ts", sample)
	}
	for feature := range 20 {
		fmt.Fprint(&file, "\ng", feature, strings.Repeat("\t5000\t7000\t0\t9000", 500))
	}
	layers := studytest.Layers(lab.Matrix("wide", "id"+file.String()))
	estimate := func(zeros string) int64 {
		request := "{" + withOptions(layers, fmt.Sprintf(`"zeros": %q`, zeros)) + "}"
		s := lab.NewStudy()
		defer s.Close()
		parsed, err := model.Decode[model.Layered[model.Layer]]([]byte(request))
		expect.OK(t, err)
		opened, err := input.OpenLayers(lab.Context, s, &parsed)
		expect.OK(t, err)
		_, preparing := input.LayerBytes(opened)
		return int64(preparing)
	}
	if estimate("auto") != estimate("missing") || estimate("auto") < estimate("value")+20*2000*8 {
		t.Errorf("auto takes %d bytes, missing %d and value %d", estimate("auto"), estimate("missing"), estimate("value"))
	}
}
