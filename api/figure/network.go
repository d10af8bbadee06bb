package figure

import (
	"fmt"
	"iter"
	"slices"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

const (
	maxGenes      = 40 // as many as can all be named
	geneNameWidth = 80
)

// A link joins two genes, whichever of them has the other as its neighbour.
type link struct {
	from, to  int
	weight    float64
	supported bool
}

// Network draws a module's leading genes and the edges between them. It ignores the edges of other modules.
func Network(module int, members []result.Gene, edges iter.Seq[result.Edge]) Figure {
	s := newSheet(fmt.Sprintf("Network of module %d", module))
	if len(members) == 0 {
		return s.finishWith("The module has no genes to draw.")
	}
	genes, measure, first := leadingGenes(members)
	links := linksAmong(genes, module, edges)
	summary := prose.Count(len(members), "gene")
	if len(genes) < len(members) {
		summary = fmt.Sprintf("The %d with the highest %s of %s", len(genes), measure, summary)
	}
	s.paragraph(bodyText, summary+", with "+prose.Count(len(links), "edge")+" between them")

	centerPen, memberPen := pen{fill: accent, stroke: white, width: 0.8}, pen{fill: ink, stroke: white, width: 0.8}
	edgePens := map[bool]pen{false: {stroke: rgb(0xc4c4c4), width: 1}, true: {stroke: primary, width: 1}}
	entries := []legendEntry{
		s.symbolEntry(first, diamond, centerPen, 5),
		s.symbolEntry("Member", circle, memberPen, 3.6),
		s.lineEntry("Neighbours", edgePens[false]),
	}
	if slices.ContainsFunc(links, func(l link) bool { return l.supported }) {
		entries = append(entries, s.lineEntry("Neighbours with support from a prior", edgePens[true]))
	}
	s.legend(entries)

	widths := make([]float64, len(genes))
	for i := range genes {
		widths[i] = geneText(i).widest(genes[i:i+1], geneNameWidth)
	}
	area := box{margin, s.cursor, rightEdge, s.cursor + min(60+20*float64(len(genes)), 400)}
	places := separate(spread(len(genes), links), widths, area)

	weights := []float64{0}
	for _, l := range links {
		weights = append(weights, l.weight)
	}
	weightRange := covering(weights...)
	for _, supported := range []bool{false, true} { // so that no plain edge hides a supported one
		for _, l := range links {
			if l.supported == supported {
				s.line(pen{stroke: edgePens[supported].stroke, width: 0.3 + 1.2*weightRange.share(l.weight)}, places[l.from], places[l.to])
			}
		}
	}
	for i, at := range places {
		y, half := at.y-nameRise, widths[i]/2+1
		s.fill(translucent(white, 0.85), box{at.x - half, y - 4.5, at.x + half, y + 4.5}.corners())
		s.text(geneText(i), point{at.x, y}, geneText(i).fit(genes[i], geneNameWidth))
		s.cursor = max(s.cursor, at.y+16)
	}
	s.symbols(circle, memberPen, 3.6, places[1:]...)
	s.symbols(diamond, centerPen, 5, places[0])
	s.paragraph(noteText, "A wider edge has more weight.")
	return s.finish()
}

// geneText is bold for the first gene.
func geneText(gene int) textStyle {
	if gene == 0 {
		return smallText.centered().strong()
	}
	return smallText.centered()
}

// leadingGenes also says what ranks them, and what that makes the first. Without a kME, that is membership.
func leadingGenes(members []result.Gene) (genes []string, measure, first string) {
	members = slices.SortedStableFunc(slices.Values(members), result.HubsFirst)
	for _, gene := range members[:min(len(members), maxGenes)] {
		genes = append(genes, gene.Gene)
	}
	if members[0].Rank == 0 {
		return genes, "membership", "Center"
	}
	return genes, "kME", "Top hub"
}

func linksAmong(genes []string, module int, edges iter.Seq[result.Edge]) []link {
	var links []link
	for edge := range edges {
		if edge.Module != module {
			continue
		}
		a, b := slices.Index(genes, edge.Gene), slices.Index(genes, edge.Neighbor)
		from, to := min(a, b), max(a, b)
		if from < 0 || from == to {
			continue
		}
		i := slices.IndexFunc(links, func(l link) bool { return l.from == from && l.to == to })
		if i < 0 {
			i, links = len(links), append(links, link{from: from, to: to})
		}
		if !edge.Weight.IsNull() {
			links[i].weight = max(links[i].weight, float64(edge.Weight))
		}
		links[i].supported = links[i].supported || edge.PriorScore > 0
	}
	return links
}
