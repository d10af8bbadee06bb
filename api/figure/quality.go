package figure

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/result"
)

// byLayer groups rows by their layer, in the order in which the layers first come.
func byLayer[Row any](rows []Row, layerOf func(Row) string) (groups [][]Row) {
	places := map[string]int{}
	for _, row := range rows {
		name := layerOf(row)
		if _, seen := places[name]; !seen {
			places[name] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[name]] = append(groups[places[name]], row)
	}
	return groups
}

func (s *sheet) heading(text string) {
	style := bodyText.strong()
	s.text(style, point{margin, s.cursor + 8}, style.fit(text, textWidth))
	s.cursor += 17
}

// SampleQuality draws each layer's samples twice: at their first two principal components, and by
// their offset and their median correlation. Colours show a trait, and flagged samples are marked.
func SampleQuality(samples []result.SampleQuality) Figure {
	s := newSheet("Samples in each layer")
	samples = slices.DeleteFunc(slices.Clone(samples), func(q result.SampleQuality) bool { return q.PC1.IsNull() })
	if len(samples) == 0 {
		return s.finishWith("No sample has coordinates to draw.")
	}
	const middle, gap, height = pageWidth / 2, 10, 170
	for _, layer := range byLayer(samples, func(q result.SampleQuality) string { return q.Layer }) {
		s.heading(layer[0].Layer)
		series := sampleSeries(layer)
		s.seriesLegend(series)
		top := s.cursor
		s.samplePanel(box{margin, top, middle - gap, top + height}, series, "Principal component 1", "Principal component 2",
			func(q result.SampleQuality) point { return point{float64(q.PC1), float64(q.PC2)} })
		s.samplePanel(box{middle + gap, top, rightEdge, top + height}, series, "Offset (in the layer's units)", "Median correlation with the others",
			func(q result.SampleQuality) point { return point{float64(q.Offset), float64(q.MedianCorrelation)} })
	}
	s.paragraph(noteText, "The components are those of the prepared layer, after any batch correction. "+
		"An offset is how far a sample's values lay above the others', before any normalization.")
	return s.finish()
}

// A series is samples that are drawn alike.
type series struct {
	name    string
	samples []result.SampleQuality
	shape   symbol
	pen     pen
	radius  float64
}

// sampleSeries returns a series for each level of the trait, and then one for each flag that occurs.
func sampleSeries(samples []result.SampleQuality) (all []series) {
	levels := map[result.Text][]result.SampleQuality{}
	for _, q := range samples {
		levels[q.Level] = append(levels[q.Level], q)
	}
	radius := min(max(30/math.Sqrt(float64(len(samples))), 1), 2.6)
	dot := func(number int) pen { return pen{fill: translucent(groupColor(number), 0.8)} }
	if samples[0].Trait == "" || len(levels) > 2*len(palette) { // too many to tell apart
		all, levels = []series{{"Samples", samples, circle, dot(1), radius}}, nil
	}
	shorterFirst := func(a, b result.Text) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
	for i, level := range slices.SortedFunc(maps.Keys(levels), shorterFirst) {
		name := smallText.fit(string(samples[0].Trait), 140) + ": " + smallText.fit(string(cmp.Or(level, "none")), 220)
		all = append(all, series{name, levels[level], circle, dot(i + 1), radius})
	}
	for i, flag := range []string{result.FlagOutlier, result.FlagDuplicate, result.FlagSparse} {
		flagged := slices.DeleteFunc(slices.Clone(samples), func(q result.SampleQuality) bool {
			return !slices.Contains(q.Flags, flag)
		})
		if len(flagged) > 0 {
			name, shape := strings.ToUpper(flag[:1])+flag[1:], []symbol{triangle, square, diamond}[i]
			all = append(all, series{name, flagged, shape, pen{stroke: ink, width: 0.7}, 4.2})
		}
	}
	return all
}

func (s *sheet) seriesLegend(all []series) {
	var entries []legendEntry
	for _, one := range all {
		entries = append(entries, s.symbolEntry(withSize(one.name, len(one.samples)), one.shape, one.pen, 3.2))
	}
	s.legend(entries)
}

func (s *sheet) samplePanel(area box, all []series, xTitle, yTitle string, place func(result.SampleQuality) point) {
	var xs, ys []float64
	places := make([][]point, len(all))
	for i, one := range all {
		for _, q := range one.samples {
			at := place(q)
			if !math.IsNaN(at.x) && !math.IsNaN(at.y) {
				places[i], xs, ys = append(places[i], at), append(xs, at.x), append(ys, at.y)
			}
		}
	}
	p := panel{area, covering(xs...).padded(), covering(ys...).padded()}
	p.left += yAxisRoom(p.y)
	s.yAxis(p, yTitle)
	s.xAxis(p, xTitle, p.x.ticks(5))
	for i, one := range all {
		for j, at := range places[i] {
			places[i][j] = p.at(at.x, at.y)
		}
		s.symbols(one.shape, one.pen, one.radius, places[i]...)
	}
}
