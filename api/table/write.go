package table

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/sheet"
)

const na = "NA"

// WriteJSON writes a [model.Table], one row at a time. The notes may be nil.
func (s *Selection) WriteJSON(w io.Writer, notes result.Notes) error {
	text := fmt.Appendf(nil, `{"total":%d,`, s.Total)
	if notes != nil {
		text = fmt.Appendf(text, `"notes":%s,`, model.Encode(notes))
	}
	text = append(text, `"items":[`...)
	encoder, started := json.NewEncoder(w), false
	err := s.scan(func(row reflect.Value) error {
		if _, err := w.Write(text); err != nil {
			return err
		}
		text, started = append(text[:0], ','), true
		fillLists(row)
		return encoder.Encode(row.Addr().Interface())
	})
	if err != nil {
		return err
	}
	if started {
		text = text[:0]
	}
	_, err = w.Write(append(text, "]}\n"...))
	return err
}

// FillLists makes each nil list in a row empty, so that JSON shows it as []. A nullable one stays null.
func FillLists[Row any](row *Row) { fillLists(reflect.ValueOf(row).Elem()) }

func fillLists(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for _, field := range result.Fields(v.Type()) {
			kind := field.Type.Kind()
			if kind != reflect.Slice && kind != reflect.Struct && kind != reflect.Pointer {
				continue
			}
			if value := field.In(v); !value.IsZero() || !field.Nullable() {
				fillLists(reflect.Indirect(value))
			}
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

// WriteDelimited writes TSV or CSV. Null is NA, a list is joined with commas, and the fields of an
// item in a list with colons.
func (s *Selection) WriteDelimited(w io.Writer, separator rune) error {
	out, columns := newDelimited(w, separator), result.Fields(s.row)
	record, isText := make([]string, len(columns)), make([]bool, len(columns))
	for c, column := range columns {
		record[c], isText[c] = column.Name, startsWithText(column.Type)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	var text []byte
	ends := make([]int, len(columns)+1)
	err := s.scan(func(row reflect.Value) error {
		text = text[:0]
		for c := range columns {
			text = appendColumn(text, &columns[c], columns[c].In(row))
			ends[c+1] = len(text)
		}
		line := string(text)
		for c := range columns {
			if record[c] = line[ends[c]:ends[c+1]]; isText[c] {
				record[c] = sheet.Escape(record[c])
			}
		}
		return out.Write(record)
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}

func newDelimited(w io.Writer, separator rune) *csv.Writer {
	out := csv.NewWriter(w)
	out.Comma = separator
	return out
}

func appendColumn(text []byte, column *result.Field, v reflect.Value) []byte {
	if v.Kind() == reflect.Slice && v.IsNil() && column.Nullable() {
		return append(text, na...)
	}
	return appendCell(text, v, "")
}

// appendCell quotes text that holds one of the separators around it, as CSV does.
func appendCell(text []byte, v reflect.Value, separators string) []byte {
	if result.IsNull(v) {
		return append(text, na...)
	}
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Int:
		return strconv.AppendInt(text, v.Int(), 10)
	case reflect.Float64:
		return result.AppendFloat(text, v.Float(), 64)
	case reflect.Bool:
		return strconv.AppendBool(text, v.Bool())
	case reflect.Slice:
		return appendJoined(text, `,"`, v.Len(), v.Index)
	case reflect.Struct:
		return appendJoined(text, `:,"`, v.NumField(), v.Field)
	}
	if strings.ContainsAny(v.String(), separators) {
		return append(text, `"`+strings.ReplaceAll(v.String(), `"`, `""`)+`"`...)
	}
	return append(text, v.String()...)
}

// appendJoined joins parts with the first of the separators.
func appendJoined(text []byte, separators string, parts int, part func(int) reflect.Value) []byte {
	for i := range parts {
		if i > 0 {
			text = append(text, separators[0])
		}
		text = appendCell(text, part(i), separators)
	}
	return text
}

func startsWithText(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice, reflect.Pointer:
		return startsWithText(t.Elem())
	case reflect.Struct:
		return startsWithText(t.Field(0).Type)
	}
	return t.Kind() == reflect.String
}

// GMT has no quoting, so its separators cannot stay in an id.
var gmtSeparators = strings.NewReplacer("\t", " ", "\r", " ", "\n", " ")

// WriteGMT writes a selection of modules as gene sets.
func (s *Selection) WriteGMT(w io.Writer) error {
	for m := range Rows[result.Module](s) {
		fields := slices.Concat([]string{fmt.Sprint("module_", m.Module), "center " + m.Center}, m.Genes)
		for i, field := range fields {
			fields[i] = sheet.Escape(gmtSeparators.Replace(field))
		}
		if _, err := fmt.Fprintln(w, strings.Join(fields, "\t")); err != nil {
			return err
		}
	}
	return s.Err()
}
