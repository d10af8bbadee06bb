package subtypes_test

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// heldOutAgreement trains on 80% of the patients, and returns the share of the rest that are
// classified as a run on everyone places them.
func heldOutAgreement(lab *studytest.Lab, names []string, layers string, splits int) (mean float64) {
	everyone := lab.Run(subtypes.HOPES, `%s, "clusters": 3`, layers)
	patients := studytest.Rows(everyone, result.Subtypes)
	var again []string
	for i, name := range names {
		again = append(again, fmt.Sprintf(`{"name": %q, "dataset": %q}`, name, everyone.Inputs[i].ID))
	}
	for split := range splits {
		heldOut := rand.New(rand.NewPCG(uint64(split), 0)).Perm(len(patients))[:len(patients)/5]
		var excluded []string
		for _, i := range heldOut {
			excluded = append(excluded, patients[i].Sample)
		}
		trained := lab.Run(subtypes.HOPES, `%s, "clusters": 3, "exclude_samples": ["%s"]`, layers, strings.Join(excluded, `","`))
		predictions := studytest.Rows(lab.Run(subtypes.Classify, `"job": %q, "layers": [%s]`, trained.ID, strings.Join(again, ",")), result.Predictions)
		var predicted, found []int
		for _, i := range heldOut {
			predicted, found = append(predicted, predictions[i].Subtype), append(found, patients[i].Subtype)
		}
		mean += agreement.NewTable(predicted, found).Accuracy() / float64(splits)
	}
	lab.T.Logf("%.1f%% agree", 100*mean)
	return mean
}

func TestClassifyHeldOutPatients(t *testing.T) {
	lab := studytest.New(t)
	if heldOutAgreement(lab, threeLayers, lab.SmallLayers(threeLayers...), 2) < 0.75 {
		t.Fail()
	}
	for cohort, names := range map[string][]string{"lgg": {"mrna", "mirna", "protein"}, "cesc": {"mrna", "mirna", "protein", "methylation"}} {
		t.Run(cohort, func(t *testing.T) {
			if lab := studytest.New(t); heldOutAgreement(lab, names, lab.RealLayers(cohort, names...), 5) < 0.75 {
				t.Fail()
			}
		})
	}
}

func TestClassifyRefusalsAndIndependence(t *testing.T) {
	lab := studytest.New(t)
	mrna := lab.Grid("mrna")
	layers := lab.SmallLayers(threeLayers...)
	job := lab.Run(subtypes.SNF, `%s, "clusters": 3`, layers)
	const request = `"job": %q, "layers": [{"name": "mrna", "dataset": %q}]`
	together := studytest.Rows(lab.Run(subtypes.Classify, request, job.ID, lab.Matrix("matrix", mrna[:200].String())), result.Predictions)[6:7]
	alone := studytest.Rows(lab.Run(subtypes.Classify, request, job.ID, lab.Matrix("matrix", mrna[:200].Samples(7, 7).String())), result.Predictions)
	expect.Equal(t, "a patient alone", alone, together)

	whole := job.Inputs[0].ID
	expect.Problem(t, lab.Failure(subtypes.Classify, request, job.ID, lab.Matrix("matrix", mrna[:20].String())), problem.UnmatchedIDs, "19 of", "at least 20")
	expect.Problem(t, lab.Failure(subtypes.Classify, request, job.ID, lab.Matrix("matrix", mrna.Transposed().String())), problem.UnmatchedIDs, "transpose")
	expect.Problem(t, lab.Failure(subtypes.Classify, `"job": %q, "layers": [{"name": "rna", "dataset": %q}]`, job.ID, whole), problem.InvalidRequest, `"mrna"`)
	expect.Problem(t, lab.Failure(subtypes.Classify, request, lab.Run(modules.CLAM, "%s", layers).ID, whole), problem.InvalidRequest, "clam job")
	lab.Delete(job.Inputs[1].ID)
	expect.Problem(t, lab.Failure(subtypes.Classify, request, job.ID, whole), problem.InvalidRequest, "deleted")
}

const newMRNA = `"job": %q, "layers": [{"name": "mrna", "dataset": %q}]`

