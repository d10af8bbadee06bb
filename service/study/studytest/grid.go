package studytest

import (
	"compress/gzip"
	"encoding/csv"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/study/expect"
)

// A Grid is the cells of a TSV file, header first.
type Grid [][]string

// ParseGrid reads TSV, which may be gzipped.
func ParseGrid(t testing.TB, text string) Grid {
	t.Helper()
	var in io.Reader = strings.NewReader(text)
	if unzipped, err := gzip.NewReader(strings.NewReader(text)); err == nil {
		in = unzipped
	}
	reader := csv.NewReader(in)
	reader.Comma = '\t'
	cells, err := reader.ReadAll()
	expect.OK(t, err)
	return cells
}

// Grid reads a table of the small cohort.
func (l *Lab) Grid(name string) Grid { return ParseGrid(l.T, l.Small(name+".tsv")) }

func (g Grid) String() string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = '\t'
	if err := writer.WriteAll(g); err != nil {
		panic(err)
	}
	return text.String()
}

// Column maps each row's id to its cell in the named column.
func (g Grid) Column(name string) map[string]string {
	cells, at := map[string]string{}, slices.Index(g[0], name)
	for _, row := range g[1:] {
		cells[row[0]] = row[at]
	}
	return cells
}

// Samples keeps the ids and the columns from first to last, counted from 1.
func (g Grid) Samples(first, last int) (kept Grid) {
	for _, row := range g {
		kept = append(kept, slices.Concat(row[:1], row[first:last+1]))
	}
	return kept
}

// Renamed rewrites the ids in the header, by their number from 1.
func (g Grid) Renamed(id func(number int) string) Grid {
	g = slices.Clone(g)
	g[0] = slices.Clone(g[0])
	for number := 1; number < len(g[0]); number++ {
		g[0][number] = id(number)
	}
	return g
}

// Transposed swaps rows and columns.
func (g Grid) Transposed() Grid {
	swapped := make(Grid, len(g[0]))
	for _, row := range g {
		for j, cell := range row {
			swapped[j] = append(swapped[j], cell)
		}
	}
	return swapped
}

// Shuffled reorders the rows below the header.
func (g Grid) Shuffled(random *rand.Rand) Grid {
	return slices.Concat(g[:1], order.Pick(g[1:], random.Perm(len(g)-1)))
}

// Number parses a cell. Any that is no number is NaN.
func Number(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}
