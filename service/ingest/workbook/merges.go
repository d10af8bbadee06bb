package workbook

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The size of a sheet.
const (
	mostRows    = 1 << 20
	mostColumns = 1 << 14
)

// parseReference reads a cell's name, such as B7. Both numbers count from 1.
func parseReference(name string) (row, column int, ok bool) {
	for name != "" && name[0] >= 'A' && name[0] <= 'Z' && column <= mostColumns {
		column, name = 26*column+int(name[0]-'A')+1, name[1:]
	}
	row, err := strconv.Atoi(name)
	return row, column, err == nil && column >= 1 && column <= mostColumns
}

// A merge is a cell that reaches down over several rows, and belongs to each. A cell that reaches
// sideways is a title or names a group, and stays in its first column.
type merge struct {
	column, firstRow, lastRow int
	cell                      Cell
}

// mergeTag is what follows the m of mergeCell. Few tags of rows and cells have that letter, so it is quick to find.
var mergeTag = regexp.MustCompile(`^ergeCell\s[^>]*ref=["']([A-Z]+\d+:[A-Z]+\d+)`)

// readMerges returns a sheet's merges, from the top. They follow its rows, so this is a pass of its
// own, which only looks at the bytes because decoding the XML twice would double an upload's time.
func (b *book) readMerges(name string) ([]merge, error) {
	content, err := b.unzip(name)
	if err != nil {
		return nil, err
	}
	var merges []merge
	for in := bufio.NewReaderSize(content, readAhead); ; {
		_, err := in.ReadSlice('m')
		switch {
		case errors.Is(err, io.EOF):
			slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.firstRow, b.firstRow) })
			return merges, nil
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil:
			return nil, err
		}
		const longestTag = 256
		tag, _ := in.Peek(longestTag) // any error comes again
		if m, ok := parseMerge(tag); ok {
			merges = append(merges, m)
			if err := b.keep(itemBytes); err != nil {
				return nil, err
			}
		}
	}
}

func parseMerge(tag []byte) (merge, bool) {
	found := mergeTag.FindSubmatch(tag)
	if found == nil {
		return merge{}, false
	}
	from, to, _ := strings.Cut(string(found[1]), ":")
	firstRow, column, ok := parseReference(from)
	lastRow, _, _ := parseReference(to)
	return merge{column: column, firstRow: firstRow, lastRow: lastRow}, ok && lastRow > firstRow
}

// fillMerges copies the merged cells of the rows above into this one.
func (s *Sheet) fillMerges() {
	for column, m := range s.openMerges {
		if m.lastRow < s.row {
			delete(s.openMerges, column)
		} else {
			s.set(column, m.cell)
		}
	}
	for ; len(s.merges) > 0 && s.merges[0].firstRow <= s.row; s.merges = s.merges[1:] {
		if m := s.merges[0]; m.firstRow == s.row && m.column <= len(s.cells) {
			m.cell = s.cells[m.column-1]
			s.openMerges[m.column] = m
		}
	}
}
