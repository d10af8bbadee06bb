// Package table filters, sorts and writes rows of any type. A row's JSON fields are its columns.
package table

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// A Column is a field of a row type.
type Column struct {
	Name   string
	Filter bool // tagged as a key column
	Type   reflect.Type
	index  []int
}

// Columns lists the columns of a row type, with those of embedded types in their place.
func Columns[Row any]() []Column {
	var columns []Column
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Row]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			columns = append(columns, Column{Name: name, Filter: field.Tag.Get("filter") != "", Type: field.Type, index: field.Index})
		}
	}
	return columns
}

// Find returns the column with that name.
func Find[Row any](name string) (Column, bool) {
	columns := Columns[Row]()
	if at := slices.IndexFunc(columns, func(c Column) bool { return c.Name == name }); at >= 0 {
		return columns[at], true
	}
	return Column{}, false
}

func cell[Row any](row *Row, c Column) reflect.Value {
	return reflect.ValueOf(row).Elem().FieldByIndex(c.index)
}

var (
	labelType = reflect.TypeFor[result.Label]()
	textType  = reflect.TypeFor[result.Text]()
)

func isNull(v reflect.Value) bool {
	if v.Kind() == reflect.Float64 {
		return result.Number(v.Float()).IsNull()
	}
	return (v.Type() == labelType || v.Type() == textType) && v.IsZero()
}

// QValue is the column that [Query.MaxQ] applies to.
const QValue = "q_value"

// A Query picks and orders rows.
type Query struct {
	Equal map[string][]string // the values allowed in each key column; others are ignored
	MaxQ  float64             // NaN for no limit
	Sort  string              // columns, with commas between and a minus for falling order
}

// Select returns the rows that the query picks, in its order. It reuses the slice.
func Select[Row any](rows []Row, q Query) ([]Row, error) {
	for _, column := range Columns[Row]() {
		if wanted := q.Equal[column.Name]; column.Filter && wanted != nil {
			allowed, err := parseAll(column, wanted)
			if err != nil {
				return nil, err
			}
			rows = keep(rows, column, func(v reflect.Value) bool { return slices.ContainsFunc(allowed, v.Equal) })
		}
		if column.Name == QValue && !math.IsNaN(q.MaxQ) {
			rows = keep(rows, column, func(v reflect.Value) bool { return v.Float() <= q.MaxQ })
		}
	}
	if q.Sort == "" {
		return rows, nil
	}
	return sorted(rows, strings.Split(q.Sort, ","))
}

func keep[Row any](rows []Row, column Column, wanted func(reflect.Value) bool) []Row {
	kept := rows[:0]
	for i := range rows {
		if wanted(cell(&rows[i], column)) {
			kept = append(kept, rows[i])
		}
	}
	return kept
}

// parseAll reads filter values as the column's type. Where it can be null, NA means that.
func parseAll(column Column, texts []string) ([]reflect.Value, error) {
	values := make([]reflect.Value, len(texts))
	for i, text := range texts {
		values[i] = reflect.New(column.Type).Elem()
		if text == na && isNull(values[i]) {
			continue
		}
		switch column.Type.Kind() {
		case reflect.Int:
			number, err := strconv.ParseInt(text, 10, 64)
			if err != nil {
				return nil, problem.New(problem.InvalidRequest, "%s: expected a whole number, got %s. To allow several, repeat the parameter.", column.Name, problem.Quote(text))
			}
			values[i].SetInt(number)
		case reflect.Bool:
			truth, err := strconv.ParseBool(text)
			if err != nil {
				return nil, problem.New(problem.InvalidRequest, "%s: expected true or false, got %s.", column.Name, problem.Quote(text))
			}
			values[i].SetBool(truth)
		default:
			values[i].SetString(text)
		}
	}
	return values, nil
}

// sorted is stable, and puts nulls last in either direction.
func sorted[Row any](rows []Row, keys []string) ([]Row, error) {
	columns, directions := make([]Column, len(keys)), make([]int, len(keys))
	for k, key := range keys {
		name, falling := strings.CutPrefix(strings.TrimSpace(key), "-")
		column, found := Find[Row](name)
		if !found || column.Type.Kind() == reflect.Slice {
			return nil, problem.New(problem.InvalidRequest, "sort: cannot sort by %s. Use one of: %s.", problem.Quote(name), strings.Join(sortable[Row](), ", "))
		}
		if columns[k], directions[k] = column, 1; falling {
			directions[k] = -1
		}
	}
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		for k, column := range columns {
			a, b := cell(&rows[i], column), cell(&rows[j], column)
			if c := cmp.Or(compareTruths(isNull(a), isNull(b)), directions[k]*compare(a, b)); c != 0 {
				return c
			}
		}
		return i - j
	})
	ordered := make([]Row, len(rows))
	for i, from := range order {
		ordered[i] = rows[from]
	}
	return ordered, nil
}

func sortable[Row any]() (names []string) {
	for _, column := range Columns[Row]() {
		if column.Type.Kind() != reflect.Slice {
			names = append(names, column.Name)
		}
	}
	return names
}

func compare(a, b reflect.Value) int {
	switch a.Kind() {
	case reflect.Int:
		return cmp.Compare(a.Int(), b.Int())
	case reflect.Float64:
		return cmp.Compare(a.Float(), b.Float())
	case reflect.Bool:
		return compareTruths(a.Bool(), b.Bool())
	}
	return strings.Compare(a.String(), b.String())
}

func compareTruths(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// Page returns up to limit items from offset on. A negative limit takes all.
func Page[Item any](items []Item, offset, limit int) []Item {
	items = items[min(offset, len(items)):]
	if limit < 0 {
		return items
	}
	return items[:min(limit, len(items))]
}
