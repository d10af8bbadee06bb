package figure

import (
	"image"
	"image/color"
)

// A legendEntry explains one sign, which it draws around a point.
type legendEntry struct {
	text string
	draw func(at point)
}

func (s *sheet) symbolEntry(text string, shape symbol, p pen, radius float64) legendEntry {
	return legendEntry{text, func(at point) { s.symbols(shape, p, radius, at) }}
}

func (s *sheet) lineEntry(text string, p pen) legendEntry {
	return legendEntry{text, func(at point) { s.line(p, point{at.x - 6, at.y}, point{at.x + 6, at.y}) }}
}

// legend sets entries at the cursor: on one line if they fit, or else in columns.
func (s *sheet) legend(entries []legendEntry) {
	const signWidth, gap, rowHeight = 16, 12, 13
	widths := make([]float64, len(entries))
	var widest, total float64
	for i, entry := range entries {
		widths[i] = signWidth + smallText.measure(entry.text) + gap
		widest, total = max(widest, widths[i]), total+widths[i]
	}
	x := margin
	for i, entry := range entries {
		if total > textWidth {
			widths[i] = widest
		}
		if x+widths[i]-gap > rightEdge {
			x, s.cursor = margin, s.cursor+rowHeight
		}
		y := s.cursor + rowHeight/2.0
		entry.draw(point{x + 6, y})
		s.text(smallText, point{x + signWidth, y}, entry.text)
		x += widths[i]
	}
	s.cursor += rowHeight + 6
}

// colorLevels is enough shades for the eye, and few enough to compress well. It is odd, so that one is the midpoint.
const colorLevels = 33

// render colours a grid of values, given row by row.
func (s colorScale) render(values []float64, columns int) *image.Paletted {
	shades := color.Palette{missing}
	for level := range colorLevels {
		shades = append(shades, s.at(float64(level)/(colorLevels-1)))
	}
	pixels := image.NewPaletted(image.Rect(0, 0, columns, len(values)/columns), shades)
	for i, value := range values {
		if share := s.share(value); share >= 0 { // NaN keeps the first shade
			pixels.Pix[i] = 1 + uint8(share*(colorLevels-1)+0.5)
		}
	}
	return pixels
}

const colorKeyRoom, colorKeyHeight = 68, 100

// colorKey draws a scale as an upright bar at the right edge.
func (s *sheet) colorKey(scale colorScale, top float64) {
	const left = rightEdge - colorKeyRoom + 20
	bar := panel{box{left, top, left + 8, top + colorKeyHeight}, interval{0, 1}, scale.interval}
	values := make([]float64, colorLevels)
	for i := range values {
		values[i] = scale.high - (scale.high-scale.low)*float64(i)/(colorLevels-1)
	}
	s.add(raster{bar.box, scale.render(values, 1)})
	s.frame(bar.box)
	for _, t := range scale.ticks(5) {
		at := bar.at(1, t.value)
		s.line(axisPen, at, point{at.x + tickLength, at.y})
		s.text(smallText, point{at.x + 5, at.y}, smallText.fit(t.text, pageWidth-at.x-6))
	}
	s.text(smallText.centered().turned(), point{left - 7, bar.center().y}, scale.title)
}

func (s *sheet) frame(b box) {
	s.add(path{lines: [][]point{b.corners()}, closed: true, pen: pen{stroke: mutedInk, width: 0.4}})
}
