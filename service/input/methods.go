package input

import (
	"fmt"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

const combatPaper = "Johnson, Li and Rabinovic (2007). Adjusting batch effects in microarray expression data " +
	"using empirical Bayes methods. Biostatistics."

// DescribeLayers opens a methods paragraph, in which layers that were prepared alike share a sentence.
// A layer whose scale is in doubt is a finding too.
func DescribeLayers[L any, P model.LayerOptions[L]](r *writeup.Report, seed uint64, layers []L, prepared []result.LayerSummary) {
	r.Say("Data were analysed with Nacre %s, with seed %d.", r.Job.Version, seed)
	if maps := idMapsOf(r.Job); len(maps) > 0 {
		r.Say("Ids were translated to gene symbols with %s.", prose.Series(maps))
	}
	var recipes, sizes []string
	layersOf := map[string][]string{}
	for i, done := range prepared {
		recipe := scaling(done) + "; " + filtering(*P(&layers[i]).Preparation())
		if done.Batch != "" {
			recipe += ". Then " + correcting(done, " "+r.Cite(combatPaper))
		}
		if layersOf[recipe] == nil {
			recipes = append(recipes, recipe)
		}
		layersOf[recipe] = append(layersOf[recipe], done.Name)
		sizes = append(sizes, fmt.Sprintf("%s in %s (%s)",
			prose.Count(done.Features, "feature"), prose.Count(done.Samples, "sample"), done.Name))
	}
	for _, recipe := range recipes {
		names := layersOf[recipe]
		r.Say("In the %s %s, %s.", prose.Series(names), prose.Plural(len(names), "layer"), recipe)
	}
	for _, done := range prepared {
		if absent := len(done.AbsentSamples); absent > 0 {
			r.Say("The %s layer was taken to be absent in %s with next to no values.", done.Name, prose.Count(absent, "sample"))
		}
		if done.Scale == result.AmbiguousScale {
			r.Find("In the %s layer, %s", done.Name, ambiguousAdvice)
		}
	}
	r.Say("This left %s.", prose.Series(sizes))
}

func idMapsOf(job model.Job) (names []string) {
	for _, input := range job.Inputs {
		if input.Kind == model.InputKind(dataset.KindIDMap) {
			names = append(names, input.Name)
		}
	}
	return names
}

// describe puts a layer's choices into a sentence.
func describe(done result.LayerSummary) string {
	text := scaling(done)
	if done.Batch != "" {
		text += "; " + correcting(done, "")
	}
	return strings.ToUpper(text[:1]) + text[1:] + "."
}

var scales = map[preprocess.Scale]string{
	preprocess.Counts:      "counts or other amounts",
	preprocess.Intensities: "intensities",
	preprocess.Fractions:   "fractions",
	preprocess.Calls:       "discrete calls",
	preprocess.Continuous:  "logarithms, ratios or scores",
}

var transforms = map[preprocess.Transform]string{
	preprocess.None: "were not transformed",
	preprocess.Log2: "were transformed to log2(x + 1)",
	preprocess.LogCPM: "were transformed to log2(counts per million + 1), " +
		"keeping features that reach 1 per million in at least 20% of samples",
}

func scaling(done result.LayerSummary) string {
	text := "values "
	if scale, known := scales[preprocess.Scale(done.Scale)]; known {
		text += "were taken to be " + scale + ", and "
	}
	text += transforms[preprocess.Transform(done.Transform)]
	if preprocess.Zeros(done.Zeros) == preprocess.ZerosMissing {
		text += "; zeros counted as missing"
	}
	if preprocess.Normalization(done.Normalize) == preprocess.NormalizeMedian {
		text += "; each sample's median offset from the feature means was subtracted"
	}
	return text
}

var imputations = map[string]string{
	"knn": "the mean of the 10 nearest features", "mean": "the feature's mean", "min": "the feature's minimum", "zero": "zero",
}

func filtering(l model.Layer) string {
	top := ""
	if l.TopFeatures > 0 {
		top = fmt.Sprintf("; at most the %s most variable were kept", prose.Whole(l.TopFeatures))
	}
	return fmt.Sprintf("any repeated ids were merged by their %s; constant features and those with over %s missing were removed%s; "+
		"and any gaps were filled with %s", l.Duplicates, prose.Percent(l.MaxMissing), top, imputations[l.Impute])
}

func correcting(done result.LayerSummary, citation string) string {
	text := fmt.Sprintf("the effects of %s were removed by parametric ComBat%s", done.Batch, citation)
	if len(done.Protect) > 0 {
		text += ", keeping those of " + prose.Series(done.Protect)
	}
	return text
}