// rewritten changes each row's values.
func rewritten(grid studytest.Grid, change func(row int, values []float64)) studytest.Grid {
	changed := studytest.Grid{grid[0]}
	for row, cells := range grid[1:] {
		values := make([]float64, len(cells)-1)
		for i, cell := range cells[1:] {
			values[i] = studytest.Number(cell)
		}
		change(row, values)
		changed = append(changed, slices.Concat(cells[:1], strings.Fields(strings.Trim(fmt.Sprint(values), "[]"))))
	}
	return changed
}

func zScored(_ int, values []float64) {
	mean, deviation := stat.MeanStdDev(values, nil)
	floats.AddConst(-mean, values)
	floats.Scale(1/deviation, values)
}

func callsOf(job studytest.Job) (calls []int) {
	for _, p := range studytest.Rows(job, result.Predictions) {
		calls = append(calls, p.Subtype)
	}
	return calls
}

func shareEqual(a, b []int) (share float64) {
	for i := range a {
		if a[i] == b[i] {
			share += 1 / float64(len(a))
		}
	}
	return share
}

func scaleOf(job studytest.Job) string {
	return studytest.Summary[result.ClassifySummary](job).Scales[0].Scale
}

func TestClassifyOnOtherScales(t *testing.T) {
	lab := studytest.New(t)
	mrna := lab.Grid("mrna")
	shifted := rewritten(mrna[:150], func(row int, values []float64) { floats.AddConst(float64(row%9), values) })
	counts := rewritten(mrna, func(_ int, values []float64) {
		for i, v := range values {
			values[i] = math.Round(math.Exp2(v))
		}
	})
	for _, kind := range methods {
		job := lab.Run(kind, `%s, "clusters": 3`, lab.SmallLayers(threeLayers...))
		classify := func(grid studytest.Grid, scale string) (studytest.Job, error) {
			return lab.Try(subtypes.Classify, newMRNA+`, "scale": %q`, job.ID, lab.Matrix("new", grid.String()), scale)
		}
		run := func(grid studytest.Grid, scale string) studytest.Job {
			classified, err := classify(grid, scale)
			expect.OK(t, err)
			return classified
		}
		same, other := run(mrna[:150], "auto"), run(shifted, "auto")
		expect.Equal(t, "the scales", []string{scaleOf(same), scaleOf(other)}, []string{"job", "cohort"})
		expect.Equal(t, "the calls on another scale", callsOf(other), callsOf(same))
		findings, paragraph := other.Report()
		expect.Words(t, findings+paragraph, "Of 60 new patients", "their own means and deviations", "the 149 features")
		if share := shareEqual(callsOf(run(counts, "auto")), callsOf(run(mrna, "auto"))); share < 0.9 {
			t.Errorf("%s: counts get %.2f of the calls of their logarithms", kind.Name, share)
		}
		forced := run(shifted, "job")
		expect.Note(t, forced.Notes, "different_scale")
		expect.Equal(t, "the typical patients", len(studytest.Rows(forced, result.Predictions, func(p result.Prediction) bool { return *p.Typical })), 0)
		_, err := classify(shifted.Samples(1, 5), "auto")
		expect.Problem(t, err, problem.UnusableData, "times as far", "another platform", "at least 20 patients, but there are 5")
		_, err = classify(shifted.Samples(1, 1), "cohort")
		expect.Problem(t, err, problem.InvalidRequest, "at least 3")
	}
}

func TestLogarithmsAreClassifiedByAJobOnCounts(t *testing.T) {
	lab := studytest.New(t)
	counts := lab.Matrix("mrna", rewritten(lab.Grid("mrna"), func(_ int, values []float64) {
		for i, v := range values {
			values[i] = math.Round(math.Exp2(v))
		}
	}).String())
	job := lab.Run(subtypes.HOPES, `%s, "clusters": 2`, studytest.Layers(counts))
	logged := lab.Run(subtypes.Classify, newMRNA, job.ID, lab.Matrix("new", rewritten(lab.Grid("mrna"), zScored).String()))
	if share := shareEqual(callsOf(logged), callsOf(lab.Run(subtypes.Classify, newMRNA, job.ID, counts))); share < 0.9 {
		t.Errorf("%.2f of the calls are the same", share)
	}
}

