package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/nacre-omics/nacre/service/result"
)

const none = "–"

func decimal(n result.Number) string {
	if n.IsNull() {
		return none
	}
	return strings.Replace(strconv.FormatFloat(float64(n), 'f', 2, 64), "-", "−", 1)
}

func measure(n result.Number) string {
	if n.IsNull() {
		return none
	}
	return humanize.FtoaWithDigits(float64(n), 1)
}

var superscripts = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// probability shows two digits, with a power of ten below 0.001.
func probability(p result.Number) string {
	switch {
	case p.IsNull():
		return none
	case p >= 0.001:
		return strconv.FormatFloat(float64(p), 'g', 2, 64)
	case p < 1e-300:
		return "<\u00a010⁻³⁰⁰"
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(float64(p), 'e', 1, 64), "e")
	return digits + "\u00a0×\u00a010" + superscripts.Replace(strings.Replace(exponent, "-0", "-", 1))
}

func whole(n int) string { return humanize.Comma(int64(n)) }

// count is "1 module" or "1,200 modules".
func count(n int, noun string) string { return whole(n) + " " + english.PluralWord(n, noun, "") }

func series(words []string) string { return english.WordSeries(words, "and") }

// few shows the start of a list.
func few(words []string) string {
	const most = 8
	if len(words) > most {
		return strings.Join(words[:most], ", ") + ", …"
	}
	return strings.Join(words, ", ")
}

func percent(share float64) string { return fmt.Sprint(math.Round(1000*share)/10, "%") }

func termName(e result.Enrichment) string {
	if e.Description == "" || strings.Contains(e.Description, "://") {
		return e.Term
	}
	return e.Description + " (" + e.Term + ")"
}
