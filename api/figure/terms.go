package figure

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
)

// A termPool is the few rows of an enrichment that could be drawn, and what all its rows are about.
type termPool struct {
	rows       int
	hasRepeats bool // of better terms, which are not drawn
	modules    map[result.Label]bool
	libraries  map[string]bool
	best       map[result.Label][]candidate // of each module, strongest first
}

type candidate struct {
	result.Enrichment
	arrival int
}

func byStrength(a, b candidate) int {
	return cmp.Or(cmp.Compare(a.QValue, b.QValue), cmp.Compare(a.Log10P, b.Log10P), a.arrival-b.arrival)
}

func poolTerms(rows iter.Seq[result.Enrichment]) termPool {
	p := termPool{modules: map[result.Label]bool{}, libraries: map[string]bool{}, best: map[result.Label][]candidate{}}
	for row := range rows {
		p.rows++
		p.modules[row.Module], p.libraries[row.Library] = true, true
		p.hasRepeats = p.hasRepeats || row.Repeats()
		if row.QValue.IsNull() || row.FoldEnrichment.IsNull() || row.Repeats() {
			continue
		}
		row.Genes = nil // they are not drawn
		best := order.Insert(p.best[row.Module], candidate{row, p.rows}, byStrength)
		p.best[row.Module] = best[:min(len(best), p.each())]
	}
	return p
}

// each is how many terms a module may have, so that none crowds out all the others.
func (p termPool) each() int { return max(maxTerms/max(len(p.best), 1), 3) }

// top picks the rows to draw, and says how.
func (p termPool) top() (terms []result.Enrichment, note string) {
	var ranked []candidate
	for _, best := range p.best {
		ranked = append(ranked, best[:min(len(best), p.each())]...)
	}
	slices.SortFunc(ranked, byStrength)
	for _, c := range ranked[:min(len(ranked), maxTerms)] {
		terms = append(terms, c.Enrichment)
	}
	note = fmt.Sprintf("The top %d of %s by q-value", len(terms), prose.Count(p.rows, "result"))
	if len(p.best) > 1 {
		note += fmt.Sprintf(", at most %d for each module", p.each())
	}
	if p.hasRepeats {
		note += ", without those that repeat a better term"
	}
	if len(terms) == p.rows {
		note = prose.Count(p.rows, "result")
	}
	if libraries := slices.Collect(maps.Keys(p.libraries)); len(libraries) == 1 && libraries[0] != "" {
		note += ", from " + noteText.fit(libraries[0], textWidth/2)
	}
	if weak := slices.IndexFunc(terms, func(r result.Enrichment) bool { return r.QValue > significance.Level }); weak >= 0 {
		note += fmt.Sprintf(". Not significant (q > 0.05): %d of those drawn", len(terms)-weak)
	}
	return terms, note + "."
}

func (p termPool) title() string {
	switch modules := slices.Collect(maps.Keys(p.modules)); {
	case len(modules) > 1:
		return "Enriched terms of the modules"
	case len(modules) == 1 && modules[0] != 0:
		return fmt.Sprint("Enriched terms of module ", modules[0])
	}
	return "Enriched terms"
}
