package main

import (
	"fmt"

	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

func qualityJobs(s *rig.Server) {
	for _, size := range []shape{{features: 20000, samples: 500}, {features: 100000, samples: 100}, {features: 2000, samples: 5000}} {
		for _, batch := range []string{"", "stage"} {
			name := "quality"
			if batch != "" {
				name += ", with batches"
			}
			measureJob(s, name, size.String(), model.Quality, func() string {
				return fmt.Sprintf(`"layers": [{"dataset": %q, "batch": %q}], "clinical": [%q]`,
					s.Put("matrix", size.file()), batch, s.Put("clinical", clinicalFile(size.samples)))
			})
		}
	}
}
