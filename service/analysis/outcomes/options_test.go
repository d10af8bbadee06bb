package outcomes_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// withColumns uploads the small cohort's clinical table, with more columns made from each row's own.
func withColumns(lab *studytest.Lab, header string, cells func(number int, row []string) string) string {
	grid := lab.Grid("clinical")
	grid[0] = append(grid[0], strings.Split(header, ",")...)
	for i, row := range grid[1:] {
		grid[i+1] = slices.Concat(row, strings.Split(cells(i, row), ","))
	}
	return lab.Clinical(grid.String())
}

func bySubtype(lab *studytest.Lab, clinical, fields string) (result.Comparison, error) {
	return compare(lab, `"clinical": [%q], "group_by": "subtype", "permutations": 0, %s`, clinical, fields)
}

// The expected values are R's, for coxph(Surv(time, event) ~ relevel(subtype, "B") + age + strata(sex)) censored at 30.
func TestStrataReferenceAndMaxTime(t *testing.T) {
	lab := studytest.New(t)
	c, err := bySubtype(lab, lab.Clinical(lab.Small("clinical.tsv")),
		`"covariates": ["age"], "strata": ["sex"], "reference": {"subtype": "B"}, "max_time": 30`)
	expect.OK(t, err)
	expect.Equal(t, "the events", c.Events, 44)
	expect.Equal(t, "the model", c.Cox[1].Model, "subtype + age + strata(sex)")
	expect.Equal(t, "the term", c.Cox[1].Term+" "+string(c.Cox[1].Reference), "subtypeC B")
	expect.Close(t, "the hazard ratio", c.Cox[1].HazardRatio, 3.7856279079, 1e-6)
	expect.Close(t, "its lower limit", c.Cox[1].Lower, 1.7076311904, 1e-6)
	expect.Close(t, "the likelihood ratio", c.LikelihoodRatio, 16.15572798, 1e-6)
	expect.Close(t, "the concordance", c.Concordance, 0.7282749676, 1e-6)
	expect.Close(t, "the subtypes' proportionality", c.Cox[0].ProportionalP, 0.3436575846, 1e-6)
	expect.Close(t, "the global one", c.ProportionalP, 0.4685068550, 1e-6)
}

func TestEndpointIsTheTableOfThoseColumns(t *testing.T) {
	lab := studytest.New(t)
	other := lab.Grid("clinical")
	for i, row := range other[1:] {
		row[1], row[2] = fmt.Sprint(1+i*7%23), fmt.Sprint(min(i%3, 1))
	}
	want := lab.Clinical(other.String())
	clinical := withColumns(lab, "PFI,PFI.time,PFS_STATUS,PFS_MONTHS,rfs,rfs_event", func(i int, _ []string) string {
		time, event := other[i+1][1], other[i+1][2]
		return strings.Join([]string{event, time, event + ":whatever", time, time, "code" + event}, ",")
	})
	wanted, err := bySubtype(lab, want, `"seed": 1`)
	expect.OK(t, err)
	for fields, unit := range map[string]result.Text{
		`"endpoint": "PFI"`: "", `"endpoint": "pfs"`: "months", `"endpoint": "RFS", "recode": {"rfs_event": {"code0": 0, "code1": 1}}`: "",
	} {
		got, err := bySubtype(lab, clinical, fields)
		expect.OK(t, err)
		expect.Equal(t, "χ² with "+fields, got.ChiSquare, wanted.ChiSquare)
		expect.Equal(t, "the unit", got.TimeUnit, unit)
	}
	layers := lab.SmallLayers("mrna")
	ofModules := func(fields string, args ...any) result.SurvivalTest {
		return studytest.Rows(lab.Run(modules.CLAM, layers+`, "permutations": 0, `+fields, args...), result.SurvivalTests)[0]
	}
	got := ofModules(`"clinical": [%q], "endpoint": "PFI"`, clinical)
	expect.Equal(t, "a module's hazard ratio", got.HazardRatio, ofModules(`"clinical": [%q]`, want).HazardRatio)
	if got.HazardLower >= got.HazardRatio || got.HazardUpper <= got.HazardRatio || got.HazardP.IsNull() || got.Model != "dispersion" {
		t.Errorf("%+v lacks its hazard ratio's interval, p-value or model", got)
	}

	for fields, words := range map[string][]string{
		`"endpoint": "DSS"`:                       {"DSS", "PFI.time"},
		`"endpoint": "rfs"`:                       {"rfs_event", "code0", "recode"},
		`"reference": {"subtype": "D"}`:           {`"D"`, `"A"`},
		`"reference": {"sex": "male"}`:            {`"sex"`, `"subtype"`},
		`"recode": {"sex": {"Male": "m"}}`:        {`"Male"`, `"male"`},
		`"strata": ["site"], "covariates": ["x"]`: {"no column"},
	} {
		_, err := bySubtype(lab, clinical, fields)
		expect.Problem(t, err, problem.InvalidRequest, words...)
	}
}

func TestRecodedAndUnknownValues(t *testing.T) {
	lab := studytest.New(t)
	clinical := withColumns(lab, "stage,coarse,weight", func(i int, _ []string) string {
		return []string{"IA,I,61", "IB,I,Unknown", "II,II,70", "II,II,85", "X,,90", "not reported,,77", "IA,I,66"}[i%7]
	})
	got, err := bySubtype(lab, clinical, `"covariates": ["stage", "weight"], "recode": {"stage": {"IA": "I", "IB": "I", "X": null}}`)
	expect.OK(t, err)
	want, err := bySubtype(lab, clinical, `"covariates": ["coarse", "weight"]`)
	expect.OK(t, err)
	expect.Equal(t, "the patients in the model", got.CoxPatients, 35)
	expect.Equal(t, "the terms", []string{got.Cox[2].Term, got.Cox[3].Term}, []string{"stageII", "weight"})
	expect.Equal(t, "the hazard ratio", got.Cox[2].HazardRatio, want.Cox[2].HazardRatio)
}

func TestOneBadTermLeavesTheOthers(t *testing.T) {
	lab := studytest.New(t)
	clinical := withColumns(lab, "stage,without,arm", func(i int, row []string) string {
		stage := fmt.Sprintf("s%d,s%[1]d", 1+i%2)
		if row[2] == "0" && i < 30 {
			stage = "s0,"
		}
		return fmt.Sprint(stage, ",", row[5] == "C")
	})
	// A level without events has a hazard of zero, so its patients might as well be absent.
	got, err := bySubtype(lab, clinical, `"covariates": ["stage"]`)
	expect.OK(t, err)
	want, err := bySubtype(lab, clinical, `"covariates": ["without"]`)
	expect.OK(t, err)
	expect.Equal(t, "the null term", got.Cox[2].HazardRatio.IsNull(), true)
	expect.Equal(t, "its reason", got.Cox[2].Reason, `no patient with stage "s0" had an event`)
	expect.Close(t, "a subtype's hazard ratio", got.Cox[1].HazardRatio, float64(want.Cox[1].HazardRatio), 1e-6)
	expect.Close(t, "the other stage's p", got.Cox[3].PValue, float64(want.Cox[2].PValue), 1e-6)

	got, err = bySubtype(lab, clinical, `"covariates": ["arm", "age"]`)
	expect.OK(t, err)
	expect.Words(t, string(got.Reason), "arm", "confounded with the groups")
	expect.Equal(t, "the model", got.Model, "subtype + age")
	expect.Equal(t, "the null terms", []bool{got.Cox[2].HazardRatio.IsNull(), got.Cox[3].HazardRatio.IsNull()}, []bool{true, false})
}
