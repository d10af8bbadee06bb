package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/result"
)

// ComponentTraits draws how much of each principal component each trait explains.
func ComponentTraits(rows []result.ComponentTrait) Figure {
	const mostTraits = 40
	s := newSheet("Traits in the principal components")
	if len(rows) == 0 {
		return s.finishWith("No trait was compared with the components.")
	}
	note := "A cell is R², the share of a component's variance that the trait explains. * marks q ≤ 0.05. " +
		"Beside each component is its share of the layer's variance."
	isCut := false
	for _, layer := range byLayer(rows, func(r result.ComponentTrait) string { return r.Layer }) {
		var g shareGrid
		for _, r := range layer {
			component := fmt.Sprintf("PC%d (%.0f%%)", r.Component, 100*float64(r.Variance))
			g.set(r.Trait, component, r.RSquared, r.QValue)
		}
		isCut = isCut || len(g.rows) > mostTraits
		g.rows = g.rows[:min(len(g.rows), mostTraits)]
		s.heading(layer[0].Layer)
		s.shares(g)
	}
	if isCut {
		note += fmt.Sprintf(" Only the first %d traits are drawn.", mostTraits)
	}
	s.paragraph(noteText, note)
	return s.finish()
}

// LayerAgreement draws the RV coefficient of each pair of layers.
func LayerAgreement(pairs []result.LayerAgreement) Figure {
	s := newSheet("Agreement between layers")
	if len(pairs) == 0 {
		return s.finishWith("There are no two layers to compare.")
	}
	var g shareGrid
	for _, pair := range pairs {
		g.set(pair.Other, pair.Layer, pair.RV, pair.PValue)
	}
	s.shares(g)
	s.paragraph(noteText, "A cell is the RV coefficient of two layers. * marks p ≤ 0.05 against shuffled patients.")
	return s.finish()
}

// A shareGrid is numbers from 0 to 1, each with a p- or q-value, by the names of their row and column.
type shareGrid struct {
	rows, columns []string
	cells         map[[2]string]testedShare
}

type testedShare struct{ share, p result.Number }

func (g *shareGrid) set(row, column string, share, p result.Number) {
	if g.cells == nil {
		g.cells = map[[2]string]testedShare{}
	}
	if !slices.Contains(g.rows, row) {
		g.rows = append(g.rows, row)
	}
	if !slices.Contains(g.columns, column) {
		g.columns = append(g.columns, column)
	}
	g.cells[[2]string{row, column}] = testedShare{share, p}
}

func (s *sheet) shares(g shareGrid) {
	const rowHeight, nameWidth, widestCell = 15, 130, 76
	left := margin + smallText.widest(g.rows, nameWidth) + 5
	width := min((rightEdge-left)/float64(len(g.columns)), widestCell)
	for j, name := range g.columns {
		s.text(smallText.centered(), point{left + width*(float64(j)+0.5), s.cursor + 5}, smallText.fit(name, width-3))
	}
	s.cursor += 13
	for _, row := range g.rows {
		s.text(smallText.right(), point{left - 4, s.cursor + rowHeight/2.0}, smallText.fit(row, nameWidth))
		for j, column := range g.columns {
			if cell, has := g.cells[[2]string{row, column}]; has {
				x := left + width*float64(j)
				s.shareCell(box{x, s.cursor, x + width - 1, s.cursor + rowHeight - 1}, cell)
			}
		}
		s.cursor += rowHeight
	}
	s.cursor += 8
}

func (s *sheet) shareCell(area box, cell testedShare) {
	share, text := math.NaN(), "–"
	if !cell.share.IsNull() {
		share = interval{0, 1}.share(float64(cell.share))
		text = fmt.Sprintf("%.2f", share)
	}
	if cell.p <= significance.Level {
		text += "*"
	}
	background := colorScale{interval: interval{0, 1}, ramp: sequential}.color(share)
	s.fill(background, area.corners())
	style := smallText.centered()
	style.color = inkOn(background)
	if style.measure(text) < area.width() {
		s.text(style, area.center(), text)
	}
}
