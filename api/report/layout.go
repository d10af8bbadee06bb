package report

import (
	"strings"
	"unicode"

	"github.com/nacre-omics/nacre/service/writeup"
)

// The widths of a table that fit each medium, in digits of a wide font.
const phoneWidth, tabletWidth, pageWidth = 43, 68, 96

// layout returns the classes that tell the style sheet where a table is too wide for columns, and
// whether it is short enough to keep on one page. A report runs no script, so it cannot measure that.
func layout(table writeup.Table) string {
	var classes []string
	switch width := leastWidth(table); {
	case len(table.Header) == 2:
		classes = append(classes, "pairs")
	case width > pageWidth:
		classes = append(classes, "over-page")
	case width > tabletWidth:
		classes = append(classes, "over-tablet")
	case width > phoneWidth:
		classes = append(classes, "over-phone")
	}
	if len(table.Rows) <= writeup.TopRows && table.Details == nil {
		classes = append(classes, "short")
	}
	return strings.Join(classes, " ")
}

// leastWidth adds up what the columns need to be read.
func leastWidth(table writeup.Table) (total float64) {
	const gap, bold, shortestLine = 1, 1.15, 14
	for j, heading := range table.Header {
		width := bold * widestWord(heading)
		for _, row := range table.Rows {
			if len(row) == len(table.Header) {
				width = max(width, widestWord(row[j]), min(widthOf(row[j])/2, shortestLine))
			}
		}
		total += width + gap
	}
	return total
}

func widestWord(text string) (width float64) {
	for word := range strings.SplitSeq(text, " ") {
		width = max(width, widthOf(word))
	}
	return width
}

func widthOf(text string) (width float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune("mwMW%@…", r) || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			width += 1.6
		case unicode.IsUpper(r):
			width += 1.2
		case strings.ContainsRune(" \u00a0.,()-fijlrt", r) || unicode.Is(unicode.No, r): // No has the superscripts
			width += 0.65
		default:
			width++
		}
	}
	return width
}
