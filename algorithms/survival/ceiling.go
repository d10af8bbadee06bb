package survival

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"
)

// Most of a χ²'s cost is its variance, and most draws are too small to matter. A ceiling on the χ² shows that cheaply.
//
// The weight that two patients share falls with the later one's position, in steps. Counting only
// the pairs that are complete at a few checkpoints makes the variance too small, and so the χ² too large.

// headroom covers the rounding in a ceiling.
const headroom = 1 + 1e-6

// drop is the weight that pairs within the first so many positions share, beyond those within the first next.
func drop(terms []term, positions, next int) float64 {
	if positions >= len(terms) {
		return terms[len(terms)-1].weight
	}
	return terms[positions-1].weight - terms[min(next, len(terms))-1].weight
}

// ceiling is at least the χ² of test, or NaN.
func (m *manyGroups) ceiling(labels []int) float64 {
	checkpoints := min(max(len(labels)/(12*len(m.seen)), 12), 48) // more make it tighter, and each costs a row for each group
	scores, seen, stretch := m.scores, m.seen, (len(labels)+checkpoints-1)/checkpoints
	clear(scores)
	clear(seen)
	clear(m.links)
	for from := 0; from < len(labels); from += stretch {
		to := min(from+stretch, len(labels))
		terms := m.terms[from:to]
		for i, g := range labels[from:to] {
			scores[g] += terms[i].score
			seen[g]++
		}
		weight := drop(m.terms, to, to+stretch)
		for g, count := range seen {
			floats.AddScaled(m.row(g)[g+1:], weight*count, seen[g+1:])
		}
	}
	test := m.eliminate()
	if test.DF < len(seen)-1 {
		return math.NaN() // a group has no link yet, and so its score did not count
	}
	return test.ChiSquare * headroom
}

// A subsetCeiling is that for [testSubset]. It looks up the scores of eight positions at a time.
type subsetCeiling struct {
	words []wordTerms
	slack float64 // bounds what float32 does to a score
}

type wordTerms struct {
	scores          [8][256]float32 // for each byte, of each subset of its positions
	positions, drop float64         // up to the word's end
}

func newSubsetCeiling(terms []term) *subsetCeiling {
	c := &subsetCeiling{words: make([]wordTerms, (len(terms)+63)/64)}
	for position, t := range terms {
		scores, bit := &c.words[position/64].scores[position%64/8], 1<<(position%8)
		for lower := range bit {
			scores[bit+lower] = scores[lower] + float32(t.score)
		}
		c.slack += 2e-6 * math.Abs(t.score)
	}
	for i := range c.words {
		end := min(64*(i+1), len(terms))
		c.words[i].positions, c.words[i].drop = float64(end), drop(terms, end, end+64)
	}
	return c
}

func (c *subsetCeiling) of(members subset) float64 {
	var score, variance float64
	inside := 0
	for i, word := range members {
		w := &c.words[i]
		s := &w.scores
		low := (s[0][byte(word)] + s[1][byte(word>>8)]) + (s[2][byte(word>>16)] + s[3][byte(word>>24)])
		high := (s[4][byte(word>>32)] + s[5][byte(word>>40)]) + (s[6][byte(word>>48)] + s[7][byte(word>>56)])
		score += float64(low + high)
		inside += bits.OnesCount64(word)
		variance += w.drop * float64(inside) * (w.positions - float64(inside))
	}
	score = math.Abs(score) + c.slack
	return score * score / variance * headroom
}
