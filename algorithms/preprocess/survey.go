package preprocess

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
)

// The bounds between the scales. See docs/preparation.md.
const (
	largestLog        = 100 // a linear layer's 99.9th percentile is over it
	smallestIntensity = 50  // the 1st percentile of positive intensities is at least this
	mostCalls         = 10  // distinct values
)

// A survey counts the values on each side of those bounds. That places a quantile exactly, in one
// pass and in any order of rows.
type survey struct {
	present, negative, positive     int
	overOne, fitIntensity, overLogs int
	distinct                        []tally      // until they are too many for calls
	repeated                        [256]float64 // by hash, some of them that need no more counting
}

type tally struct {
	value float64
	cells int
}

func newSurvey() *survey {
	s := &survey{}
	s.repeated[0] = math.NaN() // the place of 0, which has yet to occur
	return s
}

func (s *survey) add(row []float64) {
	lowest, highest, gaps := kernel.Extent(row)
	present := len(row) - gaps
	above := func(bound float64) (cells int) { // most rows lie on one side of most bounds
		switch {
		case highest <= bound:
			return 0
		case lowest > bound:
			return present
		}
		for _, v := range row {
			cells += order.OneIf(v > bound)
		}
		return cells
	}
	s.present += present
	s.negative += present - above(justUnder(0))
	s.positive += above(0)
	s.overOne += above(1)
	s.fitIntensity += above(justUnder(smallestIntensity))
	s.overLogs += above(largestLog)
	s.tallyDistinct(row)
}

func justUnder(v float64) float64 { return math.Nextafter(v, math.Inf(-1)) }

func (s *survey) tallyDistinct(row []float64) {
	for _, v := range row {
		known := &s.repeated[math.Float64bits(v)*0x9e3779b97f4a7c15>>56]
		if *known == v || math.IsNaN(v) {
			continue
		}
		if len(s.distinct) > mostCalls+1 {
			return
		}
		if at := slices.IndexFunc(s.distinct, func(t tally) bool { return t.value == v }); at >= 0 {
			s.distinct[at].cells++
			*known = v
		} else {
			s.distinct = append(s.distinct, tally{v, 1})
		}
	}
}

// rare reports whether the cells are at most that share of all. A single cell always is.
func rare(cells int, share float64, all int) bool {
	return cells <= 1 || float64(cells) <= share*float64(all)
}

func (s *survey) scale() Scale {
	switch {
	case s.isLinear() && rare(s.positive-s.fitIntensity, 0.01, s.positive):
		return Intensities
	case s.isLinear():
		return Counts
	case s.holdsCalls():
		return Calls
	case rare(s.negative+s.overOne, 0.001, s.present):
		return Fractions
	}
	return Continuous
}

func (s *survey) isLinear() bool { return !rare(s.overLogs, 0.001, s.present) && s.isUnsigned() }

func (s *survey) isUnsigned() bool { return rare(s.negative, 0.05, s.present) }

func (s *survey) holdsCalls() bool {
	hasStray := slices.ContainsFunc(s.distinct, func(t tally) bool { return t.cells == 1 })
	return len(s.distinct) <= mostCalls+order.OneIf(hasStray)
}

// MayHoldIntensities guesses from a source's first rows, with a wide margin, whether [ZerosAuto] will
// make gaps of its zeros.
func MayHoldIntensities(ctx context.Context, source Source) (bool, error) {
	const enoughValues = 20_000
	s := newSurvey()
	err := eachRow(ctx, source, func(_ int, row []float64) error {
		s.add(row)
		if s.present >= enoughValues {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return false, err
	}
	return s.isUnsigned() && rare(s.positive-s.fitIntensity, 0.1, s.positive), nil
}

// looksUnlogged reports whether the 99th percentile of the positive values is over ten times their
// median. Logarithms stay under that. It reads a few thousand cells, and gives back any offsets.
func looksUnlogged(values, offsets []float64) bool {
	var positive []float64
	for _, at := range fixedSubset(len(values), 4096) {
		v := values[at]
		if offsets != nil {
			v += offsets[at%len(offsets)]
		}
		if v > 1e-9 { // a zero may not come back exactly
			positive = append(positive, v)
		}
	}
	last := len(positive) - 1
	return last > 0 && nthSmallest(positive, last*99/100) > 10*nthSmallest(positive, last/2)
}
