package modules_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// planted returns a layer whose first genes are in modules of one size, and whose last are noise.
func planted(random *rand.Rand, prefix string, modules, size, noise, samples int) studytest.Grid {
	grid := studytest.Grid{{"gene"}}
	for gene := range modules*size + noise {
		grid = append(grid, []string{fmt.Sprintf("%s%04d", prefix, gene)})
	}
	for sample := range samples {
		grid[0] = append(grid[0], fmt.Sprintf("S%03d", sample))
		activity := 0.0
		for gene := range len(grid) - 1 {
			switch {
			case gene >= modules*size:
				activity = 0
			case gene%size == 0:
				activity = 2 * random.NormFloat64()
			}
			loading := 1 - 0.5*float64(gene%max(size, 1))/float64(max(size, 1))
			grid[gene+1] = append(grid[gene+1], fmt.Sprintf("%.4f", loading*activity+random.NormFloat64()))
		}
	}
	return grid
}

// forget takes fields out of a job's summary and request, so that it stands for one of an earlier release.
func forget(lab *studytest.Lab, job studytest.Job, names ...string) {
	lab.Edit(job.ID, func(j *model.Job) {
		for _, document := range []*json.RawMessage{&j.Summary, &j.Request} {
			var fields map[string]json.RawMessage
			expect.OK(lab.T, json.Unmarshal(*document, &fields))
			for _, name := range names {
				delete(fields, name)
			}
			*document = model.Encode(fields)
		}
		job.Stored.Job = *j
	})
}

// labels uploads a clinical table without survival.
func labels(lab *studytest.Lab, file string) string {
	return lab.Upload(clinical.Kind, "labels", file, clinical.Options{Survival: "false"})
}

func liver(lab *studytest.Lab, sex, name string) string {
	return studytest.Reference(lab.T, "studies/liver_"+sex+"/"+name)
}
