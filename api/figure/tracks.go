package figure

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/result"
)

// Subtypes are a job's patients, and how a figure presents them.
type Subtypes struct {
	Patients []result.Patient
	Naming
	Tracks []result.Track // whose values are in the order of a heatmap's samples
}

// levelColors are ColorBrewer's Paired, the dark half first, so that tracks look unlike the subtypes' bar.
var levelColors = []color.NRGBA{
	rgb(0x6a3d9a), rgb(0xff7f00), rgb(0x33a02c), rgb(0xe31a1c), rgb(0x1f78b4), rgb(0xb15928),
	rgb(0xcab2d6), rgb(0xfdbf6f), rgb(0xb2df8a), rgb(0xfb9a99), rgb(0xa6cee3), rgb(0xffff99),
}

func levelColor(place int) color.NRGBA {
	base := levelColors[place%len(levelColors)]
	if place >= len(levelColors) {
		return mix(base, ink, 0.55)
	}
	return base
}

// tracks draws the clinical columns in strips below a heatmap, then its axis, and then their legends.
func (s *sheet) tracks(c cohort, cells box) {
	const height, mostColumns = 9.0, 1200
	columns := min(len(c.order), mostColumns)
	for _, track := range c.tracks {
		values := make([]float64, columns)
		for column := range values {
			values[column] = track.Values[c.order[column*len(c.order)/columns]]
		}
		cells.top, cells.bottom = cells.bottom+2, cells.bottom+2+height
		s.add(raster{cells, renderTrack(track, values)})
		s.text(tinyText, point{cells.right + 3, cells.center().y}, tinyText.fit(track.Name, pageWidth-cells.right-6))
	}
	s.patientAxis(c, cells)
	for _, track := range c.tracks {
		s.paragraph(smallText.strong(), smallText.fit(track.Name, textWidth/2))
		s.cursor -= 3
		s.legend(append(s.trackEntries(track), s.missingEntry(track.Values, "Missing")...))
	}
}

func scaleOf(track result.Track) colorScale {
	return colorScale{interval: covering(track.Values...), ramp: sequential}
}

func renderTrack(track result.Track, values []float64) *image.Paletted {
	if track.Levels == nil {
		return scaleOf(track).render(values, len(values))
	}
	shades := color.Palette{missing}
	for place := range track.Levels {
		shades = append(shades, levelColor(place))
	}
	pixels := image.NewPaletted(image.Rect(0, 0, len(values), 1), shades)
	for column, place := range values {
		if !math.IsNaN(place) {
			pixels.Pix[column] = 1 + uint8(place)
		}
	}
	return pixels
}

func (s *sheet) trackEntries(track result.Track) (entries []legendEntry) {
	add := func(text string, shade color.NRGBA) {
		entries = append(entries, s.symbolEntry(smallText.fit(text, groupNameWidth), square, pen{fill: shade}, 3.5))
	}
	for place, level := range track.Levels {
		add(level, levelColor(place))
	}
	if track.Levels == nil && slices.ContainsFunc(track.Values, func(v float64) bool { return !math.IsNaN(v) }) {
		scale := scaleOf(track)
		for _, t := range scale.ticks(6) {
			add(t.text, scale.color(t.value))
		}
	}
	return entries
}
