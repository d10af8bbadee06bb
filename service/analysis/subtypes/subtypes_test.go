package subtypes_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

var threeLayers = []string{"mrna", "protein", "methylation"}

var methods = []jobkind.Kind{subtypes.HOPES, subtypes.SNF, subtypes.Joint}

var summaryOf = studytest.Summary[result.SubtypeSummary]

func checkSimilarity(t *testing.T, got model.Matrix, want studytest.Grid) {
	expect.Equal(t, "the samples", got.Samples, want[0][1:])
	worst := 0.0
	for i, row := range got.Values {
		for j, v := range row {
			worst = max(worst, math.Abs(float64(v)/studytest.Number(want[i+1][j+1])-1))
		}
	}
	if t.Logf("largest relative difference: %.1e", worst); !(worst < 1e-5) {
		t.Fail()
	}
}

// The expected matrices come from the HOPES authors' code under Octave, and from SNFtool 2.3.1.
func TestFusionMatchesItsAuthors(t *testing.T) {
	lab := studytest.New(t)
	layers := lab.SmallLayers(threeLayers...)
	for _, kind := range []jobkind.Kind{subtypes.HOPES, subtypes.SNF} {
		checkSimilarity(t, lab.Run(kind, "%s", layers).Matrix("similarity", ""), studytest.ParseGrid(t, lab.Small(string(kind.Name)+".tsv")))
	}
}

func TestRealFusionMatchesItsAuthors(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(subtypes.HOPES, "%s", lab.RealLayers("lgg", "mrna", "mirna", "protein"))
	checkSimilarity(t, job.Matrix("similarity", ""), studytest.ParseGrid(t, studytest.Reference(t, "expected/real/lgg_hopes.tsv.gz")))
}

func TestSubtypesRecoverTheTruth(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(subtypes.HOPES, `%s, "clinical": [%q], "compare": ["subtype", "age"]`, lab.SmallLayers(threeLayers...), lab.Clinical(lab.Small("clinical.tsv")))
	expect.Equal(t, "the number of subtypes", summaryOf(job).Subtypes, 3)
	truth := studytest.Rows(job, result.Agreements, with("subtype"))[0]
	if t.Logf("adjusted Rand index %.3f", truth.ARI); !(truth.ARI >= 0.85) {
		t.Fail()
	}
	expect.Equal(t, "the test for age", studytest.Rows(job, result.Agreements, with("age"))[0].Test, "kruskal_wallis")
	expect.Equal(t, "the layers compared", len(studytest.Rows(job, result.Agreements, func(a result.Agreement) bool { return a.Source == "layer" })), 3)
	if !slices.IsSortedFunc(summaryOf(job).Sizes, func(a, b int) int { return b - a }) {
		t.Errorf("the sizes %v do not fall", summaryOf(job).Sizes)
	}
}

// The expected values follow from the served matrices, by the definitions in docs/methods.md.
func TestStabilityAndSilhouette(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(subtypes.HOPES, `%s, "clusters": 4`, lab.SmallLayers(threeLayers...))
	patients, w, consensus := studytest.Rows(job, result.Subtypes), job.Matrix("similarity", "").Values, job.Matrix("consensus", "").Values
	strongest, ambiguous := 0.0, 0.0
	for i := range w {
		for j := range i {
			if strongest = max(strongest, float64(w[i][j])); consensus[i][j] > 0.1 && consensus[i][j] < 0.9 {
				ambiguous++
			}
		}
	}
	expect.Close(t, "PAC", summaryOf(job).PAC, ambiguous/(60*59/2), 1e-9)
	for i, p := range patients {
		distances, sizes, together := make([]float64, 4), make([]float64, 4), 0.0
		for j, other := range patients {
			if j != i {
				distances[other.Subtype-1] += 1 - float64(w[i][j])/strongest
				if sizes[other.Subtype-1]++; other.Subtype == p.Subtype {
					together += float64(consensus[i][j])
				}
			}
		}
		expect.Close(t, "the stability", p.Stability, together/sizes[p.Subtype-1], 1e-6)
		for c := range distances {
			distances[c] /= sizes[c]
		}
		own := distances[p.Subtype-1]
		nearest := slices.Min(slices.Delete(distances, p.Subtype-1, p.Subtype))
		expect.Close(t, "the silhouette", 1+p.Silhouette, 1+(nearest-own)/max(nearest, own), 1e-5)
	}
}

// The expected markers come from scikit-learn's lars_path.
func TestMarkersMatchScikitLearn(t *testing.T) {
	lab := studytest.New(t)
	want := lab.Grid("mcfs")[1:]
	job := lab.Run(subtypes.HOPES, `%s, "clusters": 3`, lab.SmallLayers(threeLayers...))
	markers, values := studytest.Rows(job, result.Markers), job.Matrix("feature-values", "")
	expect.Equal(t, "the number of markers", len(markers), len(want))
	for i, m := range markers {
		expect.Equal(t, "a marker", []string{m.Layer, m.Feature}, want[i][:2])
		expect.Equal(t, "its row of values", []string{values.Layers[i], values.Features[i]}, want[i][:2])
		expect.Close(t, m.Feature+"'s score", m.Score, studytest.Number(want[i][2]), 1e-3)
	}
}

