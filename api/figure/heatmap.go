package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/result"
)

// maxCells is how many cells a side of a heatmap has at most. A cell is then about a point wide.
const maxCells = 400

// Similarity draws a samples × samples matrix, ordered by subtype. Its colours span the bulk of the
// values between different patients, which a scale that reached the diagonal would wash out.
func Similarity(m result.Matrix, patients []result.Patient, title string) Figure {
	return pairHeatmap(m, patients, title, "The colour scale leaves out the diagonal, and the highest values share its darkest shade.",
		func(between []float64) colorScale { return colorScale{"Similarity", bulk(between), sequential} })
}

// Consensus draws a consensus matrix, ordered by subtype, on a scale from 0 to 1.
func Consensus(m result.Matrix, patients []result.Patient) Figure {
	return pairHeatmap(m, patients, "Consensus of subtypes over resamples", "Consensus is the share of a pair's joint draws in which it fell in one cluster.",
		func([]float64) colorScale { return colorScale{"Consensus", interval{0, 1}, sequential} })
}

// pairHeatmap asks scaleFor for the colours, given the cells off the diagonal.
func pairHeatmap(m result.Matrix, patients []result.Patient, title, note string, scaleFor func(between []float64) colorScale) Figure {
	s := newSheet(title)
	if m.Features != nil || !hasValues(m) {
		return s.finishWith("There are no values to draw.")
	}
	c := bySubtype(m.Samples, patients)
	side := min(len(c.order), maxCells)
	cells := averaged(m, c.order, c.order)
	scale := scaleFor(cells)
	if side == len(c.order) { // only then has the diagonal cells of its own
		for place, i := range c.order {
			cells[place*side+place] = float64(m.Row(i)[i])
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
	s.patientAxis(c, area)
	s.paragraph(noteText, note+averagingNote(c))
	return s.finish()
}

func hasValues(m result.Matrix) bool {
	return len(m.Values) == len(m.RowIDs())*len(m.Samples) &&
		slices.ContainsFunc(m.Values, func(v float32) bool { return !result.Number(v).IsNull() })
}

// averaged returns the given rows and all columns of m, reordered, and averaged down to at most
// maxCells each way. It leaves out nulls, and the diagonal of a samples × samples matrix.
func averaged(m result.Matrix, rows, columns []int) []float64 {
	height, width := min(len(rows), maxCells), min(len(columns), maxCells)
	cellOf := make([]int, len(columns)) // so that each row is read in the order of memory
	for place, j := range columns {
		cellOf[j] = place * width / len(columns)
	}
	sums, counts := make([]float64, height*width), make([]float64, height*width)
	for place, i := range rows {
		first := place * height / len(rows) * width
		for j, value := range m.Row(i) {
			if !result.Number(value).IsNull() && (i != j || m.Features != nil) {
				sums[first+cellOf[j]] += float64(value)
				counts[first+cellOf[j]]++
			}
		}
	}
	for i := range sums {
		sums[i] /= counts[i] // NaN for an empty cell
	}
	return sums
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
	s.text(bodyText.centered(), point{cells.center().x, cells.bottom + 11}, count(len(c.order), "patient")+", by subtype")
	s.cursor = cells.bottom + 22
}

func averagingNote(c cohort) string {
	if len(c.order) <= maxCells {
		return ""
	}
	return fmt.Sprintf(" Each column averages up to %d neighbouring patients.", (len(c.order)+maxCells-1)/maxCells)
}
