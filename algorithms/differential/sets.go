package differential

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/significance"
)

// Correlation is what the test of sets assumes between the genes of a set. It is limma's default.
const Correlation = 0.01

// A Ranking tests whether sets of features have higher or lower t than all the others, as cameraPR does.
type Ranking struct {
	t              []float64
	mean, variance float64
	null           significance.Student
}

// NewRanking takes the t of at least three features.
func NewRanking(t []float64) Ranking {
	mean, variance := stat.MeanVariance(t, nil)
	return Ranking{t, mean, variance, significance.NewStudent(float64(len(t) - 2))}
}

// Test returns the two-sample t of a set against the rest, with the set's variance inflated for
// its correlation, and the two-sided p-value. The set must leave some feature out.
func (r Ranking) Test(set []int) (t float64, p significance.LogP) {
	sum := 0.0
	for _, feature := range set {
		sum += r.t[feature]
	}
	all, inside := float64(len(r.t)), float64(len(set))
	outside := all - inside
	difference := (sum/inside - r.mean) * all / outside
	pooled := ((all-1)*r.variance - difference*difference*inside*outside/all) / (all - 2)
	inflation := 1 + (inside-1)*Correlation
	t = difference / math.Sqrt(pooled*(inflation/inside+1/outside))
	return t, r.null.TwoSided(t)
}

// Leading returns at most so many of a set's features that lie furthest beyond the mean t, upwards if
// sign is positive and else downwards. The furthest comes first.
func (r Ranking) Leading(set []int, sign float64, most int) []int {
	sign = math.Copysign(1, sign)
	leading, bar := make([]int, 0, most), sign*r.mean
	for _, feature := range set {
		strength := sign * r.t[feature]
		if strength <= bar {
			continue
		}
		leading = leading[:min(len(leading)+1, most)]
		place := len(leading) - 1
		for ; place > 0 && sign*r.t[leading[place-1]] < strength; place-- {
			leading[place] = leading[place-1]
		}
		leading[place] = feature
		if len(leading) == most {
			bar = sign * r.t[leading[most-1]]
		}
	}
	return leading
}
