package subtypes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/groups"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/analysis/quality"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

// report writes it all. In the methods paragraph, describeMethod says how the patients were divided.
func report(r *writeup.Report, o model.SubtypeOptions, summary result.SubtypeSummary, describeMethod func()) {
	reportResults(r, summary)
	describe(r, o, summary, describeMethod)
	quality.ReportAgreement(r)
	if caution := Caution(r.Job); caution != "" {
		r.Findings = slices.Insert(r.Findings, 0, caution+" The groups below may be no more than cuts through one cloud of patients.")
	}
}

func reportResults(r *writeup.Report, summary result.SubtypeSummary) {
	findStructure(r, summary)
	findNotes(r, noComponents, smallCohort, disconnectedGraph, smallSubtypes)
	s := r.Section("Subtypes", "Clustering always finds groups. Blocks in the similarity, and a clean consensus, are signs that these are real.")
	writeup.Draw(s, result.Similarity, nil)
	if r.Has(result.Consensus) {
		r.Find("When the patients are resampled, %s of their pairs are sometimes together and sometimes apart (PAC; lower is more stable).",
			prose.Percent(float64(summary.PAC)))
		s.Lead += " The mean silhouette is " + prose.Decimal(summary.Silhouette) + ", where 0 means overlap and 1 full separation."
		writeup.Draw(s, result.Consensus, nil)
	}
	writeup.Draw(s, result.Subtypes, nil)
	writeup.Draw(s, result.ClusterCounts, nil)
	reportFactors(r)
	groups.Report(r, groups.Roster{Names: subtypeNames(len(summary.Sizes)), Sizes: summary.Sizes, Numbered: true})
	outcomes.ReportSubtypes(r)
	reportAgreement(r)
	if r.Has(result.FeatureValues) {
		s = r.Section("Markers", "The features that best carry the structure of the similarity, in each layer. "+
			"Their scores are in the result “features”.")
		writeup.Draw(s, result.FeatureValues, nil)
	}
	if reportsEnrichment(r) {
		enrichment.Report(r, "The markers' genes are")
	}
}

// reportsEnrichment is true where pathways have nothing to say: features reach genes only through
// feature_genes, or the job is older than they are.
func reportsEnrichment(r *writeup.Report) bool {
	return r.Has(string(result.Enrichments)) && !groups.HasPathways(r)
}

func findStructure(r *writeup.Report, summary result.SubtypeSummary) {
	layers, patients := prose.Count(len(summary.Layers), "layer"), prose.Count(summary.Patients, "patient")
	switch {
	case Caution(r.Job) != "":
		r.Find("From %s, the %s were cut into %d groups of sizes %s.", layers, patients, summary.Subtypes, prose.Wholes(summary.Sizes))
	case summary.StructureP.IsNull():
		r.Find("From %s, the %s were divided into %d subtypes of sizes %s. Whether these are distinct was not tested.",
			layers, patients, summary.Subtypes, prose.Wholes(summary.Sizes))
	default:
		r.Find("From %s, the %s fall into %d subtypes of sizes %s.", layers, patients, summary.Subtypes, prose.Wholes(summary.Sizes))
		r.Find("They are more clustered than patients without subtypes would be "+
			"(%s against one Gaussian cloud; the test can give no less than %g).",
			writeup.Equation("p", summary.StructureP), 1.0/(joint.Clouds+1))
	}
}

// findNotes repeats, as findings, the notes with those codes.
func findNotes(r *writeup.Report, codes ...string) {
	for _, note := range r.Job.Notes {
		if slices.Contains(codes, note.Code) {
			r.Find("%s", note.Message)
		}
	}
}

func reportAgreement(r *writeup.Report) {
	rows := slices.Collect(writeup.Where(writeup.Rows(r, result.Agreements), func(a result.Agreement) bool { return a.Of == ofSubtypes }))
	s := r.Section("Agreement", "The normalised mutual information (NMI) and the adjusted Rand index are 1 for the same groups, "+
		"and near 0 for unrelated ones. Each layer helped make the subtypes, so agreement with a layer has no p-value.")
	columns := []string{"With", "Source", "Patients", "NMI", "Adjusted Rand", "p"}
	if r.Has(string(result.Characteristics)) { // whose test also suits small cells, so that a column has one p-value
		columns = columns[:len(columns)-1]
	}
	writeup.FirstOf(rows).AddTo(s, "The subtypes against single layers and clinical columns.", string(result.Agreements),
		columns, func(a result.Agreement) []string { return agreementCells(a)[:len(columns)] })
	clinical := slices.DeleteFunc(rows, func(a result.Agreement) bool { return a.Source == "layer" || a.NMI.IsNull() })
	if len(clinical) == 0 {
		return
	}
	best := slices.MaxFunc(clinical, func(a, b result.Agreement) int { return cmp.Compare(a.ARI, b.ARI) })
	r.Find("The compared column that is closest to the subtypes is %s, with an adjusted Rand index of %s in %s "+
		"(0 is chance, and 1 the same groups).", best.With, prose.Decimal(best.ARI), prose.Count(best.Patients, "patient"))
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

func describe(r *writeup.Report, o model.SubtypeOptions, summary result.SubtypeSummary, describeMethod func()) {
	input.DescribeLayers(r, o.Seed, o.Layers, summary.Layers)
	describeMethod()
	choice := "the number with the largest scaled eigengap" // in a job that is older than the test of structure
	if !summary.StructureP.IsNull() {
		choice = "the number whose relative eigengap most exceeded that of the clouds"
		subset := ""
		if summary.Patients > joint.MostTested {
			subset = fmt.Sprintf(", on %s random patients", prose.Whole(joint.MostTested))
		}
		r.Say("To test for any clusters, the spectrum of the patients' neighbour graph in the layers' joint factors was compared "+
			"with those of %d Gaussian clouds of the same covariance%s.", joint.Clouds, subset)
	}
	if o.Clusters > 0 {
		choice = "the number requested"
	}
	r.Say("There were %s, %s.", prose.Count(summary.Subtypes, "subtype"), choice)
	if o.FeaturesPerLayer > 0 {
		r.Say("MCFS %s chose up to %s in each layer.", r.Cite(mcfsPaper), prose.Count(o.FeaturesPerLayer, "marker"))
	}
	if reportsEnrichment(r) {
		enrichment.Describe(r, "The markers' genes", o.EnrichmentOptions)
	}
	groups.Describe(r, o.GroupOptions, o.EnrichmentOptions)
	outcomes.Describe(r, o.ClinicalOptions)
}
