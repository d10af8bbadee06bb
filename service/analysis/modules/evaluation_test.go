package modules_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// The expected scores come from the definitions in bench/python/reference.py.
func TestEvaluationMatchesReference(t *testing.T) {
	lab := studytest.New(t)
	want, err := model.Decode[result.Evaluation]([]byte(lab.Small("evaluation.json")))
	expect.OK(t, err)
	layers, known := lab.SmallLayers("mrna", "protein"), lab.GeneSets("sets", lab.Small("sets.gmt"))
	job := lab.Run(modules.CLAM, `%s, "drop_noise": false`, layers)
	var universe []string
	for _, g := range studytest.Rows(job, result.Genes) {
		universe = append(universe, g.Gene)
	}
	var gmt strings.Builder
	for _, m := range studytest.Rows(job, result.Modules) {
		fmt.Fprintf(&gmt, "module %d\t-\t%s\n", m.Module, strings.Join(m.Genes, "\t"))
	}
	exported := lab.GeneSets("modules", gmt.String())
	for _, subject := range []string{fmt.Sprintf(`"job": %q`, job.ID), fmt.Sprintf(`"modules": %q, "universe": ["%s"]`, exported, strings.Join(universe, `","`))} {
		got := studytest.Rows(lab.Run(modules.Evaluation, `%s, "known": [%q]`, subject, known), result.Evaluations)
		expect.Equal(t, "the number of rows", len(got), 1)
		expect.Close(t, "recovery", got[0].Recovery, float64(want.Recovery), 1e-9)
		expect.Close(t, "relevance", got[0].Relevance, float64(want.Relevance), 1e-9)
		expect.Close(t, "recall", got[0].Recall, float64(want.Recall), 1e-9)
		expect.Close(t, "precision", got[0].Precision, float64(want.Precision), 1e-9)
	}
}

func TestPriorsAreCrossValidated(t *testing.T) {
	lab := studytest.New(t)
	known := lab.GeneSets("sets", lab.Small("sets.gmt"))
	job := lab.Run(modules.CLAM, `%s, "priors": [%q], "prior_strength": 5`, lab.SmallLayers("mrna", "protein"), known)
	evaluation := lab.Run(modules.Evaluation, `"job": %q, "known": [%q], "folds": 3`, job.ID, known)
	scores, mean := studytest.Rows(evaluation, result.Evaluations), 0.0
	for i, fold := range scores[:3] {
		expect.Equal(t, "the fold", int(fold.Fold), i+1)
		mean += float64(fold.Recovery) / 3
	}
	expect.Equal(t, "the mean's fold", scores[3].Fold, 0)
	expect.Close(t, "the mean recovery", scores[3].Recovery, mean, 1e-12)
	findings, methods := evaluation.Report()
	expect.Words(t, findings, fmt.Sprintf("match sets %.2f times as well", scores[3].Overall), "It was a prior")
	expect.Words(t, methods, "3 folds", "500 shuffles")

	lab.Delete(job.Inputs[0].ID)
	expect.Problem(t, lab.Failure(modules.Evaluation, `"job": %q, "known": [%q]`, job.ID, known), problem.InvalidRequest, "deleted")
}

// The parent stands for one of a release whose rules chose log2, where today's would choose none.
func TestCrossValidationRepeatsTheRecordedPreparation(t *testing.T) {
	lab, values := studytest.New(t), studytest.ParseGrid(t, studytest.Small(t, "mrna.tsv"))
	for _, row := range values[1:] {
		for i := 1; i < len(row); i++ {
			row[i] = fmt.Sprint(math.Exp(studytest.Number(row[i]) / 4))
		}
	}
	known := lab.GeneSets("sets", lab.Small("sets.gmt"))
	parent := lab.Run(modules.CLAM, `"layers": [{"dataset": %q, "transform": "log2"}], "priors": [%q]`, lab.Matrix("mrna", values.String()), known)
	want := lab.Run(modules.Evaluation, `"job": %q, "known": [%q]`, parent.ID, known)
	lab.Edit(parent.ID, func(j *model.Job) { j.Request = bytes.Replace(j.Request, []byte(`"log2"`), []byte(`"auto"`), 1) })
	got := lab.Run(modules.Evaluation, `"job": %q, "known": [%q]`, parent.ID, known)
	expect.Equal(t, "the transform", studytest.Summary[result.EvaluationSummary](got).Layers[0].Transform, "log2")
	expect.Equal(t, "the scores", got.Everything(), want.Everything())
	expect.Equal(t, "the last input", got.Inputs[len(got.Inputs)-1], model.Input{ID: parent.ID, Kind: "clam", Name: "clam"})
}
