package input

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
)

// MostNumericLabels is the most distinct values that a numeric column of labels has. With more, it is a measurement.
const MostNumericLabels = 10

// A Column is a clinical variable.
type Column struct {
	dataset.Column
	Table       *ClinicalTable
	Categorical bool // by request
}

// ValuesFor returns each sample's value, or "" where it has none.
func (c Column) ValuesFor(samples []string) []string {
	values := make([]string, len(samples))
	for i, row := range ids.MatchSamples(samples, c.Table.IDs) {
		if row >= 0 {
			values[i] = c.Values[row]
		}
	}
	return values
}

// IsQuantity reports whether the values are amounts, and not labels.
func (c Column) IsQuantity() bool { return c.Numeric && !c.Categorical }

// IsNumber reports whether text is a number.
func IsNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// Quantities parses values. Any that is no number is NaN.
func Quantities(values []string) []float64 {
	parsed := make([]float64, len(values))
	for i, text := range values {
		var err error
		if parsed[i], err = strconv.ParseFloat(text, 64); err != nil {
			parsed[i] = math.NaN()
		}
	}
	return parsed
}

// LevelsOf sorts the distinct values, as numbers if all are, and gives each value's place, or −1 for "".
func LevelsOf(values []string) (levels []string, places []int) {
	order := ids.Compare
	if !slices.ContainsFunc(values, func(v string) bool { return v != "" && !IsNumber(v) }) {
		order = func(a, b string) int {
			x, _ := strconv.ParseFloat(a, 64)
			y, _ := strconv.ParseFloat(b, 64)
			return cmp.Compare(x, y) // so that 1 and 1.0 are one level
		}
	}
	levels = slices.DeleteFunc(slices.Sorted(slices.Values(values)), func(v string) bool { return v == "" })
	slices.SortStableFunc(levels, order)
	levels = slices.CompactFunc(levels, func(a, b string) bool { return order(a, b) == 0 })
	places = make([]int, len(values))
	for i, v := range values {
		places[i] = -1
		if v != "" {
			places[i], _ = slices.BinarySearchFunc(levels, v, order)
		}
	}
	return levels, places
}

// CheckTyping refuses what looks like a slip of the hand, which would otherwise make a level of
// its own. Naming the column in categorical says that its levels are meant, as in AA, Aa and aa.
func (c Column) CheckTyping(field string, levels []string) error {
	if c.Categorical {
		return nil
	}
	const fix = "Mend those cells, or name the column in categorical if they are meant."
	words := slices.DeleteFunc(slices.Clone(levels), IsNumber)
	if numeric := len(levels) - len(words); len(words) > 0 && numeric > max(MostNumericLabels, len(words)) {
		return problem.Invalid("%s: the column %s holds numbers, but also %s. %s", field, problem.Quote(c.Name), problem.Examples(words), fix)
	}
	spellings := map[string]string{}
	for _, word := range words {
		plain := strings.Join(strings.Fields(strings.TrimRight(strings.ToLower(norm.NFKC.String(word)), ".")), " ")
		if other, seen := spellings[plain]; seen {
			return problem.Invalid("%s: the column %s has both %s and %s. %s", field, problem.Quote(c.Name), problem.Quote(other), problem.Quote(word), fix)
		}
		spellings[plain] = word
	}
	return nil
}

// CheckGroups refuses a column that is not fit to make groups from.
func (c Column) CheckGroups(field string, levels []string) error {
	const most = 50 // more are ids or measurements
	if err := c.CheckTyping(field, levels); err != nil || len(levels) <= most {
		return err
	}
	return problem.Invalid("%s: the column %s has %d different values, but at most %d can be compared as groups.", field, problem.Quote(c.Name), len(levels), most)
}
