package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

func inStudy(folder, name string) string { return rig.Real("../studies/"+folder, name) }

func prepared(job model.Job) string { return "/v1/jobs/" + job.ID + "/" + result.Prepared }

// plantedKept counts the modules that the noise test dissolves, as planted ones grow fainter.
func plantedKept(s *rig.Server, trials int) {
	rig.Header("Planted modules, over all cohorts", "Patients", "Noise", "Modules", "Dissolved as noise")
	for _, c := range []struct {
		patients int
		noise    float64
	}{{40, 1}, {40, 1.5}, {40, 2}, {200, 2}} {
		modules, dissolved := 0, 0
		for trial := range trials {
			ids := simulated(s, c.patients, c.noise, trial)
			kept, noise := countModules(s, client.Layers(ids["mrna"], ids["protein"]))
			modules, dissolved = modules+kept+noise, dissolved+noise
		}
		rig.Row(fmt.Sprint(c.patients), fmt.Sprint(c.noise), fmt.Sprint(modules), fmt.Sprint(dissolved))
	}
}

func countModules(s *rig.Server, layers string) (kept, noise int) {
	summary := rig.Must(model.Decode[result.ModuleSummary](s.Job(model.CLAM, "%s", layers).Summary))
	return summary.Modules, *summary.NoiseModules
}

// modulesKept counts the modules of real matrices that the noise test dissolves.
func modulesKept(s *rig.Server) {
	rig.Header("Modules of real matrices", "Matrices", "Modules", "Dissolved as noise")
	paths := slices.Concat(rig.Must(filepath.Glob(rig.Real("*", "*.tsv.gz"))), rig.Must(filepath.Glob(inStudy("*", "mrna.tsv.gz"))))
	matrices, modules, dissolved := 0, 0, 0
	for _, path := range paths {
		folder := filepath.Base(filepath.Dir(path))
		if slices.Contains([]string{"gene_sets", "forms", "kirc_pca"}, folder) { // they have no genes in rows
			continue
		}
		kept, noise := countModules(s, s.Layers(path))
		if noise > 0 {
			rig.Row(folder+"/"+filepath.Base(path), fmt.Sprint(kept+noise), fmt.Sprint(noise))
		}
		matrices, modules, dissolved = matrices+1, modules+kept+noise, dissolved+noise
	}
	rig.Row(fmt.Sprint("All ", matrices), fmt.Sprint(modules), fmt.Sprint(dissolved))
}

// knownModules scores CLAM beside k-means, which is given CLAM's number of modules.
func knownModules(s *rig.Server) {
	rig.Header("Known modules: overall score", "Data", "Known modules", "Modules", "CLAM", "k-means")
	human := []string{inStudy("genes", "reactome_human.gmt.gz"), inStudy("genes", "corum_human.gmt.gz")}
	for _, c := range []struct {
		name, path string
		known      []string
	}{
		{"E. coli", inStudy("ecoli", "mrna.tsv.gz"), []string{inStudy("ecoli", "regulons.gmt"), inStudy("ecoli", "strict.gmt")}},
		{"Colorectal mRNA", rig.Real("crc", "mrna.tsv.gz"), human},
		{"Colorectal protein", rig.Real("crc", "protein.tsv.gz"), human},
		{"Ovarian protein", rig.Real("ov", "protein.tsv.gz"), human},
		{"Glioblastoma mRNA", rig.Real("gbm_counts", "mrna.tsv.gz"), human},
	} {
		job := s.Job(model.CLAM, "%s", s.Layers(c.path))
		modules := rig.Must(model.Decode[result.ModuleSummary](job.Summary)).Modules
		clusters := kMeansSets(s, job, modules)
		for _, path := range c.known {
			known := s.Put("gene-sets", path)
			score := func(field, id string) string {
				scored := s.Job(model.Evaluation, `%q: %q, "known": [%q], "shuffles": 100`, field, id, known)
				return fmt.Sprintf("%.2f", rig.Must(model.Decode[result.EvaluationSummary](scored.Summary)).Overall)
			}
			library, _, _ := strings.Cut(filepath.Base(path), ".")
			rig.Row(c.name, library, fmt.Sprint(modules), score("job", job.ID), score("modules", clusters))
		}
	}
}

// kMeansSets clusters the z-scores of a job's prepared layer, and uploads the clusters.
func kMeansSets(s *rig.Server, job model.Job, k int) string {
	ctx := context.Background()
	layer := rig.Must(model.Decode[model.Matrix](s.Get(prepared(job))))
	genes := kernel.NewMatrix[float64](len(layer.Features), len(layer.Samples))
	for gene, values := range layer.Values {
		for sample, value := range values {
			genes.Row(gene)[sample] = float64(value)
		}
	}
	rig.Check(preprocess.Standardize(ctx, genes))
	var table strings.Builder
	table.WriteString("set\tgene\n")
	for gene, label := range rig.Must(cluster.KMeans(ctx, genes, k, random.Stream(1, "k-means", 0))) {
		fmt.Fprintf(&table, "cluster %d\t%s\n", label, layer.Features[gene])
	}
	return rig.Must(s.Upload(ctx, "gene-sets", strings.NewReader(table.String()))).ID
}

// writeLiver writes the tables that scripts/wgcna_compare.R reads, and times the preservation job.
func writeLiver(s *rig.Server, directory string) {
	traits := rig.Must(s.UploadFile(context.Background(), "clinical?survival=false", inStudy("liver_female", "traits.tsv")))
	columns := rig.Must(model.Decode[dataset.ClinicalSummary](traits.Summary)).Columns
	female := s.Job(model.CLAM, `%s, "clinical": [%q], "traits": %s`,
		s.Layers(inStudy("liver_female", "mrna.tsv.gz")), traits.ID, rig.List(columns...))
	start := time.Now()
	male := s.Job(model.Preservation, `"job": %q, %s`, female.ID, s.Layers(inStudy("liver_male", "mrna.tsv.gz")))
	fmt.Printf("preservation: %.2f s, with the upload\n", time.Since(start).Seconds())
	rig.Check(os.MkdirAll(directory, 0o755))
	for name, link := range map[string]string{
		"female": prepared(female), "genes": female.Links[string(result.Genes)],
		"module-traits": female.Links[string(result.ModuleTraits)],
		"male":          prepared(male), "preservation": male.Links[string(result.Preservations)],
	} {
		rig.Check(os.WriteFile(filepath.Join(directory, name+".tsv"), s.Get(link+"?format=tsv"), 0o644))
	}
}
