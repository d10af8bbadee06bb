package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

const (
	clamPaper  = "Chen et al. (2023). Identification of functional gene modules by integrating multi-omics data and known molecular interactions. Front. Genet. doi:10.3389/fgene.2023.1082032"
	hopesPaper = "Xu et al. (2019). Simultaneous interrogation of cancer omics to identify subtypes with significant clinical differences. Front. Genet. doi:10.3389/fgene.2019.00236"
	flamePaper = "Fu and Medico (2007). FLAME, a novel fuzzy clustering method for the analysis of DNA microarray data. BMC Bioinformatics."
	massPaper  = "Zhu, Ghahramani and Lafferty (2003). Semi-supervised learning using Gaussian fields and harmonic functions. ICML."
	snfPaper   = "Wang et al. (2014). Similarity network fusion for aggregating data types on a genomic scale. Nat. Methods."
	montiPaper = "Monti et al. (2003). Consensus clustering: a resampling-based method for class discovery and visualization of gene expression microarray data. Mach. Learn."
	mcfsPaper  = "Cai, Zhang and He (2010). Unsupervised feature selection for multi-cluster data. KDD."
	venetPaper = "Venet, Dumont and Detours (2011). Most random gene expression signatures are significantly associated with breast cancer outcome. PLoS Comput. Biol."
)

func (b *builder) say(format string, args ...any) {
	b.Methods = append(b.Methods, fmt.Sprintf(format, args...))
}

// cite lists a reference, and returns its mark.
func (b *builder) cite(reference string) string {
	b.References = append(b.References, reference)
	return fmt.Sprintf("[%d]", len(b.References))
}

func (b *builder) datasetNames(ids []string) string {
	var names []string
	for _, input := range b.Job.Inputs {
		if slices.ContainsFunc(ids, func(id string) bool { return strings.EqualFold(id, input.ID) }) {
			names = append(names, input.Name)
		}
	}
	return series(names)
}

func (b *builder) noted(code string) bool {
	return slices.ContainsFunc(b.Job.Notes, func(n result.Note) bool { return n.Code == code })
}

var transforms = map[string]string{
	"none":    "values were not transformed",
	"log2":    "values were transformed to log2(x + 1)",
	"log_cpm": "counts were transformed to log2(counts per million + 1), keeping features that reach 1 per million in at least 20% of samples",
}

var imputations = map[string]string{
	"knn": "the mean of the 10 nearest features", "mean": "the feature's mean", "min": "the feature's minimum", "zero": "zero",
}

func (b *builder) layerMethods(request analysis.Common) {
	b.say("Data were analysed with Nacre %s, with seed %d.", b.Job.Version, request.Seed)
	var recipes, sizes []string
	layersOf := map[string][]string{}
	for i, l := range request.Layers {
		prepared := b.Job.Summary.Layers[i]
		recipe := preparation(l, prepared.Transform)
		if layersOf[recipe] == nil {
			recipes = append(recipes, recipe)
		}
		layersOf[recipe] = append(layersOf[recipe], l.Name)
		sizes = append(sizes, fmt.Sprintf("%s in %s (%s)", count(prepared.Features, "feature"), count(prepared.Samples, "sample"), l.Name))
	}
	for _, recipe := range recipes {
		names := layersOf[recipe]
		b.say("In the %s %s, %s.", series(names), english.PluralWord(len(names), "layer", ""), recipe)
	}
	b.say("This left %s.", series(sizes))
}

func preparation(l analysis.Layer, transform string) string {
	top := ""
	if l.TopFeatures > 0 {
		top = fmt.Sprintf("; at most the %s most variable were kept", whole(l.TopFeatures))
	}
	return fmt.Sprintf("%s; any repeated ids were merged by their %s; constant features and those with over %s missing were removed%s; and any gaps were filled with %s",
		transforms[transform], l.Duplicates, percent(l.MaxMissing), top, imputations[string(l.Impute)])
}

var similarities = map[knn.Similarity]string{
	knn.Pearson: "Pearson correlation", knn.AbsPearson: "absolute Pearson correlation", knn.Spearman: "Spearman correlation",
	knn.Cosine: "cosine similarity", knn.Euclidean: "Euclidean distance", knn.MutualInformation: "mutual information",
}