func TestJointClassifiesByALayerThatSomeLack(t *testing.T) {
	lab := studytest.New(t)
	layers := studytest.Layers(lab.Matrix("mrna", lab.Grid("mrna").Samples(11, 60).String()), lab.Matrix("protein", lab.Small("protein.tsv")))
	job := lab.Run(subtypes.Joint, `%s, "clusters": 2, "sample_mode": "all"`, layers)
	var found []int
	for _, p := range studytest.Rows(job, result.Subtypes)[10:] {
		found = append(found, p.Subtype)
	}
	if share := shareEqual(callsOf(lab.Run(subtypes.Classify, newMRNA, job.ID, job.Inputs[0].ID)), found); share < 0.8 {
		t.Errorf("%.2f of the job's own patients get their subtype", share)
	}
}

// VDX is on Affymetrix arrays, and SCAN-B is RNA-seq. The expected calls are those after z-scoring both by hand.
func TestArraysClassifyRNASeq(t *testing.T) {
	lab := studytest.New(t)
	read := func(study string) studytest.Grid {
		return studytest.ParseGrid(t, studytest.Reference(t, "studies/"+study+"/mrna.tsv.gz"))
	}
	vdx, scanb := read("vdx"), read("scanb")
	onArrays := vdx.Column(vdx[0][1])
	scanb = slices.Concat(scanb[:1], slices.DeleteFunc(scanb[1:], func(row []string) bool { return onArrays[row[0]] == "" }))
	arrays, sequenced := lab.Matrix("mrna", vdx.String()), lab.Matrix("new", scanb.String())
	arraysByHand, sequencedByHand := lab.Matrix("mrna", rewritten(vdx, zScored).String()), lab.Matrix("new", rewritten(scanb, zScored).String())
	for _, kind := range methods {
		job := lab.Run(kind, `%s, "clusters": 3`, studytest.Layers(arrays))
		byHand := lab.Run(kind, `%s, "clusters": 3`, studytest.Layers(arraysByHand))
		share := shareEqual(callsOf(lab.Run(subtypes.Classify, newMRNA, job.ID, sequenced)),
			callsOf(lab.Run(subtypes.Classify, newMRNA+`, "scale": "job"`, byHand.ID, sequencedByHand)))
		t.Logf("%s: %.3f of the calls are the same", kind.Name, share)
		if share < 0.9 {
			t.Fail()
		}
		expect.Problem(t, lab.Failure(subtypes.Classify, newMRNA, job.ID, lab.Matrix("new", scanb.Samples(1, 5).String())), problem.UnusableData, "platform")

		all := studytest.Rows(lab.Run(subtypes.Classify, newMRNA, job.ID, arrays), result.Predictions, func(p result.Prediction) bool { return p.Subtype == 3 })
		batch := slices.DeleteFunc(vdx.Transposed(), func(row []string) bool {
			return row[0] != vdx[0][0] && !slices.ContainsFunc(all, func(p result.Prediction) bool { return p.Sample == row[0] })
		})
		expect.Equal(t, "one subtype alone", studytest.Rows(lab.Run(subtypes.Classify, newMRNA, job.ID, lab.Matrix("new", batch.Transposed().String())), result.Predictions), all)
	}
}

// The parent stands for one of a release that ordered, and selected, its patients otherwise.
func TestClassifyJoinsItsParentByID(t *testing.T) {
	lab := studytest.New(t)
	parent := lab.Run(subtypes.HOPES, `%s, "clusters": 3, "exclude_samples": ["P02", "P31"]`, lab.SmallLayers(threeLayers...))
	const request = `"job": %q, "layers": [{"name": "mrna", "dataset": %q}]`
	want := lab.Run(subtypes.Classify, request, parent.ID, parent.Inputs[0].ID).Everything()

	patients := studytest.Rows(parent, result.Subtypes)
	slices.Reverse(patients)
	expect.OK(t, lab.Replace(parent.ID, codec.Writable{
		Name: string(result.Subtypes), Write: func(w io.Writer) error { return codec.WriteTable(w, codec.Made(patients)) },
	}))
	lab.Edit(parent.ID, func(j *model.Job) { j.Request = bytes.Replace(j.Request, []byte(`"P02",`), nil, 1) })
	expect.Equal(t, "the predictions", lab.Run(subtypes.Classify, request, parent.ID, parent.Inputs[0].ID).Everything(), want)
}
