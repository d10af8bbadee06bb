package table

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// sortKeys are the columns to sort by. Nulls come last in either direction.
type sortKeys []sortKey

type sortKey struct {
	column    result.Field
	direction int // 1 for rising, −1 for falling
}

func sortable(column result.Field) bool { return column.Type.Kind() != reflect.Slice }

func parseSort(row reflect.Type, list string) (keys sortKeys, err error) {
	if list == "" {
		return nil, nil
	}
	for text := range strings.SplitSeq(list, ",") {
		name, falling := strings.CutPrefix(strings.TrimSpace(text), "-")
		column, found := result.FieldNamed(row, name)
		if !found || !sortable(column) {
			return nil, problem.Invalid("sort: cannot sort by %s. Use one of: %s.", problem.Quote(name), strings.Join(sortableNames(row), ", "))
		}
		key := sortKey{column, 1}
		if falling {
			key.direction = -1
		}
		if !slices.Contains(keys.columns(), name) { // a repeat decides nothing
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func sortableNames(row reflect.Type) (names []string) {
	for _, column := range result.Fields(row) {
		if sortable(column) {
			names = append(names, column.Name)
		}
	}
	return names
}

func (keys sortKeys) columns() (names []string) {
	for _, key := range keys {
		names = append(names, key.column.Name)
	}
	return names
}

// A rank is one cell in the form that is compared, since reflection is too slow for that.
type rank struct {
	number float64 // +Inf for null, whatever the direction
	text   string
}

func (keys sortKeys) appendRanks(ranks []rank, row reflect.Value) []rank {
	for _, key := range keys {
		ranks = append(ranks, key.rankOf(key.column.In(row)))
	}
	return ranks
}

func (key sortKey) rankOf(cell reflect.Value) rank {
	if result.IsNull(cell) {
		return rank{number: math.Inf(1)}
	}
	switch cell = reflect.Indirect(cell); {
	case cell.CanInt():
		return rank{number: float64(key.direction) * float64(cell.Int())}
	case cell.CanFloat():
		return rank{number: float64(key.direction) * cell.Float()}
	case cell.Kind() == reflect.String:
		return rank{text: cell.String()}
	case cell.Bool():
		return rank{number: float64(key.direction)}
	}
	return rank{}
}

func (keys sortKeys) compare(a, b []rank) int {
	for i, key := range keys {
		if c := cmp.Or(cmp.Compare(a[i].number, b[i].number), key.direction*strings.Compare(a[i].text, b[i].text)); c != 0 {
			return c
		}
	}
	return 0
}
