package figure

import (
	"fmt"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
)

// qualityFigures takes the study's subtypes for batches, and its genes for traits.
func (s study) qualityFigures() []Figure {
	random := seeded()
	next := func() result.Number { return result.Number(random.Float64()) }
	var samples []result.SampleQuality
	var traits []result.ComponentTrait
	var pairs []result.LayerAgreement
	for l := range s.layers {
		for i, p := range s.cohort() {
			samples = append(samples, result.SampleQuality{
				Sample: p.Sample, Layer: s.name(l), PC1: p.PC1, PC2: p.PC2, Offset: next(), MedianCorrelation: next(),
				Trait: "batch", Level: result.Text(s.name(p.Subtype)),
				Flags: map[int][]string{3: {result.FlagOutlier, result.FlagSparse}}[i],
			})
		}
		for i := range 5 * min(s.genes, 50) {
			traits = append(traits, result.ComponentTrait{
				Layer: s.name(l), Component: 1 + i%5, Variance: 0.1, Trait: s.name(i / 5), RSquared: next(), QValue: next(),
			})
		}
		for other := range l {
			pairs = append(pairs, result.LayerAgreement{Layer: s.name(other), Other: s.name(l), RV: next(), PValue: next()})
		}
	}
	return []Figure{SampleQuality(samples), ComponentTraits(traits), LayerAgreement(pairs)}
}

func TestQualityFiguresAreLegible(t *testing.T) {
	for name, s := range studies {
		t.Run(name, func(t *testing.T) {
			s.patients = min(s.patients, 500)
			for _, f := range s.qualityFigures() {
				checkLayout(t, f)
			}
		})
	}
}

func TestQualityFiguresSayWhatTheyShow(t *testing.T) {
	null := result.Null()
	samples := studies["usual"].qualityFigures()[0]
	for i, c := range []struct {
		figure Figure
		want   string
	}{
		{samples, "batch: GENE3 (n = 30)|Outlier (n = 1)|Sparse (n = 1)"},
		{SampleQuality([]result.SampleQuality{{PC1: null}}), "No sample has"},
		{SampleQuality([]result.SampleQuality{{PC2: null, MedianCorrelation: null}}), "Samples (n = 1)"},
		{ComponentTraits([]result.ComponentTrait{{Component: 1, Variance: 0.3, Trait: "site", RSquared: 0.61, QValue: 0.01}}), "PC1 (30%)|site|0.61*"},
		{ComponentTraits(nil), "No trait"},
		{LayerAgreement([]result.LayerAgreement{{Layer: "a", Other: "b", RV: 0.4, PValue: 0.2}}), "a|b|0.40|"},
		{LayerAgreement([]result.LayerAgreement{{Layer: "a", Other: "b", RV: null, PValue: null}}), "a|b|–|"},
		{LayerAgreement(nil), "no two layers"},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			wantText(t, c.figure, c.want)
			checkLayout(t, c.figure)
		})
	}
}
