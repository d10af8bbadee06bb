package table

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/sheet"
)

// A View is some rows of a matrix, with its columns in some order.
type View struct {
	result.Matrix
	Rows, Columns []int
}

func (v View) ids() model.MatrixIDs {
	ids := model.MatrixIDs{Samples: order.Pick(v.Samples, v.Columns)}
	if v.Layers != nil {
		ids.Layers = order.Pick(v.Layers, v.Rows)
	}
	if !v.Symmetric() {
		ids.Features = order.Pick(v.Features, v.Rows)
	} else if len(v.Rows) < len(v.Columns) {
		ids.Rows = order.Pick(v.Samples, v.Rows)
	}
	return ids
}

// WriteJSON writes a [model.Matrix], one row at a time.
func (v View) WriteJSON(w io.Writer) error {
	text, separator := model.Encode(v.ids()), ""
	text = append(text[:len(text)-1], `,"values":[`...)
	err := v.Scan(v.Rows, func(_ int, values []float32) error {
		text = append(append(text, separator...), '[')
		text = append(v.appendRow(text, values, ',', "null"), ']')
		_, err := w.Write(text)
		text, separator = text[:0], ",\n"
		return err
	})
	if err != nil {
		return err
	}
	_, err = w.Write(append(text, "]}\n"...))
	return err
}

func (v View) appendRow(text []byte, values []float32, separator byte, null string) []byte {
	for i, column := range v.Columns {
		if i > 0 {
			text = append(text, separator)
		}
		if value := float64(values[column]); result.Number(value).IsNull() {
			text = append(text, null...)
		} else {
			text = result.AppendFloat(text, value, 32)
		}
	}
	return text
}

// WriteDelimited writes TSV or CSV, with each row's id in the first column.
func (v View) WriteDelimited(w io.Writer, separator rune) error {
	out, record := newDelimited(w, separator), []string{"feature"}
	if v.Symmetric() {
		record[0] = "sample"
	}
	for _, column := range v.Columns {
		record = append(record, sheet.Escape(v.Samples[column]))
	}
	if err := out.Write(record); err != nil {
		return err
	}
	var text []byte
	err := v.Scan(v.Rows, func(row int, values []float32) error {
		text = v.appendRow(text[:0], values, ' ', na)
		record = append(record[:0], sheet.Escape(v.RowIDs()[row]))
		for number := range strings.SplitSeq(string(text), " ") {
			record = append(record, number)
		}
		return out.Write(record)
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}

// WriteNPY writes the values alone, in version 1.0 of NumPy's format.
func (v View) WriteNPY(w io.Writer) error {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), }", len(v.Rows), len(v.Columns))
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	encoded := append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...)
	if _, err := w.Write(encoded); err != nil {
		return err
	}
	return v.Scan(v.Rows, func(_ int, values []float32) error {
		encoded = encoded[:0]
		for _, column := range v.Columns {
			encoded = binary.LittleEndian.AppendUint32(encoded, math.Float32bits(values[column]))
		}
		_, err := w.Write(encoded)
		return err
	})
}
