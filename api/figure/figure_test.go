package figure

import (
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/result"
)

// The property tests are seeded and short, unless the command line says otherwise.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "30", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var awkwardTexts = []string{
	"=1+1", "<script>alert(1)</script>", "]]>", `"double" 'single' &amp;`, "two\r\nlines", "\x00\x1b\u202e\uffff",
	"bad\xff\xfe", "$x^2$", "遺伝子発現", strings.Repeat("W", 5000), strings.Repeat("a long label ", 40),
}

func awkwardName(i int) string { return fmt.Sprint(awkwardTexts[i%len(awkwardTexts)], i) }

var studies = map[string]study{
	"usual":   {patients: 90, subtypes: 3, layers: 3, genes: 25, name: plainName},
	"single":  {patients: 1, subtypes: 1, layers: 1, genes: 1, name: plainName},
	"awkward": {patients: 400, subtypes: 10, layers: 2, genes: 60, name: awkwardName},
	"large":   {patients: 5000, subtypes: 50, layers: 16, genes: 3000, name: plainName},
}

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func svgOf(t failer, f Figure) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := f.SVG(&out); err != nil {
		t.Fatalf("writing the SVG: %v", err)
	}
	return out.Bytes()
}

func pngOf(t failer, f Figure) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := f.PNG(&out); err != nil {
		t.Fatalf("writing the PNG: %v", err)
	}
	return out.Bytes()
}

// textsOf reads a figure's text back from its SVG, which must be well-formed.
func textsOf(t failer, f Figure) []string {
	t.Helper()
	var document struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(svgOf(t, f), &document); err != nil {
		t.Fatalf("reading the SVG: %v", err)
	}
	return document.Texts
}

func wantText(t failer, f Figure, want string) {
	t.Helper()
	if got := strings.Join(textsOf(t, f), "|"); !strings.Contains(got, want) {
		t.Fatalf("the figure lacks %q: %s", want, got)
	}
}

func marksOf[M mark](f Figure) (marks []M) {
	for _, m := range f.marks {
		if wanted, ok := m.(M); ok {
			marks = append(marks, wanted)
		}
	}
	return marks
}

// checkLayout fails if a label is cut off or covers another label, or if a point is off the page.
func checkLayout(t failer, f Figure) {
	t.Helper()
	onPage := func(p point) bool { return p.x >= 0 && p.x <= pageWidth && p.y >= 0 && p.y <= f.height }
	var taken []box
	labels := marksOf[label](f)
	for _, l := range labels {
		start, width := l.start, l.width-0.01 // the runs of a line touch
		room := box{start.x, start.y - 0.75*l.size, start.x + width, start.y + 0.2*l.size}
		if l.upward {
			room = box{start.x - 0.75*l.size, start.y - width, start.x + 0.2*l.size, start.y}
		}
		if !onPage(point{room.left, room.top}) || !onPage(point{room.right, room.bottom}) {
			t.Fatalf("%s: %q is cut off", f.title, l.text)
		}
		if i := slices.IndexFunc(taken, room.overlaps); i >= 0 {
			t.Fatalf("%s: %q covers %q", f.title, l.text, labels[i].text)
		}
		taken = append(taken, room)
	}
	var points []point
	for _, p := range marksOf[path](f) {
		points = append(points, slices.Concat(p.lines...)...)
	}
	for _, d := range marksOf[dots](f) {
		points = append(points, d.centers...)
	}
	for _, p := range points {
		if !onPage(p) {
			t.Fatalf("%s: %v is off the page", f.title, p)
		}
	}
	if got := len(textsOf(t, f)); got != len(labels) {
		t.Fatalf("%s: the SVG has %d texts, want %d", f.title, got, len(labels))
	}
}

func TestFiguresAreLegibleAndSmall(t *testing.T) {
	for name, s := range studies {
		t.Run(name, func(t *testing.T) {
			for kind, f := range s.figures() {
				checkLayout(t, f)
				if svgSize, pngSize := len(svgOf(t, f)), len(pngOf(t, f)); svgSize > 500_000 || pngSize > 1_000_000 {
					t.Errorf("%s: the SVG has %d bytes and the PNG %d", kind, svgSize, pngSize)
				}
			}
		})
	}
}

func TestAnyTextKeepsTheLayout(t *testing.T) {
	bytesAsText := rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom(awkwardTexts), bytesAsText)
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfN(text, 1, 45).Draw(t, "names")
		s := study{
			patients: rapid.IntRange(0, 40).Draw(t, "patients"), subtypes: rapid.IntRange(1, 12).Draw(t, "subtypes"),
			layers: rapid.IntRange(0, 2).Draw(t, "layers"), genes: len(names),
			name: func(i int) string { return names[i%len(names)] },
		}
		for _, f := range s.figures() {
			checkLayout(t, f)
		}
	})
}

