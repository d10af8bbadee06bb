package catalog_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/service/catalog"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// This file is a whole kind of job: the mean of each feature. The tags give the schema, the defaults and the filters.

type MeansRequest struct {
	model.Named
	model.Layered[model.Layer]
	Least float64 `json:"least" required:"false" default:"2" doc:"Smaller means are left out."`
}

type MeansSummary struct {
	Features int `json:"features"`
}

type Mean struct {
	Layer   string        `json:"layer" filter:"true"`
	Feature string        `json:"feature" filter:"true"`
	Mean    result.Number `json:"mean"`
}

const meansTable result.Table[Mean] = "means"

var Means = jobkind.Declare(jobkind.Declaration[MeansRequest, MeansSummary]{
	Name: "means", Title: "Average each feature", Description: "After the usual preparation.",
	Example: `{"layers": [{"dataset": "MRNA_ID"}]}`,
	Results: []jobkind.Result{jobkind.Table(meansTable, "Each feature's mean", "In order of id.")},
	Plan: func(ctx context.Context, s *study.Study, r *MeansRequest) (jobkind.Plan[MeansSummary], error) {
		layers, err := input.OpenLayers(ctx, s, &r.Layered)
		held, preparing := input.LayerBytes(layers)
		run := func(ctx context.Context) (MeansSummary, error) { return average(ctx, s, layers, r.Least) }
		return jobkind.Plan[MeansSummary]{LiveBytes: held + preparing, Run: run}, err
	},
})

func average(ctx context.Context, s *study.Study, layers []input.Layer, least float64) (MeansSummary, error) {
	prepared, err := input.Prepare(s.Stage(ctx, "preparing", 0.9), s, layers)
	var rows []Mean
	for _, l := range prepared {
		for row, feature := range l.Features.Names {
			if mean := stat.Mean(l.Values.Row(row), nil); mean >= least {
				rows = append(rows, Mean{l.Name, feature, result.Number(mean)})
			}
		}
	}
	study.Publish(s, meansTable, rows)
	return MeansSummary{Features: len(rows)}, err
}

func Example_addAJobKind() {
	kinds := catalog.All()
	kinds.Jobs = append(kinds.Jobs, Means) // the one line, which gives POST /v1/jobs/means and GET /v1/jobs/{id}/means

	ctx, source := context.Background(), new(studytest.Source)
	mrna := must(source.Add(ctx, matrix.Kind, "mrna", "gene\ta\tb\tc\nTP53\t2\t3\t4\nMYC\t0\t1\t2\nEGFR\t7\t5\t6\n", nil))
	job := must(source.Run(ctx, must(kinds.Job("means")), `{"layers": [{"dataset": "`+mrna.ID+`"}]}`))
	fmt.Println(string(job.Job.Summary), must(study.ReadTable(ctx, job, meansTable)))
	// Output: {"features":2} [{mrna EGFR 6} {mrna TP53 3}]
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
