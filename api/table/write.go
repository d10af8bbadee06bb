package table

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/result"
)

const na = "NA"

// WriteJSON writes rows as a list, one at a time.
func WriteJSON[Row any](w io.Writer, rows []Row) error {
	encoder, separator := json.NewEncoder(w), "["
	for i := range rows {
		FillLists(&rows[i])
		io.WriteString(w, separator) //nolint:errcheck // the next write fails too
		if err := encoder.Encode(&rows[i]); err != nil {
			return err
		}
		separator = ","
	}
	_, err := io.WriteString(w, strings.TrimPrefix(separator, ",")+"]")
	return err
}

// FillLists makes each nil list in a row empty, so that JSON shows it as [] and not as null.
func FillLists[Row any](row *Row) { fillLists(reflect.ValueOf(row).Elem()) }

func fillLists(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			fillLists(v.Field(i))
		}
	case v.Kind() != reflect.Slice:
	case v.IsNil():
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	case v.Type().Elem().Kind() == reflect.Struct:
		for i := range v.Len() {
			fillLists(v.Index(i))
		}
	}
}

// WriteDelimited writes rows as TSV or CSV. Null is NA, a list is joined with commas, and the
// fields of an item in a list with colons.
func WriteDelimited[Row any](w io.Writer, separator rune, rows []Row) error {
	out, columns := newDelimited(w, separator), Columns[Row]()
	record := make([]string, len(columns))
	for c, column := range columns {
		record[c] = column.Name
	}
	err := out.Write(record)
	var text []byte
	for i := 0; i < len(rows) && err == nil; i++ {
		for c, column := range columns {
			v := cell(&rows[i], column)
			text = appendCell(text[:0], v)
			if record[c] = string(text); startsWithText(column.Type) {
				record[c] = escapeFormula(record[c])
			}
		}
		err = out.Write(record)
	}
	out.Flush()
	return out.Error()
}

func newDelimited(w io.Writer, separator rune) *csv.Writer {
	out := csv.NewWriter(w)
	out.Comma = separator
	return out
}

func appendCell(text []byte, v reflect.Value) []byte {
	if isNull(v) {
		return append(text, na...)
	}
	switch v.Kind() {
	case reflect.Int:
		return strconv.AppendInt(text, v.Int(), 10)
	case reflect.Float64:
		return result.AppendFloat(text, v.Float(), 64)
	case reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	case reflect.Slice:
		return appendJoined(text, ',', v.Len(), v.Index)
	case reflect.Struct:
		return appendJoined(text, ':', v.NumField(), v.Field)
	}
	return append(text, v.String()...)
}

func appendJoined(text []byte, separator byte, parts int, part func(int) reflect.Value) []byte {
	for i := range parts {
		if i > 0 {
			text = append(text, separator)
		}
		text = appendCell(text, part(i))
	}
	return text
}

func startsWithText(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice:
		return startsWithText(t.Elem())
	case reflect.Struct:
		return startsWithText(t.Field(0).Type)
	}
	return t.Kind() == reflect.String
}

// escapeFormula puts an apostrophe before text that a spreadsheet would run.
func escapeFormula(text string) string {
	if start := strings.TrimLeft(text, " "); start != "" && strings.IndexByte("=+-@\t\r\n", start[0]) >= 0 {
		return "'" + text
	}
	return text
}
