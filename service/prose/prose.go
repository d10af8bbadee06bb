// Package prose writes numbers and lists as figures and reports show them.
package prose

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/nacre-omics/nacre/service/result"
)

// None stands for null.
const None = "–"

// Whole is "1,200".
func Whole(n int) string { return humanize.Comma(int64(n)) }

// Wholes is "5, 10 and 1,200".
func Wholes(numbers []int) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = Whole(n)
	}
	return Series(words)
}

// Count is "1 module" or "1,200 modules".
func Count(n int, noun string) string { return Whole(n) + " " + Plural(n, noun) }

// Plural is the noun in the form that suits n.
func Plural(n int, noun string) string { return english.PluralWord(n, noun, "") }

// Decimal shows two decimals.
func Decimal(n result.Number) string {
	if n.IsNull() {
		return None
	}
	if math.Abs(float64(n)) < 0.005 {
		n = 0 // not −0.00
	}
	return strings.Replace(strconv.FormatFloat(float64(n), 'f', 2, 64), "-", "−", 1)
}

// Measure shows one decimal, or two digits of a number below 1.
func Measure(n result.Number) string {
	switch {
	case n.IsNull():
		return None
	case n < 1:
		return strconv.FormatFloat(float64(n), 'g', 2, 64)
	}
	return humanize.Commaf(math.Round(10*float64(n)) / 10)
}

// Percent shows a share with at most one decimal.
func Percent(share float64) string { return fmt.Sprint(math.Round(1000*share)/10, "%") }

// Probability shows two digits, with a power of ten below 0.001.
func Probability(p result.Number) string { return ProbabilityByLog(p, result.Null()) }

// ProbabilityByLog is [Probability]. Where p has underflowed, the digits come from its logarithm.
func ProbabilityByLog(p, log10P result.Number) string {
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
	return None
}

var superscripts = strings.NewReplacer(
	"-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

func powerOfTen(log10 float64) string {
	exponent := math.Floor(log10 - math.Log10(0.995)) // so that 9.96 becomes 1.0, not 10.0
	return fmt.Sprintf("%.1f × 10%s", math.Pow(10, log10-exponent), superscripts.Replace(fmt.Sprintf("%.0f", exponent)))
}

// TimeUnit names the unit of survival times, which a table may not state.
func TimeUnit(unit result.Text) string { return cmp.Or(string(unit), "in the clinical table's unit") }

// Equation is "p = 0.03" or "p < 10⁻³⁰⁰".
func Equation(name, value string) string {
	if strings.HasPrefix(value, "<") {
		return name + " " + value
	}
	return name + " = " + value
}

// Unbroken keeps text on one line of a page.
func Unbroken(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") }

// Series is "a, b and c".
func Series(words []string) string { return english.WordSeries(words, "and") }

// Few shows the start of a list.
func Few(words []string) string {
	const most = 6
	if len(words) > most {
		return strings.Join(words[:most], ", ") + ",\u00a0…"
	}
	return strings.Join(words, ", ")
}
