package figure

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/result"
)

var superscripts = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// probability writes p with two digits. Where p has underflowed, they come from its logarithm.
func probability(p, log10P result.Number) string {
	const smallestExact = 1e-300
	switch {
	case p >= 0.001:
		return fmt.Sprintf("%#.2g", float64(p))
	case p >= smallestExact:
		return powerOfTen(math.Log10(float64(p)))
	case log10P < 0 && !log10P.IsNull():
		return powerOfTen(float64(log10P))
	case p >= 0:
		return "< 10⁻³⁰⁰"
	}
	return "NA"
}

func powerOfTen(log10 float64) string {
	exponent := math.Floor(log10 - math.Log10(0.995)) // so that 9.96 becomes 1.0, not 10.0
	return fmt.Sprintf("%.1f × 10%s", math.Pow(10, log10-exponent), superscripts.Replace(fmt.Sprintf("%.0f", exponent)))
}

// equation writes "p = 0.03" or "p < 10⁻³⁰⁰".
func equation(name, value string) string {
	if strings.HasPrefix(value, "<") {
		return name + " " + value
	}
	return name + " = " + value
}

// count writes "1 gene" or "2,500 genes".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return thousands(n) + " " + noun
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
