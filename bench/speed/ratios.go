package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

// ratios compares work with a simpler form of itself.
func ratios() {
	rig.Header("Against simpler work", "Work", "The simpler work", "This work", "Ratio", "Target", "Server's peak memory")
	if rig.HasRealData() {
		annotated("crc", "mrna", "protein")
		annotated("gbm_counts", "mrna")
		repeated()
	}
	measures(shape{features: varied(100000), samples: varied(100)})
	few := jointLayers(10000).varied()
	many := layers{min(10*few.samples, 100_000), few.features} // which is the default of --max-samples
	onServer(fmt.Sprintf("Joint with the defaults, %s, against %s samples", many, count(few.samples)), func(s *rig.Server, name string) {
		small, large := few.files(), many.files()
		against(name, "20, in 4 GB", s, bestOf(2, func() { travel(s, model.Joint, "", small) }), timed(func() { travel(s, model.Joint, "", large) }))
	})
	onServer("A page of 10 rows, filtered and sorted, against the first", pages)
	onServer("Status and small results, 99th percentile: while jobs use every core, against idle", func(s *rig.Server, name string) {
		latency(s, name, manyGenes.varied().files(), manyPatients.varied().files())
	})
}

func against(name, target string, s *rig.Server, simpler, this float64) {
	rig.Row(name, seconds(simpler), seconds(this), fmt.Sprintf("%.1f", this/simpler), target, megabytes(s.PeakBytes()))
}

// measures times CLAM jobs with each other similarity, and with gaps, against one with the defaults.
func measures(size shape) {
	onServer(fmt.Sprintf("CLAM job, %s, against pearson", size), func(s *rig.Server, name string) {
		gapped := size
		gapped.gaps = 0.15
		whole, withGaps := s.Layers(size.file()), s.Layers(gapped.file())
		job := func(fields string) float64 { return timed(func() { s.Job(model.CLAM, "%s", fields) }) }
		pearson := min(job(whole), job(whole))
		for _, other := range [][2]string{{"cosine", "1.5"}, {"euclidean", "1.5"}, {"mutual_information", "5"}} {
			against(name+": "+other[0], other[1], s, pearson, job(fmt.Sprintf(`%s, "similarity": %q`, whole, other[0])))
		}
		against(name+": knn imputation of 15% gaps", "2.5", s, pearson, job(withGaps))
	})
}

// pages reads a table of millions of rows in a new process, so that the peak is its own.
func pages(s *rig.Server, name string) {
	size := shape{features: varied(500000), samples: 20}
	job := s.Job(model.Profile, `%s, "clinical": %q, "group_by": "subtype"`, s.Layers(size.file()), s.Put("clinical", clinicalFile(size.samples)))
	s.Restart()
	page := func(query string) float64 {
		return timed(func() { s.Get(job.Links["differential"] + "?limit=10" + query) })
	}
	against(fmt.Sprintf("%s, of %s", name, count(5*size.features)), "100 MB", s, page(""), page("&max_q=0.9&sort=-effect"))
}

func annotated(cohort string, layers ...string) {
	onServer("CLAM journey on "+cohort+" with four priors, GO, KEGG and survival, against none", func(s *rig.Server, name string) {
		files := rig.RealLayers(cohort, layers...)
		against(name, "3", s, bestOf(2**rounds, func() { travel(s, model.CLAM, "", files) }), bestOf(2**rounds, func() {
			priors := s.HumanPriors()
			travel(s, model.CLAM, fmt.Sprintf(`, "priors": %s, "gene_sets": [%q, %q], "clinical": %q`, rig.List(priors...),
				s.Put("gene-sets", rig.Real("gene_sets", "go_bp_human.gmt.gz")), priors[0], s.Put("clinical", rig.Real(cohort, "survival.tsv"))), files)
		}))
	})
}

func repeated() {
	compare := func(name string, kind model.JobKind, fields func(s *rig.Server, layers, job string) string) {
		onServer(name+" on mouse, against one CLAM job", func(s *rig.Server, name string) {
			layers := s.Layers(rig.RealLayers("mouse_bcell", "mrna", "protein")...)
			request := fields(s, layers, s.Job(model.CLAM, "%s", layers).ID)
			against(name, "", s, bestOf(*rounds, func() { s.Job(model.CLAM, "%s", layers) }), bestOf(*rounds, func() { s.Job(kind, "%s", request) }))
		})
	}
	compare("Sweep of k = 5…15", model.Sweep, func(_ *rig.Server, layers, _ string) string { return layers })
	compare("Evaluation by KEGG with 500 shuffles", model.Evaluation, func(s *rig.Server, _, job string) string {
		return fmt.Sprintf(`"job": %q, "known": %q`, job, s.Put("gene-sets", rig.Real("gene_sets", "kegg_mouse.tsv.gz")))
	})
}

func latency(s *rig.Server, name string, genes, patients []string) {
	done, requests := travel(s, model.CLAM, "", genes), map[string]string{"clam": s.Layers(genes...), "hopes": s.Layers(patients...)}
	percentile := func() float64 {
		times := make([]float64, 1000)
		for i := range times {
			times[i] = timed(func() { s.Get([]string{"/v1/jobs/" + done.ID, done.Links["modules"]}[i%2]) })
			time.Sleep(5 * time.Millisecond)
		}
		return slices.Sorted(slices.Values(times))[len(times)*99/100]
	}
	idle := percentile()
	var last model.Job
	for range 20 {
		for kind, layers := range requests {
			last = rig.Must(client.JSON[model.Job](context.Background(), s.Client, http.MethodPost, "/v1/jobs/"+kind, strings.NewReader("{"+layers+"}")))
		}
	}
	busy := percentile()
	if !strings.Contains(string(s.Get("/v1/jobs/"+last.ID)), `"state":"queued"`) {
		name += " (the jobs ended too soon)"
	}
	against(name, "", s, idle, busy)
}
