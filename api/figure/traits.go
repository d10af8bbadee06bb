package figure

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

const (
	maxEigengenes = 40
	maxTraits     = 16 // as many as leave room for a number in each cell
)

var correlationScale = colorScale{"Correlation", interval{-1, 1}, diverging}

// ModuleTraits draws each eigengene's correlation with each trait. Of too many, it keeps those with
// the smallest p-values. It reads the rows twice.
func ModuleTraits(rows iter.Seq[result.ModuleTrait]) Figure {
	s := newSheet("Modules and traits")
	eigengenes, traits, layers := contest{}, contest{}, map[string]bool{}
	for row := range rows {
		eigengenes.enter(eigengeneKey(row), row)
		traits.enter(traitKey(row), row)
		layers[row.Layer] = true
	}
	if len(traits) == 0 {
		return s.finishWith("No module was compared with a trait.")
	}
	down, across := eigengenes.winners(maxEigengenes), traits.winners(maxTraits)
	var rowNames, columnNames []string
	for _, key := range down {
		name := fmt.Sprint("Module ", key.Module)
		if len(layers) > 1 {
			name += ", " + key.Layer
		}
		rowNames = append(rowNames, name)
	}
	for _, key := range across {
		columnNames = append(columnNames, key.Name())
	}
	cellAt := s.labelGrid(rowNames, columnNames)
	for row := range rows {
		i, j := slices.Index(down, eigengeneKey(row)), slices.Index(across, traitKey(row))
		if i >= 0 && j >= 0 {
			s.correlationCell(cellAt(i, j), row)
		}
	}
	top := cellAt(0, 0).top
	s.colorKey(correlationScale, top)
	s.cursor = max(s.cursor, top+colorKeyHeight) + 8
	note := "A cell is the correlation of a module's eigengene with a trait, or with one level against the rest. " +
		"Bold marks q ≤ 0.05."
	note += eigengenes.leftOut(len(down), "eigengene") + traits.leftOut(len(across), "trait")
	s.paragraph(noteText, note)
	return s.finish()
}

func eigengeneKey(r result.ModuleTrait) result.ModuleTrait {
	return result.ModuleTrait{Module: r.Module, Layer: r.Layer}
}

func traitKey(r result.ModuleTrait) result.ModuleTrait {
	return result.ModuleTrait{Trait: r.Trait, Level: r.Level}
}

// A contest holds the smallest p-value of each row, or of each column, of the heatmap.
type contest map[result.ModuleTrait]entrant

type entrant struct {
	arrival int
	p       float64
}

func (c contest) enter(key, row result.ModuleTrait) {
	e, seen := c[key]
	if !seen {
		e = entrant{len(c), math.Inf(1)}
	}
	if float64(row.PValue) < e.p {
		e.p = float64(row.PValue)
	}
	c[key] = e
}

// winners returns the best, in their order of arrival.
func (c contest) winners(most int) []result.ModuleTrait {
	byArrival := func(a, b result.ModuleTrait) int { return c[a].arrival - c[b].arrival }
	keys := slices.SortedFunc(maps.Keys(c), func(a, b result.ModuleTrait) int {
		return cmp.Or(cmp.Compare(c[a].p, c[b].p), byArrival(a, b))
	})
	keys = keys[:min(len(keys), most)]
	slices.SortFunc(keys, byArrival)
	return keys
}

func (c contest) leftOut(drawn int, noun string) string {
	if drawn == len(c) {
		return ""
	}
	return fmt.Sprintf(" Of %s, the %d with the smallest p-values are drawn.", prose.Count(len(c), noun), drawn)
}

// labelGrid names the rows and columns of a grid at the cursor, and returns where each cell is.
func (s *sheet) labelGrid(rows, columns []string) (cellAt func(row, column int) box) {
	const rowHeight, nameWidth, widestCell = 11, 100, 44
	left := margin + smallText.widest(rows, nameWidth) + 4
	top := s.cursor + smallText.widest(columns, nameWidth) + 6
	width := min((rightEdge-colorKeyRoom-left)/float64(len(columns)), widestCell)
	cellAt = func(row, column int) box {
		x, y := left+width*float64(column), top+rowHeight*float64(row)
		return box{x, y, x + width - 0.5, y + rowHeight - 0.5}
	}
	for i, name := range rows {
		s.text(smallText.right(), point{left - 4, cellAt(i, 0).center().y}, smallText.fit(name, nameWidth))
	}
	for j, name := range columns {
		s.text(smallText.turned(), point{cellAt(0, j).center().x, top - 4}, smallText.fit(name, nameWidth))
	}
	s.cursor = cellAt(len(rows), 0).top
	return cellAt
}

func (s *sheet) correlationCell(area box, row result.ModuleTrait) {
	background := correlationScale.color(float64(row.Correlation))
	s.fill(background, area.corners())
	style := textStyle{size: 6.5, align: alignCenter, bold: row.QValue <= significance.Level, color: inkOn(background)}
	text := prose.Decimal(row.Correlation)
	if style.measure(text) < area.width() {
		s.text(style, area.center(), text)
	}
}
