package survival

import (
	"math/bits"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/random"
)

// A shuffler returns the χ² of one random regrouping, or perhaps 0 if that is under floor.
// It allocates nothing, and serves one goroutine.
type shuffler func(source random.Source, floor float64) float64

// fewestForCeiling is the size of cohort from which a ceiling is tight, and much cheaper than the test.
const fewestForCeiling = 192

// newShuffler regroups the patients into groups of the given sizes, which are in rising order.
func (p *Permuter) newShuffler(sizes []int) shuffler {
	terms := p.cohort.terms
	screens := len(terms) >= fewestForCeiling
	if len(sizes) == 2 {
		members := newSubset(len(terms))
		screens = screens && sizes[0] > 2*len(members)
		return func(source random.Source, floor float64) float64 {
			members.draw(source, sizes[0], len(terms))
			if screens && floor > 0 && p.subsetCeiling().of(members) < floor {
				return 0
			}
			return testSubset(terms, members).ChiSquare
		}
	}

	var sorted []int
	for label, size := range sizes {
		sorted = append(sorted, slices.Repeat([]int{label}, size)...)
	}
	slices.Reverse(sorted)
	groups, labels, largest := newManyGroups(terms, len(sizes)), scratch[int](len(terms)), sizes[len(sizes)-1]
	screens = screens && len(sizes) > 3 && len(terms) > 20*len(sizes)
	return func(source random.Source, floor float64) float64 {
		// Fisher-Yates, skipping the largest group: shuffling equal labels would change nothing.
		copy(labels, sorted)
		for i := largest; i < len(labels); i++ {
			j := source.Below(i + 1)
			labels[i], labels[j] = labels[j], labels[i]
		}
		if screens && floor > 0 && groups.ceiling(labels) < floor {
			return 0
		}
		return groups.test(labels).ChiSquare
	}
}

// A subset has one bit for each position.
type subset []uint64

func newSubset(positions int) subset { return scratch[uint64]((positions + 63) / 64) }

// draw makes s a uniformly random subset of the given size, which is at most half of the positions.
//
// It tosses a biased coin for 64 positions at a time, then adds or removes random positions until
// the size is right. Neither step favours any position, so all subsets are equally likely. That
// takes a few random numbers for each word, where a shuffle would take one for each member.
func (s subset) draw(source random.Source, size, positions int) {
	// The bias, in 32nds. Rounding it down makes adding the usual repair, which seldom misses.
	const precision = 5
	bias, count := uint(size<<precision/positions), 0
	for i := range s {
		// From the lowest digit up, OR turns a chance p into (p + 1) / 2, and AND into p / 2.
		var word uint64
		for digit := bits.TrailingZeros(bias); digit < precision; digit++ {
			if bias>>digit&1 == 1 {
				word |= source.Uint64()
			} else {
				word &= source.Uint64()
			}
		}
		s[i] = word >> max(0, (i+1)*64-positions)
		count += bits.OnesCount64(s[i])
	}
	for count < size {
		position := uint(source.Below(positions))
		count += int(^s[position/64] >> (position % 64) & 1)
		s[position/64] |= 1 << (position % 64)
	}
	for count > size {
		position := uint(source.Below(positions))
		count -= int(s[position/64] >> (position % 64) & 1)
		s[position/64] &^= 1 << (position % 64)
	}
}
