package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/api/figure"
	"github.com/nacre-omics/nacre/service/result"
)

// enrichment adds its section, and returns the rows by rising q.
func (b *builder) enrichment(subject string) []result.Enrichment {
	if !b.has(string(result.Enrichments)) {
		return nil
	}
	rows := rowsOf(b, result.Enrichments)
	slices.SortStableFunc(rows, func(a, b result.Enrichment) int {
		return cmp.Or(cmp.Compare(a.QValue, b.QValue), cmp.Compare(a.Log10P, b.Log10P))
	})
	strong := slices.DeleteFunc(slices.Clone(rows), func(e result.Enrichment) bool { return e.QValue > significant })
	b.find("%s", enrichmentFinding(strong))

	s := b.section("Enrichment", subject+" compared with all analysed genes.")
	if slices.ContainsFunc(rows, usedAsPrior) {
		s.Lead += " A library that was also a prior shaped the modules, so its rows are partly circular."
	}
	b.draw(s, figure.Enrichment(rows))
	header := []string{"In", "Term", "Library", "Term's genes", "Fold", "q"}
	addTable(s, "Terms with q ≤ 0.05.", string(result.Enrichments), strong, header, func(e result.Enrichment) []string {
		library := e.Library
		if e.UsedAsPrior {
			library += " (prior)"
		}
		return []string{unbroken(query(e)), termName(e), library, unbroken(whole(e.Overlap) + " of " + whole(e.SetSize)), measure(e.FoldEnrichment), probability(e.QValue)}
	})
	return rows
}

// enrichmentFinding sums up the significant rows. Those of a prior are no evidence, so it leaves them out.
func enrichmentFinding(strong []result.Enrichment) string {
	independent, aside := slices.DeleteFunc(slices.Clone(strong), usedAsPrior), ""
	if len(independent) < len(strong) {
		aside = ", apart from the libraries that were priors"
	}
	if len(independent) == 0 {
		return "No enrichment test reached q ≤ 0.05" + aside + "."
	}
	best := independent[0]
	return fmt.Sprintf("%s reached q ≤ 0.05%s. The strongest term is “%s”, with %s of the %s in %s (%s).",
		count(len(independent), "enrichment test"), aside, termName(best), whole(best.Overlap), count(best.QuerySize, "gene"), query(best), equation("q", best.QValue))
}

func usedAsPrior(e result.Enrichment) bool { return e.UsedAsPrior }

// query names the genes that were tested.
func query(e result.Enrichment) string {
	if e.Module == 0 {
		return "the markers"
	}
	return fmt.Sprint("module ", e.Module)
}

func termName(e result.Enrichment) string {
	if slices.Contains([]string{"", "na", strings.ToLower(e.Term)}, strings.ToLower(e.Description)) || strings.Contains(e.Description, "://") {
		return e.Term
	}
	return e.Description + " (" + e.Term + ")"
}
