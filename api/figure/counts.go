package figure

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

var chosenPen = pen{fill: accent}

type countMeasure struct {
	title string
	score func(result.ClusterCount) result.Number
}

// ClusterCounts draws the evidence, the eigengap and the silhouette of each number of subtypes, and marks the choice.
func ClusterCounts(counts []result.ClusterCount) Figure {
	s := newSheet("Choice of the number of subtypes")
	if len(counts) == 0 {
		return s.finishWith("No numbers of subtypes were compared.")
	}
	counts = slices.SortedStableFunc(slices.Values(counts), func(a, b result.ClusterCount) int { return cmp.Compare(a.Clusters, b.Clusters) })
	if i := slices.IndexFunc(counts, func(c result.ClusterCount) bool { return c.Chosen }); i >= 0 {
		s.legend([]legendEntry{s.symbolEntry("Chosen: "+prose.Count(counts[i].Clusters, "subtype"), diamond, chosenPen, 4)})
	}
	measures := []countMeasure{
		{"Evidence", func(c result.ClusterCount) result.Number { return c.Evidence }},
		{"Scaled eigengap", func(c result.ClusterCount) result.Number { return c.Eigengap }},
		{"Mean silhouette", func(c result.ClusterCount) result.Number { return c.Silhouette }},
	}
	note := "Higher is better in each. Evidence is how far the eigengap exceeds that of Gaussian clouds. " +
		"Unless the number of subtypes was given, the largest evidence decides."
	if !slices.ContainsFunc(counts, func(c result.ClusterCount) bool { return !c.Evidence.IsNull() }) {
		measures, note = measures[1:], "Higher is better in both. Unless the number of subtypes was given, the largest eigengap decides."
	}
	const gap = 14
	top, stride := s.cursor+4, (textWidth+gap)/float64(len(measures))
	for i, m := range measures {
		left := margin + stride*float64(i)
		s.countPanel(box{left, top, left + stride - gap, top + 160}, m.title, counts, m.score)
	}
	s.paragraph(noteText, note)
	return s.finish()
}

func (s *sheet) countPanel(area box, title string, counts []result.ClusterCount, score func(result.ClusterCount) result.Number) {
	scores := []float64{0}
	var ticks []tick
	for _, c := range counts {
		scores, ticks = append(scores, float64(score(c))), append(ticks, tick{float64(c.Clusters), strconv.Itoa(c.Clusters)})
	}
	p := panel{area, interval{ticks[0].value - 0.5, ticks[len(ticks)-1].value + 0.5}, covering(scores...).padded()}
	p.left += yAxisRoom(p.y)
	if p.x.high-p.x.low > 12 { // too many to number each
		ticks = p.x.ticks(8)
	}
	s.yAxis(p, title)
	s.xAxis(p, "Number of subtypes", ticks)

	var all, chosen []point
	var joins [][]point
	for i, c := range counts {
		if score(c).IsNull() {
			continue
		}
		at := p.at(float64(c.Clusters), float64(score(c)))
		if i > 0 && counts[i-1].Clusters == c.Clusters-1 && !score(counts[i-1]).IsNull() {
			joins = append(joins, []point{all[len(all)-1], at})
		}
		all = append(all, at)
		if c.Chosen {
			chosen = append(chosen, at)
			s.line(pen{stroke: translucent(accent, 0.5), width: 0.7}, at, point{at.x, p.bottom})
		}
	}
	if len(all) == 0 {
		s.text(bodyText.centered(), p.center(), "No values")
	}
	s.add(path{lines: joins, pen: pen{stroke: primary, width: 1.1}})
	s.symbols(circle, pen{fill: primary}, 2.4, all...)
	s.symbols(diamond, chosenPen, 4, chosen...)
}
