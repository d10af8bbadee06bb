package agreement

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/significance"
)

// A Method is a way to test a table.
type Method string

// The methods.
const (
	Exact     Method = "fisher"
	Pearson   Method = "chi_square"
	Simulated Method = "fisher_simulated"
)

// Independence tests the table in the way that its counts allow: exactly if it is 2 × 2, by χ² if
// every cell expects 5 patients, and else by simulating Fisher's test. An error is a reason, or the context's.
func (t Table) Independence(ctx context.Context, r *rand.Rand) (significance.LogP, Method, error) {
	const fewestExpected = 5
	test, err := t.ChiSquare()
	switch {
	case err != nil:
		return significance.LogP(math.NaN()), "", err
	case test.DF == 1:
		p, _ := Fourfold{t.Counts[0][0], t.rowSums[0], t.Counts[1][0], t.rowSums[1]}.Fisher()
		return p, Exact, nil
	case slices.Min(t.rowSums)*slices.Min(t.columnSums) >= fewestExpected*t.Patients:
		return test.P(), Pearson, nil
	}
	p, err := t.simulate(ctx, r)
	return significance.LogP(math.Log(p)), Simulated, err
}

// simulate draws tables with the same margins, and counts those that are no likelier than the
// observed one. It stops at 1,000 of them (Besag and Clifford 1991), for an error of about 3%.
func (t Table) simulate(ctx context.Context, r *rand.Rand) (float64, error) {
	const enough, mostDraws, mostCells = 1000, 100_000, 20_000_000
	factorials, observed := newLogFactorials(t.Patients), 0.0
	for _, count := range slices.Concat(t.Counts...) {
		observed += factorials[count] // a table's probability falls with this sum
	}
	limit, hits := min(mostDraws, mostCells/(len(t.rowSums)*len(t.columnSums))), 0
	left := make([]int, len(t.columnSums))
	for draws := 1; draws <= limit && ctx.Err() == nil; draws++ {
		copy(left, t.columnSums)
		if factorials.drawTable(r, t.rowSums, left) >= observed-tieMargin {
			hits++
		}
		if hits == enough {
			return enough / float64(draws), nil
		}
	}
	return float64(hits+1) / float64(limit+1), ctx.Err()
}

// logFactorials holds log n! for each n up to the number of patients.
type logFactorials []float64

func newLogFactorials(patients int) logFactorials {
	table := make(logFactorials, patients+1)
	for n := range table {
		table[n], _ = math.Lgamma(float64(n + 1))
	}
	return table
}

func (f logFactorials) choose(n, k int) float64 { return f[n] - f[k] - f[n-k] }

// drawTable deals what is left of each column to the rows, cell by cell, and returns Σ log count!.
func (f logFactorials) drawTable(r *rand.Rand, rowSums, left []int) (sum float64) {
	undealt := len(f) - 1
	for _, wanted := range rowSums {
		pool := undealt
		undealt -= wanted
		for column, available := range left {
			pool -= available
			count := f.drawCount(r, available, pool, wanted)
			left[column], wanted, sum = available-count, wanted-count, sum+f[count]
		}
	}
	return sum
}

// drawCount returns how many of so many draws are good, without replacement. It inverts the
// distribution outwards from the mode, which takes about as many steps as its standard deviation.
func (f logFactorials) drawCount(r *rand.Rand, good, bad, draws int) int {
	fewest, most := max(0, draws-bad), min(draws, good)
	if fewest == most {
		return most
	}
	rise := func(k int) float64 { return float64((good-k)*(draws-k)) / float64((k+1)*(bad-draws+k+1)) }
	mode := (draws + 1) * (good + 1) / (good + bad + 2)
	atMode := math.Exp(f.choose(good, mode) + f.choose(bad, draws-mode) - f.choose(good+bad, draws))
	u, low, high, atLow, atHigh, latest := r.Float64()-atMode, mode, mode, atMode, atMode, mode
	for u > 0 && (low > fewest || high < most) {
		if high < most && (atHigh >= atLow || low == fewest) {
			atHigh *= rise(high)
			high++
			u, latest = u-atHigh, high
		} else {
			low--
			atLow /= rise(low)
			u, latest = u-atLow, low
		}
	}
	return latest
}
