package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
)

// groupFigures draws made-up results in which every third test is significant.
func groupFigures(subtypes, features int, name func(int) string) map[string]Figure {
	var (
		names       = Naming{GroupBy: "column"}
		differences []result.Differential
		pathways    []result.Pathway
		mutations   []result.Mutation
		calls       []result.MutationCall
		sequenced   = map[string]int{}
		model       = result.Comparison{Concordance: 0.7}
	)
	random := seeded()
	for g := range subtypes {
		subtype := name(g)
		names.Groups, sequenced[subtype] = append(names.Groups, subtype), 40
		for i := range features {
			q := result.Number(0.5)
			if i%3 == 0 {
				q = result.Number(math.Pow(10, -2-40*random.Float64()))
			}
			log, effect := result.Number(math.Log10(float64(q))), random.NormFloat64()
			differences = append(differences,
				result.Differential{Subtype: subtype, Layer: name(0), Feature: name(i), Effect: result.Number(effect), Log10P: log, QValue: q})
			pathways = append(pathways, result.Pathway{
				Subtype: subtype, Term: name(i), Direction: result.DirectionOf(effect), Log10P: log, QValue: q,
			})
			mutations = append(mutations, result.Mutation{Subtype: subtype, Gene: name(i), Mutated: 1, Patients: 40, Others: 40, Log10P: log, QValue: q})
			calls = append(calls, result.MutationCall{Sample: fmt.Sprint(i % 40), Subtype: subtype, Gene: name(i), Effect: "splice"})
		}
		ratio := result.Number(math.Exp(4 * random.NormFloat64()))
		model.Cox = append(model.Cox, result.CoxTerm{
			Variable: name(g / 3), Level: result.Text(subtype), HazardRatio: ratio, Lower: ratio / 9, Upper: ratio * 9, PValue: 1e-120,
			Patients: new(12_000), Events: new(3000),
		})
	}
	return map[string]Figure{
		"volcano": Volcanoes(slices.Values(differences), names), "pathways": Pathways(slices.Values(pathways), names),
		"oncoprint": Oncoprint(slices.Values(mutations), sequenced, slices.Values(calls), names), "forest": Forest(model),
	}
}

func TestGroupFiguresAreLegibleAndSmall(t *testing.T) {
	for _, figures := range []map[string]Figure{
		groupFigures(0, 0, plainName), groupFigures(1, 1, plainName), groupFigures(4, 5000, plainName),
		groupFigures(11, 40, awkwardName), groupFigures(50, 100, plainName),
	} {
		for kind, f := range figures {
			checkLayout(t, f)
			if size := len(svgOf(t, f)); size > 500_000 {
				t.Errorf("%s: the SVG has %d bytes", kind, size)
			}
		}
	}
}

func TestOnlySignificantThingsAreNamed(t *testing.T) {
	name := func(i int) string { return fmt.Sprint("name", i) }
	figures := groupFigures(1, 3, name)
	for _, kind := range []string{"volcano", "pathways"} {
		if texts := strings.Join(textsOf(t, figures[kind]), "|"); strings.Contains(texts, "name1") {
			t.Errorf("the %s names something that is not significant: %s", kind, texts)
		}
	}
	wantText(t, figures["oncoprint"], "name1|1%|n.s.")
	wantText(t, Pathways(slices.Values([]result.Pathway{{Subtype: "1", Term: "weak", RankQ: 0.001, QValue: 0.2}}), Naming{}), "No pathway reaches")
}

func TestForestNamesTermsWithoutAnEstimate(t *testing.T) {
	c := result.Comparison{SurvivalTest: result.SurvivalTest{ID: "subtypes"}, Cox: []result.CoxTerm{
		{Variable: "subtype", Level: "2", Reference: "1", HazardRatio: 2, Lower: 1.25, Upper: 3.2, PValue: 0.004},
		{Variable: "stage", Level: "2", Reference: "1", HazardRatio: result.Null(), Patients: new(5), Events: new(0)},
	}}
	f := Forest(Naming{Labels: []string{"Luminal", "Basal"}}.Relabel(c))
	wantText(t, f, "subtype, against Luminal|Basal|2.00 (1.25–3.20)|0.0040|stage, against 1|2|0 / 5|No estimate: no events")
}

func TestHeatmapsTakeLabelsAndTracks(t *testing.T) {
	for _, s := range []study{studies["usual"], studies["single"], studies["awkward"]} {
		shown := Subtypes{Patients: s.cohort(), Naming: Naming{Labels: []string{"Basal", s.name(8), s.name(9)}}}
		stage, age := result.Track{Name: s.name(9)}, result.Track{Name: "age"}
		for level := range 20 {
			stage.Levels = append(stage.Levels, s.name(level))
		}
		for i := range s.patients {
			stage.Values, age.Values = append(stage.Values, float64(i%20)), append(age.Values, []float64{30, 80, math.NaN()}[i%3])
		}
		shown.Tracks = []result.Track{stage, age}
		for _, f := range []Figure{drawn(Consensus(s.pairs(), shown)), drawn(Markers(s.markers(), shown)), Patients(shown.Patients, shown.Naming)} {
			checkLayout(t, f)
			wantText(t, f, "Basal (n = ")
		}
	}
}

func TestTracksFollowTheOrderOfThePatients(t *testing.T) {
	m := study{patients: 3}.matrix(nil, nil, func(i, j int) float64 { return float64(i + j) })
	shown := Subtypes{Tracks: []result.Track{{Name: "arm", Levels: []string{"a", "b"}, Values: []float64{0, 1, math.NaN()}}}}
	for i, sample := range m.Samples {
		shown.Patients = append(shown.Patients, result.Patient{Sample: sample, Subtype: 3 - i})
	}
	rasters := marksOf[raster](drawn(Consensus(m, shown)))
	if got := rasters[len(rasters)-1].pixels.Pix; !slices.Equal(got, []uint8{0, 2, 1}) {
		t.Errorf("the track has the shades %v", got)
	}
}
