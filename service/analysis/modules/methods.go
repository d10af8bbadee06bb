package modules

import (
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

const (
	clamPaper  = "Chen et al. (2023). Identification of functional gene modules by integrating multi-omics data and known molecular interactions. Front. Genet. doi:10.3389/fgene.2023.1082032"
	flamePaper = "Fu and Medico (2007). FLAME, a novel fuzzy clustering method for the analysis of DNA microarray data. BMC Bioinformatics."
	massPaper  = "Zhu, Ghahramani and Lafferty (2003). Semi-supervised learning using Gaussian fields and harmonic functions. ICML."
	wgcnaPaper = "Langfelder and Horvath (2008). WGCNA: an R package for weighted correlation network analysis. BMC Bioinformatics."
	venetPaper = "Venet, Dumont and Detours (2011). Most random gene expression signatures are significantly associated with breast cancer outcome. PLoS Comput. Biol."
)

var similarities = map[knn.Similarity]string{
	knn.Pearson: "Pearson correlation", knn.AbsPearson: "absolute Pearson correlation", knn.Spearman: "Spearman correlation",
	knn.Cosine: "cosine similarity", knn.Euclidean: "Euclidean distance", knn.MutualInformation: "mutual information",
}

// describe writes the methods paragraph, given the survival tests that could be made.
func describe(r *writeup.Report, request model.CLAMRequest, summary result.ModuleSummary, tests []result.SurvivalTest) {
	input.DescribeLayers(r, request.Seed, request.Layers, summary.Layers)
	r.Say("Modules were found with CLAM %s, from each gene's %s by %s in each layer.",
		r.Cite(clamPaper), prose.Count(request.Neighbors, "nearest neighbour"), similarities[knn.Similarity(request.Similarity)])
	describePriors(r, request.ModuleOptions)
	r.Say("As in FLAME %s, an outlier had to lie more than two standard deviations below its layer's mean density.", r.Cite(flamePaper))
	balancing := ""
	if clam.Assignment(request.Assignment) == clam.Balanced {
		balancing = " after class mass normalisation " + r.Cite(massPaper)
	}
	r.Say("Each gene joined the module of its largest membership%s, and modules with under %s were dissolved.",
		balancing, prose.Count(request.MinModuleSize, "gene"))
	if summary.NoiseModules != nil {
		r.Say("So was any module in which no gene was denser than shuffled genes are, at q ≤ 0.05 under a Gumbel null in some layer.")
	}
	if summary.Modules == 0 {
		return
	}
	if hasHubs(r) {
		r.Say("Hubs were ranked by their correlation with the module's eigengene (kME) %s, averaged over layers.", r.Cite(wgcnaPaper))
	}
	enrichment.Describe(r, "Modules", request.EnrichmentOptions)
	if isStratified(summary) && r.Job.CountNotes(enrichment.UntestedNote) < len(request.GeneSets) {
		r.Say("The null overlap was the sum of one hypergeometric variable for each of the %d groups of genes "+
			"that the same layers measure.", *summary.Strata)
	}
	describeTests(r, request.ModuleTestOptions, tests)
}

func describePriors(r *writeup.Report, options model.ModuleOptions) {
	if len(options.Priors) > 0 {
		r.Say("Known interactions from %s served as priors, with strength %g.", r.Names(options.Priors), options.PriorStrength)
	}
}

func hasHubs(r *writeup.Report) bool {
	for m := range writeup.Rows(r, result.Modules) {
		return len(m.Hubs) > 0
	}
	return false
}

func describeTests(r *writeup.Report, options model.ModuleTestOptions, tests []result.SurvivalTest) {
	if len(bestTraits(r)) > 0 {
		r.Say("Eigengenes were compared with traits by Pearson correlation and Student's t %s, "+
			"with Benjamini–Hochberg correction within each layer.", r.Cite(wgcnaPaper))
	}
	if len(tests) > 0 {
		r.Say("For survival, patients were split at the median of each module's mean and of its dispersion, " +
			"while Cox models took each score as a slope.")
		outcomes.Describe(r, options.ClinicalOptions)
	}
	if slices.ContainsFunc(tests, func(t result.SurvivalTest) bool { return !t.PRandom.IsNull() }) {
		r.Say("Tests with a permutation p under 0.05 were repeated on %s of the same size %s.",
			prose.Count(options.RandomSets, "random gene set"), r.Cite(venetPaper))
	}
}
