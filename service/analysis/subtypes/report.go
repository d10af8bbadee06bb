package subtypes

import (
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

func report(r *writeup.Report, summary result.SubtypeSummary) {
	sizes := make([]string, len(summary.Sizes))
	for i, size := range summary.Sizes {
		sizes[i] = prose.Whole(size)
	}
	r.Find("From %s, the %s fall into %s of sizes %s.", prose.Count(len(summary.Layers), "layer"),
		prose.Count(summary.Patients, "patient"), prose.Count(summary.Subtypes, "subtype"), prose.Series(sizes))

	s := r.Section("Subtypes", "Clustering always finds groups. Blocks in the similarity, and a clean consensus, are signs that these are real.")
	writeup.Draw(s, result.Similarity, nil)
	if r.Has(result.Consensus) {
		r.Find("Under resampling, %s of patient pairs are ambiguous (PAC). The mean silhouette is %s.",
			prose.Percent(float64(summary.PAC)), prose.Decimal(summary.Silhouette))
		writeup.Draw(s, result.Consensus, nil)
	}
	writeup.Draw(s, result.Subtypes, nil)
	writeup.Draw(s, result.ClusterCounts, nil)
	outcomes.ReportSubtypes(r)
	reportAgreement(r)
	if r.Has(result.FeatureValues) {
		s = r.Section("Markers", "The features that best carry the structure of the fused similarity, in each layer. "+
			"Their scores are in the result “features”.")
		writeup.Draw(s, result.FeatureValues, nil)
	}
	enrichment.Report(r, "The markers' genes are")
}

func reportAgreement(r *writeup.Report) {
	rows := slices.Collect(writeup.Where(writeup.Rows(r, result.Agreements), func(a result.Agreement) bool { return a.Of == ofSubtypes }))
	s := r.Section("Agreement", "Each layer helped make the subtypes, so agreement with a layer is descriptive, and has no p-value here.")
	writeup.FirstOf(rows).AddTo(s, "The subtypes against single layers and clinical columns.", string(result.Agreements),
		[]string{"With", "Source", "Patients", "NMI", "Adjusted Rand", "p"}, agreementCells)
	for _, a := range rows {
		if a.Source != "layer" && !a.NMI.IsNull() {
			r.Find("Against %s, in %s, the subtypes have a normalised mutual information (NMI) of %s and an adjusted Rand index of %s.",
				a.With, prose.Count(a.Patients, "patient"), prose.Decimal(a.NMI), prose.Decimal(a.ARI))
		}
	}
}

func agreementCells(a result.Agreement) []string {
	p := prose.None
	if a.Source != "layer" {
		p = writeup.Probability(a.PValue)
	}
	return []string{a.With, a.Source, prose.Whole(a.Patients), prose.Decimal(a.NMI), prose.Decimal(a.ARI), p}
}

const (
	montiPaper = "Monti et al. (2003). Consensus clustering: a resampling-based method for class discovery and visualization of gene expression microarray data. Mach. Learn."
	mcfsPaper  = "Cai, Zhang and He (2010). Unsupervised feature selection for multi-cluster data. KDD."
)

// describe writes the methods paragraph. Fusion ends the sentence "They were fused …", and cites as it does.
func describe(r *writeup.Report, o model.SubtypeOptions, summary result.SubtypeSummary, fusion func() string) {
	input.DescribeLayers(r, o.Seed, o.Layers, summary.Layers)
	scaling := "z-scored features"
	if r.Job.CountNotes("not_standardized") > 0 || slices.ContainsFunc(o.Layers, func(l model.SubtypeLayer) bool { return !l.Standardize }) {
		scaling = "the features, z-scored except where the request or the notes say otherwise"
	}
	r.Say("Patient affinities came from Euclidean distances on %s, with K = %d neighbours and μ = %g.", scaling, o.Neighbors, o.KernelWidth)
	if r.Job.CountNotes("missing_layers") > 0 {
		r.Say("Where a patient lacked a layer, its affinities there were filled with the mean of the other layers.")
	}
	if len(o.Layers) > 1 {
		r.Say("They were fused %s.", fusion())
	} else {
		r.Say("With one layer, there was nothing to fuse.")
	}
	clustering, choice := "spectral clustering", "the number requested"
	if o.Resamples > 0 {
		clustering = fmt.Sprintf("consensus spectral clustering %s of %s random 80%% subsets", r.Cite(montiPaper), prose.Whole(o.Resamples))
	}
	if o.Clusters == 0 {
		choice = "the number with the largest scaled eigengap"
	}
	r.Say("Patients were divided by %s into %s, %s.", clustering, prose.Count(summary.Subtypes, "subtype"), choice)
	if o.FeaturesPerLayer > 0 {
		r.Say("Up to %d markers were chosen in each layer by MCFS %s.", o.FeaturesPerLayer, r.Cite(mcfsPaper))
	}
	enrichment.Describe(r, "The markers' genes", o.EnrichmentOptions)
	outcomes.Describe(r, o.ClinicalOptions)
}
