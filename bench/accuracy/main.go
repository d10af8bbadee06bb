// Accuracy drives the API, and prints how well the methods recover what is known.
// The real cohorts need NACRE_REFERENCE_DIR. Run it with make accuracy.
package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/simulate"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/cmd/nacre/demo"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

var methods = []model.JobKind{model.HOPES, model.SNF}

func main() {
	trials := flag.Int("trials", 20, "simulated cohorts at each level of noise")
	flag.Parse()
	s := rig.Start()
	defer s.Stop()
	plantedSubtypes(s, *trials)
	plantedModules(s, *trials)
	if rig.HasRealData() {
		realSubtypes(s)
		realModules(s)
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

func plantedSubtypes(s *rig.Server, trials int) {
	rig.Header("Planted subtypes: mean NMI with the truth, 200 patients", "Noise", "HOPES", "SNF", "mrna alone", "protein alone", "methylation alone")
	for _, noise := range []float64{1, 2, 3, 4, 5, 6} {
		means := make([]result.Number, len(methods)+3)
		for trial := range trials {
			ids := simulated(s, 200, noise, trial)
			for m, kind := range methods {
				job := s.Job(kind, `%s, "clusters": 4, "features_per_layer": 0, "clinical": %q, "permutations": 0, "compare": "true_subtype"`,
					client.Layers(ids["mrna"], ids["protein"], ids["methylation"]), ids["clinical"])
				rows := rig.Rows(s, job, result.Agreements, "source=clinical")
				means[m] += rows[0].NMI / result.Number(trials)
				for l := 0; m == 0 && l < 3; l++ {
					means[len(methods)+l] += rows[1+l].NMI / result.Number(trials)
				}
			}
		}
		rig.Row(decimals(fmt.Sprint(noise), means...)...)
	}
}

var strengths = []int{0, 1, 10}

// overall scores modules found at each prior strength. A library among the priors is cross-validated.
func overall(s *rig.Server, layers string, priors []string, known string) (scores []result.Number) {
	for _, strength := range strengths {
		job := s.Job(model.CLAM, `%s, "priors": %s, "prior_strength": %d`, layers, rig.List(priors...), strength)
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

func realSubtypes(s *rig.Server) {
	rig.Header("Real cohorts, 3 subtypes", "Cohort", "Label", "NMI, HOPES", "NMI, SNF", "NMI, best single layer", "Log-rank p, HOPES", "Log-rank p, SNF")
	for _, c := range []struct {
		cohort, label string
		layers        []string
	}{
		{"lgg", "label_subtype", []string{"mrna", "mirna", "protein"}},
		{"acc", "label_coc", []string{"mrna", "cnv", "mirna"}},
		{"cesc", "label_subtype", []string{"mrna", "mirna", "protein", "methylation"}},
		{"brca", "label_pam50", []string{"mrna", "mirna", "protein"}},
		{"gbm_counts", "label_verhaak", []string{"mrna", "mirna"}},
	} {
		request := fmt.Sprintf(`%s, "clusters": 3, "clinical": %q, "compare": %q`, s.Layers(rig.RealLayers(c.cohort, c.layers...)...), s.Put("clinical", rig.Real(c.cohort, "survival.tsv")), c.label)
		var nmis, ps []string
		var best result.Agreement
		for _, kind := range methods {
			job := s.Job(kind, "%s", request)
			rows := rig.Rows(s, job, result.Agreements, "source=clinical")
			nmis, ps = append(nmis, fmt.Sprintf("%.2f", rows[0].NMI)), append(ps, fmt.Sprintf("%.1g", rig.Must(model.Decode[result.SubtypeSummary](job.Summary)).PValue))
			best = rig.Rows(s, job, result.Agreements, "source=clinical&sort=-nmi&of="+strings.Join(c.layers, "&of="))[0]
		}
		rig.Row(slices.Concat([]string{c.cohort, c.label}, nmis, []string{fmt.Sprintf("%.2f (%s)", best.NMI, best.Of)}, ps)...)
	}
}

func realModules(s *rig.Server) {
	rig.Header("Colorectal mRNA and protein: overall score", append([]string{"Known modules"}, strengthColumns...)...)
	layers, priors := s.Layers(rig.RealLayers("crc", "mrna", "protein")...), s.HumanPriors()
	rig.Row(decimals("Hallmark", overall(s, layers, priors, s.Put("gene-sets", rig.Real("gene_sets", "hallmark_human.gmt")))...)...)
	rig.Row(decimals("KEGG, cross-validated", overall(s, layers, priors, priors[0])...)...)
}
