package survival

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// Concordance returns Harrell's C: of the pairs in one stratum whose order of events is known, the
// share that the model orders rightly. Equal hazards count half. It is NaN without such a pair.
func (f Fit) Concordance() float64 {
	logHazards := f.model.logHazards(f.best.beta)
	distinct := slices.Compact(slices.Sorted(slices.Values(logHazards)))
	rankOf := make([]int, len(logHazards))
	for row, logHazard := range logHazards {
		rankOf[row], _ = slices.BinarySearch(distinct, logHazard)
	}
	right, pairs := 0.0, 0.0
	outlived := make(rankCounts, len(distinct)+1) // the patients known to outlive an event at this time
	add := func(from, to int, hadEvent bool, count int) {
		for row := from; row < to; row++ {
			if f.model.hadEvent[row] == hadEvent {
				outlived.add(rankOf[row], count)
			}
		}
	}
	for _, stratum := range f.model.strata {
		first, end := stratum[0].from, stratum[len(stratum)-1].to
		for _, at := range stratum {
			add(at.from, at.to, false, 1)
			for row := at.from; row < at.to; row++ {
				if f.model.hadEvent[row] {
					right += float64(outlived.below(rankOf[row])+outlived.below(rankOf[row]+1)) / 2
					pairs += float64(at.to - first - at.events)
				}
			}
			add(at.from, at.to, true, 1)
		}
		add(first, end, false, -1)
		add(first, end, true, -1)
	}
	return right / pairs
}

// rankCounts is a Fenwick tree.
type rankCounts []int

func (c rankCounts) add(rank, count int) {
	for i := rank + 1; i < len(c); i += i & -i {
		c[i] += count
	}
}

func (c rankCounts) below(rank int) (count int) {
	for i := rank; i > 0; i -= i & -i {
		count += c[i]
	}
	return count
}

// Proportionality tests, for each set of covariates, whether their hazard ratios stay the same over
// time. It is R's cox.zph: the score test of adding x · g(t), where g is 1 − the Kaplan-Meier curve.
// As there, an infinite coefficient counts as a degree of freedom. A test that cannot be made has a DF of 0.
func (f Fit) Proportionality(ctx context.Context, sets [][]int) ([]Test, error) {
	tests, size := make([]Test, len(sets)), len(f.model.columns)
	if size == 0 {
		return tests, nil
	}
	g := f.model.cohort.centredFailure()
	once, err := f.model.sum(ctx, f.best.beta, func(time float64) float64 { return g[time] })
	if err != nil {
		return nil, err
	}
	twice, err := f.model.sum(ctx, f.best.beta, func(time float64) float64 { return g[time] * g[time] })
	if err != nil {
		return nil, err
	}
	// The information on the new terms, given the model's own, is twice − once · information⁻¹ · once.
	shared := mat.NewSymDense(size, once.information.Data)
	var solved, explained, left mat.Dense
	if f.best.factor.SolveTo(&solved, shared) == nil {
		explained.Mul(shared, &solved)
		left.Sub(mat.NewSymDense(size, twice.information.Data), &explained)
		for i, set := range sets {
			tests[i] = f.scoreTest(once.gradient, &left, set)
		}
	}
	return tests, nil
}

// scoreTest returns uᵀ V⁻¹ u over some of the covariates, by elimination. It needs a finite coefficient among them.
func (f Fit) scoreTest(score []float64, information mat.Matrix, covariates []int) (test Test) {
	const leastPivot = 1e-12 // less is what rounding left of zero, as when all events share one time
	var finite, infinite []int
	for j, c := range f.model.columns {
		switch {
		case !slices.Contains(covariates, c.covariate):
		case f.Coefficients[c.covariate].Reason == "":
			finite = append(finite, j)
		default:
			infinite = append(infinite, j)
		}
	}
	columns := slices.Concat(finite, infinite)
	system := kernel.NewMatrix[float64](len(columns), len(columns)+1)
	for a, j := range columns {
		for b, k := range columns {
			system.Row(a)[b] = information.At(j, k)
		}
		system.Row(a)[len(columns)] = score[j]
	}
	kept := eliminate(system, leastPivot)
	if len(finite) == 0 || len(kept) < len(finite) || kept[len(finite)-1] >= len(finite) {
		return Test{}
	}
	for _, a := range kept {
		u := system.Row(a)[len(columns)]
		test.ChiSquare += u * u / system.Row(a)[a]
	}
	test.DF = len(columns)
	return test
}

// centredFailure returns 1 − the Kaplan-Meier curve just before each time of an event, less its mean over the events.
func (c *Cohort) centredFailure() map[float64]float64 {
	failure, alive, mean := map[float64]float64{}, 1.0, 0.0
	for _, m := range slices.Backward(c.moments) {
		if m.events > 0 {
			failure[m.time] = 1 - alive
			mean += (1 - alive) * float64(m.events) / float64(c.events)
			alive *= 1 - float64(m.events)/float64(m.to)
		}
	}
	for time := range failure {
		failure[time] -= mean
	}
	return failure
}
