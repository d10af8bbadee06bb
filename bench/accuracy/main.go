// Accuracy drives the API, and prints how well the methods recover what is known.
//
//	accuracy [-trials N] [subtypes] [cohorts] [modules] [noise] [known]
//	accuracy -liver DIRECTORY
//
// The real cohorts need NACRE_REFERENCE_DIR. Run it with make accuracy.
package main

import (
	"context"
	"flag"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/simulate"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/cmd/nacre/demo"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

func main() {
	trials := flag.Int("trials", 20, "simulated cohorts at each level of noise")
	liver := flag.String("liver", "", "only write the tables for scripts/wgcna_compare.R, to this directory")
	flag.Parse()
	wanted := func(part string) bool { return flag.NArg() == 0 || slices.Contains(flag.Args(), part) }
	s := rig.Start()
	defer s.Stop()
	if *liver != "" {
		writeLiver(s, *liver)
		return
	}
	if wanted("subtypes") {
		plantedSubtypes(s, *trials)
	}
	if wanted("cohorts") && rig.HasRealData() {
		realSubtypes(s)
	}
	if wanted("modules") {
		plantedModules(s, *trials)
	}
	if wanted("modules") && rig.HasRealData() {
		realModules(s)
	}
	if wanted("noise") {
		plantedKept(s, *trials)
	}
	if wanted("noise") && rig.HasRealData() {
		modulesKept(s)
	}
	if wanted("known") && rig.HasRealData() {
		knownModules(s)
	}
}

func simulated(s *rig.Server, patients int, noise float64, trial int) map[string]string {
	cohort := simulate.New(simulate.Options{Patients: patients, Noise: noise, Seed: uint64(100 + trial)})
	return rig.Must(demo.Upload(context.Background(), s.Client, demo.Files(cohort)))
}

func decimals(label string, values ...result.Number) []string {
	cells := []string{label}
	for _, v := range values {
		cells = append(cells, fmt.Sprintf("%.2f", v))
	}
	return cells
}

var strengths = []int{0, 1, 10}

// overall scores modules found at each prior strength. A library among the priors is cross-validated.
func overall(s *rig.Server, layers string, priors []string, known string) (scores []result.Number) {
	for _, strength := range strengths {
		job := s.Job(model.CLAM, `%s, "priors": %s, "prior_strength": %d, "drop_noise": false`, layers, rig.List(priors...), strength)
		scored := s.Job(model.Evaluation, `"job": %q, "known": %q, "shuffles": 100`, job.ID, known)
		scores = append(scores, rig.Must(model.Decode[result.EvaluationSummary](scored.Summary)).Overall)
	}
	return scores
}

var strengthColumns = []string{"Without priors", "Strength 1 (default)", "Strength 10"}

func plantedModules(s *rig.Server, trials int) {
	rig.Header("Planted modules: mean overall score, 40 patients", append([]string{"Noise"}, strengthColumns...)...)
	for _, noise := range []float64{1, 2} {
		means := make([]result.Number, len(strengths))
		for trial := range trials {
			ids := simulated(s, 40, noise, trial)
			for i, score := range overall(s, client.Layers(ids["mrna"], ids["protein"]), []string{ids["ppi"], ids["tf_targets"]}, ids["true_modules"]) {
				means[i] += score / result.Number(trials)
			}
		}
		rig.Row(decimals(fmt.Sprint(noise), means...)...)
	}
}

func realModules(s *rig.Server) {
	rig.Header("Colorectal mRNA and protein: overall score", append([]string{"Known modules"}, strengthColumns...)...)
	layers, priors := s.Layers(rig.RealLayers("crc", "mrna", "protein")...), s.HumanPriors()
	rig.Row(decimals("Hallmark", overall(s, layers, priors, s.Put("gene-sets", rig.Real("gene_sets", "hallmark_human.gmt")))...)...)
	rig.Row(decimals("KEGG, cross-validated", overall(s, layers, priors, priors[0])...)...)
}
