package figure

import (
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
)

// moduleFigures takes the study's subtypes for traits, and up to 300 of its genes for modules.
func (s study) moduleFigures() (traits, preservation Figure) {
	random := seeded()
	var correlations []result.ModuleTrait
	var preserved []result.Preservation
	for layer := range s.layers {
		for module := 1; module <= min(s.genes, 300); module++ {
			preserved = append(preserved, result.Preservation{
				Module: module, Layer: s.name(layer), Genes: 5 + random.IntN(2000), ZSummary: result.Number(12 + 9*random.NormFloat64()),
			})
			for trait := range s.subtypes {
				p := result.Number(random.Float64())
				correlations = append(correlations, result.ModuleTrait{
					Module: module, Layer: s.name(layer), Trait: s.name(trait), Correlation: 2*p - 1, PValue: p, QValue: p,
				})
			}
		}
	}
	return ModuleTraits(slices.Values(correlations)), Preservation(preserved)
}

func TestModuleFiguresAreLegible(t *testing.T) {
	for name, s := range studies {
		t.Run(name, func(t *testing.T) {
			traits, preservation := s.moduleFigures()
			checkLayout(t, traits)
			checkLayout(t, preservation)
		})
	}
}

func TestTheDotPlotSetsApartRepeatsAndWeakTerms(t *testing.T) {
	f := enrichmentOf([]result.Enrichment{
		{Term: "strong", QValue: 0.001, FoldEnrichment: 3, Overlap: 5, Representative: new(true)},
		{Term: "repeat", QValue: 0.002, FoldEnrichment: 3, Overlap: 5, Representative: new(false)},
		{Term: "weak", QValue: 0.3, FoldEnrichment: 2, Overlap: 5},
	})
	wantText(t, f, "strong|weak|")
	hollow := slices.DeleteFunc(marksOf[dots](f), func(d dots) bool { return d.pen != notSignificantPen })
	if len(hollow) != 2 {
		t.Errorf("%d dots are hollow, want the weak term's and the legend's", len(hollow))
	}
}

func TestModuleFiguresSayWhatTheyShow(t *testing.T) {
	null := result.Null()
	large, _ := studies["large"].moduleFigures()
	for want, f := range map[string]Figure{
		"Of 50 traits, the 16": large,
		"Module 2|sex: male|age|−0.61|–": ModuleTraits(slices.Values([]result.ModuleTrait{
			{Module: 2, Trait: "sex", Level: "male", Correlation: -0.61}, {Module: 2, Trait: "age", Correlation: null, PValue: null},
		})),
		"No module was compared":    ModuleTraits(slices.Values([]result.ModuleTrait{})),
		"|77|":                      Preservation([]result.Preservation{{Module: 77, Genes: 30, ZSummary: 4}}),
		"No module could be tested": Preservation([]result.Preservation{{Module: 1, Genes: 30, ZSummary: null}}),
	} {
		wantText(t, f, want)
		checkLayout(t, f)
	}
}

func TestCurvesOfOneTestAmongManyGiveItsQ(t *testing.T) {
	test := result.SurvivalTest{PValue: 0.004, PPermutation: 0.005, QValue: 0.13, ChiSquare: 8, DF: 1}
	wantText(t, KaplanMeier(result.Comparison{SurvivalTest: test}), "Log-rank test: permutation p = 0.0050; χ²")
	test.Feature = "MYC"
	wantText(t, KaplanMeier(result.Comparison{SurvivalTest: test}), "q = 0.13 among")
	test.Feature, test.Module = "", 3
	wantText(t, KaplanMeier(result.Comparison{SurvivalTest: test}), "Unadjusted log-rank test of a median split: permutation p = 0.0050; q = 0.13")
}
