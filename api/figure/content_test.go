package figure

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
)

func TestFiftySubtypesHaveFiftyColors(t *testing.T) {
	seen := map[color.RGBA]int{}
	for subtype := range 51 {
		if other, taken := seen[color.RGBA(groupColor(subtype))]; taken {
			t.Errorf("subtypes %d and %d share a colour", other, subtype)
		}
		seen[color.RGBA(groupColor(subtype))] = subtype
	}
}

// The times are 1, 2, 2, 2+, 3 and 4+.
var sixPatients = result.Group{Name: "3", Patients: 6, Curve: []result.CurvePoint{
	{Time: 1, AtRisk: 6, Events: 1, Survival: 5.0 / 6},
	{Time: 2, AtRisk: 5, Events: 2, Censored: 1, Survival: 0.5},
	{Time: 3, AtRisk: 2, Events: 1, Survival: 0.25},
	{Time: 4, AtRisk: 1, Censored: 1, Survival: 0.25},
}}

func TestKaplanMeier(t *testing.T) {
	c := result.Comparison{TimeUnit: "years", Groups: []result.Group{sixPatients}, SurvivalTest: result.SurvivalTest{
		Split: result.SplitSubtypes, ChiSquare: 21.591, DF: 2, PValue: 2.0492e-5, PPermutation: 7e-5,
	}}
	f := KaplanMeier(c)
	wantText(t, f, "Survival by subtype|Log-rank test: permutation p = 7.0 × 10|−5|; χ² = 21.59 on 2 df, p = 2.0 × 10|−5|")
	wantText(t, f, "|0.0|0.5|1.0|1.5|2.0|2.5|3.0|3.5|4.0|Time (years)|Number at risk|Subtype 3|6|6|6|5|5|2|2|1|1|")
	if !slices.ContainsFunc(marksOf[path](f), func(p path) bool { return p.stroke == groupColor(3) }) {
		t.Error("the curve lacks its subtype's colour")
	}

	c.SurvivalTest = result.SurvivalTest{Split: result.SplitMean, Module: 4, Layer: "mrna", PValue: result.Null(), Reason: "There is one group."}
	wantText(t, KaplanMeier(c), "Survival by mean of module 4 (mrna)|No log-rank test: There is one group.")
}

func TestCurveStepsDownAtEventsAndMarksCensoring(t *testing.T) {
	g, p := curve{points: sixPatients.Curve}, panel{box{0, 0, 40, 120}, interval{0, 4}, interval{0, 1}}
	want := []point{{0, 0}, {10, 0}, {10, 20}, {20, 20}, {20, 60}, {30, 60}, {30, 90}, {40, 90}, {40, 90}}
	if got := g.steps(p, func(at result.CurvePoint) result.Number { return at.Survival }); !slices.Equal(got, want) {
		t.Errorf("the steps are %v, want %v", got, want)
	}
	if got := g.censorMarks(p); len(got) != 2 || got[0][0].x != 20 || got[1][0].x != 40 {
		t.Errorf("the censor marks are %v, want them at 20 and 40", got)
	}
}

func TestSamplesAreOrderedBySubtypeThenSilhouette(t *testing.T) {
	c := bySubtype([]string{"unknown", "a", "b", "c"}, Subtypes{Patients: []result.Patient{
		{Sample: "absent", Subtype: 2}, {Sample: "a", Subtype: 3}, {Sample: "b", Subtype: 1, Silhouette: 0.1}, {Sample: "c", Subtype: 1, Silhouette: 0.4},
	}})
	if !slices.Equal(c.order, []int{3, 2, 1, 0}) || !slices.Equal(c.blocks, []block{{1, 0, 2}, {3, 2, 3}, {0, 3, 4}}) {
		t.Errorf("the cohort is %+v", c)
	}
}

