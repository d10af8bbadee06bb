package figure

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

const (
	maxTerms      = 20
	termRowHeight = 22.0 // parts two-line names from their neighbours
	termWidth     = 175
	largestDot    = 6
)

var notSignificantPen = pen{fill: white, stroke: missing, width: 0.8}

// A textColumn is a heading and a text for each term.
type textColumn struct {
	heading string
	texts   []string
}

// Enrichment draws the terms with the smallest q-values as a dot plot. The rows may be those of
// one module, of many, or of none.
func Enrichment(rows iter.Seq[result.Enrichment]) Figure {
	pool := poolTerms(rows)
	terms, note := pool.top()
	s := newSheet(pool.title())
	if len(terms) == 0 {
		return s.finishWith("There are no enriched terms to draw.")
	}
	var names []string
	folds, strengths, mostGenes := []float64{0, 1}, []float64{0, 2}, 1
	for _, t := range terms {
		names = append(names, smallText.wrap(termName(t), termWidth, 2)...)
		folds, strengths, mostGenes = append(folds, float64(t.FoldEnrichment)), append(strengths, strength(t)), max(mostGenes, t.Overlap)
	}
	scale := colorScale{"−log10(q)", covering(strengths...), sequential}
	radius := func(genes int) float64 {
		return max(largestDot*math.Sqrt(float64(max(genes, 0))/float64(mostGenes)), 1.5)
	}
	s.termLegend(terms, mostGenes, radius)

	top := s.cursor + 12
	right := s.termColumns(termFacts(terms, pool), top)
	p := panel{box{margin + smallText.widest(names, termWidth) + 9, top, right, top + termRowHeight*float64(len(terms))}, covering(folds...), interval{0, 1}}
	p.x.high *= 1.1
	for i, t := range terms {
		y := top + termRowHeight*(float64(i)+0.5)
		s.line(pen{stroke: gridLine, width: 0.6}, point{p.left, y}, point{p.right, y})
		s.lines(smallText.right(), point{p.left - 8, y}, smallText.wrap(termName(t), termWidth, 2))
	}
	s.line(axisPen, point{p.left, p.top}, point{p.left, p.bottom})
	s.xAxis(p, "Fold enrichment", p.x.ticks(5))
	for i, t := range terms {
		shape, at := circle, point{p.at(float64(t.FoldEnrichment), 0).x, top + termRowHeight*(float64(i)+0.5)}
		if t.UsedAsPrior {
			shape = diamond
		}
		mark := pen{fill: scale.color(strength(t)), stroke: ink, width: 0.4}
		if t.QValue > significance.Level {
			mark = notSignificantPen
		}
		s.symbols(shape, mark, radius(t.Overlap), at)
	}
	s.colorKey(scale, top)
	s.cursor = max(s.cursor, top+colorKeyHeight+8)
	s.paragraph(noteText, note)
	return s.finish()
}

func moduleOf(r result.Enrichment) string {
	if r.Module == 0 {
		return "–"
	}
	return strconv.Itoa(int(r.Module))
}

func termName(r result.Enrichment) string { return prose.Term(r.Term, clean(r.Description)) }

// strength is −log10 q. Where q has underflowed, p is the nearest thing to it.
func strength(r result.Enrichment) float64 {
	if r.QValue > 0 {
		return -math.Log10(float64(r.QValue))
	}
	return -float64(r.Log10P)
}

// termFacts returns the q-values, and the modules and libraries unless all rows share them.
func termFacts(terms []result.Enrichment, pool termPool) []textColumn {
	var columns []textColumn
	add := func(heading string, text func(result.Enrichment) string) {
		column := textColumn{heading: heading}
		for _, t := range terms {
			column.texts = append(column.texts, text(t))
		}
		columns = append(columns, column)
	}
	add("q", func(r result.Enrichment) string { return prose.Probability(r.QValue) })
	if len(pool.modules) > 1 {
		add("Module", moduleOf)
	}
	if len(pool.libraries) > 1 {
		add("Library", func(r result.Enrichment) string { return r.Library })
	}
	return columns
}

// termColumns sets columns against the colour key, and returns where the room to their left ends.
func (s *sheet) termColumns(columns []textColumn, top float64) float64 {
	const columnWidth, gap = 84, 7
	x, heading := rightEdge-colorKeyRoom+2, tinyText.strong()
	for _, column := range slices.Backward(columns) {
		x -= max(tinyText.widest(column.texts, columnWidth), heading.measure(column.heading)) + gap
		s.text(heading, point{x, top - 6}, column.heading)
		for i, text := range column.texts {
			s.lines(tinyText, point{x, top + termRowHeight*(float64(i)+0.5)}, tinyText.wrap(text, columnWidth, 2))
		}
	}
	return x - gap
}

func (s *sheet) termLegend(terms []result.Enrichment, mostGenes int, radius func(genes int) float64) {
	outline := pen{stroke: ink, width: 0.5}
	var entries []legendEntry
	for _, genes := range slices.Compact([]int{(mostGenes + 7) / 8, (mostGenes + 1) / 2, mostGenes}) {
		entries = append(entries, s.symbolEntry(prose.Count(genes, "gene"), circle, outline, radius(genes)))
	}
	if slices.ContainsFunc(terms, func(t result.Enrichment) bool { return t.UsedAsPrior }) {
		entries = append(entries, s.symbolEntry("Library also used as a prior: partly circular", diamond, outline, 4))
	}
	if slices.ContainsFunc(terms, func(t result.Enrichment) bool { return t.QValue > significance.Level }) {
		entries = append(entries, s.symbolEntry("Grey outline: q > 0.05", circle, notSignificantPen, 4))
	}
	s.legend(entries)
}
