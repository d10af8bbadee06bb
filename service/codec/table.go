package codec

import (
	"encoding/binary"
	"io"
	"reflect"
	"slices"
	"unsafe"

	"github.com/nacre-omics/nacre/service/result"
)

// A table's body is blocks of rows. A block holds each column in turn, as a varint length and then
// its values, so that a filter need decode only the columns that it tests.
type tableFooter struct {
	Columns []shape `json:"columns"`
	Blocks  []block `json:"blocks"`
}

type block struct {
	Rows  int   `json:"rows"`
	Items int   `json:"items"` // of all its lists, so that a reader can tell what it will take
	Bytes int64 `json:"bytes"`
}

// A TableWriter writes rows of one type as they come. It keeps its first error for Close.
type TableWriter struct {
	// BlockBytes is the size at which a block ends. A reader holds one block at a time.
	BlockBytes int

	out      io.Writer
	row      reflect.Type
	fields   []result.Field
	encoders []encodeFunc
	columns  []encoder
	rows     int // in the block so far
	footer   tableFooter
	err      error
}

// NewTableWriter starts a table whose rows are structs of the given type.
func NewTableWriter(out io.Writer, row reflect.Type) *TableWriter {
	fields := result.Fields(row)
	w := &TableWriter{BlockBytes: 128 << 10, out: out, row: row, fields: fields, encoders: fieldEncoders(fields)}
	w.columns, w.footer.Columns = make([]encoder, len(fields)), shapeOf("", row).Fields
	w.write(tableForm.header())
	return w
}

// Append adds a row, which must be addressable.
func (w *TableWriter) Append(row reflect.Value) {
	if row.Type() != w.row {
		panic("codec: the row is of another table")
	}
	w.appendAt(row.Addr().UnsafePointer())
}

func (w *TableWriter) appendAt(row unsafe.Pointer) {
	size := 0
	for i, encode := range w.encoders {
		encode(&w.columns[i], unsafe.Add(row, w.fields[i].Offset))
		size += len(w.columns[i].bytes)
	}
	w.rows++
	if size >= w.BlockBytes {
		w.endBlock()
	}
}

func (w *TableWriter) endBlock() {
	if w.rows == 0 {
		return
	}
	written := block{Rows: w.rows}
	for i := range w.columns {
		column := &w.columns[i]
		written.Bytes += w.write(binary.AppendUvarint(nil, uint64(len(column.bytes))))
		written.Bytes += w.write(column.bytes)
		written.Items += column.items
		column.reset()
	}
	w.footer.Blocks, w.rows = append(w.footer.Blocks, written), 0
}

func (w *TableWriter) write(bytes []byte) int64 {
	if w.err == nil {
		_, w.err = w.out.Write(bytes)
	}
	return int64(len(bytes))
}

// Close ends the table.
func (w *TableWriter) Close() error {
	w.endBlock()
	if w.err != nil {
		return w.err
	}
	return writeFooter(w.out, w.footer)
}

// A TableReader reads a stored table, a block at a time. It serves one goroutine.
type TableReader struct {
	Row reflect.Type

	stream Stream
	footer tableFooter
	starts []int64 // of each block
	fields matchedFields
	buffer []byte
}

// OpenTable prepares to read rows of the given type. A column that the table lacks is null.
func OpenTable(stream Stream, row reflect.Type) (*TableReader, error) {
	footer, bodyBytes, err := readFooter[tableFooter](stream, tableForm)
	if err != nil {
		return nil, err
	}
	r, next := &TableReader{Row: row, stream: stream, footer: footer}, headerBytes
	for _, b := range footer.Blocks {
		if b.Rows < 1 || b.Bytes < int64(b.Rows) {
			return nil, damaged("a block has %d rows in %d bytes", b.Rows, b.Bytes)
		}
		r.starts = append(r.starts, next)
		next += b.Bytes
	}
	if next != headerBytes+bodyBytes || !(shape{Type: recordType, Fields: footer.Columns}).whole() {
		return nil, damaged("the footer does not describe the table")
	}
	r.fields, err = matchFields(footer.Columns, row)
	return r, err
}

// Blocks returns the number of blocks.
func (r *TableReader) Blocks() int { return len(r.footer.Blocks) }

// RowsIn returns the number of rows in a block, without reading it.
func (r *TableReader) RowsIn(block int) int { return r.footer.Blocks[block].Rows }

// MemoryIn bounds what reading a block takes, without reading it.
func (r *TableReader) MemoryIn(block int) int {
	return r.RowsIn(block)*int(r.Row.Size()) + r.footer.Blocks[block].memory()
}

// memory counts a text's header for each item of a list, and the stored bytes both as they are and as values.
func (b block) memory() int {
	const itemBytes = 16
	return itemBytes*b.Items + 2*int(b.Bytes)
}

// Read returns a new slice of a block's rows. If columns are named, it fills only those.
func (r *TableReader) Read(block int, only ...string) (rows reflect.Value, err error) {
	if r.buffer, err = readAt(r.stream, r.buffer, r.starts[block], r.footer.Blocks[block].Bytes); err != nil {
		return rows, err
	}
	count := r.RowsIn(block)
	rows = reflect.MakeSlice(reflect.SliceOf(r.Row), count, count)
	columns := decoder{unread: r.buffer}
	var column decoder
	for c, decode := range r.fields.stored {
		name := r.footer.Columns[c].Name
		column = decoder{unread: columns.sized(), recent: column.recent[:0]}
		if only != nil && !slices.Contains(only, name) {
			continue
		}
		for i := range count {
			decode(&column, rows.Index(i))
		}
		if column.failed || len(column.unread) > 0 {
			return rows, damaged("the column %q of block %d", name, block)
		}
	}
	for i := range count {
		r.fields.setAbsent(rows.Index(i))
	}
	return rows, nil
}
