package figure

import (
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

func TestLibrariesKeepTheirNames(t *testing.T) {
	var rows []result.Enrichment
	for _, library := range []string{"kegg_human.tsv.gz", "c2.cp.reactome.v2023.2.Hs.symbols"} {
		rows = append(rows, result.Enrichment{Module: 1, Library: library, LibraryID: library, Term: "A term of " + library[:2], QValue: 0.01})
	}
	var svg strings.Builder
	expect.OK(t, Enrichment(slices.Values(rows)).SVG(&svg))
	expect.Words(t, svg.String(), "kegg_human.tsv.gz", "c2.cp.reactome.", "Hs.symbols")
	expect.NoWords(t, svg.String(), "…")
}

func TestLinesBreakOutsideNumbers(t *testing.T) {
	const text = "A test gave p = 2.5 × 10⁻⁴"
	expect.Equal(t, "the lines", bodyText.wrap(text, bodyText.measure(text)-5, 2), []string{"A test gave", "p = 2.5 × 10⁻⁴"})
}
