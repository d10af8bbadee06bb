package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

// peers runs each piece of work in turn with the fastest other tool for it.
func peers() {
	rig.Header("Beside the peers", "Work", "Peer", "Nacre", "Speed-up", "Target", "Server's peak memory")
	for _, size := range [][2]int{{12500, 18}, {20000, 500}, {60000, 100}} {
		neighbors(varied(size[0]), varied(size[1]))
	}
	for _, j := range journeys() {
		onServer(j.name, func(s *rig.Server, name string) {
			files := j.files()
			race(name, j.target, s, func() float64 { return j.baseline(files) }, timing(func() { travel(s, j.kind, j.fields, files) }))
		})
	}
	upload := layers{500, []int{20000, 8000}}.varied()
	onServer(fmt.Sprintf("Upload of %s × %s, committed", count(upload.features[0]), count(upload.samples)), func(s *rig.Server, name string) {
		file := upload.files()[0]
		race(name, "3×", s, python("baseline.py", "read", file), timing(func() { s.Put("matrix", file) }))
	})
	sheet := shape{features: varied(10000), samples: varied(100)}
	onServer(fmt.Sprintf("Upload of a workbook of %s, beside calamine", sheet), func(s *rig.Server, name string) {
		file := resaved(sheet.file(), "xlsx")
		race(name, "1×", s, python("peers.py", "workbook", file), timing(func() { s.Put("matrix", file) }))
	})
	besideR()
}

// besideR leaves out the uploads, since R starts with its data in memory. Nacre reads it from the database.
func besideR() {
	size := shape{features: varied(20000), samples: varied(500)}
	onServer(fmt.Sprintf("ComBat, %s, beside sva", size), func(s *rig.Server, name string) {
		file, clinical := size.file(), clinicalFile(size.samples)
		request := fmt.Sprintf(`"layers": {"dataset": %q, "batch": "stage"}, "clinical": %q, "group_by": "subtype"`,
			s.Put("matrix", file), s.Put("clinical", clinical))
		race(name, "5×", s, r("combat", file, clinical), func() float64 { return s.Job(model.Profile, "%s", request).Timings["preparing"] })
	})
	if !rig.HasRealData() {
		return
	}
	onServer(fmt.Sprintf("Profile with GO, %s in 5 groups, beside limma", size), func(s *rig.Server, name string) {
		file, clinical, library := size.file(), clinicalFile(size.samples), renamedGO()
		request := fmt.Sprintf(`%s, "clinical": %q, "group_by": "subtype", "gene_sets": %q, "permutations": 0`,
			s.Layers(file), s.Put("clinical", clinical), s.Put("gene-sets", library))
		peer := r("limma", file, clinical, library)
		race(name+": the job", "", s, peer, timing(func() { s.Job(model.Profile, "%s", request) }))
		race(name+": its tests", "10×", s, peer, func() float64 { return s.Job(model.Profile, "%s", request).Timings["describing"] })
	})
	onServer("Preservation, liver, beside WGCNA with a tenth of the draws", func(s *rig.Server, name string) {
		first, second := rig.Study("liver_female", "mrna.tsv.gz"), rig.Study("liver_male", "mrna.tsv.gz")
		if *vary != 0 {
			first, second = second, first
		}
		modules, genes := s.Job(model.CLAM, "%s", s.Layers(first)), filepath.Join(cacheDir(), "genes.tsv")
		rig.Check(os.WriteFile(genes, s.Get(modules.Links["genes"]+"?format=tsv"), 0o600))
		request := fmt.Sprintf(`"job": %q, %s`, modules.ID, s.Layers(second))
		race(name, "20×", s, r("preservation", first, second, genes), timing(func() { s.Job(model.Preservation, "%s", request) }))
	})
}

// race runs the peer and Nacre in turn. A peer gives the best of its own two runs.
func race(name, target string, s *rig.Server, peer, nacre func() float64) {
	const slow = 5 // seconds, beyond which a second round would change little
	theirs, ours, peak := math.Inf(1), math.Inf(1), ""
	for round := range *rounds {
		if round == 0 || theirs < slow {
			theirs = min(theirs, peer())
		}
		ours = min(ours, nacre(), nacre())
	}
	if s != nil {
		peak = megabytes(s.PeakBytes())
	}
	rig.Row(name, seconds(theirs), seconds(ours), fmt.Sprintf("%.1f×", theirs/ours), target, peak)
}

// neighbors draws rows as the baseline does: ten latent factors, and noise.
func neighbors(genes, samples int) {
	name := fmt.Sprintf("Exact 10 nearest neighbours, %s × %s", count(genes), count(samples))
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
	search := timing(func() { rig.Must(knn.Search(context.Background(), rows, knn.Pearson, 10)) })
	race(name, "3×", nil, python("baseline.py", "knn", fmt.Sprint(genes), fmt.Sprint(samples)), search)
}
