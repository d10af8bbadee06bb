package table

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/nacre-omics/nacre/service/result"
)

// A View is some rows of a matrix, with its columns in some order.
type View struct {
	result.Matrix
	Rows, Columns []int
}

// MatrixIDs is the part of a matrix's JSON that names its rows and columns.
type MatrixIDs struct {
	Samples  []string `json:"samples" doc:"The columns. They name the rows too, unless features or rows does."`
	Features []string `json:"features,omitzero" doc:"The rows, if they are features."`
	Layers   []string `json:"layers,omitzero" doc:"The layer of each feature."`
	Rows     []string `json:"rows,omitzero" doc:"The rows, if they are one page of the samples."`
}

func pick(ids []string, places []int) []string {
	picked := make([]string, len(places))
	for i, place := range places {
		picked[i] = ids[place]
	}
	return picked
}

// WriteJSON writes the ids, and the values as a list of rows.
func (v View) WriteJSON(w io.Writer) error {
	ids := MatrixIDs{Samples: pick(v.Samples, v.Columns)}
	if v.Features != nil {
		ids.Features, ids.Layers = pick(v.Features, v.Rows), pick(v.Layers, v.Rows)
	} else if len(v.Rows) < len(v.Columns) {
		ids.Rows = pick(v.Samples, v.Rows)
	}
	text, err := json.Marshal(ids)
	text = append(text[:len(text)-1], `,"values":[`...)
	for i := 0; i < len(v.Rows) && err == nil; i++ {
		if i > 0 {
			text = append(text, ",\n"...)
		}
		text = append(v.appendRow(append(text, '['), v.Rows[i], ',', "null"), ']')
		_, err = w.Write(text)
		text = text[:0]
	}
	if err == nil {
		_, err = w.Write(append(text, "]}\n"...))
	}
	return err
}

func (v View) appendRow(text []byte, row int, separator byte, null string) []byte {
	values := v.Row(row)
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
	out, record := newDelimited(w, separator), []string{"sample"}
	if v.Features != nil {
		record[0] = "feature"
	}
	for _, column := range v.Columns {
		record = append(record, escapeFormula(v.Samples[column]))
	}
	err := out.Write(record)
	var text []byte
	for i := 0; i < len(v.Rows) && err == nil; i++ {
		text = v.appendRow(text[:0], v.Rows[i], ' ', na)
		record = append(record[:0], escapeFormula(v.RowIDs()[v.Rows[i]]))
		for number := range strings.SplitSeq(string(text), " ") {
			record = append(record, number)
		}
		err = out.Write(record)
	}
	out.Flush()
	return out.Error()
}

// WriteNPY writes the values alone, in version 1.0 of NumPy's format.
func (v View) WriteNPY(w io.Writer) error {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), }", len(v.Rows), len(v.Columns))
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	encoded := append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...)
	_, err := w.Write(encoded)
	for i := 0; i < len(v.Rows) && err == nil; i++ {
		values := v.Row(v.Rows[i])
		encoded = encoded[:0]
		for _, column := range v.Columns {
			encoded = binary.LittleEndian.AppendUint32(encoded, math.Float32bits(values[column]))
		}
		_, err = w.Write(encoded)
	}
	return err
}
