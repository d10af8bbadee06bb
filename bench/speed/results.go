package main

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

var formats = []string{"json", "tsv", "csv", "gmt", "npy", "svg", "png", "html"}

// results downloads every result of both main jobs, in every format that it has.
func results() {
	s := rig.Start()
	defer s.Stop()
	for i := range geneShapes {
		if genes := geneShapes[i]; wanted("clam " + genes.String()) {
			download(s, "clam, "+genes.String(), s.Job(model.CLAM, "%s, %s", s.Layers(genes.file()), annotations(s, genes.samples)))
		}
		if patients := patientShapes[i]; wanted("hopes " + patients.String()) {
			download(s, "hopes, "+patients.String(), s.Job(model.HOPES, "%s, %s", threeLayers(s, patients, false), annotations(s, patients.samples)))
		}
	}
}

func download(s *rig.Server, title string, job model.Job) {
	rig.Header("Results of "+title, append([]string{"Result", "Largest"}, formats...)...)
	job.Links["content"] = "/v1/datasets/" + job.Inputs[0].ID + "/content"
	for _, name := range slices.Sorted(maps.Keys(job.Links)) {
		times, largest := make([]string, len(formats)), 0
		for i, format := range formats {
			var body []byte
			var err error
			took := bestOf(2, func() {
				body, err = s.Call(context.Background(), http.MethodGet, job.Links[name]+"?format="+format, nil)
			})
			if err == nil { // otherwise the result has no such format
				times[i], largest = seconds(took), max(largest, len(body))
			}
		}
		rig.Row(append([]string{name, megabytes(int64(largest))}, times...)...)
	}
}
