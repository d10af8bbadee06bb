package figure

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/result"
)

// maxFactors is how many columns have room for their numbers.
const maxFactors = 15

// Factors draws the variance that each leading factor explains in each layer, under its strength.
func Factors(rows []result.Factor) Figure {
	const rowHeight, nameWidth, barHeight = 18, 110, 60
	s := newSheet("Variance explained by the joint factors")
	if len(rows) == 0 {
		return s.finishWith("There are no factors to draw.")
	}
	grid := newFactorGrid(rows)
	scale := colorScale{"Variance explained (%)", covering(append(grid.percents, 0)...), sequential}
	heights := covering(append(grid.strengths, 0)...)
	left := margin + max(smallText.widest(grid.layers, nameWidth)+5, yAxisRoom(heights))
	cellWidth := min((rightEdge-colorKeyRoom-left)/float64(len(grid.strengths)), 48)
	right := left + cellWidth*float64(len(grid.strengths))

	bars := panel{box{left, s.cursor + 6, right, s.cursor + 6 + barHeight}, interval{0, 1}, heights}
	s.yAxis(bars, "Strength")
	cells := box{left, bars.bottom + 8, right, bars.bottom + 8 + rowHeight*float64(len(grid.layers))}
	for factor, strength := range grid.strengths {
		x := left + cellWidth*(float64(factor)+0.5)
		if !result.Number(strength).IsNull() {
			s.fill(primary, box{x - 0.35*cellWidth, bars.at(0, strength).y, x + 0.35*cellWidth, bars.bottom}.corners())
		}
		s.text(smallText.centered(), point{x, cells.bottom + 8}, strconv.Itoa(factor+1))
	}
	s.add(raster{cells, scale.render(grid.percents, len(grid.strengths))})
	s.frame(cells)
	for layer, name := range grid.layers {
		y := cells.top + rowHeight*(float64(layer)+0.5)
		s.text(smallText.right(), point{left - 4, y}, smallText.fit(name, nameWidth))
		for factor := range grid.strengths {
			s.percentCell(point{left + cellWidth*(float64(factor)+0.5), y}, scale, grid.percents[layer*len(grid.strengths)+factor])
		}
	}
	s.colorKey(scale, bars.top)
	s.text(bodyText.centered(), point{cells.center().x, cells.bottom + 21}, "Factor")
	s.cursor = max(cells.bottom+32, bars.top+colorKeyHeight+8)
	note := "A factor's strength is near the number of layers that share it. One that explains only one layer may be a batch effect."
	if grid.total > maxFactors {
		note += fmt.Sprintf(" The first %d of %d factors are drawn.", maxFactors, grid.total)
	}
	s.paragraph(noteText, note)
	return s.finish()
}

// A factorGrid has a row of percents for each layer, and a column for each factor that is drawn.
type factorGrid struct {
	layers              []string
	strengths, percents []float64
	total               int
}

func newFactorGrid(rows []result.Factor) (g factorGrid) {
	var factors []int
	for _, row := range rows {
		factors = append(factors, row.Factor)
		if !slices.Contains(g.layers, row.Layer) {
			g.layers = append(g.layers, row.Layer)
		}
	}
	g.total = slices.Max(factors)
	null, drawn := []float64{float64(result.Null())}, min(g.total, maxFactors)
	g.strengths, g.percents = slices.Repeat(null, drawn), slices.Repeat(null, drawn*len(g.layers))
	for _, row := range rows {
		if row.Factor <= drawn {
			g.strengths[row.Factor-1] = float64(row.Strength)
			g.percents[slices.Index(g.layers, row.Layer)*drawn+row.Factor-1] = 100 * float64(row.VarianceExplained)
		}
	}
	return g
}

func (s *sheet) percentCell(at point, scale colorScale, percent float64) {
	if !result.Number(percent).IsNull() {
		style := tinyText.centered()
		style.color = inkOn(scale.color(percent))
		s.text(style, at, strconv.FormatFloat(percent, 'f', 1, 64))
	}
}
