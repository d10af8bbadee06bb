package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/bench/rig"
	"github.com/nacre-omics/nacre/service/model"
)

// Each list is a small size, a usual one, and ten times that.
var (
	geneShapes    = []shape{{features: 500, samples: 20}, {features: 10000, samples: 100}, {features: 100000, samples: 100}}
	patientShapes = []shape{{features: 2000, samples: 50}, {features: 2000, samples: 500}, {features: 2000, samples: 5000}}
)

func sizes() {
	s := rig.Start()
	defer s.Stop()
	uploadSizes(s)
	rig.Header("Jobs, without the upload", "Job", "Features × samples", "Time", "Peak memory", "Estimate", "Longest stage")
	for _, size := range geneShapes {
		moduleJobs(s, size)
	}
	for _, size := range patientShapes {
		subtypeJobs(s, size)
	}
	qualityJobs(s)
	measureJob(s, "hopes, top_features 5000", "400,000 × 1,000", model.HOPES, func() string {
		return fmt.Sprintf(`"layers": {"dataset": %q, "top_features": 5000}`, s.Put("matrix", shape{features: 400000, samples: 1000}.file()))
	})
	measureJob(s, "clam, 10 million prior pairs", "20,000 × 100", model.CLAM, func() string {
		return fmt.Sprintf(`%s, "priors": %q`, s.Layers(shape{features: 20000, samples: 100}.file()), s.Put("interactions?type=ppi", pairsFile(10_000_000)))
	})
	if rig.HasRealData() {
		measureJob(s, "clam, ovarian copy number", "24,776 × 579", model.CLAM, func() string { return s.Layers(rig.RealLayers("ov", "cnv")...) })
	}
}

func uploadSizes(s *rig.Server) {
	rig.Header("Uploads", "File", "Size", "Time", "Peak memory")
	measure := func(name, route string, file func() string) {
		if wanted("upload " + name) {
			path := file()
			s.Restart()
			took := timed(func() { s.Put(route, path) })
			rig.Row(name, megabytes(rig.Must(os.Stat(path)).Size()), seconds(took), megabytes(s.PeakBytes()))
		}
	}
	for _, size := range geneShapes {
		measure("TSV, "+size.String(), "matrix", size.file)
		measure("TSV transposed, "+size.String(), "matrix?transpose=true", size.file)
		for _, form := range []string{"gz", "csv", "xlsx"} {
			measure(form+", "+size.String(), "matrix", func() string { return resaved(size.file(), form) })
		}
	}
	measure("TSV, 400,000 × 1,000", "matrix", shape{features: 400000, samples: 1000}.file)
	for _, n := range []int{1000, 100_000} {
		measure(fmt.Sprint("clinical, ", n, " patients"), "clinical", func() string { return clinicalFile(n) })
		measure(fmt.Sprint("GMT, ", n, " sets"), "gene-sets", func() string { return setsFile(n) })
		measure(fmt.Sprint("ppi, ", 100*n, " pairs"), "interactions?type=ppi", func() string { return pairsFile(100 * n) })
	}
}

// measureJob runs the job alone in a new process, so that the peak is its own.
func measureJob(s *rig.Server, name, size string, kind model.JobKind, fields func() string) {
	if !wanted(name + ", " + size) {
		return
	}
	request := fields()
	s.Restart()
	var job model.Job
	took := timed(func() { job = s.Job(kind, "%s", request) })
	longest := slices.MaxFunc(slices.Collect(maps.Keys(job.Timings)), func(a, b string) int { return int(1e6 * (job.Timings[a] - job.Timings[b])) })
	rig.Row(name, size, seconds(took), megabytes(s.PeakBytes()), megabytes(job.MemoryBytes), longest+" "+seconds(job.Timings[longest]))
}

func annotations(s *rig.Server, samples int) string {
	return fmt.Sprintf(`"gene_sets": %q, "clinical": %q, "covariates": ["age", "stage"]`, s.Put("gene-sets", setsFile(10000)), s.Put("clinical", clinicalFile(samples)))
}

func moduleJobs(s *rig.Server, size shape) {
	clam := func(name string, size shape, more string) {
		measureJob(s, "clam, "+name, size.String(), model.CLAM, func() string { return s.Layers(size.file()) + more })
	}
	for _, similarity := range []string{"pearson", "abs_pearson", "spearman", "cosine", "euclidean", "mutual_information"} {
		clam(similarity, size, fmt.Sprintf(`, "similarity": %q`, similarity))
	}
	clam("counts", shape{size.features, size.samples, 0, true}, "")
	for _, method := range []string{"knn", "mean"} {
		measureJob(s, "clam, 15% gaps, impute "+method, size.String(), model.CLAM, func() string {
			return fmt.Sprintf(`"layers": {"dataset": %q, "impute": %q}`, s.Put("matrix", shape{size.features, size.samples, 0.15, false}.file()), method)
		})
	}
	measureJob(s, "clam, enrichment and survival", size.String(), model.CLAM, func() string { return s.Layers(size.file()) + ", " + annotations(s, size.samples) })
	measureJob(s, "clam-sweep", size.String(), model.Sweep, func() string { return s.Layers(size.file()) })
	measureJob(s, "preservation, traits and survival", size.String(), model.Preservation, func() string {
		layers, clinical := s.Layers(size.file()), s.Put("clinical", clinicalFile(size.samples))
		return fmt.Sprintf(`"job": %q, %s, "clinical": %q, "traits": ["age", "stage"]`, s.Job(model.CLAM, "%s", layers).ID, layers, clinical)
	})
	measureJob(s, "evaluation, 1000 sets", size.String(), model.Evaluation, func() string {
		return fmt.Sprintf(`"job": %q, "known": %q`, s.Job(model.CLAM, "%s", s.Layers(size.file())).ID, s.Put("gene-sets", setsFile(1000)))
	})
}

// threeLayers lack a tenth of the patients in the last.
func threeLayers(s *rig.Server, size shape, partial bool) string {
	last := shape{features: size.features / 10, samples: size.samples}
	if partial {
		last.samples -= size.samples / 10
	}
	return s.Layers(size.file(), shape{features: size.features / 2, samples: size.samples}.file(), last.file())
}

func subtypeJobs(s *rig.Server, size shape) {
	measure := func(name string, kind model.JobKind, fields func() string) {
		measureJob(s, strings.TrimSuffix(string(kind)+", "+name, ", "), size.String()+", 3 layers", kind, fields)
	}
	plain := func() string { return threeLayers(s, size, false) }
	measure("", model.HOPES, plain)
	measure("10 clusters", model.HOPES, func() string { return plain() + `, "clusters": 10` })
	measure("enrichment and survival", model.HOPES, func() string { return plain() + ", " + annotations(s, size.samples) })
	measure("sample_mode all", model.HOPES, func() string { return threeLayers(s, size, true) + `, "sample_mode": "all"` })
	measure("", model.SNF, plain)
	measure("", model.Joint, plain)
	measure("enrichment and survival", model.Profile, func() string {
		return plain() + `, "group_by": "subtype", ` + annotations(s, size.samples)
	})
	measure("as many new patients", model.Classify, func() string {
		job := s.Job(model.HOPES, "%s%s", plain(), bare)
		return fmt.Sprintf(`"job": %q, "layers": {"name": %q, "dataset": %q}`, job.ID, job.Inputs[0].Name, job.Inputs[0].ID)
	})
}
