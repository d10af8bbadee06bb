package survival

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// enough is the number of exceedances at which a permutation test stops (Besag and Clifford 1991).
const enough = 100

// A Permuter gives permutation p-values for log-rank tests in one cohort. It is safe for concurrent use.
//
// Keep one for all of a cohort's tests. What shuffled labels give depends only on the groups' sizes,
// so groupings with equal sizes, such as median splits, share their draws and only the first pays.
// A p-value never depends on which tests came before it.
type Permuter struct {
	cohort  *Cohort
	streams random.Family
	limit   int

	subsetCeiling func() *subsetCeiling

	mutex sync.Mutex
	nulls map[string]*null // by the groups' sizes
}

// NewPermuter returns a Permuter that draws at most limit permutations for a test.
func NewPermuter(cohort *Cohort, seed uint64, limit int) *Permuter {
	return &Permuter{
		cohort: cohort, streams: random.NewFamily(seed, "log-rank"), limit: limit, nulls: map[string]*null{},
		subsetCeiling: sync.OnceValue(func() *subsetCeiling { return newSubsetCeiling(cohort.terms) }),
	}
}

// PValue shuffles the group labels, and counts the draws whose χ² is at least the observed one. It
// stops at 100 such exceedances, with p = 100 / draws, or else at the limit, with
// p = (exceedances + 1) / (draws + 1). Two groups need no draws where their exact p is provably under
// the least of those. A limit of 0 gives NaN. An error is a [Reason] or the context's.
func (p *Permuter) PValue(ctx context.Context, groups []int) (float64, error) {
	observed, err := p.cohort.LogRank(groups)
	if err != nil || p.limit <= 0 {
		return math.NaN(), err
	}
	null := p.nullFor(groups)
	if least := 1 / float64(p.limit+1); len(null.sizes) == 2 && isBeyond(p.cohort.terms, null.sizes[0], observed.bar(), least) {
		return least, nil
	}
	null.mutex.Lock()
	defer null.mutex.Unlock()
	for {
		exceedances, draws := null.exceedances(observed.bar())
		switch {
		case exceedances == enough:
			return enough / float64(draws), nil
		case draws == p.limit:
			return float64(exceedances+1) / float64(draws+1), nil
		}
		if err := p.drawMore(ctx, null); err != nil {
			return math.NaN(), err
		}
	}
}

func (p *Permuter) nullFor(groups []int) *null {
	_, sizes := p.cohort.labelPositions(groups)
	slices.Sort(sizes)
	key := fmt.Sprint(sizes)

	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.nulls[key] == nil {
		p.nulls[key] = &null{sizes: sizes}
	}
	return p.nulls[key]
}

// drawMore adds a round of draws. Rounds start small, since most tests stop early.
func (p *Permuter) drawMore(ctx context.Context, null *null) error {
	const smallestRound, largestRound, stepsPerTask = 2 * enough, 1 << 14, 1 << 18
	values := make([]float64, min(max(null.draws/2, smallestRound), largestRound, p.limit-null.draws))
	groups := len(null.sizes)
	stepsPerDraw := groups * (p.cohort.Patients() + groups*groups)

	shufflers, floor := make([]shuffler, parallel.Workers(ctx)), null.floor()
	err := parallel.Ranges(ctx, len(values), 1+stepsPerTask/stepsPerDraw, func(worker, from, to int) error {
		if shufflers[worker] == nil {
			shufflers[worker] = p.newShuffler(null.sizes)
		}
		for i := from; i < to; i++ {
			values[i] = shufflers[worker](p.streams.Source(null.draws+i), floor)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, chiSquare := range values {
		null.add(chiSquare)
	}
	return nil
}

// A null is what has been drawn so far for one list of group sizes.
//
// A draw that 100 earlier ones match or beat is never among a test's first 100 exceedances. Only the
// others are kept: about 800 of 100,000.
type null struct {
	sizes []int

	mutex   sync.Mutex
	draws   int
	records []record
	largest []float64 // the 100 largest χ², in rising order
}

type record struct {
	draw      int // from 1
	chiSquare float64
}

// floor is the χ² that a draw must pass to be kept, or 0 while all are.
func (n *null) floor() float64 {
	if len(n.largest) < enough {
		return 0
	}
	return n.largest[0]
}

func (n *null) add(chiSquare float64) {
	n.draws++
	if len(n.largest) == enough {
		if chiSquare <= n.largest[0] {
			return
		}
		n.largest = n.largest[1:]
	}
	rank, _ := slices.BinarySearch(n.largest, chiSquare)
	n.largest = slices.Insert(n.largest, rank, chiSquare)
	n.records = append(n.records, record{n.draws, chiSquare})
}

// exceedances counts the draws that reach bar, up to enough, and the draws that it took.
func (n *null) exceedances(bar float64) (count, draws int) {
	for _, r := range n.records {
		if count += order.OneIf(r.chiSquare >= bar); count == enough {
			return count, r.draw
		}
	}
	return count, n.draws
}
