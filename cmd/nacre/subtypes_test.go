package main

import (
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

const noSubtypes = "show no distinct subtypes"

var subtypeFigures = []string{"subtypes", "similarity", "consensus", "cluster-counts", "feature-values", "survival/subtypes"}

func (s *server) text(job model.Job, nameAndQuery string) string {
	return string(s.result(job, nameAndQuery).want(http.StatusOK).body)
}

func TestJointResultsArePagedAndDrawn(t *testing.T) {
	s := start(t)
	job := s.run(model.Joint, `%s, "clinical": %q`, s.smallLayers(threeLayers...), s.upload("clinical", studytest.Small(t, "clinical.tsv")))
	for _, name := range []string{"similarity?layer=protein&", "similarity?", "consensus?"} {
		whole, page := s.matrix(job, name+"order=subtype"), s.matrix(job, name+"order=subtype&offset=7&limit=2")
		expect.Equal(t, "a page of "+name, page.Values, whole.Values[7:9])
	}
	for _, name := range subtypeFigures {
		expect.NoWords(t, s.text(job, name+"?format=svg"), noSubtypes, "no values")
	}
	expect.Equal(t, "the patients in a partition", len(rows(s, job, result.Partitions, "clusters=5")), 60)
	expect.Words(t, s.text(job, "cluster-counts?format=svg"), ">Evidence<")
	expect.Words(t, s.text(job, "report"), "fall into 3 subtypes", "Variance explained by the joint factors", "Agreement between layers")

	classified := s.run(model.Classify, `"job": %q, "layers": {"name": "mrna", "dataset": %q}`, job.ID, job.Inputs[0].ID)
	expect.Equal(t, "the typical patients", len(rows(s, classified, result.Predictions, "typical=true&sort=typical")), 60)
	expect.Equal(t, "the others", len(rows(s, classified, result.Predictions, "typical=false&typical=NA")), 0)
	expect.Words(t, s.text(classified, "predictions?format=tsv"), "\tconfidence\ttypical\n")
	expect.Words(t, s.text(classified, "report"), "Of 60 new patients", "joint factors")
}

func TestEveryFigureOfShuffledDataSaysSoFirst(t *testing.T) {
	s, random := start(t), rand.New(rand.NewPCG(1, 1))
	layers := s.layers(threeLayers, func(name string) string {
		grid := studytest.ParseGrid(t, studytest.Small(t, name+".tsv"))
		for _, row := range grid[1:] {
			random.Shuffle(len(row)-1, func(i, j int) { row[i+1], row[j+1] = row[j+1], row[i+1] })
		}
		return grid.String()
	})
	job := s.run(model.HOPES, `%s, "clinical": %q`, layers, s.upload("clinical", studytest.Small(t, "clinical.tsv")))
	for _, name := range subtypeFigures {
		first, _, _ := strings.Cut(s.text(job, name+"?format=svg"), "</text>")
		expect.Words(t, first, ">The data "+noSubtypes)
	}
	expect.NoWords(t, s.text(job, "report"), "fall into")
	classified := s.run(model.Classify, `"job": %q, "layers": {"name": "mrna", "dataset": %q}`, job.ID, job.Inputs[0].ID)
	expect.Words(t, s.text(classified, "report"), noSubtypes)
}
