package figure

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"iter"
	"maps"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

const maxOncoprintGenes, maxOncoprintColumns = 25, 800

// effectShades has wild type, and then a shade for each of [dataset.Effects]. None is a subtype's colour.
var (
	effectShades = color.Palette{rgb(0xededed), rgb(0x1a1a1a), rgb(0xc51b7d), rgb(0xa6761d), rgb(0x4d9221), rgb(0x707f99)}
	effectNames  = []string{"Not mutated", "Truncating", "Splice site", "In frame", "Missense", "Other"}
)

// A genotype holds a patient's place in effectShades for each gene that is drawn.
type genotype [maxOncoprintGenes]uint8

// Oncoprint draws genes by patients. The genes are those of the rows, with significant ones first and
// then the most often mutated. Sequenced gives each subtype's patients, and calls their mutations.
func Oncoprint(rows iter.Seq[result.Mutation], sequenced map[string]int, calls iter.Seq[result.MutationCall], names Naming) Figure {
	const rowHeight, nameWidth, factsWidth = 11.0, 70, 140
	s := newSheet("Mutations by subtype")
	genes, note := chooseGenes(rows)
	if len(genes) == 0 {
		return s.finishWith("There are no mutated genes to draw.")
	}
	c, patients := arrangeGenotypes(genes, sequenced, calls, names)
	s.subtypeLegend(c)
	s.effectLegend(patients)
	columns := min(len(patients), maxOncoprintColumns)
	if columns < len(patients) {
		note += fmt.Sprintf(" An even sample of %d patients is drawn.", columns)
	}

	geneNames := make([]string, len(genes))
	for i, gene := range genes {
		geneNames[i] = tinyText.fit(gene.Gene, nameWidth)
	}
	area := box{left: margin + tinyText.widest(geneNames, nameWidth) + 4, right: rightEdge - factsWidth, top: s.cursor + subtypeBarRoom}
	area.bottom = area.top + rowHeight*float64(len(genes))
	s.barAbove(c, area)
	s.geneFacts(tinyText.strong(), point{area.right, area.top - 7}, "All", "q", "Differs most in")
	for i, gene := range genes {
		y := area.top + rowHeight*(float64(i)+0.5)
		pixels := image.NewPaletted(image.Rect(0, 0, columns, 1), effectShades)
		for column := range pixels.Pix {
			pixels.Pix[column] = patients[column*len(patients)/columns][i]
		}
		s.add(raster{box{area.left, y - 4.6, area.right, y + 4.6}, pixels})
		s.text(tinyText.right(), point{area.left - 3, y}, geneNames[i])
		share, q, where := factsOf(gene, names)
		s.geneFacts(tinyText, point{area.right, y}, share, q, where)
	}
	for _, b := range c.blocks[1:] {
		x, _ := c.span(b, area.left, area.right)
		s.line(pen{stroke: mutedInk, width: 0.4}, point{x, area.top}, point{x, area.bottom})
	}
	s.patientAxis(c, area)
	s.paragraph(noteText, note)
	return s.finish()
}

func carriersOf(m result.Mutation) int { return m.Mutated + m.OthersMutated }

// chooseGenes returns each gene's strongest row.
func chooseGenes(rows iter.Seq[result.Mutation]) (genes []result.Mutation, note string) {
	best := map[string]result.Mutation{}
	for row := range rows {
		// Of two subtypes, both have the same test, and the one that has more of the mutation says more.
		known, seen := best[row.Gene]
		if !seen || row.Log10P < known.Log10P-1e-9 || row.Log10P < known.Log10P+1e-9 && row.Direction() == result.Up {
			best[row.Gene] = row
		}
	}
	weakness := func(m result.Mutation) result.Number {
		if m.QValue <= significance.Level {
			return m.Log10P
		}
		return 1
	}
	genes = slices.SortedFunc(maps.Values(best), func(a, b result.Mutation) int {
		return cmp.Or(cmp.Compare(weakness(a), weakness(b)), carriersOf(b)-carriersOf(a), cmp.Compare(a.Gene, b.Gene))
	})
	genes = genes[:min(len(genes), maxOncoprintGenes)]
	note = fmt.Sprintf("%d of %s: first those with q ≤ 0.05 in some subtype, then the most often mutated. "+
		"Patients who were not sequenced are left out.", len(genes), prose.Count(len(best), "gene"))
	if len(genes) > 0 && genes[0].Descriptive {
		note += descriptiveNote
	}
	return genes, note
}

// arrangeGenotypes orders patients by subtype, and then with the carriers of the first genes first.
func arrangeGenotypes(genes []result.Mutation, sequenced map[string]int, calls iter.Seq[result.MutationCall], names Naming) (cohort, []genotype) {
	carriers := map[string]map[string]genotype{} // by subtype, then sample
	for call := range calls {
		if i := slices.IndexFunc(genes, func(m result.Mutation) bool { return m.Gene == call.Gene }); i >= 0 {
			if carriers[call.Subtype] == nil {
				carriers[call.Subtype] = map[string]genotype{}
			}
			own := carriers[call.Subtype][call.Sample]
			own[i] = uint8(1 + slices.Index(dataset.Effects, dataset.Effect(call.Effect)))
			carriers[call.Subtype][call.Sample] = own
		}
	}
	c := cohort{names: names}
	var patients []genotype
	for _, subtype := range slices.SortedFunc(maps.Keys(sequenced), names.compare) {
		own := slices.SortedFunc(maps.Values(carriers[subtype]), func(a, b genotype) int {
			byPresence := slices.CompareFunc(a[:], b[:], func(x, y uint8) int { return int(min(y, 1)) - int(min(x, 1)) })
			return cmp.Or(byPresence, slices.Compare(a[:], b[:]))
		})
		start := len(patients)
		patients = slices.Concat(patients, own, make([]genotype, sequenced[subtype]-len(own)))
		c.blocks = append(c.blocks, block{names.number(subtype), start, len(patients)})
	}
	c.order = make([]int, len(patients))
	return c, patients
}

func (s *sheet) effectLegend(patients []genotype) {
	var entries []legendEntry
	for shade, name := range effectNames {
		if shade == 0 || slices.ContainsFunc(patients, func(g genotype) bool { return slices.Contains(g[:], uint8(shade)) }) {
			entries = append(entries, s.symbolEntry(name, square, pen{fill: effectShades[shade].(color.NRGBA)}, 3.5))
		}
	}
	s.legend(entries)
}

// factsOf names no subtype for a gene that is not significant.
func factsOf(m result.Mutation, names Naming) (share, q, where string) {
	share = fmt.Sprintf("%.0f%%", 100*float64(carriersOf(m))/float64(m.Patients+m.Others))
	if m.QValue.IsNull() || m.QValue > significance.Level {
		return share, "n.s.", ""
	}
	arrow := map[result.Direction]string{result.Up: "↑", result.Down: "↓"}[m.Direction()]
	own := fmt.Sprintf(" %s %.0f%%", arrow, 100*float64(m.Mutated)/float64(m.Patients))
	return share, prose.Probability(m.QValue), tinyText.fit(names.nameOf(m.Subtype), 44) + own
}

func (s *sheet) geneFacts(style textStyle, at point, share, q, where string) {
	s.text(style.right(), point{at.x + 22, at.y}, share)
	s.text(style, point{at.x + 28, at.y}, q)
	s.text(style, point{at.x + 74, at.y}, where)
}
