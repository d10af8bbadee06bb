package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

// maxCells is how many cells a side of a heatmap has at most. A cell is then about a point wide.
const maxCells = 400

// maxValues is how many values a heatmap reads: all those of 20,000 patients.
const maxValues = 400_000_000

// Similarity draws a samples × samples matrix, ordered by subtype. Its colours span the bulk of the
// values between different patients, which a scale that reached the diagonal would wash out.
func Similarity(m result.Matrix, subtypes Subtypes, title string) (Figure, error) {
	return pairHeatmap(m, subtypes, title, "The colour scale leaves out the diagonal, and the highest values share its darkest shade.",
		func(between []float64) colorScale { return colorScale{"Similarity", bulk(between), sequential} })
}

// Consensus draws a consensus matrix, ordered by subtype, on a scale from 0 to 1.
func Consensus(m result.Matrix, subtypes Subtypes) (Figure, error) {
	return pairHeatmap(m, subtypes, "Consensus of subtypes over resamples", "Consensus is the share of a pair's joint draws in which it fell in one cluster.",
		func([]float64) colorScale { return colorScale{"Consensus", interval{0, 1}, sequential} })
}

// pairHeatmap asks scaleFor for the colours, given the cells off the diagonal.
func pairHeatmap(m result.Matrix, subtypes Subtypes, title, note string, scaleFor func(between []float64) colorScale) (Figure, error) {
	const nothing = "There are no values to draw."
	s := newSheet(title)
	if !m.Symmetric() || len(m.Samples) == 0 {
		return s.finishWith(nothing), nil
	}
	c := bySubtype(m.Samples, subtypes)
	side := min(len(c.order), maxCells)
	rows := thinned(c.order, max(maxCells, maxValues/len(c.order)))
	cells, diagonal, err := averaged(m, rows, c.order)
	if err != nil || !hasValues(cells) && !hasValues(diagonal) {
		return s.finishWith(nothing), err
	}
	scale := scaleFor(cells)
	if side == len(c.order) { // only then has the diagonal cells of its own
		for place, value := range diagonal {
			cells[place*side+place] = value
		}
	}

	s.subtypeLegend(c, s.missingEntry(cells, "No value")...)
	const left, right = margin + 14 + subtypeBarRoom, rightEdge - colorKeyRoom
	top := s.cursor + subtypeBarRoom
	area := box{left, top, right, top + right - left}
	s.add(raster{area, scale.render(cells, side)})
	s.frame(area)
	s.barAbove(c, area)
	s.barBeside(c, area)
	s.colorKey(scale, top)
	s.text(bodyText.centered().turned(), point{margin + 5, area.center().y}, "Patients")
	s.tracks(c, area)
	note += averagingNote(c)
	if len(rows) < len(c.order) {
		note += fmt.Sprintf(" The rows are those of %s, evenly spaced.", prose.Count(len(rows), "patient"))
	}
	s.paragraph(noteText, note)
	return s.finish(), nil
}

// thinned returns at most so many of the items, evenly spaced.
func thinned[Item any](items []Item, most int) []Item {
	kept := make([]Item, min(most, len(items)))
	for i := range kept {
		kept[i] = items[i*len(items)/len(kept)]
	}
	return kept
}

func hasValues(cells []float64) bool {
	return slices.ContainsFunc(cells, func(v float64) bool { return !result.Number(v).IsNull() })
}

// averaged returns the given rows and all columns of m, reordered, and averaged down to at most
// maxCells each way. It leaves out nulls, and returns the diagonal of a symmetric matrix apart.
func averaged(m result.Matrix, rows, columns []int) (cells, diagonal []float64, err error) {
	height, width := min(len(rows), maxCells), min(len(columns), maxCells)
	placeOf, cellOf := make([]int, len(m.RowIDs())), make([]int, len(columns))
	for place, i := range rows {
		placeOf[i] = place
	}
	for place, j := range columns {
		cellOf[j] = place * width / len(columns)
	}
	cells, counts := make([]float64, height*width), make([]float64, height*width)
	diagonal = make([]float64, len(rows))
	err = m.Scan(slices.Sorted(slices.Values(rows)), func(i int, values []float32) error { // as they are stored
		first := placeOf[i] * height / len(rows) * width
		for j, value := range values {
			if i == j && m.Symmetric() {
				diagonal[placeOf[i]] = float64(value)
			} else if !result.Number(value).IsNull() {
				cells[first+cellOf[j]] += float64(value)
				counts[first+cellOf[j]]++
			}
		}
		return nil
	})
	floats.Div(cells, counts) // NaN for an empty cell
	return cells, diagonal, err
}

// bulk returns the interval from the least value to the 99th percentile, or to the greatest value
// if the matrix is so sparse that those two are equal.
func bulk(cells []float64) interval {
	values := slices.DeleteFunc(slices.Clone(cells), math.IsNaN)
	slices.Sort(values)
	if last := len(values) - 1; last > 0 && values[last*99/100] > values[0] {
		values = values[:last*99/100+1]
	}
	return covering(values...)
}

// missingEntry explains grey cells, if there are any.
func (s *sheet) missingEntry(cells []float64, meaning string) []legendEntry {
	if !slices.ContainsFunc(cells, math.IsNaN) {
		return nil
	}
	return []legendEntry{s.symbolEntry(meaning, square, pen{fill: missing}, 4.5)}
}

func (s *sheet) patientAxis(c cohort, cells box) {
	s.text(bodyText.centered(), point{cells.center().x, cells.bottom + 11}, prose.Count(len(c.order), "patient")+", by subtype")
	s.cursor = cells.bottom + 22
}

func averagingNote(c cohort) string {
	if len(c.order) <= maxCells {
		return ""
	}
	return fmt.Sprintf(" Each column averages up to %d neighbouring patients.", (len(c.order)+maxCells-1)/maxCells)
}
