package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

// fusionRequest has the fields of both methods.
type fusionRequest struct {
	analysis.HOPESRequest
	Iterations int `json:"iterations"`
}

func (b *builder) subtypes() {
	var request fusionRequest
	b.err, b.Subtitle = json.Unmarshal(b.Job.Request, &request), "Patient subtypes by "+strings.ToUpper(string(b.Job.Kind))
	summary, patients := b.Job.Summary, rowsOf(b, result.Subtypes)
	sizes := make([]string, len(summary.Sizes))
	for i, size := range summary.Sizes {
		sizes[i] = whole(size)
	}
	b.find("From %s, the %s fall into %s of sizes %s.", count(len(summary.Layers), "layer"), count(summary.Patients, "patient"), count(summary.Subtypes, "subtype"), series(sizes))

	s := b.section("Subtypes", "Clustering always finds groups. Blocks in the similarity, and a clean consensus, are signs that these are real.")
	b.draw(s, figure.Similarity(b.matrix(result.Similarity), patients, "Fused patient similarity"))
	if b.has(result.Consensus) {
		b.find("Under resampling, %s of patient pairs are ambiguous (PAC). The mean silhouette is %s.", percent(float64(summary.PAC)), decimal(summary.Silhouette))
		b.draw(s, figure.Consensus(b.matrix(result.Consensus), patients))
	}
	b.draw(s, figure.Patients(patients))
	b.draw(s, figure.ClusterCounts(rowsOf(b, result.ClusterCounts)))
	b.subtypeSurvival()
	b.agreement()
	b.markers(patients)
	b.enrichment("The markers' genes are")
	b.subtypeMethods(request)
}

func (b *builder) subtypeSurvival() {
	if !b.has(string(result.SurvivalTests)) {
		return
	}
	c := b.comparison(string(result.SplitSubtypes))
	if c.PValue.IsNull() {
		b.find("The subtypes' survival could not be compared: %s.", c.Reason)
		return
	}
	p := equation("p", c.PValue) + " by the χ² approximation"
	if !c.PPermutation.IsNull() {
		p = equation("p", c.PPermutation) + " by permutation (" + p + ")"
	}
	b.find("The log-rank test of survival between subtypes gives %s, from %s in %s.", p, count(c.Events, "event"), count(c.Patients, "patient"))
	s := b.section("Survival", "Outcomes took no part in making the subtypes.")
	if c.Reason != "" {
		s.Lead += fmt.Sprintf(" There are no hazard ratios, because %s.", c.Reason)
	}
	b.draw(s, figure.KaplanMeier(c))
	const source = "survival/subtypes"
	addTable(s, "Median survival. A dash means that the curve, or that edge of its band, stays above one half.", source, c.Groups,
		[]string{"Subtype", "Patients", "Events", strings.TrimSpace("Median " + string(c.TimeUnit)), "Lower 95% limit", "Upper 95% limit"},
		func(g result.Group) []string {
			return []string{g.Name, whole(g.Patients), whole(g.Events), measure(g.Median), measure(g.MedianLower), measure(g.MedianUpper)}
		})
	addTable(s, "Cox regression, on "+count(c.CoxPatients, "patient")+".", source, c.Cox, []string{"Variable", "Contrast", "Hazard ratio", "95% limits", "p"}, func(t result.CoxTerm) []string {
		contrast := "per unit"
		if t.Level != "" {
			contrast = fmt.Sprint(t.Level, " against ", t.Reference)
		}
		return []string{t.Variable, contrast, decimal(t.HazardRatio), decimal(t.Lower) + " to " + decimal(t.Upper), probability(t.PValue)}
	})
}

func (b *builder) agreement() {
	rows := slices.DeleteFunc(rowsOf(b, result.Agreements), func(a result.Agreement) bool { return a.Of != string(result.SplitSubtypes) })
	s := b.section("Agreement", "Each layer helped make the subtypes, so agreement with a layer is descriptive, and has no p-value here.")
	addTable(s, "The subtypes against single layers and clinical columns.", string(result.Agreements), rows, []string{"With", "Source", "Patients", "NMI", "Adjusted Rand", "p"}, func(a result.Agreement) []string {
		p := none
		if a.Source != "layer" {
			p = probability(a.PValue)
		}
		return []string{a.With, a.Source, whole(a.Patients), decimal(a.NMI), decimal(a.ARI), p}
	})
	for _, a := range rows {
		if a.Source != "layer" && !a.NMI.IsNull() {
			b.find("Against %s, in %s, the subtypes have a normalised mutual information (NMI) of %s and an adjusted Rand index of %s.",
				a.With, count(a.Patients, "patient"), decimal(a.NMI), decimal(a.ARI))
		}
	}
}

func (b *builder) markers(patients []result.Patient) {
	if b.has(result.FeatureValues) {
		s := b.section("Markers", "The features that best carry the structure of the fused similarity, in each layer. Their scores are in the result “features”.")
		b.draw(s, figure.Markers(b.matrix(result.FeatureValues), patients))
	}
}
