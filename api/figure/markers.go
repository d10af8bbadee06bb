package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

// maxMarkers is how many rows are drawn, each with its name. It suits 16 layers of 20 features.
const maxMarkers = 320

// A layerRows is the rows of a marker matrix that come from one layer.
type layerRows struct {
	name string
	rows []int
}

// Markers draws z-scores, with a row for each feature and the patients ordered by subtype.
// Within a layer, features that are highest in the same subtype lie together.
func Markers(m result.Matrix, subtypes Subtypes) (Figure, error) {
	const rowHeight, nameWidth = 8, 130
	const nothing = "There are no marker features to draw."
	s := newSheet("Marker features by subtype")
	if len(m.Features) == 0 || len(m.Samples) == 0 {
		return s.finishWith(nothing), nil
	}
	c := bySubtype(m.Samples, subtypes)
	scale := colorScale{"z-score", interval{-2.5, 2.5}, diverging}
	note := "Scores beyond ±2.5 take the colour of the scale's end." + averagingNote(c)
	layers, features := groupByLayer(m.Layers), m.Features
	if each := max(maxMarkers/len(layers), 1); len(features) > maxMarkers {
		note += fmt.Sprintf(" Of %s, at most the first %d of each layer are drawn.", prose.Count(len(features), "feature"), each)
		for i, layer := range layers {
			layers[i].rows = layer.rows[:min(len(layer.rows), each)]
		}
	}
	cells := make([][]float64, len(layers))
	var names []string
	for i, layer := range layers {
		err := sortByPeak(layer.rows, m, c)
		if err == nil {
			cells[i], _, err = averaged(m, layer.rows, c.order)
		}
		if err != nil {
			return Figure{}, err
		}
		for _, row := range layer.rows {
			names = append(names, features[row])
		}
	}
	if !slices.ContainsFunc(cells, hasValues) {
		return s.finishWith(nothing), nil
	}

	s.subtypeLegend(c, s.missingEntry(slices.Concat(cells...), "Not measured")...)
	area := box{left: margin + tinyText.widest(names, nameWidth) + 4, right: rightEdge - colorKeyRoom, top: s.cursor + subtypeBarRoom}
	s.barAbove(c, area)
	s.colorKey(scale, area.top)
	belowKey := area.top + colorKeyHeight + 8
	area.bottom = area.top
	for i, layer := range layers {
		heading := smallText.strong()
		s.text(heading, point{area.left, area.bottom + 7.5}, heading.fit(layer.name, area.width()))
		area.top = area.bottom + 14
		area.bottom = area.top + rowHeight*float64(len(layer.rows))
		s.add(raster{area, scale.render(cells[i], min(len(c.order), maxCells))})
		for _, b := range c.blocks[1:] {
			x, _ := c.span(b, area.left, area.right)
			s.line(pen{stroke: ink, width: 0.4}, point{x, area.top}, point{x, area.bottom})
		}
		s.frame(area)
		for place, row := range layer.rows {
			s.text(tinyText.right(), point{area.left - 3, area.top + rowHeight*(float64(place)+0.5)}, tinyText.fit(features[row], nameWidth))
		}
	}
	if c.tracks != nil { // their names must clear the key
		area.bottom = max(area.bottom, belowKey)
	}
	s.tracks(c, area)
	s.cursor = max(s.cursor, belowKey)
	s.paragraph(noteText, note)
	return s.finish(), nil
}

// groupByLayer groups rows by the name of their layer.
func groupByLayer(layerOfRow []string) (layers []layerRows) {
	for row, name := range layerOfRow {
		i := slices.IndexFunc(layers, func(layer layerRows) bool { return layer.name == name })
		if i < 0 {
			i, layers = len(layers), append(layers, layerRows{name: name})
		}
		layers[i].rows = append(layers[i].rows, row)
	}
	return layers
}

// sortByPeak orders rows by the subtype in which their mean is highest.
func sortByPeak(rows []int, m result.Matrix, c cohort) error {
	peak := make(map[int]int, len(rows))
	err := m.Scan(rows, func(row int, values []float32) error {
		highest := math.Inf(-1)
		for i, b := range c.blocks {
			var sum, measured float64
			for _, j := range c.order[b.start:b.end] {
				if !result.Number(values[j]).IsNull() {
					sum, measured = sum+float64(values[j]), measured+1
				}
			}
			if sum/measured > highest {
				peak[row], highest = i, sum/measured
			}
		}
		return nil
	})
	slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(peak[i], peak[j]) })
	return err
}
