package enrichment

import (
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

func TestPriorsAreNotEvidenceOfEnrichment(t *testing.T) {
	finding := func(rows ...result.Enrichment) string {
		return strings.ReplaceAll(tallyOf(slices.Values(rows)).finding(), "\u00a0", " ")
	}
	prior := result.Enrichment{Term: "Ribosome", UsedAsPrior: true}
	other := result.Enrichment{Module: 2, Term: "Spliceosome", Overlap: 9, QuerySize: 20, QValue: 0.011}
	expect.Equal(t, "the finding of a weak row", finding(result.Enrichment{QValue: 0.2}), "No enrichment test reached q ≤ 0.05.")
	expect.Equal(t, "the finding", finding(prior, other), "The strongest term is “Spliceosome”, with 9 of the 20 genes in module 2 (q = 0.011). "+
		"In all, 1 enrichment test reached q ≤ 0.05, apart from the libraries that were priors.")
}
