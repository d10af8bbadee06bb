package matrix

import (
	"math"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// fewestRows are needed to judge values where the names give no lead.
const fewestRows = 10

// checkAlike refuses the columns that are unlike the others in both name and values, and sets aside
// those that are unlike in name and empty, or whose name also says that they are annotations.
func (l *layout) checkAlike(t *table.Reader, columns []column) ([]column, error) {
	series, strangers := sortByName(columns)
	if len(strangers) == 0 || len(columns) < 3 {
		return columns, nil
	}
	// Where the samples are numbered, a name that is not needs little more to be in doubt.
	isNumbered := len(series) >= 2 && most(series, func(c column) bool { return hasDigit(c.name) })
	isRegular := len(series) >= 3*len(strangers) || isNumbered && !most(strangers, looksLikeCode)
	if !isRegular {
		series = columns
	}
	t.Use(normBytes(len(t.Head)))
	norm := newNorm(t, series)
	breaksStyle := styleOf(columns)
	var odd []string
	isAnnotation := map[int]bool{}
	for _, c := range strangers {
		values := headValues(t, c.place)
		hasText := slices.ContainsFunc(t.Head, func(r *table.Row) bool { return !isAbsent(r.Cell(c.place)) && !table.IsNumeric(r.Cell(c.place)) })
		standsOut := isRegular || breaksStyle(c)
		switch {
		case !isRegular && len(t.Head) < fewestRows:
		case !hasText && len(present(values)) == 0 && (isRegular || t.IsEmpty(c.place)):
			isAnnotation[c.place] = true
			l.blank = append(l.blank, c.place)
		case standsOut && (hasText || norm.differs(values)), norm.differsGrossly(values):
			isAnnotation[c.place] = annotationWords.HasWord(c.name)
			if !isAnnotation[c.place] {
				odd = append(odd, c.name)
			}
		}
	}
	if odd != nil {
		return nil, ingest.InvalidFile("These columns are unlike the samples in both name and values: %s. "+
			"Name them in ignore_columns= if they are annotations, or in keep_columns= if they are samples.", problem.List(odd, 100))
	}
	return without(columns, func(c column) bool { return isAnnotation[c.place] }), nil
}

// sortByName finds the columns that are named as a series of samples is, and those whose names give no such sign.
// A column that is known for a sample on other grounds is neither.
func sortByName(columns []column) (series, strangers []column) {
	sizes := map[string]int{}
	for _, c := range columns {
		sizes[stem(c.name)]++
	}
	largest := slices.MaxFunc(append(slices.Clone(columns), column{}), func(a, b column) int { return sizes[stem(a.name)] - sizes[stem(b.name)] })
	mainStem, mainShape := stem(largest.name), shape(largest.name)
	for _, c := range columns {
		size := sizes[stem(c.name)]
		isMain := size >= 2 && stem(c.name) == mainStem && (hasDigit(c.name) || !hasDigit(largest.name))
		isSibling := hasDigit(c.name) && (size >= 3 || size == 2 && shape(c.name) == mainShape)
		switch {
		case isMain || isSibling:
			series = append(series, c)
		case c.kept || sampleWords.Has(stem(c.name)) || sampleWords.HasWord(c.name) || sampleAccession.MatchString(c.name):
		case hasDigit(c.name) && sizes[mainStem] >= 2 && len(c.name) == len(largest.name) && shape(c.name) == mainShape: // B1 beside A1 and A2
		default:
			strangers = append(strangers, c)
		}
	}
	return series, strangers
}

// styleOf returns a test for a name that lacks what three in four have: a digit, or capitals alone.
func styleOf(columns []column) func(column) bool {
	isUpper := func(c column) bool { return c.name == strings.ToUpper(c.name) }
	isNumbered := func(c column) bool { return hasDigit(c.name) }
	isUsual := func(trait func(column) bool) bool { return 4*len(without(columns, trait)) <= len(columns) }
	areUpper, areNumbered := isUsual(isUpper), isUsual(isNumbered)
	return func(c column) bool { return areUpper && !isUpper(c) || areNumbered && !isNumbered(c) }
}

// looksLikeCode holds for MCF7 and H1299, which are more often samples than annotations.
func looksLikeCode(c column) bool { return hasDigit(c.name) && c.name == strings.ToUpper(c.name) }

// A norm is what the head of a sample's column is like.
type norm struct {
	values  []float64 // of all samples, sorted
	profile []float64 // each row's median

	// The medians over the samples.
	gap, correlation, wholeShare float64
}

// mostCompared is how many columns make a norm.
const mostCompared = 16

func normBytes(rows int) int { return 4 * floatBytes * mostCompared * rows }

func spread(columns []column) []column {
	count := min(len(columns), mostCompared)
	chosen := make([]column, count)
	for i := range chosen {
		chosen[i] = columns[i*len(columns)/count]
	}
	return chosen
}

func newNorm(t *table.Reader, samples []column) norm {
	n := norm{values: pool(t, samples), profile: make([]float64, len(t.Head))}
	var heads [][]float64
	for _, c := range spread(samples) {
		heads = append(heads, headValues(t, c.place))
	}
	over := func(statistic func(head []float64) float64) float64 {
		values := make([]float64, len(heads))
		for i, head := range heads {
			values[i] = statistic(head)
		}
		return preprocess.Median(present(values))
	}
	for row := range n.profile {
		n.profile[row] = over(func(head []float64) float64 { return head[row] })
	}
	n.gap = over(func(head []float64) float64 { return gap(present(head), n.values) })
	n.wholeShare = over(wholeShare)
	// Between samples, since each is part of the profile and so would correlate with it even in pure noise.
	previous := heads[len(heads)-1]
	n.correlation = over(func(head []float64) float64 {
		correlation := rankCorrelation(head, previous)
		previous = head
		return correlation
	})
	return n
}

// differs reports whether a column has another distribution, another kind of number, or does not
// rise and fall with the samples.
func (n norm) differs(head []float64) bool {
	const fewest, margin = 3, 0.2
	values := present(head)
	if len(values) < fewest {
		return false
	}
	chance := min(1, 1.63/math.Sqrt(float64(len(values)))) // Kolmogorov's 1% level
	return gap(values, n.values) >= max(n.gap+margin, chance) || len(values) >= fewestRows && (n.isOtherKind(head) || n.isUnrelated(head))
}

// differsGrossly needs two of those signs, or values that barely overlap the samples', since a
// sample may be shallow or of another tissue.
func (n norm) differsGrossly(head []float64) bool {
	const margin, apart = 0.3, 0.8
	values := present(head)
	if len(values) < fewestRows {
		return false
	}
	distance := gap(values, n.values)
	isShifted, isOtherKind := distance >= n.gap+margin, n.isOtherKind(head)
	return distance >= max(apart, n.gap+margin) || isShifted && isOtherKind || (isShifted || isOtherKind) && n.isUnrelated(head)
}

func (n norm) isOtherKind(head []float64) bool {
	share := wholeShare(head)
	return n.wholeShare == 1 && share < 0.5 || n.wholeShare < 0.5 && share == 1
}

func (n norm) isUnrelated(head []float64) bool {
	const related = 0.4
	return n.correlation >= related && !(rankCorrelation(head, n.profile) >= 0.6*n.correlation) // a constant gives NaN
}

// headValues has NaN for any cell that is no number.
func headValues(t *table.Reader, place int) []float64 {
	values := make([]float64, len(t.Head))
	for i, r := range t.Head {
		values[i] = t.Numbers.Estimate(r.Cell(place))
	}
	return values
}

// pool returns the sorted values of some columns' heads.
func pool(t *table.Reader, columns []column) []float64 {
	var values []float64
	for _, c := range spread(columns) {
		values = append(values, headValues(t, c.place)...)
	}
	return present(values)
}
