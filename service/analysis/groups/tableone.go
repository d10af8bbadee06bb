package groups

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

const traitLine = "Traits"

// reportCharacteristics lays the result out as a paper does, with a column for each group.
func reportCharacteristics(r *writeup.Report, p *portraits) {
	rows := slices.Collect(writeup.Rows(r, result.Characteristics))
	if len(rows) == 0 {
		return
	}
	table := writeup.Table{Caption: "Each level has its count, and its share of the group.", Header: []string{""}}
	for i, name := range p.Names {
		table.Header = append(table.Header, fmt.Sprintf("%s (n\u00a0=\u00a0%s)", p.heading(name), prose.Whole(p.Sizes[i])))
	}
	var differing []string
	previous := ""
	for across := range slices.Chunk(rows, len(p.Names)) {
		first := across[0]
		opens, differs := first.Variable != previous, first.QValue <= significance.Level
		if opens {
			table.Rows = append(table.Rows, []string{tableOneHeading(across)})
		}
		table.Rows, previous = append(table.Rows, tableOneRow(across)), first.Variable
		if differs {
			p.mentionTrait(across)
		}
		if differs && opens {
			differing = append(differing, fmt.Sprintf("%s (%s)", first.Variable, writeup.Equation("q", first.QValue)))
		}
	}
	p.addLines(traitLine)
	r.Section("Characteristics", "Each variable is tested across all groups.").Tables = []writeup.Table{table}
	if differing == nil {
		r.Find("No compared trait differs between the groups at q ≤ 0.05.")
	} else {
		r.Find("The groups differ in %s.", prose.Series(differing))
	}
}

// tableOneHeading names a variable, and gives its test.
func tableOneHeading(across []result.Characteristic) string {
	first, missing := across[0], 0
	for _, c := range across {
		missing += c.Missing
	}
	test := "not tested"
	if !first.PValue.IsNull() {
		test = writeup.Equation("p", first.PValue) + ", " + writeup.Equation("q", first.QValue)
	}
	if first.Test == result.Text(agreement.Simulated) { // which bounds how small p can be
		test += ", by simulation"
	}
	if missing > 0 {
		test += "; " + prose.Unbroken(prose.Whole(missing)+" missing")
	}
	return first.Variable + " (" + test + ")"
}

func tableOneRow(across []result.Characteristic) []string {
	cells := []string{cmp.Or(string(across[0].Level), "Median (quartiles)")}
	for _, c := range across {
		cells = append(cells, tableOneCell(c))
	}
	return cells
}

func tableOneCell(c result.Characteristic) string {
	switch {
	case !c.Share.IsNull():
		return fmt.Sprintf("%s (%.0f%%)", prose.Whole(c.Count), 100*c.Share)
	case !c.Median.IsNull():
		return fmt.Sprintf("%s (%s to %s)", amount(c.Median), amount(c.Q1), amount(c.Q3))
	}
	return prose.None
}

// amount shows three digits, or a whole number in full.
func amount(n result.Number) string {
	if size := math.Abs(float64(n)); size >= 100 && size < 1e15 {
		return prose.Whole(int(math.Round(float64(n))))
	}
	return strconv.FormatFloat(float64(n), 'g', 3, 64)
}

// mentionTrait names a measurement for the groups with the highest and the lowest median, and a
// level for each group that has it clearly more often than the rest.
func (p *portraits) mentionTrait(across []result.Characteristic) {
	if across[0].Level == "" {
		p.mentionExtremes(slices.DeleteFunc(slices.Clone(across), func(c result.Characteristic) bool { return c.Median.IsNull() }))
		return
	}
	with, known := 0, 0
	for i, c := range across {
		with, known = with+c.Count, known+p.Sizes[i]-c.Missing
	}
	for i, c := range across {
		own := p.Sizes[i] - c.Missing
		chance, oddsRatio := agreement.Fourfold{With: c.Count, Patients: own, OthersWith: with - c.Count, Others: known - own}.Fisher()
		if oddsRatio > 1 && chance.Value() <= significance.Level/float64(len(across)) {
			text := fmt.Sprintf("%s: %s (%s)", c.Variable, c.Level, sharesAgainst(c.Count, own, with-c.Count, known-own))
			p.mention(c.Subtype, traitLine, text, result.Number(chance.Log10()), mostNamed)
		}
	}
}

func (p *portraits) mentionExtremes(across []result.Characteristic) {
	byMedian := func(a, b result.Characteristic) int { return cmp.Compare(a.Median, b.Median) }
	lowest, highest := slices.MinFunc(across, byMedian), slices.MaxFunc(across, byMedian)
	say := func(extreme string, c result.Characteristic) {
		p.mention(c.Subtype, traitLine, fmt.Sprintf("the %s %s (median %s)", extreme, c.Variable, amount(c.Median)), c.Log10P, mostNamed)
	}
	if lowest.Median < highest.Median {
		say("lowest", lowest)
		say("highest", highest)
	}
}

var traitTests = map[result.Text]string{
	result.Text(agreement.Exact):     "Fisher's exact test",
	result.Text(agreement.Simulated): "Fisher's test by simulation",
	result.Text(agreement.Pearson):   "Pearson's χ² test",
	kruskalWallis:                    "the Kruskal–Wallis test",
}

func describeTraitTests(r *writeup.Report) {
	var used []string
	for row := range writeup.Rows(r, result.Characteristics) {
		if test := traitTests[row.Test]; test != "" && !slices.Contains(used, test) {
			used = append(used, test)
		}
	}
	if used != nil {
		r.Say("Traits were compared across the groups by %s, with Benjamini–Hochberg correction over the traits.", prose.Series(used))
	}
}
