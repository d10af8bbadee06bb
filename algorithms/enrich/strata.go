package enrich

import (
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

// strata divide the universe. A random query takes as many genes from each as the real one has.
type strata struct {
	of     []int     // each gene's, from 0
	sizes  []int     // in genes
	shares [][]share // for each tested set, in the strata where it has genes
}

type share struct{ stratum, genes int }

// Within returns the library with the universe in strata, which are numbered from 0. The null
// overlap is then the sum of one hypergeometric variable for each stratum.
func (l *Library) Within(stratumOf []int) *Library {
	s := &strata{of: stratumOf, sizes: make([]int, slices.Max(stratumOf)+1), shares: make([][]share, l.Tested())}
	if len(s.sizes) == 1 {
		return l
	}
	genes := order.Places(len(stratumOf))
	slices.SortStableFunc(genes, func(a, b int) int { return stratumOf[a] - stratumOf[b] })
	for _, gene := range genes {
		stratum := stratumOf[gene]
		s.sizes[stratum]++
		for _, place := range l.setsOf[gene] {
			shares := s.shares[place]
			if len(shares) == 0 || shares[len(shares)-1].stratum != stratum {
				shares = append(shares, share{stratum: stratum})
			}
			shares[len(shares)-1].genes++
			s.shares[place] = shares
		}
	}
	stratified := *l
	stratified.strata = s
	return &stratified
}

// count returns a query's genes in each stratum.
func (s *strata) count(query []int) []int {
	counts := make([]int, len(s.sizes))
	for _, gene := range query {
		counts[s.of[gene]]++
	}
	return counts
}

// An urn is a stratum, with the genes that a set and a query have in it.
type urn struct {
	genes, set, query int
	overlap           int // where the sum of the tail starts from
}

// rise is P(overlap + 1) / P(overlap). It falls as the overlap grows.
func (u urn) rise(overlap int) float64 {
	return float64((u.set-overlap)*(u.query-overlap)) / float64((overlap+1)*(u.genes-u.set-u.query+overlap+1))
}

func (u urn) least() int { return max(0, u.set+u.query-u.genes) }

// urns are the null of one set and one query.
type urns []urn

func (us urns) expected() (overlap float64) {
	for _, u := range us {
		overlap += float64(u.set*u.query) / float64(u.genes)
	}
	return overlap
}

// fill deals out the overlap in the likeliest way, one gene at a time, and goes on while that makes it
// likelier still. It returns the rise of the last gene, or 1 if that is less.
func (us urns) fill(overlap int) (lastRise float64) {
	dealt := 0
	for i := range us {
		us[i].overlap = us[i].least()
		dealt += us[i].overlap
	}
	for lastRise = 1; ; dealt++ {
		best, rise := 0, 0.0
		for i, u := range us {
			if r := u.rise(u.overlap); r > rise {
				best, rise = i, r
			}
		}
		if dealt >= overlap && rise < 1 {
			return lastRise
		}
		us[best].overlap++
		lastRise = min(rise, 1)
	}
}

// A convolver adds up urns. It reuses its space.
type convolver struct{ sum, next, terms []float64 }

// upperTail returns the chance that the urns' overlaps add up to at least overlap.
//
// Each urn's probabilities are taken relative to its share of the likeliest deal, and divided by
// tilt for each gene above that. They then peak at 1, however far out the tail is, so nothing that
// matters underflows and few terms are needed. The final sum undoes the tilt.
func (c *convolver) upperTail(f logFactorials, us urns, overlap int) significance.LogP {
	if len(us) == 1 {
		return f[:us[0].genes+1].upperTail(overlap, us[0].set, us[0].query)
	}
	tilt := us.fill(overlap)
	logDeal, first := 0.0, 0 // first is the overlap that c.sum starts at
	c.sum = append(c.sum[:0], 1)
	for _, u := range us {
		logDeal += f[:u.genes+1].logChance(u.overlap, u.set, u.query)
		first += c.add(u, tilt)
	}
	tail, weight := 0.0, 1.0
	for total := max(overlap, first); total < first+len(c.sum); total++ {
		tail += weight * c.sum[total-first]
		weight *= tilt
	}
	return significance.LogP(min(0, logDeal+math.Log(tail)))
}

// add convolves the sum with an urn's tilted terms, and returns the overlap at which those start.
func (c *convolver) add(u urn, tilt float64) (first int) {
	const negligible = 1e-15
	terms, first := c.terms[:0], u.overlap
	terms = append(terms, 1)
	for ; first > u.least() && terms[len(terms)-1] > negligible; first-- {
		terms = append(terms, terms[len(terms)-1]*tilt/u.rise(first-1))
	}
	slices.Reverse(terms)
	for k, term := u.overlap, u.rise(u.overlap)/tilt; term > negligible; k++ {
		terms = append(terms, term)
		term *= u.rise(k+1) / tilt
	}
	length := len(c.sum) + len(terms) - 1
	next := slices.Grow(c.next[:0], length)[:length]
	clear(next)
	for i, weight := range c.sum {
		shifted := next[i:][:len(terms)]
		for j, term := range terms {
			shifted[j] += weight * term
		}
	}
	c.sum, c.next, c.terms = next, c.sum, terms
	return first
}