func (b *builder) moduleMethods(r analysis.CLAMRequest) {
	b.layerMethods(r.Common)
	b.say("Modules were found with CLAM %s, from each gene's %d nearest neighbours by %s in each layer.", b.cite(clamPaper), r.Neighbors, similarities[r.Similarity])
	if len(r.Priors) > 0 {
		b.say("Known interactions from %s served as priors, with strength %g.", b.datasetNames(r.Priors), r.PriorStrength)
	}
	b.say("As in FLAME %s, an outlier had to lie more than two standard deviations below its layer's mean density.", b.cite(flamePaper))
	balancing := ""
	if r.Assignment == clam.Balanced {
		balancing = " after class mass normalisation " + b.cite(massPaper)
	}
	b.say("Each gene joined the module of its largest membership%s, and modules with under %d genes were dissolved.", balancing, r.MinModuleSize)
	b.enrichmentMethods("Modules", r.Common)
	if b.has(string(result.SurvivalTests)) {
		b.say("For survival, patients were split at the median of each module's mean and of its dispersion.")
		b.survivalMethods(r.Outcomes)
		if r.RandomSets > 0 && r.Permutations > 0 {
			b.say("Tests with a permutation p under 0.05 were repeated on %s random gene sets of the same size %s.", whole(r.RandomSets), b.cite(venetPaper))
		}
	}
}

func (b *builder) subtypeMethods(r fusionRequest) {
	b.layerMethods(r.Common)
	scaling := "z-scored features"
	if b.noted("not_standardized") || slices.ContainsFunc(r.Layers, func(l analysis.Layer) bool { return !l.Standardize }) {
		scaling = "the features, z-scored except where the request or the notes say otherwise"
	}
	b.say("Patient affinities came from Euclidean distances on %s, with K = %d neighbours and μ = %g.", scaling, r.Neighbors, r.KernelWidth)
	if b.noted("missing_layers") {
		b.say("Where a patient lacked a layer, its affinities there were filled with the mean of the other layers.")
	}
	if b.Job.Kind == analysis.KindSNF {
		b.say("They were fused by %d rounds of similarity network fusion %s.", r.Iterations, b.cite(snfPaper))
	} else {
		b.say("They were fused with HOPES %s (α = %g, β = %g), in 8 rounds of consensus ADMM with a fixed penalty schedule.", b.cite(hopesPaper), r.Alpha, r.Beta)
	}
	clustering, choice := "spectral clustering", "a number set in advance"
	if r.Resamples > 0 {
		clustering = fmt.Sprintf("consensus spectral clustering %s of %s random 80%% subsets", b.cite(montiPaper), whole(r.Resamples))
	}
	if r.Clusters == 0 {
		choice = "the number with the largest scaled eigengap"
	}
	b.say("Patients were divided by %s into %s, %s.", clustering, count(b.Job.Summary.Subtypes, "subtype"), choice)
	if r.FeaturesPerLayer > 0 {
		b.say("Up to %d markers were chosen in each layer by MCFS %s.", r.FeaturesPerLayer, b.cite(mcfsPaper))
	}
	b.enrichmentMethods("The markers' genes", r.Common)
	if b.has(string(result.SurvivalTests)) {
		b.survivalMethods(r.Outcomes)
	}
}

func (b *builder) enrichmentMethods(subject string, r analysis.Common) {
	if len(r.GeneSets) > 0 {
		b.say("%s were tested against the gene sets in %s that have %d to %s analysed genes, by the hypergeometric test with the analysed genes as the universe, and Benjamini–Hochberg correction within each library.",
			subject, b.datasetNames(r.GeneSets), r.MinSetSize, whole(r.MaxSetSize))
	}
}

func (b *builder) survivalMethods(o analysis.Outcomes) {
	permutations, adjusted := "", ""
	if o.Permutations > 0 {
		permutations = fmt.Sprintf(", with p-values from up to %s permutations and Benjamini–Hochberg q-values within each layer and kind of split", whole(o.Permutations))
	}
	if len(o.Covariates) > 0 {
		adjusted = ", adjusted for " + series(o.Covariates)
	}
	b.say("Kaplan–Meier curves were compared by the log-rank test%s. Hazard ratios are from Cox regression with Efron's method for ties%s.", permutations, adjusted)
}