func TestAllSamples(t *testing.T) {
	lab := studytest.New(t)
	complete := lab.SmallLayers(threeLayers...)
	shared, all := lab.Run(subtypes.HOPES, "%s", complete), lab.Run(subtypes.HOPES, `%s, "sample_mode": "all"`, complete)
	expect.Equal(t, "the results", all.Everything(), shared.Everything())
	part := func(name string, first, last int) string {
		return lab.Matrix(name, studytest.ParseGrid(t, lab.Small(name+".tsv")).Samples(first, last).String())
	}
	chain := studytest.Layers(part("mrna", 1, 25), part("protein", 20, 45), part("methylation", 40, 60))
	for _, kind := range methods {
		job := lab.Run(kind, `%s, "sample_mode": "all", "clinical": [%q]`, chain, lab.Clinical(lab.Small("clinical.tsv")))
		expect.Equal(t, "the patients", summaryOf(job).Patients, 60)
		expect.Equal(t, "P22's layers", studytest.Rows(job, result.Subtypes)[21].Layers, []string{"mrna", "protein"})
		expect.Equal(t, "the protein layer's patients", len(job.Matrix("similarity", "protein").Values), 26)
		job.Report()
	}
	expect.Problem(t, lab.Failure(subtypes.HOPES, `%s, "sample_mode": "all"`, studytest.Layers(part("mrna", 1, 25), part("protein", 26, 45))), problem.UnmatchedIDs, "No shared patient connects", "P01", "P26")
}

func TestAllSamplesOnBreastCancer(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(subtypes.HOPES, `%s, "sample_mode": "all", "clusters": 3, "clinical": [%q], "compare": ["label_pam50"]`,
		lab.RealLayers("brca", "mrna", "mirna", "protein"), lab.Clinical(studytest.Reference(t, "data/brca/survival.tsv")))
	pam50 := studytest.Rows(job, result.Agreements, with("label_pam50"))[0]
	if t.Logf("%d patients, NMI %.3f", summaryOf(job).Patients, pam50.NMI); summaryOf(job).Patients != 220 || !(pam50.NMI >= 0.4) {
		t.Fail()
	}
}

func TestRealSubtypesDifferInSurvival(t *testing.T) {
	lab := studytest.New(t)
	for _, c := range []struct {
		cohort string
		layers []string
		below  result.Number
	}{{"lgg", []string{"mrna", "mirna", "protein"}, 1e-4}, {"acc", []string{"mrna", "cnv", "mirna"}, 1e-2}} {
		job := lab.Run(subtypes.HOPES, `%s, "clusters": 3, "clinical": [%q]`, lab.RealLayers(c.cohort, c.layers...), lab.Clinical(studytest.Reference(t, "data/"+c.cohort+"/survival.tsv")))
		if t.Logf("%s: log-rank p %.2g, by permutation %.2g", c.cohort, summaryOf(job).PValue, summaryOf(job).PPermutation); !(summaryOf(job).PValue < c.below) {
			t.Fail()
		}
	}
}

func with(column string) func(result.Agreement) bool {
	return func(a result.Agreement) bool { return a.Of == "subtypes" && a.With == column }
}

func TestAwkwardRealCohortsHaveNoNulls(t *testing.T) {
	lab := studytest.New(t)
	for cohort, layers := range map[string][]string{"gbm_counts": {"mrna", "mirna"}, "kirc_cnv": {"cnv", "mrna"}, "kirc_pca": {"mrna", "methylation", "mirna"}} {
		job := lab.Run(subtypes.HOPES, "%s", lab.RealLayers(cohort, layers...))
		for _, text := range job.Everything() {
			expect.NoWords(t, strings.NewReplacer(`"reason":null`, "", `"source_ids":null`, "").Replace(text), "null")
		}
		if cohort == "kirc_pca" {
			expect.Note(t, job.Notes, "not_standardized")
		}
	}
}

func TestMethodsSayOnlyWhatHappened(t *testing.T) {
	lab := studytest.New(t)
	for kind, claim := range map[*jobkind.Kind]string{&subtypes.HOPES: "8 rounds", &subtypes.SNF: "20 rounds"} {
		_, paragraph := lab.Run(*kind, "%s", lab.SmallLayers(threeLayers...)).Report()
		expect.Words(t, paragraph, "In the mrna and protein layers", "were fused", claim, "39 Gaussian clouds", "most exceeded")
		_, paragraph = lab.Run(*kind, `%s, "clusters": 3, "resamples": 0`, lab.SmallLayers("mrna")).Report()
		expect.Words(t, paragraph, "nothing to fuse", "the number requested")
		expect.NoWords(t, paragraph, "were fused", "rounds", "in advance", "consensus", "log-rank", "hypergeometric")
	}
}
