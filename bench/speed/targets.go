package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

const bareHOPES = `, "clusters": 4, "resamples": 0, "features_per_layer": 0`

func targets() {
	rig.Header("Beside the baseline", "Work", "Baseline", "Nacre", "Speed-up", "Server's peak memory")
	for _, size := range [][2]int{{12500, 18}, {20000, 500}, {60000, 100}} {
		neighbors(size[0], size[1])
	}
	if rig.HasRealData() {
		journey("CLAM journey, mouse mRNA and protein", model.CLAM, "", func() []string { return rig.RealLayers("mouse_bcell", "mrna", "protein") })
	}
	large, wide, tall := func() []string { return targetLayers(500, 20000, 8000) },
		func() []string { return targetLayers(300, 20000, 1000, 800) }, func() []string { return targetLayers(2000, 2000, 2000, 500) }
	journey("CLAM journey, 500 samples, 20,000 and 8,000 genes", model.CLAM, "", large)
	journey("HOPES journey, 300 patients, 20,000, 1,000 and 800 features", model.HOPES, bareHOPES, wide)
	journey("HOPES journey, 2,000 patients, 2,000, 2,000 and 500 features", model.HOPES, bareHOPES, tall)
	journey("HOPES journey, 2,000 patients, with consensus and markers", model.HOPES, "", tall)
	onServer("Upload of 20,000 × 500, committed", func(s *rig.Server, name string) {
		race(name, s, func() { s.Put("matrix", large()[0]) }, "read", large()[0])
	})

	rig.Header("Against simpler work", "Work", "The simpler work", "This work", "Ratio", "Server's peak memory")
	if rig.HasRealData() {
		annotated("crc", "mrna", "protein")
		annotated("gbm_counts", "mrna")
		repeated()
	}
	onServer("HOPES journey, 10,000 patients, against 2,000", func(s *rig.Server, name string) {
		few, many := tall(), targetLayers(10000, 2000, 2000, 500)
		against(name, s, bestOf(2, func() { travel(s, model.HOPES, "", few) }), timed(func() { travel(s, model.HOPES, "", many) }))
	})
	onServer("CLAM journey, 100,000 features × 100, against 25,000", func(s *rig.Server, name string) {
		few, many := targetLayers(100, 25000), targetLayers(100, 100000)
		against(name, s, bestOf(2, func() { travel(s, model.CLAM, "", few) }), timed(func() { travel(s, model.CLAM, "", many) }))
	})
	onServer("Status and small results, 99th percentile: idle, and while jobs use every core", func(s *rig.Server, name string) { latency(s, name, large(), tall()) })
}

func onServer(name string, run func(s *rig.Server, name string)) {
	if wanted(name) {
		s := rig.Start()
		defer s.Stop()
		run(s, name)
	}
}

// race runs the baseline and Nacre in turn. The baseline prints the best of its own two runs.
func race(name string, s *rig.Server, work func(), baseline ...string) {
	theirs, ours, peak := math.Inf(1), math.Inf(1), ""
	for range *rounds {
		theirs = min(theirs, rig.Must(strconv.ParseFloat(python("baseline.py", baseline...), 64)))
		ours = min(ours, bestOf(2, work))
	}
	if s != nil {
		peak = megabytes(s.PeakBytes())
	}
	rig.Row(name, seconds(theirs), seconds(ours), fmt.Sprintf("%.1f×", theirs/ours), peak)
}

func against(name string, s *rig.Server, simpler, this float64) {
	rig.Row(name, seconds(simpler), seconds(this), fmt.Sprintf("%.1f", this/simpler), megabytes(s.PeakBytes()))
}

// neighbors draws rows as the baseline does: ten latent factors, and noise.
func neighbors(genes, samples int) {
	name := fmt.Sprintf("Exact 10 nearest neighbours, %d × %d", genes, samples)
	if !wanted(name) {
		return
	}
	random, factors, rows := rand.New(rand.NewPCG(0, 0)), kernel.NewMatrix[float64](10, samples), kernel.NewMatrix[float64](genes, samples)
	for i := range factors.Data {
		factors.Data[i] = random.NormFloat64()
	}
	for i := range rows.Data {
		rows.Data[i] = 2 * random.NormFloat64()
	}
	for i := range genes * factors.Rows {
		floats.AddScaled(rows.Row(i/factors.Rows), random.NormFloat64(), factors.Row(i%factors.Rows))
	}
	race(name, nil, func() { rig.Must(knn.Search(context.Background(), rows, knn.Pearson, 10)) }, "knn", fmt.Sprint(genes), fmt.Sprint(samples))
}

// travel is a journey: upload the files, run the job, and download the main table.
func travel(s *rig.Server, kind model.JobKind, fields string, files []string) model.Job {
	job := s.Job(kind, "%s%s", s.Layers(files...), fields)
	s.Get(job.Links[map[model.JobKind]string{model.CLAM: "genes", model.HOPES: "subtypes"}[kind]] + "?format=tsv")
	return job
}

func journey(name string, kind model.JobKind, fields string, files func() []string) {
	onServer(name, func(s *rig.Server, name string) {
		baseline := []string{"clam"}
		if kind == model.HOPES {
			baseline = []string{"hopes", "4"}
		}
		paths := files()
		race(name, s, func() { travel(s, kind, fields, paths) }, append(baseline, paths...)...)
	})
}

func annotated(cohort string, layers ...string) {
	onServer("CLAM journey on "+cohort+" with four priors, GO, KEGG and survival, against none", func(s *rig.Server, name string) {
		files := rig.RealLayers(cohort, layers...)
		against(name, s, bestOf(*rounds, func() { travel(s, model.CLAM, "", files) }), bestOf(*rounds, func() {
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
			against(name, s, bestOf(*rounds, func() { s.Job(model.CLAM, "%s", layers) }), bestOf(*rounds, func() { s.Job(kind, "%s", request) }))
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
	against(name, s, idle, busy)
}
