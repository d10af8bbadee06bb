package main

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

var methods = []model.JobKind{model.HOPES, model.SNF, model.Joint}

// withError is a mean and its standard error.
func withError(values []float64) string {
	mean, deviation := stat.MeanStdDev(values, nil)
	return fmt.Sprintf("%.3f ± %.3f", mean, deviation/math.Sqrt(float64(len(values))))
}

func plantedSubtypes(s *rig.Server, trials int) {
	rig.Header("Planted subtypes: mean NMI with the truth, 200 patients",
		"Noise", "HOPES", "SNF", "Joint", "mrna alone", "Evidence chooses 4", "structure_p ≤ 0.05")
	for _, noise := range []float64{1, 2, 3, 4, 5, 6} {
		scores, right, significant := make([][]float64, len(methods)+1), 0, 0
		for trial := range trials {
			ids := simulated(s, 200, noise, trial)
			request := fmt.Sprintf(`%s, "clusters": 4, "features_per_layer": 0, "clinical": %q, "permutations": 0, "compare": "true_subtype"`,
				client.Layers(ids["mrna"], ids["protein"], ids["methylation"]), ids["clinical"])
			for m, kind := range methods {
				job := s.Job(kind, "%s", request)
				rows := rig.Rows(s, job, result.Agreements, "source=clinical")
				scores[m] = append(scores[m], float64(rows[0].NMI))
				if kind != model.HOPES {
					continue
				}
				scores[len(methods)] = append(scores[len(methods)], float64(rows[1].NMI))
				if best(s, job, "evidence") == 4 {
					right++
				}
				if summaryOf(job).StructureP <= 0.05 {
					significant++
				}
			}
		}
		cells := []string{fmt.Sprint(noise)}
		for _, values := range scores {
			cells = append(cells, withError(values))
		}
		rig.Row(append(cells, fmt.Sprint(right, " of ", trials), fmt.Sprint(significant, " of ", trials))...)
	}
}

func summaryOf(job model.Job) result.SubtypeSummary {
	return rig.Must(model.Decode[result.SubtypeSummary](job.Summary))
}

// best returns the number of subtypes that has the most in a column of cluster-counts.
func best(s *rig.Server, job model.Job, column string) int {
	return rig.Rows(s, job, result.ClusterCounts, "sort=-"+column)[0].Clusters
}
