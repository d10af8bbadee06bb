// Package sheet keeps users' text from running as a formula when a download is opened in a spreadsheet.
package sheet

import "strings"

// Escape puts an apostrophe before text that a spreadsheet would run. Text that already looks
// escaped gets one more, so that [Unescape] gives every text back exactly.
func Escape(text string) string {
	if isFormula(text) {
		return "'" + text
	}
	return text
}

// Unescape undoes [Escape]. Any other apostrophe stays.
func Unescape(text string) string {
	if isFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

// isFormula reports whether text starts as a formula does, past any apostrophes and then spaces.
func isFormula(text string) bool {
	if text == "" || text[0] > '@' { // as a letter is
		return false
	}
	start := strings.TrimLeft(strings.TrimLeft(text, "'"), " ")
	return start != "" && strings.IndexByte("=+-@\t\r\n", start[0]) >= 0
}
