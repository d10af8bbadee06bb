package survival

import (
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

// A Test is a statistic that follows the χ² distribution.
type Test struct {
	ChiSquare float64
	DF        int // in a log-rank test, one less than the number of groups at risk at the first event
}

// P returns the χ² approximation to the p-value. It is too small for small or unequal groups:
// see [Permuter].
func (t Test) P() significance.LogP { return significance.ChiSquareTail(t.ChiSquare, t.DF) }

// AtLeast reports whether t is as extreme as observed. Ties count, even if rounding broke them.
func (t Test) AtLeast(observed Test) bool { return t.ChiSquare >= observed.bar() }

func (t Test) bar() float64 { return t.ChiSquare - 1e-9*max(1, t.ChiSquare) }

// LogRank tests whether the groups share one survival curve. Any error is a [Reason].
// Memory grows with the square of the number of groups, and time with its cube.
func (c *Cohort) LogRank(groups []int) (Test, error) {
	labels, sizes := c.labelPositions(groups)
	return c.checked(newManyGroups(c.terms, len(sizes)).test(labels), len(sizes))
}

// checked returns the test, or else the reason why it means nothing.
func (c *Cohort) checked(test Test, groups int) (Test, error) {
	switch {
	case groups < 2:
		return Test{}, ErrOneGroup
	case c.events == 0:
		return Test{}, ErrNoEvents
	case test.DF == 0:
		return Test{}, ErrNoContrast
	}
	return test, nil
}

// labelPositions renumbers the groups that have patients, in order of appearance. It returns the
// label at each position, and each label's number of patients.
func (c *Cohort) labelPositions(groups []int) (labels, sizes []int) {
	if c.Patients() == 0 {
		return nil, nil
	}
	labels = make([]int, c.Patients())
	labelOf := slices.Repeat([]int{-1}, slices.Max(groups)+1)
	for position, patient := range c.patientAt {
		label := &labelOf[groups[patient]]
		if *label < 0 {
			*label, sizes = len(sizes), append(sizes, 0)
		}
		labels[position] = *label
		sizes[*label]++
	}
	return labels, sizes
}

// A term is one patient's part in the log-rank statistic, under any grouping. The textbook's sums
// over times become sums over patients, with every division done beforehand.
//
// At a time with d events among n at risk, let w = d (n − d) / (n² (n − 1)). Two groups with n_g and
// n_h at risk then gain a covariance of −w n_g n_h: that is, −w for each pair of their patients.
// Sums run over the times at which the patient is at risk.
type term struct {
	score  float64 // its event − Σ d / n; a group's scores add up to observed − expected
	weight float64 // Σ w, which it shares with each patient at an earlier position
	reach  float64 // Σ w n, which it shares with all patients, itself included
}

func (c *Cohort) logRankTerms() []term {
	terms := make([]term, c.Patients())
	var hazard, weight, reach float64
	for _, m := range slices.Backward(c.moments) {
		n, d := float64(m.to), float64(m.events)
		hazard += d / n
		if n > 1 {
			w := d * (n - d) / (n * n * (n - 1))
			weight += w
			reach += w * n
		}
		for position := m.from; position < m.to; position++ {
			terms[position] = term{float64(order.OneIf(c.hadEventAt(position))) - hazard, weight, reach}
		}
	}
	return terms
}

// testSubset tests some patients against the rest, in one pass over those patients alone. Their
// variance is the weight that they share with everyone, less what they share among themselves.
func testSubset(terms []term, members subset) Test {
	var score, reach, within float64
	pairs := 1.0 // the ordered pairs that the next member forms with itself and those before it
	for i, word := range members {
		for ; word != 0; word &= word - 1 {
			t := &terms[i*64+bits.TrailingZeros64(word)]
			score += t.score
			reach += t.reach
			within += t.weight * pairs
			pairs += 2
		}
	}
	// A variance is either at least about 1 / patients, or what rounding left of zero.
	if variance := reach - within; variance > 1e-12*reach {
		return Test{ChiSquare: score * score / variance, DF: 1}
	}
	return Test{}
}

// manyGroups is scratch space for testing any number of groups.
type manyGroups struct {
	terms        []term
	scores, seen []float64 // by label
	links        []float64 // labels × labels: the weight shared by two groups, or minus their covariance
}

func newManyGroups(terms []term, groups int) *manyGroups {
	return &manyGroups{terms, scratch[float64](groups), scratch[float64](groups), scratch[float64](groups * groups)}
}

// test returns the statistic for the given label at each position.
func (m *manyGroups) test(labels []int) Test {
	scores, seen, links := m.scores, m.seen, m.links
	clear(scores)
	clear(seen)
	clear(links)
	for position, g := range labels {
		t, row := m.terms[position], links[g*len(seen):][:len(seen)]
		for h, count := range seen {
			row[h] += t.weight * count
		}
		scores[g] += t.score
		seen[g]++
	}
	for g := range seen {
		for h := range g {
			m.row(h)[g] += m.row(g)[h]
		}
	}
	return m.eliminate()
}

// eliminate computes scoresᵀ V⁻ scores by Gaussian elimination on the upper triangle. V's rows sum
// to zero, so each pivot is the sum of its row's links. Nothing is subtracted, and so a group that
// adds no degree of freedom has a pivot of exactly zero.
func (m *manyGroups) eliminate() Test {
	var test Test
	for g := range m.scores {
		row, pivot := m.row(g), 0.0
		for _, link := range row[g+1:] {
			pivot += link
		}
		if pivot == 0 {
			continue
		}
		test.ChiSquare += m.scores[g] * m.scores[g] / pivot
		test.DF++
		for h := g + 1; h < len(row); h++ {
			share, other := row[h]/pivot, m.row(h)
			m.scores[h] += share * m.scores[g]
			for l := h + 1; l < len(row); l++ {
				other[l] += share * row[l]
			}
		}
	}
	return test
}

func (m *manyGroups) row(g int) []float64 { return m.links[g*len(m.scores):][:len(m.scores)] }

// scratch returns n zeros followed by a spare cache line, so that workers never write to the same one.
func scratch[T float64 | uint64 | int](n int) []T { return make([]T, n, n+8) }
