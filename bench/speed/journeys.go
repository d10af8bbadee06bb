package main

import (
	"cmp"
	"fmt"

	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

// bare asks for the baseline's work and no more.
const bare = `, "clusters": 4, "resamples": 0, "features_per_layer": 0`

// A journey is all that a user waits for: upload the files, run the job, and download the main table.
type journey struct {
	name, target string
	kind         model.JobKind
	fields       string
	files        func() []string
}

var (
	manyGenes    = layers{500, []int{20000, 8000}}
	manyPatients = layers{2000, []int{2000, 2000, 500}}
)

func jointLayers(patients int) layers { return layers{patients, []int{1000, 500, 200}} }

func journeys() (all []journey) {
	if rig.HasRealData() {
		cohort := "mouse_bcell"
		if *vary != 0 {
			cohort = "crc"
		}
		files := func() []string { return rig.RealLayers(cohort, "mrna", "protein") }
		all = append(all, journey{"CLAM, " + cohort + " mRNA and protein", "3×", model.CLAM, "", files})
	}
	add := func(name, target string, kind model.JobKind, fields string, size layers) {
		size = size.varied()
		all = append(all, journey{fmt.Sprint(name, ", ", size), target, kind, fields, size.files})
	}
	add("CLAM", "4×", model.CLAM, "", manyGenes)
	add("Bare HOPES", "3×", model.HOPES, bare, layers{300, []int{20000, 1000, 800}})
	add("Bare HOPES", "5×", model.HOPES, bare, manyPatients)
	add("HOPES with the defaults", "3×", model.HOPES, "", manyPatients)
	add("Bare joint", "3×", model.Joint, bare, jointLayers(2000))
	add("Bare joint", "3×", model.Joint, bare, jointLayers(50000))
	return all
}

func travel(s *rig.Server, kind model.JobKind, fields string, files []string) model.Job {
	job := s.Job(kind, "%s%s", s.Layers(files...), fields)
	s.Get(cmp.Or(job.Links["genes"], job.Links["subtypes"]) + "?format=tsv")
	return job
}

func (j journey) baseline(files []string) float64 {
	script, task := "baseline.py", []string{string(j.kind), "4"}
	if j.kind == model.CLAM {
		task = task[:1]
	}
	if j.kind == model.Joint {
		script = "peers.py"
	}
	return python(script, append(task, files...)...)()
}

// serialShares gives the part of each journey that a second core does not shorten, by Amdahl's law.
func serialShares() {
	rig.Header("One core against two, for the server and its database", "Journey", "One", "Two", "Serial share")
	for _, j := range journeys() {
		if !wanted(j.name) {
			continue
		}
		var times []float64
		for _, cores := range []string{"0", "0,1"} {
			s, files := rig.StartCommand("taskset", "--cpu-list", cores, rig.Binary), j.files()
			times = append(times, bestOf(*rounds, func() { travel(s, j.kind, j.fields, files) }))
			s.Stop()
		}
		rig.Row(j.name, seconds(times[0]), seconds(times[1]), fmt.Sprintf("%.0f%%", 100*max(2*times[1]/times[0]-1, 0)))
	}
}
