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

// measure shows one decimal, or two digits of a number below 1.
func measure(n result.Number) string {
	if n.IsNull() {
		return none
	}
	if n < 1 {
		return strconv.FormatFloat(float64(n), 'g', 2, 64)
	}
	return humanize.Commaf(math.Round(10*float64(n)) / 10)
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

// equation is "p = 0.02", or "p < 10⁻³⁰⁰".
func equation(name string, p result.Number) string {
	value := probability(p)
	if !strings.HasPrefix(value, "<") {
		value = "= " + value
	}
	return unbroken(name + " " + value)
}

func unbroken(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") }

func wholeOrNone(n int) string {
	if n == 0 {
		return "none"
	}
	return whole(n)
}

func whole(n int) string { return humanize.Comma(int64(n)) }

// count is "1 module" or "1,200 modules".
func count(n int, noun string) string { return whole(n) + " " + english.PluralWord(n, noun, "") }

func series(words []string) string { return english.WordSeries(words, "and") }

// few shows the start of a list.
func few(words []string) string {
	const most = 6
	if len(words) > most {
		return strings.Join(words[:most], ", ") + ",\u00a0…"
	}
	return strings.Join(words, ", ")
}

func percent(share float64) string { return fmt.Sprint(math.Round(1000*share)/10, "%") }
