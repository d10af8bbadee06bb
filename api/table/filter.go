package table

import (
	"net/url"
	"reflect"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// QValue is the column that max_q applies to.
const QValue = "q_value"

// Filters lists the columns that are query parameters too.
func Filters(row reflect.Type) []result.Field {
	return slices.DeleteFunc(slices.Clone(result.Fields(row)), func(f result.Field) bool { return f.Tag.Get("filter") == "" })
}

// A filter passes the rows that meet all its conditions.
type filter []condition

type condition struct {
	column result.Field
	holds  func(cell reflect.Value) bool
}

func (f filter) passes(row reflect.Value) bool {
	for _, c := range f {
		if !c.holds(c.column.In(row)) {
			return false
		}
	}
	return true
}

func (f filter) columns() (names []string) {
	for _, c := range f {
		names = append(names, c.column.Name)
	}
	return names
}

func parseFilter(row reflect.Type, query url.Values) (f filter, err error) {
	for _, column := range Filters(row) {
		var allowed []reflect.Value
		for _, text := range query[column.Name] {
			value, err := parseCell(column, text)
			if err != nil {
				return nil, err
			}
			allowed = append(allowed, reflect.Indirect(value))
		}
		if allowed != nil {
			f = append(f, condition{column, func(cell reflect.Value) bool {
				return slices.ContainsFunc(allowed, reflect.Indirect(cell).Equal)
			}})
		}
	}
	column, tested := result.FieldNamed(row, QValue)
	if most, err := strconv.ParseFloat(query.Get("max_q"), 64); tested && err == nil {
		f = append(f, condition{column, func(q reflect.Value) bool { return q.Float() <= most }}) // null is NaN, and fails
	}
	return f, nil
}

// parseCell reads a filter's value as the column's type. Where it can be null, NA means that.
func parseCell(column result.Field, text string) (reflect.Value, error) {
	value := reflect.New(column.Type).Elem()
	switch {
	case text == na && column.Nullable():
	case value.Kind() == reflect.Pointer:
		column.Type = column.Type.Elem()
		return parseCell(column, text)
	case value.Kind() == reflect.Int:
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return value, problem.Invalid("%s: expected a whole number, got %s. To allow several, repeat the parameter.", column.Name, problem.Quote(text))
		}
		value.SetInt(number)
	case value.Kind() == reflect.Bool:
		truth, err := strconv.ParseBool(text)
		if err != nil {
			return value, problem.Invalid("%s: expected true or false, got %s.", column.Name, problem.Quote(text))
		}
		value.SetBool(truth)
	default:
		value.SetString(text)
	}
	return value, nil
}
