package codec

import (
	"io"
	"reflect"
	"unsafe"
)

// A RowMaker makes a table's rows, and hands them to add as they come. It may then reuse them.
type RowMaker[Row any] func(add func(rows ...Row)) error

// Made is the [RowMaker] of rows that are in memory.
func Made[Row any](rows []Row) RowMaker[Row] {
	return func(add func(...Row)) error {
		add(rows...)
		return nil
	}
}

// WriteTable writes a table, without holding its rows.
func WriteTable[Row any](out io.Writer, makeRows RowMaker[Row]) error {
	w := NewTableWriter(out, reflect.TypeFor[Row]())
	if err := makeRows(adderTo[Row](w)); err != nil {
		return err
	}
	return w.Close()
}

func adderTo[Row any](w *TableWriter) func(...Row) {
	return func(rows ...Row) {
		for i := range rows {
			w.appendAt(unsafe.Pointer(&rows[i]))
		}
	}
}

// ScanTable calls visit with each block of a table's rows.
func ScanTable[Row any](stream Stream, visit func(rows []Row)) error {
	r, err := OpenTable(stream, reflect.TypeFor[Row]())
	if err != nil {
		return err
	}
	for block := range r.Blocks() {
		rows, err := r.Read(block)
		if err != nil {
			return err
		}
		visit(rows.Interface().([]Row))
	}
	return nil
}

// ReadTable returns all of a table's rows.
func ReadTable[Row any](stream Stream) (all []Row, err error) {
	err = ScanTable(stream, func(rows []Row) { all = append(all, rows...) })
	return all, err
}

// WriteRecord writes one struct, such as a dataset's content, as a table of one row.
func WriteRecord[Record any](out io.Writer, record *Record) error {
	return WriteTable(out, Made([]Record{*record}))
}

// ReadRecord reads what [WriteRecord] wrote.
func ReadRecord[Record any](stream Stream) (*Record, error) {
	rows, err := ReadTable[Record](stream)
	if err != nil {
		return nil, err
	}
	if len(rows) != 1 {
		return nil, damaged("a record has %d rows", len(rows))
	}
	return &rows[0], nil
}

// RecordBytes bounds what reading a record takes, without reading it.
func RecordBytes(stream Stream) (bytes int, err error) {
	footer, _, err := readFooter[tableFooter](stream, tableForm)
	for _, b := range footer.Blocks {
		bytes += b.memory()
	}
	return bytes, err
}
