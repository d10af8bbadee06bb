package quality

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

// An Association is the share of some scores' variance that a trait explains, with the p-value of
// its F test. Both are NaN if there is nothing to test.
type Association struct {
	Patients    int
	RSquared, P float64
}

// WithLevels is the analysis of variance between levels, from 0. A negative one leaves its patient out.
func WithLevels(scores []float64, levelOf []int) Association {
	var used []float64
	var groups [][]float64
	for i, level := range levelOf {
		for len(groups) <= level {
			groups = append(groups, nil)
		}
		if level >= 0 {
			used, groups[level] = append(used, scores[i]), append(groups[level], scores[i])
		}
	}
	mean, variance := stat.PopMeanVariance(used, nil)
	between, levels := 0.0, 0
	for _, group := range groups {
		if len(group) > 0 {
			shift := stat.Mean(group, nil) - mean
			between, levels = between+float64(len(group))*shift*shift, levels+1
		}
	}
	return fTest(between/(float64(len(used))*variance), levels-1, len(used))
}

// WithQuantity is the regression on a number. NaN leaves its patient out.
func WithQuantity(scores, values []float64) Association {
	var xs, ys []float64
	for i, v := range values {
		if !math.IsNaN(v) {
			xs, ys = append(xs, v), append(ys, scores[i])
		}
	}
	r := stat.Correlation(xs, ys, nil)
	return fTest(r*r, 1, len(xs))
}

// fTest uses that, with no association, R² follows Beta(terms/2, (patients − terms − 1)/2).
func fTest(rSquared float64, terms, patients int) Association {
	left := patients - terms - 1
	if terms < 1 || left < 1 || math.IsNaN(rSquared) || math.IsInf(rSquared, 0) {
		return Association{patients, math.NaN(), math.NaN()}
	}
	rSquared = min(rSquared, 1)
	return Association{patients, rSquared, mathext.RegIncBeta(float64(left)/2, float64(terms)/2, 1-rSquared)}
}
