package survival

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// The expected values in this file all come from R's survival package, version 3.5-3.

const small = "../../cmd/nacre/testdata/small/"

// expect compares numbers to a relative 1e-6. NaN equals NaN.
func expect(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	near := func(a, b float64) bool {
		return scalar.Same(a, b) || scalar.EqualWithinAbsOrRel(a, b, 1e-12, 1e-6)
	}
	if !slices.EqualFunc(got, want, near) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// A nullable reads JSON's null as NaN.
type nullable float64

func (n *nullable) UnmarshalJSON(text []byte) error {
	*n = nullable(math.NaN())
	return json.Unmarshal(text, (*float64)(n))
}

func numbers(rows ...[]nullable) (values []float64) {
	for _, value := range slices.Concat(rows...) {
		values = append(values, float64(value))
	}
	return values
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// readRows returns the rows of a TSV file, without its header.
func readRows(t *testing.T, path string) [][]string {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func parse(cell string) float64 {
	value, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

func (e Estimate) numbers() []float64 { return []float64{e.Value, e.Lower, e.Upper} }

func (t Test) numbers() []float64 { return []float64{t.ChiSquare, float64(t.DF), t.P().Value()} }

func (c Curve) numbers() (values []float64) {
	for _, p := range c.Points {
		values = append(values, p.Time, float64(p.AtRisk), float64(p.Events), float64(p.Censored))
		values = append(values, p.Survival.numbers()...)
	}
	return values
}

func TestSmallCohort(t *testing.T) {
	var outcomes []Outcome
	var groups []int
	design := make([][]float64, 4)
	for _, row := range readRows(t, small+"clinical.tsv") {
		outcomes, groups = append(outcomes, Outcome{parse(row[1]), row[2] == "1"}), append(groups, int(row[5][0]-'A'))
		for j, value := range []int{order.OneIf(row[5] == "B"), order.OneIf(row[5] == "C"), int(parse(row[3])), order.OneIf(row[4] == "male")} {
			design[j] = append(design[j], float64(value))
		}
	}
	cohort := NewCohort(outcomes)
	points := map[string][]float64{}
	for _, row := range readRows(t, small+"kaplan_meier.tsv") {
		for _, cell := range row[1:] {
			points[row[0]] = append(points[row[0]], parse(cell))
		}
	}
	want := readJSON[struct {
		LogRank map[string]float64 `json:"log_rank"`
		Medians []struct {
			Group                string
			Median, Lower, Upper nullable
		}
		Cox []struct {
			Term         string
			HazardRatio  float64 `json:"hazard_ratio"`
			P            float64 `json:"p_value"`
			Lower, Upper float64
		}
	}](t, small+"survival.json")

	for group, m := range want.Medians {
		curve := cohort.Curve(groups, group)
		expect(t, "curve "+m.Group, curve.numbers(), points[m.Group]...)
		expect(t, "median "+m.Group, curve.Median.numbers(), float64(m.Median), float64(m.Lower), float64(m.Upper))
	}
	test, testErr := cohort.LogRank(groups)
	fit, fitErr := cohort.Cox(t.Context(), design, nil)
	if err := errors.Join(testErr, fitErr); err != nil {
		t.Fatal(err)
	}
	expect(t, "log-rank", test.numbers(), want.LogRank["chi_square"], want.LogRank["df"], want.LogRank["p_value"])
	for j, c := range fit.Coefficients {
		w := want.Cox[j]
		expect(t, w.Term, append(c.HazardRatio().numbers(), c.P().Value()), w.HazardRatio, w.Lower, w.Upper, w.P)
	}
}

// A fixture is one cohort from scripts/survival_fixtures.R.
type fixture struct {
	Cohort struct {
		Time         []float64
		Event, Group []int
		Age          []nullable
	}
	Expected struct {
		Curves []struct {
			Group  int
			Points [][]nullable
			Median []nullable
		}
		LogRank           []float64
		CoxAge, CoxAgeOdd [][]nullable
	}
}

func TestRandomCohorts(t *testing.T) {
	fixtures := readJSON[[]fixture](t, cmp.Or(os.Getenv("NACRE_SURVIVAL_FIXTURES"), "testdata/cohorts.json"))
	if len(fixtures) == 0 {
		t.Fatal("no cohorts")
	}
	for i, f := range fixtures {
		t.Run(fmt.Sprint(i+1), f.check)
	}
}

func (f fixture) check(t *testing.T) {
	var outcomes []Outcome
	var odd []float64
	for i, time := range f.Cohort.Time {
		outcomes, odd = append(outcomes, Outcome{time, f.Cohort.Event[i] == 1}), append(odd, float64(f.Cohort.Group[i]%2))
	}
	cohort, age := NewCohort(outcomes), numbers(f.Cohort.Age)
	for _, want := range f.Expected.Curves {
		curve := cohort.Curve(f.Cohort.Group, want.Group)
		expect(t, "curve", curve.numbers(), numbers(want.Points...)...)
		expect(t, "median", curve.Median.numbers(), numbers(want.Median)...)
	}

	// Where R gives no answer, the expected list is empty, and so must ours be.
	var got []float64
	test, err := cohort.LogRank(f.Cohort.Group)
	if err == nil {
		got = test.numbers()
	}
	expect(t, fmt.Sprintf("log-rank (error: %v)", err), got, f.Expected.LogRank...)

	for i, want := range [][][]nullable{f.Expected.CoxAge, f.Expected.CoxAgeOdd} {
		fit, err := cohort.Cox(t.Context(), [][]float64{age, odd}[:i+1], nil)
		got = nil
		for _, c := range fit.Coefficients {
			got = append(got, c.Value, c.StandardError, c.P().Value())
		}
		if slices.ContainsFunc(got, math.IsNaN) { // where R warns
			got = nil
		}
		expect(t, fmt.Sprintf("Cox on %d covariates (error: %v)", i+1, err), got, numbers(want...)...)
	}
}

func TestLungBySex(t *testing.T) {
	table, err := exec.CommandContext(t.Context(), "Rscript", "-e",
		"with(survival::lung, cat(paste(time, status, sex), sep = '\\n'))").Output()
	if err != nil {
		t.Skipf("the lung data needs Rscript and its survival package: %v", err)
	}
	var outcomes []Outcome
	var sexes []int
	for line := range strings.Lines(string(table)) {
		row := strings.Fields(line)
		outcomes, sexes = append(outcomes, Outcome{parse(row[0]), row[1] == "2"}), append(sexes, int(parse(row[2])))
	}
	test, err := NewCohort(outcomes).LogRank(sexes)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "log-rank", test.numbers(), 10.326742, 1, 0.0013111645)
}
