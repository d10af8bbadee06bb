package figure

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

const maxPathways, maxPathwayColumns = 30, 25

// A pathwayKey is one row of the figure.
type pathwayKey struct{ layer, library, term string }

func keyOf(row result.Pathway) pathwayKey { return pathwayKey{row.Layer, row.LibraryID, row.Term} }

// Pathways draws the terms that are most significant in each subtype, against all subtypes. It reads the rows twice.
func Pathways(rows iter.Seq[result.Pathway], names Naming) Figure {
	const rowHeight, nameWidth = 13.0, 250
	s := newSheet("Pathways by subtype")
	terms, subtypes, note := choosePathways(rows, names)
	if len(terms) == 0 {
		return s.finishWith("No pathway reaches q ≤ 0.05 in both of its tests, so there is none to draw.")
	}
	s.legend([]legendEntry{
		s.symbolEntry("Up, q ≤ 0.05", triangle, pen{fill: diverging.at(0.85), stroke: ink, width: 0.3}, 3.6),
		s.symbolEntry("Down, q ≤ 0.05", downTriangle, pen{fill: diverging.at(0.15), stroke: ink, width: 0.3}, 3.6),
		s.symbolEntry("Not significant", circle, pen{fill: missing}, 1),
	})
	titles, rowOf := pathwayTitles(terms), map[pathwayKey]int{}
	area := box{left: margin + tinyText.widest(titles, nameWidth) + 6}
	step := min(46, (rightEdge-colorKeyRoom-area.left)/float64(len(subtypes)))
	area.right = area.left + step*float64(len(subtypes))
	area.top = s.columnHeadings(subtypes, names, area.left, step)
	area.bottom = area.top + rowHeight*float64(len(terms))
	for i, term := range terms {
		y := area.top + rowHeight*(float64(i)+0.5)
		rowOf[keyOf(term)] = i
		s.line(pen{stroke: gridLine, width: 0.6}, point{area.left, y}, point{area.right, y})
		s.text(tinyText.right(), point{area.left - 5, y}, tinyText.fit(titles[i], nameWidth))
	}

	const strongest = 10
	scale := colorScale{"−log10(q), signed", interval{-strongest, strongest}, diverging}
	for row := range rows {
		i, drawn := rowOf[keyOf(row)]
		column := slices.Index(subtypes, row.Subtype)
		if drawn && column >= 0 {
			s.pathwayMark(row, scale, point{area.left + step*(float64(column)+0.5), area.top + rowHeight*(float64(i)+0.5)})
		}
	}
	s.colorKey(scale, area.top+4)
	s.cursor = max(area.bottom, area.top+colorKeyHeight+8) + 6
	s.paragraph(noteText, note)
	return s.finish()
}

var downTriangle = symbol{corners: 3, turn: math.Pi}

func (s *sheet) pathwayMark(row result.Pathway, scale colorScale, at point) {
	strength := -math.Log10(float64(row.QValue))
	switch {
	case !(row.QValue <= significance.Level):
		s.symbols(circle, pen{fill: missing}, 1, at)
	case row.Direction == result.Up:
		s.symbols(triangle, pen{fill: scale.color(strength), stroke: ink, width: 0.3}, 3.6, point{at.x, at.y + 1})
	default:
		s.symbols(downTriangle, pen{fill: scale.color(-strength), stroke: ink, width: 0.3}, 3.6, point{at.x, at.y - 1})
	}
}

// choosePathways lets the subtypes take turns, each with its strongest significant term that is not yet drawn.
func choosePathways(rows iter.Seq[result.Pathway], names Naming) (terms []result.Pathway, subtypes []string, note string) {
	best, found := map[string][]result.Pathway{}, 0
	for row := range rows {
		own := best[row.Subtype]
		if row.QValue <= significance.Level {
			found++
			own = order.Insert(own, row, func(a, b result.Pathway) int { return cmp.Compare(a.Log10P, b.Log10P) })
		}
		best[row.Subtype] = own[:min(len(own), maxPathways)]
	}
	subtypes = slices.SortedFunc(maps.Keys(best), names.compare)
	subtypes = subtypes[:min(len(subtypes), maxPathwayColumns)]
	for rank := range maxPathways {
		for _, subtype := range subtypes {
			own := best[subtype]
			isDrawn := func(term result.Pathway) bool { return keyOf(term) == keyOf(own[rank]) }
			if rank < len(own) && len(terms) < maxPathways && !slices.ContainsFunc(terms, isDrawn) {
				terms = append(terms, own[rank])
			}
		}
	}
	slices.SortStableFunc(terms, func(a, b result.Pathway) int {
		return cmp.Or(names.compare(a.Subtype, b.Subtype), cmp.Compare(b.Direction, a.Direction))
	})
	note = fmt.Sprintf("The strongest terms of each subtype, of %s. A set is significant if both its ranks and its score reach q ≤ 0.05.",
		prose.Count(found, "significant result"))
	if len(best) > len(subtypes) {
		note += fmt.Sprintf(" Only the first %d subtypes are drawn.", len(subtypes))
	}
	if slices.ContainsFunc(terms, func(term result.Pathway) bool { return term.Descriptive }) {
		note += descriptiveNote
	}
	return terms, subtypes, note
}

// pathwayTitles add the layer, unless all terms share it.
func pathwayTitles(terms []result.Pathway) []string {
	mixed := slices.ContainsFunc(terms, func(term result.Pathway) bool { return term.Layer != terms[0].Layer })
	titles := make([]string, len(terms))
	for i, term := range terms {
		titles[i] = prose.Term(term.Term, term.Description)
		if mixed {
			titles[i] += " (" + term.Layer + ")"
		}
	}
	return titles
}

// columnHeadings names columns of subtypes at the cursor, upright if they do not fit, and returns where they end.
func (s *sheet) columnHeadings(subtypes []string, names Naming, left, step float64) float64 {
	const longest = 90
	headings := make([]string, len(subtypes))
	for i, subtype := range subtypes {
		headings[i] = tinyText.fit(names.nameOf(subtype), longest)
	}
	style, baseline := tinyText.centered(), s.cursor+4
	if widest := tinyText.widest(headings, longest); widest > step-3 {
		style, baseline = tinyText.turned(), s.cursor+widest+2
	}
	for i, subtype := range subtypes {
		from := left + step*float64(i)
		s.text(style, point{from + step/2, baseline}, headings[i])
		s.fill(names.colorOf(subtype), box{from + 1, baseline + 6, from + step - 1, baseline + 9}.corners())
	}
	return baseline + 11
}
