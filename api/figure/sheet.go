package figure

import (
	"image/color"
	"math"
)

const (
	margin    = 12.0
	rightEdge = pageWidth - margin
	textWidth = rightEdge - margin
)

// A sheet is a figure being drawn, from the top down.
type sheet struct {
	Figure
	cursor float64 // where the free space begins
}

func newSheet(title string) *sheet {
	s := &sheet{Figure: Figure{title: titleText.fit(title, 2*textWidth)}, cursor: margin}
	s.paragraph(titleText, title)
	return s
}

func (s *sheet) finish() Figure {
	s.height = math.Ceil(s.cursor + margin/2)
	return s.Figure
}

// finishWith ends a figure that has nothing to show but the reason.
func (s *sheet) finishWith(reason string) Figure {
	s.paragraph(bodyText, reason)
	return s.finish()
}

func (s *sheet) add(m mark) { s.marks = append(s.marks, m) }

func (s *sheet) line(p pen, points ...point) { s.add(path{lines: [][]point{points}, pen: p}) }

func (s *sheet) fill(c color.NRGBA, outline []point) {
	s.add(path{lines: [][]point{outline}, closed: true, pen: pen{fill: c}})
}

// text writes one line, with its capitals centred on the height of at.
func (s *sheet) text(style textStyle, at point, text string) {
	runs, width := style.typeset(clean(text))
	for _, run := range runs {
		along, across := run.start.x-style.align*width, run.start.y+0.35*style.size
		run.start = point{at.x + along, at.y + across}
		if style.upward {
			run.start = point{at.x + across, at.y - along}
		}
		s.add(run)
	}
}

// lines writes lines close together, centred on the height of at.
func (s *sheet) lines(style textStyle, at point, lines []string) {
	for i, line := range lines {
		s.text(style, point{at.x, at.y + 1.05*style.size*(float64(i)-float64(len(lines)-1)/2)}, line)
	}
}

// paragraph writes across the sheet at the cursor.
func (s *sheet) paragraph(style textStyle, text string) {
	const maxLines = 4
	height := 1.35 * style.size
	for _, line := range style.wrap(text, textWidth, maxLines) {
		s.text(style, point{margin, s.cursor + height/2}, line)
		s.cursor += height
	}
	s.cursor += style.size / 3
}

// A symbol is a regular polygon, or a circle if it has no corners.
type symbol struct {
	corners int
	turn    float64 // from a corner at the top, in radians
}

var (
	circle   = symbol{}
	triangle = symbol{corners: 3}
	square   = symbol{corners: 4, turn: math.Pi / 4}
	diamond  = symbol{corners: 4}
)

// symbols draws a symbol at each center, with the area of a circle of that radius.
func (s *sheet) symbols(shape symbol, p pen, radius float64, centers ...point) {
	if shape == circle {
		s.add(dots{centers, radius, p})
		return
	}
	angle := 2 * math.Pi / float64(shape.corners)
	reach := radius * math.Sqrt(angle/math.Sin(angle))
	outlines := make([][]point, len(centers))
	for i, center := range centers {
		for corner := range shape.corners {
			sin, cos := math.Sincos(shape.turn + angle*float64(corner))
			outlines[i] = append(outlines[i], point{center.x + reach*sin, center.y - reach*cos})
		}
	}
	s.add(path{lines: outlines, closed: true, pen: p})
}
