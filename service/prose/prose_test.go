package prose

import (
	"testing"

	"github.com/nacre-omics/nacre/service/result"
)

func TestNumbersAreRoundedAndKeepSmallValues(t *testing.T) {
	for want, got := range map[string]string{
		"41.2":           Measure(41.16),
		"1,886":          Measure(1886),
		"0.043":          Measure(0.043),
		"−0.50":          Decimal(-0.5),
		"2,500 genes":    Count(2500, "gene"),
		"1 gene":         Count(1, "gene"),
		"0.050":          Probability(0.05),
		"1.0 × 10⁻⁴":     Probability(9.96e-5),
		"q = 2.5 × 10⁻⁷": Equation("q", Probability(2.46e-7)),
		"q < 10⁻³⁰⁰":     Equation("q", Probability(0)),
		"3.2 × 10⁻⁴⁰¹":   ProbabilityByLog(0, -400.5),
		"–":              Probability(result.Null()),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
