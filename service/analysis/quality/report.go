package quality

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

func report(r *writeup.Report, request model.QualityRequest, summary result.QualitySummary) {
	r.Subject = "Quality control"
	for _, note := range r.Job.Notes {
		if note.Code == strangersNote {
			r.Find("%s Its ids are such as %s.", note.Message, prose.Few(note.Examples))
		}
	}
	reportLayers(r, summary)
	reportSamples(r)
	reportTraits(r, summary)
	input.DescribeLayers(r, request.Seed, request.Layers, summary.Layers)
	r.Say("Samples were flagged by their Euclidean distances to the others, and by their share of gaps.")
	if r.Has(string(result.ComponentTraits)) {
		r.Say("Each of a layer's first %d principal components was tested against each clinical column by an F test, "+
			"with Benjamini–Hochberg correction within the layer.", components)
	}
	ReportAgreement(r)
}

func reportLayers(r *writeup.Report, summary result.QualitySummary) {
	s := r.Section("Layers", "Check that each layer was taken for what it is. If not, set its transform, zeros or normalize.")
	all := writeup.Top[result.LayerSummary]{Items: summary.Layers, Total: len(summary.Layers)}
	all.AddTo(s, "The layers after preparation.", "", []string{"Layer", "Features", "Samples", "Preparation"},
		func(l result.LayerSummary) []string {
			return []string{l.Name, prose.Whole(l.Features), prose.Whole(l.Samples), l.Description}
		})
}

var flagFindings = []struct{ flag, what string }{
	{result.FlagOutlier, "lay far from the others"},
	{result.FlagDuplicate, "nearly repeated another"},
	{result.FlagSparse, "lacked most values"},
}

func reportSamples(r *writeup.Report) {
	flagged := slices.Collect(writeup.Where(writeup.Rows(r, result.SampleQualities),
		func(q result.SampleQuality) bool { return len(q.Flags) > 0 }))
	if len(flagged) == 0 {
		r.Find("No sample is flagged as an outlier, as a duplicate or as sparse.")
	}
	for _, finding := range flagFindings {
		var samples []string
		for _, q := range flagged {
			if slices.Contains(q.Flags, finding.flag) {
				samples = append(samples, q.Sample+" ("+q.Layer+")")
			}
		}
		if samples != nil {
			r.Find("%s %s: %s.", prose.Count(len(samples), "sample"), finding.what, prose.Few(samples))
		}
	}
	s := r.Section("Samples", "A flag is a reason to look at a sample, not to drop it: a rare kind of tumour is an outlier too.")
	writeup.Draw(s, result.SampleQualities, nil)
	writeup.FirstOf(flagged).AddTo(s, "Flagged samples.", string(result.SampleQualities),
		[]string{"Sample", "Layer", "Flags", "Median correlation", "Nearest"}, func(q result.SampleQuality) []string {
			nearest := cmp.Or(string(q.Nearest), prose.None)
			return []string{q.Sample, q.Layer, strings.Join(q.Flags, ", "), prose.Decimal(q.MedianCorrelation), nearest}
		})
}

func reportTraits(r *writeup.Report, summary result.QualitySummary) {
	if !r.Has(string(result.ComponentTraits)) {
		return
	}
	found := slices.Collect(writeup.Where(writeup.Rows(r, result.ComponentTraits),
		func(t result.ComponentTrait) bool { return t.QValue <= significance.Level }))
	slices.SortStableFunc(found, func(a, b result.ComponentTrait) int {
		return cmp.Compare(b.RSquared*b.Variance, a.RSquared*a.Variance)
	})
	for _, layer := range summary.Layers {
		findTraits(r, layer.Name, found)
	}
	s := r.Section("Traits", "Principal components are the main ways in which the samples differ. "+
		"A technical column that explains one is a batch effect: name it in the layer's batch.")
	writeup.Draw(s, result.ComponentTraits, nil)
	writeup.FirstOf(found).AddTo(s, "Columns that show in a component, by the share of the layer that they explain there.",
		string(result.ComponentTraits), []string{"Layer", "Component", "Variance", "Column", "R²", "q"},
		func(t result.ComponentTrait) []string {
			return []string{
				t.Layer, strconv.Itoa(t.Component), prose.Percent(float64(t.Variance)), t.Trait,
				prose.Decimal(t.RSquared), writeup.Probability(t.QValue),
			}
		})
}

// findTraits names the three strongest traits of a layer, each with its strongest component.
func findTraits(r *writeup.Report, layer string, strongestFirst []result.ComponentTrait) {
	var named, effects []string
	for _, t := range strongestFirst {
		if t.Layer == layer && len(named) < 3 && !slices.Contains(named, t.Trait) {
			named = append(named, t.Trait)
			effects = append(effects, fmt.Sprintf("%s explains %s of principal component %d (%s)",
				t.Trait, prose.Percent(float64(t.RSquared)), t.Component, writeup.Equation("q", t.QValue)))
		}
	}
	if named == nil {
		r.Find("In %s, no clinical column shows in the first %d principal components.", layer, components)
	} else {
		r.Find("In %s, %s.", layer, prose.Series(effects))
	}
}