func TestDiagonalDoesNotWashOutSimilarity(t *testing.T) {
	for _, patients := range []int{60, 2 * maxCells} {
		s := study{patients: patients, subtypes: 2}
		cells := marksOf[raster](drawn(Similarity(s.pairs(), Subtypes{Patients: s.cohort()}, "")))[0].pixels
		last := cells.Rect.Dx() - 1
		if within, between := cells.ColorIndexAt(1, 0), cells.ColorIndexAt(last, 0); within <= colorLevels/2 || between > colorLevels/2+1 {
			t.Errorf("%d patients: the shade is %d within a subtype and %d between two", patients, within, between)
		}
	}
}

func TestAveragingLeavesOutNulls(t *testing.T) {
	m := study{patients: 2 * maxCells}.matrix([]string{"a:b"}, nil, func(_, j int) float64 {
		if j < 3 {
			return math.NaN()
		}
		return float64(j)
	})
	cells, _, _ := averaged(m, []int{0}, bySubtype(m.Samples, Subtypes{}).order)
	if len(cells) != maxCells || !math.IsNaN(cells[0]) || cells[1] != 3 || cells[2] != 4.5 {
		t.Errorf("%d cells begin with %v, want NaN, 3, 4.5", len(cells), cells[:3])
	}
}

func TestMarkersAreGroupedByLayerThenPeak(t *testing.T) {
	s := study{patients: 2, subtypes: 2, layers: 30, name: plainName}
	m := result.Matrix{Samples: s.samples(), Features: []string{"late", "chr1:5", "early"}, Layers: []string{"rna", "cnv", "rna"}, Scan: result.Dense([]float32{0, 1, 0, 0, 1, 0}, 2)}
	wantText(t, drawn(Markers(m, Subtypes{Patients: s.cohort()})), "rna|early|late|cnv|chr1:5")
	wantText(t, drawn(Markers(s.markers(), Subtypes{Patients: s.cohort()})), "Of 450 features, at most the first 10 of each layer")
}

func TestTermName(t *testing.T) {
	for _, c := range [][3]string{
		{"GO:0000002", "mitochondrial genome maintenance", "mitochondrial genome maintenance"},
		{"R-HSA-69278", "Cell Cycle", "Cell Cycle"},
		{"GO:0000002", "https://example.org/GO:0000002", "GO:0000002"},
		{"GO:0000002", "", "GO:0000002"},
		{"ZNF143", "NA", "ZNF143"},
		{"HALLMARK_HYPOXIA", "Genes up-regulated in low oxygen", "HALLMARK_HYPOXIA"},
	} {
		if got := termName(result.Enrichment{Term: c[0], Description: c[1]}); got != c[2] {
			t.Errorf("%q, described as %q, is named %q", c[0], c[1], got)
		}
	}
}

func TestOneModuleDoesNotCrowdOutAnother(t *testing.T) {
	rows := []result.Enrichment{{Module: 2, Term: "weak", QValue: 0.04, UsedAsPrior: true}}
	for i := range 30 {
		rows = append(rows, result.Enrichment{Module: 1, Term: plainName(i), QValue: result.Number(30-i) / 1e4})
	}
	f := enrichmentOf(rows)
	wantText(t, f, "GENE21|GENE20|weak")
	wantText(t, f, "The top 11 of 31 results by q-value, at most 10 for each module.")
	wantText(t, f, "also used as a prior")

	rows[0].QValue = 0.06
	wantText(t, enrichmentOf(rows), "Not significant (q > 0.05): 1 of those drawn.")
}

func TestNetworkMergesDirectionsAndKeepsToItsModule(t *testing.T) {
	got := linksAmong([]string{"A", "B", "C"}, 1, slices.Values([]result.Edge{
		{Module: 1, Gene: "B", Neighbor: "A", Weight: 0.3, PriorScore: 0.1},
		{Module: 1, Gene: "A", Neighbor: "B", Weight: 0.2},
		{Module: 1, Gene: "A", Neighbor: "not drawn", Weight: 0.2},
		{Module: 2, Gene: "A", Neighbor: "C", Weight: 0.2},
	}))
	if want := []link{{from: 0, to: 1, weight: 0.3, supported: true}}; !slices.Equal(got, want) {
		t.Errorf("the links are %v, want %v", got, want)
	}
	wantText(t, networkOf(studies["large"].module()), "The 40 with the highest kME of 3,000 genes")
}
