// Package table filters, sorts, pages and writes stored rows of any type, and writes matrices. A row's
// JSON fields are its columns. It holds a block of rows at a time, and a bounded run while it sorts.
package table

import (
	"errors"
	"iter"
	"math"
	"net/url"
	"reflect"
	"strconv"

	"github.com/nacre-omics/nacre/service/codec"
)

// A Page is some rows in a row.
type Page struct{ offset, limit int }

// PageOf reads the parameters offset and limit, which have been checked.
func PageOf(query url.Values) Page {
	offset, _ := strconv.Atoi(query.Get("offset"))
	limit, err := strconv.Atoi(query.Get("limit"))
	if err != nil {
		limit = math.MaxInt
	}
	return Page{offset, limit}
}

// Within returns where the page starts and ends among so many rows.
func (p Page) Within(rows int) (from, to int) {
	from = min(p.offset, rows)
	return from, from + min(p.limit, rows-from)
}

// A visitor is given rows one by one. It ends the scan with any error.
type visitor func(row reflect.Value) error

// errEnough ends a scan that has not failed.
var errEnough = errors.New("enough rows")

// A Selection is one page of the rows that a query picks. It reads them anew for each use.
type Selection struct {
	Total int // the rows that pass the filters, on all pages

	row  reflect.Type
	scan func(visitor) error
	err  error
}

// Select applies the filters and the parameters max_q, sort, offset and limit to a stored table.
func Select(stream codec.Stream, row reflect.Type, query url.Values) (*Selection, error) {
	f, err := parseFilter(row, query)
	if err != nil {
		return nil, err
	}
	keys, err := parseSort(row, query.Get("sort"))
	if err != nil {
		return nil, err
	}
	reader, err := codec.OpenTable(stream, row)
	if err != nil {
		return nil, err
	}
	t := filtered{TableReader: reader, filter: f}
	total, err := t.count()
	from, to := PageOf(query).Within(total)
	scan := func(visit visitor) error { return t.scan(from, to, visit) }
	if keys != nil && from < to {
		scan = func(visit visitor) error { return t.scanSorted(keys, to, skipping(from, visit)) }
	}
	return &Selection{Total: total, row: row, scan: scan}, err
}

// Of selects all of some rows that are in memory.
func Of[Row any](rows []Row) *Selection {
	return &Selection{Total: len(rows), row: reflect.TypeFor[Row](), scan: func(visit visitor) error {
		for i := range rows {
			if err := visit(reflect.ValueOf(&rows[i]).Elem()); err != nil {
				return err
			}
		}
		return nil
	}}
}

// Rows yields the selected rows. Check [Selection.Err] afterwards.
func Rows[Row any](s *Selection) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		err := s.scan(func(row reflect.Value) error {
			if !yield(*row.Addr().Interface().(*Row)) {
				return errEnough
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			s.err = err
		}
	}
}

// Err returns what cut [Rows] short, if anything.
func (s *Selection) Err() error { return s.err }

func skipping(rows int, visit visitor) visitor {
	return func(row reflect.Value) error {
		if rows > 0 {
			rows--
			return nil
		}
		return visit(row)
	}
}

// A filtered table knows how many rows of each block pass, and so which blocks a page needs.
type filtered struct {
	*codec.TableReader
	filter  filter
	passing []int

	runBytes int // 0 for the usual
}

// count decodes only the columns that the filter tests.
func (t *filtered) count() (total int, err error) {
	t.passing = make([]int, t.Blocks())
	for block := range t.passing {
		if len(t.filter) == 0 {
			t.passing[block] = t.RowsIn(block)
		} else if err := t.each(block, t.filter.columns(), func(reflect.Value) error { t.passing[block]++; return nil }); err != nil {
			return 0, err
		}
		total += t.passing[block]
	}
	return total, nil
}

// each visits the rows of a block that pass. If columns are named, it fills only those.
func (t *filtered) each(block int, columns []string, visit visitor) error {
	rows, err := t.Read(block, columns...)
	for i := 0; err == nil && i < rows.Len(); i++ {
		if row := rows.Index(i); t.filter.passes(row) {
			err = visit(row)
		}
	}
	return err
}

// scan visits some of the rows that pass, in their stored order.
func (t *filtered) scan(from, to int, visit visitor) error {
	first := 0
	for block, passing := range t.passing {
		place := first
		first += passing
		if max(from, place) >= min(to, first) {
			continue
		}
		err := t.each(block, nil, func(row reflect.Value) error {
			place++
			if place <= from || place > to {
				return nil
			}
			return visit(row)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Bytes bounds what selecting from a stored table holds, and writing its rows.
func Bytes(stream codec.Stream, query url.Values) int {
	const (
		decodedTimes = 24      // the stored size, at most
		blockBytes   = 3 << 20 // one block, decoded
	)
	whole, most := decodedTimes*int(stream.Size()), codec.StreamBytes+blockBytes
	if query.Get("sort") != "" {
		most += sortBytes
	}
	return min(whole, most)
}
