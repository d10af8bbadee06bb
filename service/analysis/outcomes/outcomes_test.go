package outcomes_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func compare(lab *studytest.Lab, fields string, args ...any) (result.Comparison, error) {
	request, err := model.Decode[model.SurvivalRequest](fmt.Appendf(nil, "{"+fields+"}", args...))
	expect.OK(lab.T, err)
	return outcomes.CompareGroups(lab.Context, lab.NewStudy(), request)
}

func pValueOf(lab *studytest.Lab, clinical string, groups map[string]string) float64 {
	c, err := compare(lab, `"clinical": [%q], "groups": %s`, clinical, model.Encode(groups))
	expect.OK(lab.T, err)
	return float64(c.PValue)
}

func TestMistypedLevelsAreRefused(t *testing.T) {
	lab := studytest.New(t)
	for _, typed := range []string{"Female", "female.", "ｆｅｍａｌｅ"} {
		clinical := lab.Clinical(strings.Replace(lab.Small("clinical.tsv"), "female", typed, 1))
		_, err := compare(lab, `"clinical": [%q], "group_by": "subtype", "covariates": ["sex"]`, clinical)
		expect.Problem(t, err, problem.InvalidRequest, `"female"`, typed)
		err = lab.Failure(subtypes.HOPES, `%s, "clinical": [%q], "compare": ["sex"]`, lab.SmallLayers("mrna"), clinical)
		expect.Problem(t, err, problem.InvalidRequest, typed)
		meant, err := compare(lab, `"clinical": [%q], "group_by": "sex", "categorical": ["sex"]`, clinical)
		expect.OK(t, err)
		expect.Equal(t, "the groups that are meant", len(meant.Groups), 3)
	}
	clinical := lab.Clinical(strings.Replace(lab.Small("clinical.tsv"), "\t64\t", "\tover 60\t", 1))
	_, err := compare(lab, `"clinical": [%q], "group_by": "subtype", "covariates": ["age"]`, clinical)
	expect.Problem(t, err, problem.InvalidRequest, "over 60")
}

// A job's comparisons must equal direct ones on the same groups, which cmd/nacre checks against R.
func TestJobSurvivalIsTheDirectTest(t *testing.T) {
	lab := studytest.New(t)
	clinical := lab.Clinical(lab.Small("clinical.tsv"))
	request := fmt.Sprintf(`%s, "clinical": [%q], "covariates": ["age"]`, lab.SmallLayers("mrna", "protein", "methylation"), clinical)
	ofModules, ofSubtypes := lab.Run(modules.CLAM, "%s", request), lab.Run(subtypes.HOPES, "%s", request)
	for _, job := range []studytest.Job{ofModules, ofSubtypes} {
		for _, test := range studytest.Rows(job, result.SurvivalTests) {
			stored, groups := studytest.Rows(job, result.ComparisonTable(test.ID))[0], map[string]string{}
			for _, group := range stored.Groups {
				for _, sample := range group.Samples {
					groups[sample] = group.Name
				}
			}
			expect.Close(t, test.ID, test.PValue, pValueOf(lab, clinical, groups), 1e-9)
			expect.Equal(t, "the q-value beside the curves", stored.QValue, test.QValue)
			if controlled := job.ID == ofModules.ID && test.PPermutation < 0.05; controlled == test.PRandom.IsNull() || test.QValue < test.PPermutation {
				t.Errorf("%+v has the wrong p_random or q_value", test)
			}
		}
	}
	tests := studytest.Rows(ofSubtypes, result.SurvivalTests)
	expect.Equal(t, "the summary's p", studytest.Summary[result.SubtypeSummary](ofSubtypes).PValue, tests[0].PValue)
	expect.Equal(t, "the markers tested", len(tests)-1, 45)

	gene := studytest.Rows(ofModules, result.GeneSurvivals)[0]
	values, groups := lab.Grid("mrna").Transposed().Column(gene.Gene), map[string]string{}
	samples := slices.SortedFunc(maps.Keys(values), func(a, b string) int { return cmp.Compare(studytest.Number(values[a]), studytest.Number(values[b])) })
	for rank, sample := range samples {
		groups[sample] = fmt.Sprint(rank >= 30)
	}
	expect.Close(t, gene.Gene, gene.PValue, pValueOf(lab, clinical, groups), 1e-9)
}

func TestJobFinishesWithoutEvents(t *testing.T) {
	lab := studytest.New(t)
	clinical := lab.Grid("clinical")
	for _, row := range clinical[1:] {
		row[2] = "0"
	}
	request := fmt.Sprintf(`%s, "clinical": [%q]`, lab.SmallLayers("mrna", "protein"), lab.Clinical(clinical.String()))
	for _, kind := range []jobkind.Kind{modules.CLAM, subtypes.HOPES} {
		job := lab.Run(kind, "%s", request)
		for _, test := range studytest.Rows(job, result.SurvivalTests) {
			if !test.PValue.IsNull() || !test.QValue.IsNull() || test.Reason != "no patient had an event" {
				t.Fatalf("%+v", test)
			}
		}
		_, methods := job.Report()
		expect.NoWords(t, methods, "log-rank", "Cox", "random gene sets")
	}
}
