package survival

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
)

// isBeyond reports whether it can prove that a random subset of that size reaches a χ² with at most
// that chance. Its χ² = U²/V is so large only if V is unusually small, or |U| unusually large.
func isBeyond(terms []term, size int, chiSquare, chance float64) bool {
	if chiSquare < -2*math.Log(chance) { // not even a normal U would do
		return false
	}
	score := math.Sqrt(chiSquare * leastVariance(terms, size, chance/2))
	return scoreTail(terms, size, score)+scoreTail(terms, size, -score) <= chance/2
}

// leastVariance is what V exceeds, but for that chance. It counts pairs at checkpoints, as a ceiling does.
func leastVariance(terms []term, size int, chance float64) (variance float64) {
	const checkpoints = 10
	stretch := (len(terms) + checkpoints - 1) / checkpoints
	for from := 0; from < len(terms); from += stretch {
		to := min(from+stretch, len(terms))
		few := fewestAmong(to, size, len(terms), chance/(2*checkpoints))
		fewOthers := fewestAmong(to, len(terms)-size, len(terms), chance/(2*checkpoints))
		variance += drop(terms, to, to+stretch) * float64(min(few*(to-few), fewOthers*(to-fewOthers)))
	}
	return variance
}

// fewestAmong is how many of a random subset lie among the first positions at least, but for that chance.
func fewestAmong(first, size, positions int, chance float64) int {
	ways := logChoose(positions, size)
	for count := max(0, size-(positions-first)); ; count++ {
		chance -= math.Exp(logChoose(first, count) + logChoose(positions-first, size-count) - ways)
		if chance < 0 {
			return count
		}
	}
}

// scoreTail bounds the chance that U lies beyond score, by Chernoff's method. The subset is one that
// tosses of a coin would give, on the condition that it has the right size.
func scoreTail(terms []term, size int, score float64) float64 {
	share, squares := float64(size)/float64(len(terms)), 0.0
	for _, t := range terms {
		squares += t.score * t.score
	}
	rightSize := logChoose(len(terms), size) + float64(size)*math.Log(share) + float64(len(terms)-size)*math.Log1p(-share)
	best, rate := 0.0, score/(share*(1-share)*squares) // the best rate for a normal U. A skewed one wants less
	for range 4 {
		exponent := -rate*score - rightSize
		for _, t := range terms {
			exponent += math.Log1p(share * math.Expm1(rate*t.score))
		}
		best, rate = min(best, exponent), 0.6*rate
	}
	return math.Exp(best)
}

func logChoose(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
