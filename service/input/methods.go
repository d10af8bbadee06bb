package input

import (
	"fmt"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

// DescribeLayers opens a methods paragraph. Layers that were prepared alike share a sentence.
func DescribeLayers[L any, P model.LayerOptions[L]](r *writeup.Report, seed uint64, layers []L, prepared []result.LayerSummary) {
	r.Say("Data were analysed with Nacre %s, with seed %d.", r.Job.Version, seed)
	var recipes, sizes []string
	layersOf := map[string][]string{}
	for i, summary := range prepared {
		recipe := preparation(*P(&layers[i]).Preparation(), summary)
		if layersOf[recipe] == nil {
			recipes = append(recipes, recipe)
		}
		layersOf[recipe] = append(layersOf[recipe], summary.Name)
		sizes = append(sizes, fmt.Sprintf("%s in %s (%s)",
			prose.Count(summary.Features, "feature"), prose.Count(summary.Samples, "sample"), summary.Name))
	}
	for _, recipe := range recipes {
		names := layersOf[recipe]
		r.Say("In the %s %s, %s.", prose.Series(names), prose.Plural(len(names), "layer"), recipe)
	}
	r.Say("This left %s.", prose.Series(sizes))
}

var transforms = map[string]string{
	"none":    "values were not transformed",
	"log2":    "values were transformed to log2(x + 1)",
	"log_cpm": "counts were transformed to log2(counts per million + 1), keeping features that reach 1 per million in at least 20% of samples",
}

var imputations = map[string]string{
	"knn": "the mean of the 10 nearest features", "mean": "the feature's mean", "min": "the feature's minimum", "zero": "zero",
}

func preparation(l model.Layer, done result.LayerSummary) string {
	top := ""
	if l.TopFeatures > 0 {
		top = fmt.Sprintf("; at most the %s most variable were kept", prose.Whole(l.TopFeatures))
	}
	return fmt.Sprintf("%s; any repeated ids were merged by their %s; constant features and those with over %s missing were removed%s; and any gaps were filled with %s",
		transforms[done.Transform], l.Duplicates, prose.Percent(l.MaxMissing), top, imputations[l.Impute])
}
