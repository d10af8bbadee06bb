package input_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/analysis/quality"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func labelsOf(lab *studytest.Lab, file string) string {
	return lab.Upload(clinical.Kind, "labels", file, clinical.Options{Survival: "false"})
}

// batched returns the small cohort's mRNA, with a strong effect of the plate in odd columns, and a table of labels.
func batched(lab *studytest.Lab) (layers, labels string) {
	grid, subtypeOf := lab.Grid("mrna"), lab.Grid("clinical").Column("subtype")
	table := "sample\tplate\tsubtype\tsite\tlone\tgappy\tone\n"
	for j, sample := range grid[0][1:] {
		gappy := map[bool]string{true: "NA", false: fmt.Sprint(j % 2)}[j == 4]
		table += fmt.Sprintf("%s\t%d\t%s\t%c\t%t\t%s\tx\n", sample, j%2, subtypeOf[sample], 'a'+j%2, j == 6, gappy)
		for i, row := range grid[1:] {
			row[j+1] = fmt.Sprint(studytest.Number(row[j+1]) + float64(j%2*(i%5-2)*3))
		}
	}
	return studytest.Layers(lab.Matrix("mrna", grid.String())), fmt.Sprintf(`"clinical": [%q]`, labelsOf(lab, table))
}

func TestCorrectionRecoversTheSubtypes(t *testing.T) {
	lab := studytest.New(t)
	layers, labels := batched(lab)
	agreementOf := func(job studytest.Job) result.Number {
		return studytest.Rows(job, result.Agreements, func(a result.Agreement) bool { return a.With == "subtype" })[0].ARI
	}
	const fields = `%s, %s, "clusters": 3, "compare": ["subtype"], "resamples": 0`
	before := lab.Run(subtypes.HOPES, fields, layers, labels)
	after := lab.Run(subtypes.HOPES, fields, withOptions(layers, `"batch": "plate"`), labels)
	clean := lab.Run(subtypes.HOPES, fields, lab.SmallLayers("mrna"), labels)
	if agreementOf(before) > 0.5 || agreementOf(after) < agreementOf(clean)-0.1 {
		t.Errorf("the adjusted Rand index goes from %v to %v, and is %v without batches", agreementOf(before), agreementOf(after), agreementOf(clean))
	}
	classified := lab.Run(subtypes.Classify, `"job": %q, "layers": [{"name": "mrna", "dataset": %q}]`, after.ID, lab.Matrix("new", lab.Small("mrna.tsv")))
	expect.Note(t, classified.Notes, "batch_not_corrected")
}

func TestEveryKindCorrectsAlike(t *testing.T) {
	lab := studytest.New(t)
	layers, labels := batched(lab)
	request := withOptions(layers, `"batch": "plate", "protect": ["subtype"]`) + ", " + labels
	sets := lab.GeneSets("sets", lab.Small("sets.gmt"))
	checked := lab.Run(quality.Kind, "%s", request)
	clam := lab.Run(modules.CLAM, `%s, "priors": [%q]`, request, sets)
	for _, job := range []studytest.Job{
		clam, lab.Run(modules.Sweep, `%s, "neighbors": [5]`, request),
		lab.Run(subtypes.SNF, `%s, "resamples": 0`, request), lab.Run(subtypes.Joint, `%s, "resamples": 0`, request),
	} {
		expect.Equal(t, "the batches", expect.Note(t, job.Notes, "batch_corrected").Count, 2)
		expect.Equal(t, "the layer of "+string(job.Kind), job.Matrix(result.Prepared, ""), checked.Matrix(result.Prepared, ""))
	}
	_, methods := clam.Report()
	expect.Words(t, methods, "effects of plate were removed by parametric ComBat", "keeping those of subtype")
	evaluated := lab.Run(modules.Evaluation, `"job": %q, "known": [%q], "folds": 2, "shuffles": 0`, clam.ID, sets)
	expect.Equal(t, "the cross-validated layer", layersOf(evaluated), layersOf(clam))
	expect.Note(t, lab.Run(quality.Kind, "%s, %s", withOptions(layers, `"batch": "one"`), labels).Notes, "single_batch")
}

func TestBadBatchesAreRefusedByName(t *testing.T) {
	lab := studytest.New(t)
	layers, labels := batched(lab)
	for options, c := range map[string]struct {
		code  problem.Code
		words string
	}{
		`"batch": "run"`:                                   {problem.InvalidRequest, `layers[0].batch|"run"|"plate"`},
		`"batch": "plate", "protect": ["age"]`:             {problem.InvalidRequest, `layers[0].protect|"age"`},
		`"batch": "lone"`:                                  {problem.InvalidRequest, `"true"|"P07"`},
		`"batch": "plate", "protect": ["subtype", "site"]`: {problem.InvalidRequest, `"site" is confounded|"plate"`},
		`"protect": ["subtype"]`:                           {problem.InvalidRequest, "needs batch"},
		`"batch": "gappy"`:                                 {problem.UnmatchedIDs, `1 of the 60|"P05"`},
		`"batch": "plate", "protect": ["gappy"]`:           {problem.UnmatchedIDs, `protect|"P05"`},
	} {
		s := lab.NewStudy()
		_, err := modules.CLAM.Plan(lab.Context, s, []byte("{"+withOptions(layers, options)+", "+labels+"}"))
		expect.Problem(t, err, c.code, strings.Split(c.words, "|")...)
	}
	expect.Problem(t, lab.Failure(modules.CLAM, "%s", withOptions(layers, `"batch": "plate"`)), problem.InvalidRequest, "no clinical table")
	lab.Run(modules.CLAM, `%s, %s, "exclude_samples": ["P05"]`, withOptions(layers, `"batch": "gappy"`), labels)
}

// The expected values come from R's sva 3.46. scripts/combat_fixtures.R compares every cell.
func TestRealCorrectionMatchesSVA(t *testing.T) {
	type cell struct {
		feature, sample string
		value           float64
	}
	lab := studytest.New(t)
	layers := studytest.Layers(lab.Matrix("mrna", studytest.Reference(t, "studies/bladder/mrna.tsv.gz")))
	labels := labelsOf(lab, studytest.Reference(t, "studies/bladder/labels.tsv"))
	for options, cells := range map[string][]cell{
		`"batch": "batch"`: {
			{"1007_s_at", "GSM71019.CEL", 10.09160862}, {"209507_at", "GSM71049.CEL", 7.20604432}, {"AFFX-TrpnX-M_at", "GSM71077.CEL", 3.61971707},
		},
		`"batch": "batch", "protect": ["cancer"]`: {
			{"1007_s_at", "GSM71019.CEL", 9.14643798}, {"209507_at", "GSM71049.CEL", 7.31907277}, {"AFFX-TrpnX-M_at", "GSM71077.CEL", 3.63993604},
		},
	} {
		m := lab.Run(quality.Kind, `%s, "clinical": [%q]`, withOptions(layers, options), labels).Matrix(result.Prepared, "")
		for _, c := range cells {
			got := m.Values[slices.Index(m.Features, c.feature)][slices.Index(m.Samples, c.sample)]
			if math.Abs(float64(got)-c.value) > 1e-6 {
				t.Errorf("with %s, got %v for %v", options, got, c)
			}
		}
	}
}
