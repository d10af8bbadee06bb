package enrichment

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/writeup"
)

// Report adds the finding and the section on enrichment, if the job has any. The subject starts a
// sentence, as "Each module's genes are" does. It returns the module of the strongest row, if any.
func Report(r *writeup.Report, subject string) result.Label {
	if !r.Has(string(result.Enrichments)) {
		return 0
	}
	t := tallyOf(writeup.Rows(r, result.Enrichments))
	r.Find("%s", t.finding())
	s := r.Section("Enrichment", subject+" compared with all analysed genes.")
	if t.hasPriors {
		s.Lead += " A library that was also a prior shaped the modules, so its rows are partly circular."
	}
	writeup.Draw(s, result.Enrichments, nil)
	header := []string{"In", "Term", "Library", "Term's genes", "Fold", "q"}
	caption := "Terms with q ≤ 0.05."
	if t.hasRepeats {
		caption = "Representative terms with q ≤ 0.05."
	}
	t.significant.AddTo(s, caption, string(result.Enrichments), header, cells)
	if t.all.Total == 0 {
		return 0
	}
	return t.all.Items[0].Module
}

// A tally is the strongest of some rows.
type tally struct {
	all, significant      writeup.Top[result.Enrichment]
	independent           writeup.Top[result.Enrichment] // significant, and of a library that was no prior
	hasPriors, hasRepeats bool
	significantPriors     bool
}

func tallyOf(rows iter.Seq[result.Enrichment]) (t tally) {
	for row := range rows {
		t.hasPriors = t.hasPriors || row.UsedAsPrior
		t.hasRepeats = t.hasRepeats || row.Repeats()
		t.significantPriors = t.significantPriors || row.UsedAsPrior && row.QValue <= significance.Level
		t.all.Add(row, byStrength)
		if row.QValue <= significance.Level && !row.Repeats() {
			t.significant.Add(row, byStrength)
		}
		if row.QValue <= significance.Level && !row.UsedAsPrior {
			t.independent.Add(row, byStrength)
		}
	}
	return t
}

func byStrength(a, b result.Enrichment) int {
	return cmp.Or(cmp.Compare(a.QValue, b.QValue), cmp.Compare(a.Log10P, b.Log10P))
}

// finding leaves out the rows of priors, which are no evidence.
func (t tally) finding() string {
	aside := ""
	if t.significantPriors {
		aside = ", apart from the libraries that were priors"
	}
	if t.independent.Total == 0 {
		return "No enrichment test reached q ≤ 0.05" + aside + "."
	}
	best := t.independent.Items[0]
	return fmt.Sprintf("The strongest term is “%s”, with %s of the %s in %s (%s). In all, %s reached q ≤ 0.05%s.",
		termName(best), prose.Whole(best.Overlap), prose.Count(best.QuerySize, "gene"), queryName(best),
		writeup.Equation("q", best.QValue), prose.Count(t.independent.Total, "enrichment test"), aside)
}

func cells(e result.Enrichment) []string {
	library := e.Library
	if e.UsedAsPrior {
		library += " (prior)"
	}
	overlap := prose.Unbroken(prose.Whole(e.Overlap) + " of " + prose.Whole(e.SetSize))
	return []string{prose.Unbroken(queryName(e)), termName(e), library, overlap, prose.Measure(e.FoldEnrichment), writeup.Probability(e.QValue)}
}

func queryName(e result.Enrichment) string {
	if e.Module == 0 {
		return "the markers"
	}
	return fmt.Sprint("module ", e.Module)
}

func termName(e result.Enrichment) string {
	saysNothing := slices.Contains([]string{"", "na", strings.ToLower(e.Term)}, strings.ToLower(e.Description))
	if saysNothing || strings.Contains(e.Description, "://") {
		return e.Term
	}
	return e.Description + " (" + e.Term + ")"
}

// BestOfModules words each module's strongest term. A prior's counts only where no other library has one at q ≤ 0.05.
func BestOfModules(r *writeup.Report) map[int]string {
	standing := func(e result.Enrichment) int {
		switch {
		case e.QValue > significance.Level:
			return 2
		case e.UsedAsPrior:
			return 1
		}
		return 0
	}
	best := map[int]result.Enrichment{}
	for row := range writeup.Rows(r, result.Enrichments) {
		other, seen := best[int(row.Module)]
		if !seen || cmp.Or(standing(row)-standing(other), byStrength(row, other)) < 0 {
			best[int(row.Module)] = row
		}
	}
	words := map[int]string{}
	for module, row := range best {
		name := termName(row)
		if row.UsedAsPrior {
			name += ", from a prior"
		}
		words[module] = name + "; " + writeup.Verdict(row.QValue)
	}
	return words
}

// Describe adds the test to the methods paragraph, unless no library had a set to test.
func Describe(r *writeup.Report, subject string, options model.EnrichmentOptions) {
	if r.Job.CountNotes(UntestedNote) < len(options.GeneSets) {
		r.Say("%s were tested against the gene sets in %s that have %d to %s analysed genes, by the hypergeometric test "+
			"with the analysed genes as the universe, and Benjamini–Hochberg correction within each library.",
			subject, r.Names(options.GeneSets), options.MinSetSize, prose.Whole(options.MaxSetSize))
	}
}
