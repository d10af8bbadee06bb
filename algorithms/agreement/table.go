// Package agreement measures how far a clustering agrees with other labels, or with a numeric trait.
//
// Clusters and labels are numbers from 0, one for each patient, and need not all occur. A negative
// one, or a NaN value, leaves that patient out. A measure of no patients is NaN.
package agreement

import (
	"errors"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/significance"
)

// The reasons why a test cannot be made.
var (
	ErrNoPatients = errors.New("no patient has both a cluster and a value")
	ErrOneCluster = errors.New("the patients who have a value are all in one cluster")
	ErrOneValue   = errors.New("all patients have the same value")
)

// A Test is a statistic that follows the χ² distribution if there is no association.
type Test struct {
	Statistic float64
	DF        int
}

// P returns the test's p-value.
func (t Test) P() significance.LogP { return significance.ChiSquareTail(t.Statistic, t.DF) }

// untestable returns the reason, if any, why so many clusters and distinct values allow no test.
func untestable(clusters, values int) error {
	switch {
	case clusters == 0:
		return ErrNoPatients
	case clusters == 1:
		return ErrOneCluster
	case values == 1:
		return ErrOneValue
	}
	return nil
}

// A Table is the contingency table of clusters against labels. No row or column is empty.
type Table struct {
	Clusters, Labels []int   // of the rows and the columns, in rising order
	Counts           [][]int // by row, then column
	Patients         int

	rowSums, columnSums []int
}

// NewTable counts the patients who have both a cluster and a label.
func NewTable(clusters, labels []int) Table {
	var rows, columns []int
	for patient, cluster := range clusters {
		if cluster >= 0 && labels[patient] >= 0 {
			rows, columns = append(rows, cluster), append(columns, labels[patient])
		}
	}
	t := Table{Clusters: renumber(rows), Labels: renumber(columns), Patients: len(rows)}
	t.rowSums, t.columnSums = make([]int, len(t.Clusters)), make([]int, len(t.Labels))
	for range t.Clusters {
		t.Counts = append(t.Counts, make([]int, len(t.Labels)))
	}
	for i, row := range rows {
		t.Counts[row][columns[i]]++
		t.rowSums[row]++
		t.columnSums[columns[i]]++
	}
	return t
}

// renumber replaces each number by its place among the distinct ones, which it returns.
func renumber(numbers []int) []int {
	distinct := slices.Compact(slices.Sorted(slices.Values(numbers)))
	for i, number := range numbers {
		numbers[i], _ = slices.BinarySearch(distinct, number)
	}
	return distinct
}

// expected returns a cell's mean count under independence.
func (t Table) expected(row, column int) float64 {
	return float64(t.rowSums[row]) * float64(t.columnSums[column]) / float64(t.Patients)
}

// ChiSquare is Pearson's test of independence, with no continuity correction.
func (t Table) ChiSquare() (Test, error) {
	if err := untestable(len(t.Clusters), len(t.Labels)); err != nil {
		return Test{}, err
	}
	test := Test{DF: (len(t.Clusters) - 1) * (len(t.Labels) - 1)}
	for row, counts := range t.Counts {
		for column, count := range counts {
			expected := t.expected(row, column)
			excess := float64(count) - expected
			test.Statistic += excess * excess / expected
		}
	}
	return test, nil
}

// NMI returns the mutual information, divided by the geometric mean of the two entropies.
// As in scikit-learn, it is 0 if one side has a single class, but 1 if both do.
func (t Table) NMI() float64 {
	switch {
	case t.Patients == 0:
		return math.NaN()
	case len(t.Clusters) == 1 && len(t.Labels) == 1:
		return 1
	case len(t.Clusters) == 1 || len(t.Labels) == 1:
		return 0
	}
	information := 0.0
	for row, counts := range t.Counts {
		for column, count := range counts {
			if count > 0 {
				information += float64(count) / float64(t.Patients) * math.Log(float64(count)/t.expected(row, column))
			}
		}
	}
	return min(max(information/math.Sqrt(t.entropy(t.rowSums)*t.entropy(t.columnSums)), 0), 1)
}

func (t Table) entropy(sizes []int) (entropy float64) {
	for _, size := range sizes {
		share := float64(size) / float64(t.Patients)
		entropy -= share * math.Log(share)
	}
	return entropy
}

// AdjustedRand returns the adjusted Rand index (Hubert and Arabie 1985): 1 for the same partition,
// and 0 on average for unrelated ones.
func (t Table) AdjustedRand() float64 {
	if t.Patients == 0 {
		return math.NaN()
	}
	inBoth, inCluster, inLabel := 0.0, pairsWithin(t.rowSums...), pairsWithin(t.columnSums...)
	for _, counts := range t.Counts {
		inBoth += pairsWithin(counts...)
	}
	if inBoth == max(inCluster, inLabel) {
		return 1 // the same partition, for which the formula may give 0 / 0
	}
	chance := inCluster * inLabel / pairsWithin(t.Patients)
	return (inBoth - chance) / ((inCluster+inLabel)/2 - chance)
}

func pairsWithin(sizes ...int) (pairs float64) {
	for _, size := range sizes {
		pairs += float64(size) * float64(size-1) / 2
	}
	return pairs
}
