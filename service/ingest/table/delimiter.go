package table

import (
	"bytes"
	"errors"
	"slices"
)

// findDelimiter returns the delimiter that cuts the head most evenly. Rarer characters win ties,
// since commas and spaces also occur inside cells. It leaves its trial in t.Head, if that was faultless.
func (t *Reader) findDelimiter(isHeader headerTest) byte {
	best, bestScore := byte('\t'), 0
	for _, delimiter := range []byte("\t;, ") {
		if !slices.ContainsFunc(t.lines.ahead, func(l line) bool { return bytes.IndexByte(l.text, delimiter) >= 0 }) {
			continue
		}
		rows, err := t.splitHead(delimiter) // any other fault only lowers the score
		if errors.Is(err, t.columnLimit.exceeded) && bestScore == 0 {
			return delimiter
		}
		head := rows
		if err != nil {
			head = nil
		}
		rows = WithoutComments(rows)
		if delimiter != ' ' && len(rows) > 1 && isCut(rows[0]) && len(rows[0].cells) == len(rows[1].cells) && isHeader(rows[0].Strings()) {
			t.Head = head
			return delimiter
		}
		score := evenness(rows)
		if cut := CountRows(rows, isCut); delimiter == '\t' && 2*cut > len(rows) {
			score = 2*cut + 1 // as good as even, since GMT and SIF are ragged by design
		}
		if score > bestScore {
			best, bestScore, t.Head = delimiter, score, head
		}
	}
	return best
}

func isCut(r *Row) bool { return len(r.cells) > 1 && !r.strayQuote }

// evenness gives two points for each row of the commonest width, and one for any cut at all.
func evenness(rows []*Row) int {
	widths, score := map[int]int{}, 0
	for _, r := range rows {
		if isCut(r) {
			widths[len(r.cells)]++
		}
		if len(r.cells) > 1 {
			score = 1
		}
	}
	for width, count := range widths {
		if isCut(rows[0]) && len(rows[0].cells) == width-1 { // R's header
			count++
		}
		score = max(score, 2*count)
	}
	return score
}

// statedDelimiter reads the "sep=;" line that tells Excel the delimiter. It returns 0 for any other.
func statedDelimiter(l line) byte {
	if len(l.text) == len("sep=;") && bytes.EqualFold(l.text[:len("sep=")], []byte("sep=")) && l.text[len("sep=")] != '"' {
		return l.text[len("sep=")]
	}
	return 0
}

// WithoutComments returns a copy of rows that lacks the comments.
func WithoutComments(rows []*Row) []*Row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return r.Comment })
}

// CountRows counts the rows that pass a test.
func CountRows(rows []*Row, holds func(*Row) bool) int {
	n := 0
	for _, r := range rows {
		if holds(r) {
			n++
		}
	}
	return n
}
