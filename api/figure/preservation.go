package figure

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

// Preservation draws each module's Z summary against its size, with a colour for each layer.
func Preservation(rows []result.Preservation) Figure {
	s := newSheet("Preservation of the modules")
	rows = slices.DeleteFunc(slices.Clone(rows), func(r result.Preservation) bool { return r.ZSummary.IsNull() })
	if len(rows) == 0 {
		return s.finishWith("No module could be tested.")
	}
	var layers []string
	sizes, zs := []float64{math.Log10(5), 2}, []float64{0, 1.2 * result.StrongPreservation}
	for _, r := range rows {
		sizes, zs = append(sizes, math.Log10(float64(r.Genes))), append(zs, float64(r.ZSummary))
		if !slices.Contains(layers, r.Layer) {
			layers = append(layers, r.Layer)
		}
	}
	entries := []legendEntry{
		s.lineEntry("Z = 10: strong evidence above", strongPen), s.lineEntry("Z = 2: no evidence below", weakPen),
	}
	for i, layer := range layers {
		entries = append(entries, s.symbolEntry(smallText.fit(layer, groupNameWidth), circle, pen{fill: groupColor(i + 1)}, 2.6))
	}
	s.legend(entries)

	p := panel{box{margin, s.cursor + 4, rightEdge - 10, s.cursor + 284}, covering(sizes...).padded(), covering(zs...).padded()}
	p.left += yAxisRoom(p.y)
	s.yAxis(p, "Z summary")
	s.xAxis(p, "Genes of the module in the new cohort (log scale)", logTicks(p.x))
	s.line(weakPen, p.at(p.x.low, result.WeakPreservation), p.at(p.x.high, result.WeakPreservation))
	s.line(strongPen, p.at(p.x.low, result.StrongPreservation), p.at(p.x.high, result.StrongPreservation))

	// The least preserved get their numbers first, as they are the news.
	slices.SortStableFunc(rows, func(a, b result.Preservation) int { return cmp.Compare(a.ZSummary, b.ZSummary) })
	places, numbers := make([]point, len(rows)), make([]string, len(rows))
	for i, r := range rows {
		places[i], numbers[i] = p.at(math.Log10(float64(r.Genes)), float64(r.ZSummary)), strconv.Itoa(r.Module)
		s.symbols(circle, pen{fill: groupColor(slices.Index(layers, r.Layer) + 1), stroke: white, width: 0.4}, 2.6, places[i])
	}
	s.namePoints(places, numbers)
	s.paragraph(noteText, "Numbers name the modules, where there is room. Z grows with a module's size, so compare modules of like size.")
	return s.finish()
}

var (
	weakPen   = pen{stroke: missing, width: 0.9}
	strongPen = pen{stroke: mutedInk, width: 0.9}
)

// logTicks marks 1, 2 and 5 times each power of ten, on an axis of logarithms.
func logTicks(axis interval) (ticks []tick) {
	for power := 1; math.Log10(float64(power)) <= axis.high; power *= 10 {
		for _, value := range []int{power, 2 * power, 5 * power} {
			at := math.Log10(float64(value))
			if axis.low <= at && at <= axis.high {
				ticks = append(ticks, tick{at, prose.Whole(value)})
			}
		}
	}
	return ticks
}

// namePoints writes each name to the right of its point, or else to the left, unless it would cover a point or a name.
func (s *sheet) namePoints(places []point, names []string) {
	const radius, mostNames = 2.6, 200
	taken := make([]box, len(places))
	for i, at := range places {
		taken[i] = box{at.x - radius, at.y - radius, at.x + radius, at.y + radius}
	}
	for i, at := range places[:min(len(places), mostNames)] {
		width := tinyText.measure(names[i])
		for _, left := range []float64{at.x + radius + 1, at.x - radius - 1 - width} {
			room := box{left, at.y - 3.5, left + width, at.y + 4}
			if !slices.ContainsFunc(taken, room.overlaps) {
				s.text(tinyText, point{left, at.y}, names[i])
				taken = append(taken, room)
				break
			}
		}
	}
}
