package subtypes_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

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
	expect.Problem(t, lab.Failure(subtypes.Classify, request, job.ID, lab.Matrix("matrix", mrna[:51].String())), problem.UnmatchedIDs, "50 of", "half")
	expect.Problem(t, lab.Failure(subtypes.Classify, request, job.ID, lab.Matrix("matrix", mrna.Transposed().String())), problem.UnmatchedIDs, "transpose")
	expect.Problem(t, lab.Failure(subtypes.Classify, `"job": %q, "layers": [{"name": "rna", "dataset": %q}]`, job.ID, whole), problem.InvalidRequest, `"mrna"`)
	expect.Problem(t, lab.Failure(subtypes.Classify, request, lab.Run(modules.CLAM, "%s", layers).ID, whole), problem.InvalidRequest, "clam job")
	lab.Delete(job.Inputs[1].ID)
	expect.Problem(t, lab.Failure(subtypes.Classify, request, job.ID, whole), problem.InvalidRequest, "deleted")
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
