package model_test

import (
	"reflect"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

// The expected defaults are those in docs/api.md.
func TestAbsentFieldsGetDefaultsAndZerosStay(t *testing.T) {
	r, err := model.Decode[model.HOPESRequest]([]byte(`{"layers": [{"dataset": "a"}, {"standardize": false}], "resamples": 0, "alpha": null}`))
	expect.OK(t, err)
	expect.Equal(t, "the job's fields", []any{r.Resamples, r.Alpha, r.Seed, r.SampleMode, r.GeneSets}, []any{0, 0.5, uint64(1), model.SharedSamples, []string{}})
	expect.Equal(t, "the layers'", []any{r.Layers[0].Standardize, r.Layers[0].Impute, r.Layers[1].Standardize}, []any{true, "knn", false})
}

func TestRequestsMadeInGoEqualThoseSentAsJSON(t *testing.T) {
	made := model.Default[model.SweepRequest]()
	made.Layers = model.Layers[model.ModuleLayer]("a")
	sent, err := model.Decode[model.SweepRequest]([]byte(`{"layers": [{"dataset": "a"}]}`))
	expect.OK(t, err)
	if !reflect.DeepEqual(made, sent) || len(made.Neighbors) != 11 || made.Layers[0].MaxMissing != 0.2 {
		t.Errorf("made %+v, but sent %+v", made, sent)
	}
}

func TestNumberAddedToASummaryIsNullInOldOnes(t *testing.T) {
	summary, err := model.Decode[result.SubtypeSummary]([]byte(`{"subtypes": 3, "pac": 0}`))
	expect.OK(t, err)
	expect.Equal(t, "which are null", []bool{summary.PAC.IsNull(), summary.PValue.IsNull()}, []bool{false, true})
}