func TestAnyNumbersKeepTheLayout(t *testing.T) {
	special := []float64{0, 1, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, math.SmallestNonzeroFloat64}
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom(special))
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(number, 1, 4).Draw(t, "values")
		random := seeded()
		next := func() result.Number { return result.Number(values[random.IntN(len(values))]) }
		s := study{patients: 3, subtypes: 2, genes: 3, name: plainName}
		patients, counts, terms, curves := s.cohort(), s.counts(), s.enrichment(), s.comparison()
		module, edges := s.module()
		for i := range 3 {
			patients[i].PC1, patients[i].PC2, patients[i].Silhouette = next(), next(), next()
			counts[i].Eigengap, counts[i].Silhouette = next(), next()
			terms[i].QValue, terms[i].FoldEnrichment, terms[i].Log10P = next(), next(), next()
			curves.Groups[i%2].Curve[0] = result.CurvePoint{Time: next(), Survival: next(), Lower: next(), Upper: next(), Censored: 1}
			edges[4*i].Weight = next()
		}
		cell := func(int, int) float64 { return float64(next()) }
		for _, f := range []Figure{
			Patients(patients, Naming{}), ClusterCounts(counts[:3]), enrichmentOf(terms), KaplanMeier(curves), networkOf(module, edges),
			drawn(Similarity(s.matrix(nil, nil, cell), Subtypes{Patients: patients}, "Similarity")), drawn(Markers(s.matrix([]string{"a:b"}, []string{"a:b"}, cell), Subtypes{Patients: patients})),
		} {
			checkLayout(t, f)
		}
	})
}

func TestNothingToDrawIsSaidInWords(t *testing.T) {
	nulls := study{patients: 2}.matrix(nil, nil, func(int, int) float64 { return math.NaN() })
	for want, figures := range map[string][]Figure{
		"no survival times":      {KaplanMeier(result.Comparison{}), KaplanMeier(result.Comparison{Groups: []result.Group{{}}})},
		"no values":              {drawn(Similarity(result.Matrix{}, Subtypes{}, "")), drawn(Consensus(nulls, Subtypes{}))},
		"no marker features":     {drawn(Markers(result.Matrix{}, Subtypes{})), drawn(Markers(result.Matrix{Samples: []string{"a"}, Features: []string{}}, Subtypes{}))},
		"No patient has":         {Patients(nil, Naming{}), Patients([]result.Patient{{PC1: result.Null()}}, Naming{})},
		"No numbers of subtypes": {ClusterCounts(nil)},
		"No values":              {ClusterCounts([]result.ClusterCount{{Clusters: 2, Eigengap: result.Null()}})},
		"no enriched terms":      {enrichmentOf(nil), enrichmentOf([]result.Enrichment{{QValue: result.Null()}})},
		"no genes":               {networkOf(result.Module{}, nil)},
	} {
		for _, f := range figures {
			wantText(t, f, want)
			checkLayout(t, f)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"<script>]]>&amp;\"'": "<script>]]>&amp;\"'",
		"=1+1 $x^2$ 遺伝子":      "=1+1 $x^2$ 遺伝子",
		"two\r\nlines":        "two lines",
		"a\x00b\xffc\u202e":   "a\ufffdb\ufffdc\ufffd",
	} {
		if got := textsOf(t, drawn(Similarity(result.Matrix{}, Subtypes{}, text)))[0]; got != want {
			t.Errorf("%q is drawn as %q, want %q", text, got, want)
		}
	}
}

func TestOwnTextNeedsNoMissingGlyph(t *testing.T) {
	texts := textsOf(t, newSheet("⁻⁰¹²³⁴⁵⁶⁷⁸⁹"+"…–□").finish())
	for _, f := range studies["usual"].figures() {
		texts = append(texts, textsOf(t, f)...)
	}
	for _, text := range texts {
		if known, boxes := withKnownGlyphs(text); boxes > 0 {
			t.Errorf("%q is drawn as %q", text, known)
		}
	}
}

func TestConcurrentDrawingGivesTheSameBytes(t *testing.T) {
	var runs [2]map[string]string
	var group sync.WaitGroup
	for i := range runs {
		runs[i] = map[string]string{}
		group.Go(func() {
			for kind, f := range studies["usual"].figures() {
				var out strings.Builder
				if f.SVG(&out) != nil || f.PNG(&out) != nil {
					t.Errorf("%s was not written", kind)
				}
				runs[i][kind] = out.String()
			}
		})
	}
	group.Wait()
	for kind := range runs[0] {
		if runs[0][kind] != runs[1][kind] {
			t.Errorf("%s differs between runs", kind)
		}
	}
}

func TestPNGShowsTheLayoutOnWhite(t *testing.T) {
	f := studies["usual"].figures()["consensus"]
	picture, err := png.Decode(bytes.NewReader(pngOf(t, f)))
	if err != nil {
		t.Fatal(err)
	}
	if width := picture.Bounds().Dx(); width != 7*200 {
		t.Errorf("the width is %d", width)
	}
	cells := marksOf[raster](f)[0]
	for at, want := range map[point]color.RGBA{
		{1, 1}:                          color.RGBA(white),
		{cells.left + 5, cells.top - 8}: color.RGBA(groupColor(1)),
		{cells.left + 2, cells.top + 2}: color.RGBA(sequential.at(1)),
	} {
		if got := picture.At(pixels(at.x), pixels(at.y)); got != want {
			t.Errorf("the colour at %v is %v, want %v", at, got, want)
		}
	}
}
