package groups

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

// portraits collect, line by line, the strongest few things to say of each group.
type portraits struct {
	Roster
	lines    []string
	mentions map[place][]mention
}

type place struct{ group, line string }

type mention struct {
	text   string
	log10P result.Number
}

func newPortraits(roster Roster) *portraits {
	return &portraits{Roster: roster, mentions: map[place][]mention{}}
}

func (p *portraits) addLines(lines ...string) { p.lines = append(p.lines, lines...) }

func (p *portraits) mention(group, line, text string, log10P result.Number, most int) {
	at := place{group, line}
	kept := order.Insert(p.mentions[at], mention{text, log10P}, func(a, b mention) int { return cmp.Compare(a.log10P, b.log10P) })
	p.mentions[at] = kept[:min(len(kept), most)]
}

func (p *portraits) addOutcomes(r *writeup.Report) {
	const line = "Outcome"
	if !r.Has(string(result.SurvivalTests)) {
		return
	}
	p.addLines(line)
	c := r.Comparison(string(result.SplitSubtypes))
	for _, g := range c.Groups {
		text := prose.Count(g.Events, "event") + " in " + prose.Count(g.Patients, "patient")
		if !g.Median.IsNull() {
			text += strings.TrimRight(fmt.Sprintf(", median time %s %s", prose.Measure(g.Median), c.TimeUnit), " ")
		}
		at := slices.IndexFunc(c.Cox, func(t result.CoxTerm) bool { return t.Variable == c.Cox[0].Variable && string(t.Level) == g.Name })
		if at >= 0 && !c.Cox[at].HazardRatio.IsNull() {
			t := c.Cox[at]
			text += fmt.Sprintf("; hazard ratio %s against %s (95%% limits %s to %s, %s%s)",
				prose.Decimal(t.HazardRatio), p.title(string(t.Reference)), prose.Decimal(t.Lower), prose.Decimal(t.Upper),
				writeup.Equation("p", t.PValue), adjustment(string(t.Model)))
		}
		p.mention(g.Name, line, text, 0, 1)
	}
}

func adjustment(model string) string {
	_, covariates, adjusted := strings.Cut(model, " + ")
	if !adjusted {
		return ""
	}
	return ", adjusted for " + covariates
}

func (p *portraits) tables() (tables []writeup.Table) {
	patients := 0
	for _, size := range p.Sizes {
		patients += size
	}
	for i, group := range p.Names {
		size := fmt.Sprintf("%s (%s)", prose.Count(p.Sizes[i], "sample"), prose.Percent(float64(p.Sizes[i])/float64(patients)))
		table := writeup.Table{Header: []string{p.heading(group), size}}
		for _, line := range p.lines {
			var texts []string
			for _, m := range p.mentions[place{group, line}] {
				texts = append(texts, m.text)
			}
			table.Rows = append(table.Rows, []string{line, cmp.Or(strings.Join(texts, ", "), prose.None)})
		}
		tables = append(tables, table)
	}
	return tables
}

func (r Roster) heading(name string) string {
	if r.Numbered {
		return "Subtype " + name
	}
	return name
}
