package report

import (
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

func wantProse(t *testing.T, got, want string) {
	t.Helper()
	if got = strings.ReplaceAll(got, "\u00a0", " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNumbersAreRoundedAndKeepSmallValues(t *testing.T) {
	wantProse(t, measure(41.16), "41.2")
	wantProse(t, measure(1886), "1,886")
	wantProse(t, measure(0.043), "0.043")
	wantProse(t, equation("q", 2.46e-7), "q = 2.5 × 10⁻⁷")
	wantProse(t, equation("q", 0), "q < 10⁻³⁰⁰")
}

func TestSurvivalTallyClaimsOnlyWhatWasTested(t *testing.T) {
	null := result.Null()
	for want, test := range map[string]result.SurvivalTest{
		"Of 1 test of modules against survival, none reached q ≤ 0.05.":                                                  {QValue: 0.3, PRandom: 0.01},
		"Of 1 test of modules against survival, 1 reached q ≤ 0.05.":                                                     {QValue: 0.01, PRandom: null},
		"Of 1 test of modules against survival, 1 reached q ≤ 0.05, and none of those did better than random gene sets.": {QValue: 0.01, PRandom: 0.4},
		"Without permutations, there is no correction for the 1 test of modules against survival.":                       {QValue: null, PRandom: null},
	} {
		wantProse(t, survivalTally([]result.SurvivalTest{test}), want)
	}
}

func TestPriorsAreNotEvidenceOfEnrichment(t *testing.T) {
	prior := result.Enrichment{Term: "Ribosome", UsedAsPrior: true}
	other := result.Enrichment{Module: 2, Term: "Spliceosome", Overlap: 9, QuerySize: 20, QValue: 0.01}
	wantProse(t, enrichmentFinding(nil), "No enrichment test reached q ≤ 0.05.")
	wantProse(t, enrichmentFinding([]result.Enrichment{prior, other}),
		"1 enrichment test reached q ≤ 0.05, apart from the libraries that were priors. The strongest term is “Spliceosome”, with 9 of the 20 genes in module 2 (q = 0.01).")
}

func TestLayersPreparedAlikeShareASentence(t *testing.T) {
	summary := &result.JobSummary{Layers: []result.LayerSummary{{Transform: "none"}, {Transform: "log2"}, {Transform: "none"}}}
	b := builder{page: page{Job: service.Job{Summary: summary}}}
	b.layerMethods(analysis.Common{Layers: []analysis.Layer{{Name: "mrna"}, {Name: "mirna"}, {Name: "protein"}}})
	for i, want := range []string{"In the mrna and protein layers, values were not transformed", "In the mirna layer, values were transformed to log2(x + 1)"} {
		opening, _, _ := strings.Cut(b.Methods[i+1], ";")
		wantProse(t, opening, want)
	}
}
