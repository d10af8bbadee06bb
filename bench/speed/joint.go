package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

// jointSizes times the joint job with its defaults, and then the drawing of its largest results.
func jointSizes() {
	s := rig.Start()
	defer s.Stop()
	rig.Header("Joint jobs on 1,000, 500 and 200 features", "Work", "Patients", "Time", "Peak memory", "Estimate", "Longest stage")
	for _, patients := range []int{10_000, 100_000} {
		size := fmt.Sprint(patients, " patients")
		if !wanted("joint, " + size) {
			continue
		}
		paths := jointLayers(patients).files()
		layers, clinical := s.Layers(paths...), s.Put("clinical", filepath.Join(filepath.Dir(paths[0]), "clinical.tsv"))
		request := fmt.Sprintf(`%s, "clinical": %q, "permutations": 0`, layers, clinical)
		measureJob(s, "joint", size, model.Joint, func() string { return request })
		job := rig.Must(client.JSON[model.Table[model.Job]](context.Background(), s.Client, "GET", "/v1/jobs?kind=joint", nil)).Items[0]
		for _, path := range []string{"similarity?format=png", "consensus?limit=10", "similarity?layer=layer0&limit=10", "report"} {
			s.Restart()
			took := timed(func() { s.Get("/v1/jobs/" + job.ID + "/" + path) })
			rig.Row(path, size, seconds(took), megabytes(s.PeakBytes()), "", "")
		}
		measureJob(s, "classify by joint", size, model.Classify, func() string {
			return fmt.Sprintf(`"job": %q, "layers": {"name": "layer0", "dataset": %q}`, job.ID, job.Inputs[0].ID)
		})
	}
}
