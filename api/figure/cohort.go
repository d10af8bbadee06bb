package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

// A cohort is a matrix's samples in the order of a heatmap.
type cohort struct {
	order  []int // indexes of samples
	blocks []block
	names  Naming
	tracks []result.Track
}

// A block is the places in a cohort's order that one subtype takes.
type block struct{ subtype, start, end int }

// bySubtype orders samples by subtype, the most typical first. Samples of no patient come last.
func bySubtype(samples []string, subtypes Subtypes) cohort {
	known := make(map[string]result.Patient, len(subtypes.Patients))
	for _, p := range subtypes.Patients {
		known[p.Sample] = p
	}
	c := cohort{names: subtypes.Naming, tracks: subtypes.Tracks}
	of := make([]result.Patient, len(samples))
	for i, sample := range samples {
		c.order, of[i] = append(c.order, i), known[sample]
	}
	slices.SortStableFunc(c.order, func(i, j int) int {
		// As an unsigned number, the place of subtype 0 wraps round to the end.
		return cmp.Or(cmp.Compare(uint(of[i].Subtype-1), uint(of[j].Subtype-1)), cmp.Compare(of[j].Silhouette, of[i].Silhouette))
	})
	for place, i := range c.order {
		if place == 0 || of[i].Subtype != of[c.order[place-1]].Subtype {
			c.blocks = append(c.blocks, block{subtype: of[i].Subtype, start: place})
		}
		c.blocks[len(c.blocks)-1].end = place + 1
	}
	return c
}

// span returns where a block lies, when the whole cohort lies between from and to.
func (c cohort) span(b block, from, to float64) (start, end float64) {
	each := (to - from) / float64(len(c.order))
	return from + each*float64(b.start), from + each*float64(b.end)
}

func subtypeName(subtype int) string {
	if subtype < 1 {
		return "No subtype"
	}
	return "Subtype " + strconv.Itoa(subtype)
}

func withSize(name string, patients int) string {
	return fmt.Sprintf("%s (n = %s)", name, prose.Whole(patients))
}

func (s *sheet) subtypeLegend(c cohort, more ...legendEntry) {
	var entries []legendEntry
	for _, b := range c.blocks {
		entries = append(entries, s.symbolEntry(withSize(c.names.name(b.subtype), b.end-b.start), square, pen{fill: groupColor(b.subtype)}, 4.5))
	}
	s.legend(append(entries, more...))
}

// subtypeBarRoom is a bar's thickness and its gap to the heatmap.
const subtypeBarRoom = 13

// barAbove marks the subtypes of a heatmap's columns.
func (s *sheet) barAbove(c cohort, cells box) {
	for _, b := range c.blocks {
		left, right := c.span(b, cells.left, cells.right)
		s.subtypePatch(b.subtype, c.names, box{left, cells.top - subtypeBarRoom, right, cells.top - 2})
	}
}

// barBeside marks the subtypes of a heatmap's rows.
func (s *sheet) barBeside(c cohort, cells box) {
	for _, b := range c.blocks {
		top, bottom := c.span(b, cells.top, cells.bottom)
		s.subtypePatch(b.subtype, c.names, box{cells.left - subtypeBarRoom, top, cells.left - 2, bottom})
	}
}

// subtypePatch carries the subtype's number, or any name of its own, where it fits, so that colour is not the only cue.
func (s *sheet) subtypePatch(subtype int, names Naming, patch box) {
	s.fill(groupColor(subtype), patch.corners())
	style, text := tinyText.strong().centered(), strconv.Itoa(subtype)
	if names.Labels != nil || names.Groups != nil {
		text = names.name(subtype)
	}
	style.color = inkOn(groupColor(subtype))
	if subtype > 0 && style.measure(text)+2 <= patch.width() && style.size+1 <= patch.height() {
		s.text(style, patch.center(), text)
	}
}
