package figure

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

const maxVolcanoes, volcanoesAcross = 12, 3

// A volcano is the panel of one subtype in one layer.
type volcano struct {
	panel
	subtype, layer  string
	widest, highest float64
	counts          map[result.Direction]int // of the significant features
	named           map[result.Direction][]result.Differential
	dots            map[result.Direction][]point // those that are not significant have no direction
	taken           map[[2]int]bool
}

// Volcanoes draws each feature's effect against its p-value, with a panel for each subtype and layer. It reads the rows twice.
func Volcanoes(rows iter.Seq[result.Differential], names Naming) Figure {
	volcanoes, cut, descriptive := surveyVolcanoes(rows)
	s := newSheet("Differential features")
	if len(volcanoes) == 0 {
		return s.finishWith("There are no features to draw.")
	}
	s.legend([]legendEntry{
		s.symbolEntry("Up, q ≤ 0.05", circle, pen{fill: directionColors[result.Up]}, 2.5),
		s.symbolEntry("Down, q ≤ 0.05", circle, pen{fill: directionColors[result.Down]}, 2.5),
		s.symbolEntry("Not significant", circle, pen{fill: missing}, 2.5),
	})
	across := min(len(volcanoes), volcanoesAcross)
	if len(volcanoes) == 4 {
		across = 2
	}
	width := textWidth / float64(across)
	height, top := min(width, 290)+45, s.cursor
	for i, v := range volcanoes {
		left, above := margin+width*float64(i%across), top+height*float64(i/across)
		y := interval{0, 1.1 * max(v.highest, 2)}
		v.panel = panel{box{left + yAxisRoom(y), above + 26, left + width - 10, above + height - 38}, covering(-v.widest, v.widest).padded(), y}
	}
	for row := range rows {
		if v := volcanoOf(volcanoes, row); v != nil && isDrawable(row) {
			v.place(row)
		}
	}
	for _, v := range volcanoes {
		s.volcano(v, names)
	}
	note := "Each group is compared with the mean of the others. On logged data, the difference is the log fold change."
	if descriptive {
		note += descriptiveNote
	}
	if cut {
		note += fmt.Sprintf(" Only the first %d panels are drawn: choose others with subtype and layer.", maxVolcanoes)
	}
	s.paragraph(noteText, note)
	return s.finish()
}

func isDrawable(row result.Differential) bool { return !row.Effect.IsNull() && !row.Log10P.IsNull() }

func volcanoOf(volcanoes []*volcano, row result.Differential) *volcano {
	for _, v := range volcanoes {
		if v.subtype == row.Subtype && v.layer == row.Layer {
			return v
		}
	}
	return nil
}

// surveyVolcanoes finds the panels, their extents and their strongest features.
func surveyVolcanoes(rows iter.Seq[result.Differential]) (volcanoes []*volcano, cut, descriptive bool) {
	const mostNamed = 5
	for row := range rows {
		v := volcanoOf(volcanoes, row)
		if v == nil && len(volcanoes) == maxVolcanoes {
			cut = true
			continue
		}
		if v == nil {
			v = &volcano{
				subtype: row.Subtype, layer: row.Layer, taken: map[[2]int]bool{}, counts: map[result.Direction]int{},
				named: map[result.Direction][]result.Differential{}, dots: map[result.Direction][]point{},
			}
			volcanoes = append(volcanoes, v)
		}
		if !isDrawable(row) {
			continue
		}
		descriptive = descriptive || row.Descriptive
		v.widest, v.highest = max(v.widest, math.Abs(float64(row.Effect))), max(v.highest, -float64(row.Log10P))
		if direction := significantDirection(row); direction != "" {
			v.counts[direction]++
			named := order.Insert(v.named[direction], row, func(a, b result.Differential) int { return cmp.Compare(a.Log10P, b.Log10P) })
			v.named[direction] = named[:min(len(named), mostNamed)]
		}
	}
	return volcanoes, cut, descriptive
}

func significantDirection(row result.Differential) result.Direction {
	if row.QValue <= significance.Level {
		return result.DirectionOf(float64(row.Effect))
	}
	return ""
}

func (v *volcano) pointOf(row result.Differential) point {
	return v.at(float64(row.Effect), -float64(row.Log10P))
}

// place skips a dot that would lie on an earlier one, which bounds the figure's size.
func (v *volcano) place(row result.Differential) {
	const grain = 1.5
	at, direction := v.pointOf(row), significantDirection(row)
	cell := [2]int{int(at.x / grain), int(at.y / grain)}
	if !v.taken[cell] {
		v.taken[cell], v.dots[direction] = true, append(v.dots[direction], at)
	}
}

func (s *sheet) volcano(v *volcano, names Naming) {
	heading := smallText.strong()
	s.text(heading, point{v.left, v.top - 20}, heading.fit(names.nameOf(v.subtype)+", "+v.layer, v.width()))
	counts := fmt.Sprintf("%s up, %s down", prose.Whole(v.counts[result.Up]), prose.Whole(v.counts[result.Down]))
	s.text(noteText, point{v.left, v.top - 10}, noteText.fit(counts, v.width()))
	s.line(pen{stroke: gridLine, width: 0.6}, v.at(0, 0), v.at(0, v.y.high))
	s.symbols(circle, pen{fill: missing}, 1.2, v.dots[""]...)
	for _, direction := range []result.Direction{result.Down, result.Up} {
		s.symbols(circle, pen{fill: translucent(directionColors[direction], 0.6)}, 1.2, v.dots[direction]...)
	}
	s.yAxis(v.panel, "−log10(p)")
	s.xAxis(v.panel, "Difference in means", v.x.ticks(5))

	// A name stands on either side of its dot, and is left out if both are taken.
	var taken []box
	for _, row := range slices.Concat(v.named[result.Up], v.named[result.Down]) {
		at, name := v.pointOf(row), tinyText.fit(row.Feature, 0.45*v.width())
		width, dot := tinyText.measure(name), box{at.x - 2, at.y - 2, at.x + 2, at.y + 2}
		for _, left := range []float64{at.x + 3, at.x - 3 - width} {
			room := box{left, at.y - 4, left + width, at.y + 4}
			fits := room.left > v.left && room.right < v.right+8 && room.bottom < v.bottom
			if fits && !slices.ContainsFunc(taken, room.overlaps) && !slices.ContainsFunc(taken, dot.overlaps) {
				s.text(tinyText, point{left, at.y}, name)
				s.symbols(circle, pen{stroke: ink, width: 0.4}, 1.6, at)
				taken = append(taken, room, dot)
				break
			}
		}
	}
}
