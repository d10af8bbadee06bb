package main

import (
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
)

// A grid is the cells of a TSV file, header first.
type grid [][]string

func parseGrid(t testing.TB, text string) grid {
	t.Helper()
	var in io.Reader = strings.NewReader(text)
	if unzipped, err := gzip.NewReader(strings.NewReader(text)); err == nil {
		in = unzipped
	}
	reader := csv.NewReader(in)
	reader.Comma = '\t'
	cells, err := reader.ReadAll()
	ok(t, err)
	return cells
}

func (g grid) String() string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = '\t'
	if err := writer.WriteAll(g); err != nil {
		panic(err)
	}
	return text.String()
}

// column maps each row's id to its cell in the named column.
func (g grid) column(name string) map[string]string {
	cells, at := map[string]string{}, slices.Index(g[0], name)
	for _, row := range g[1:] {
		cells[row[0]] = row[at]
	}
	return cells
}

// samples keeps the ids and the given columns, counted from 1.
func (g grid) samples(columns ...int) (kept grid) {
	for _, row := range g {
		cells := []string{row[0]}
		for _, column := range columns {
			cells = append(cells, row[column])
		}
		kept = append(kept, cells)
	}
	return kept
}

func (g grid) transposed() grid {
	swapped := make(grid, len(g[0]))
	for _, row := range g {
		for j, cell := range row {
			swapped[j] = append(swapped[j], cell)
		}
	}
	return swapped
}

func (g grid) shuffledRows(random *rand.Rand) grid {
	g = slices.Clone(g)
	random.Shuffle(len(g)-1, func(i, j int) { g[i+1], g[j+1] = g[j+1], g[i+1] })
	return g
}

// span lists the numbers from first to last.
func span(first, last int) (numbers []int) {
	for n := first; n <= last; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

func number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// wantClose compares within a relative tolerance. Null matches NaN.
func wantClose(t *testing.T, what string, got result.Number, want, tolerance float64) {
	t.Helper()
	if got.IsNull() != math.IsNaN(want) || math.Abs(float64(got)-want) > tolerance*math.Abs(want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s is %.500s, want %.500s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func noteOf(t *testing.T, notes result.Notes, code string) result.Note {
	t.Helper()
	at := slices.IndexFunc(notes, func(n result.Note) bool { return n.Code == code })
	if at < 0 {
		t.Fatalf("no note %s among %+v", code, notes)
	}
	return notes[at]
}
