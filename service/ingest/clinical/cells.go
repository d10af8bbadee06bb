package clinical

import (
	"encoding/binary"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// A packedColumn holds each cell's length and then its text, end to end. That is about the size of
// the file, where a string for each cell would take 16 bytes more.
type packedColumn struct {
	text strings.Builder
	rows int
}

func (c *packedColumn) add(t *table.Reader, cell []byte) {
	const stringBytes = 16 // that the cell takes in the dataset, as a job loads it
	var room [binary.MaxVarintLen64]byte
	length := binary.AppendUvarint(room[:0], uint64(len(cell)))
	t.Count(stringBytes + len(cell))
	size := len(length) + len(cell)
	t.Use(3 * size) // here and in the stored form, each with room to grow
	c.text.Write(length)
	c.text.Write(cell)
	c.rows++
}

// unpack returns the cells, which share the column's text.
func (c *packedColumn) unpack() []string {
	cells, text := make([]string, c.rows), c.text.String()
	for row := range cells {
		length, size := binary.Uvarint([]byte(text[:min(len(text), binary.MaxVarintLen32)]))
		cells[row], text = text[size:size+int(length)], text[size+int(length):]
	}
	return cells
}

// cells returns a copy of a column, for the rows that are still in the table.
func (r *reader) cells(column int) []string { return pick(r.columns[column].unpack(), r.rows) }

// replace puts new cells in a column, one for each row that is still in the table.
func (r *reader) replace(column int, cells []string) {
	packed, size := &packedColumn{rows: len(cells)}, 0
	for _, cell := range cells {
		size += 1 + len(cell)
	}
	r.Use(max(0, size-r.columns[column].text.Len()))
	packed.text.Grow(size)
	var room [binary.MaxVarintLen64]byte
	for _, cell := range cells {
		packed.text.Write(binary.AppendUvarint(room[:0], uint64(len(cell))))
		packed.text.WriteString(cell)
	}
	r.columns[column] = packed
}

// pick returns the values of some rows, which are in order. It takes values that are as many for picked already.
func pick[T any](values []T, rows []int) []T {
	if values == nil || len(rows) == len(values) {
		return values
	}
	return order.Pick(values, rows)
}
