package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

type row struct {
	ID     int           `json:"id"`
	Module result.Label  `json:"module" filter:"true"`
	Name   string        `json:"name"`
	QValue result.Number `json:"q_value"`
}

func stored(t *testing.T, rows []row) codec.Stream {
	var out bytes.Buffer
	w := codec.NewTableWriter(&out, reflect.TypeFor[row]())
	w.BlockBytes = 100
	for _, r := range rows {
		w.Append(reflect.ValueOf(&r).Elem())
	}
	expect.OK(t, w.Close())
	return bytes.NewReader(out.Bytes())
}

func drawRows(rt *rapid.T) []row {
	rows := make([]row, rapid.IntRange(0, 200).Draw(rt, "rows"))
	for i := range rows {
		rows[i] = row{
			i, result.Label(rapid.IntRange(0, 3).Draw(rt, "module")), rapid.SampledFrom([]string{"a", "b", "c"}).Draw(rt, "name"),
			rapid.SampledFrom([]result.Number{0, 0.01, 0.2, 1, result.Null()}).Draw(rt, "q"),
		}
	}
	return rows
}

func ids(rows []row) (list []int) {
	for _, r := range rows {
		list = append(list, r.ID)
	}
	return list
}

// The expected rows come from package slices, on the whole table in memory.
var orders = map[string]func(a, b row) int{
	"":      func(_, _ row) int { return 0 },
	"-name": func(a, b row) int { return strings.Compare(b.Name, a.Name) },
	"module,-q_value": func(a, b row) int {
		return cmp.Or(cmp.Compare(uint(a.Module-1), uint(b.Module-1)), cmp.Compare(b.QValue, a.QValue)) // NaN is least, and so last
	},
}

func TestSelectionEqualsFilteringAndSortingInMemory(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rows, offset, limit := drawRows(rt), rapid.IntRange(0, 120).Draw(rt, "offset"), rapid.IntRange(0, 220).Draw(rt, "limit")
		sort := rapid.SampledFrom([]string{"", "-name", "module,-q_value"}).Draw(rt, "sort")
		query, want := url.Values{"sort": {sort}, "offset": {fmt.Sprint(offset)}, "limit": {fmt.Sprint(limit)}}, slices.Clone(rows)
		if rapid.Bool().Draw(rt, "filtered") {
			query["module"], query["max_q"] = []string{"NA", "2"}, []string{"0.2"}
			want = slices.DeleteFunc(want, func(r row) bool { return r.Module%2 != 0 || !(r.QValue <= 0.2) })
		}
		slices.SortStableFunc(want, orders[sort])
		s, err := Select(stored(t, rows), reflect.TypeFor[row](), query)
		expect.OK(t, err)
		got := ids(slices.Collect(Rows[row](s)))
		if s.Err() != nil || s.Total != len(want) || !slices.Equal(got, ids(want[min(offset, len(want)):min(offset+limit, len(want))])) {
			rt.Fatalf("got %v of %d, %v", got, s.Total, s.Err())
		}
	})
}

func TestSortingThroughRunsEqualsSortingInMemory(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		const sort = "module,-q_value"
		rows := append(drawRows(rt), row{ID: -1})
		reader, err := codec.OpenTable(stored(t, rows), reflect.TypeFor[row]())
		expect.OK(t, err)
		table := filtered{TableReader: reader, runBytes: rapid.IntRange(1, 5000).Draw(rt, "run")}
		_, err = table.count()
		expect.OK(t, err)
		keys, err := parseSort(table.Row, sort)
		expect.OK(t, err)
		wanted, got := rapid.IntRange(1, len(rows)).Draw(rt, "wanted"), []row{}
		expect.OK(t, table.scanSorted(keys, wanted, func(v reflect.Value) error { got = append(got, v.Interface().(row)); return nil }))
		slices.SortStableFunc(rows, orders[sort])
		if !slices.Equal(ids(got), ids(rows[:wanted])) {
			rt.Fatalf("got %v", ids(got))
		}
	})
}

// The expected lists come from encoding/csv, which reads the table and then the cell.
func TestJoinedListsKeepTheirItems(t *testing.T) {
	genes := []string{"TP53", "1,25-dihydroxyvitamin D", `5"-UTR`, "a:b"}
	var out bytes.Buffer
	expect.OK(t, Of([]result.Module{{Genes: genes}}).WriteDelimited(&out, ','))
	cells, err := csv.NewReader(&out).ReadAll()
	expect.OK(t, err)
	list, err := csv.NewReader(strings.NewReader(cells[1][3])).Read()
	expect.OK(t, err)
	expect.Equal(t, "the genes", list, genes)
}

func TestGMTEscapesFormulas(t *testing.T) {
	var out bytes.Buffer
	expect.OK(t, Of([]result.Module{{Module: 1, Center: "A", Genes: []string{"A", "=1+1"}}}).WriteGMT(&out))
	expect.Equal(t, "the file", out.String(), "module_1\tcenter A\tA\t'=1+1\n")
}
