package agreement

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/significance"
)

// tieMargin lets tables count as equally likely when only rounding parts them. It is R's.
const tieMargin = 1e-7

// A Fourfold table counts the patients who have a trait, in a group and outside it.
type Fourfold struct{ With, Patients, OthersWith, Others int }

// logChances returns the log probability of each count that the group could have, given the margins, and the observed one's place.
func (f Fourfold) logChances() (logs []float64, observed int) {
	with := f.With + f.OthersWith
	fewest, most := max(0, with-f.Others), min(with, f.Patients)
	logs = make([]float64, most-fewest+1)
	for k := fewest; k < most; k++ {
		ratio := float64((f.Patients-k)*(with-k)) / float64((k+1)*(f.Others-with+k+1))
		logs[k+1-fewest] = logs[k-fewest] + math.Log(ratio)
	}
	floats.AddConst(-floats.LogSumExp(logs), logs)
	return logs, f.With - fewest
}

// Fisher is the exact test, as R's fisher.test makes it. The two-sided p-value sums the tables that
// are no likelier than the observed one. The odds ratio is the conditional maximum-likelihood
// estimate: 0 or infinite with an empty cell, and NaN with an empty margin.
func (f Fourfold) Fisher() (p significance.LogP, oddsRatio float64) {
	logs, observed := f.logChances()
	sum := 0.0
	for _, log := range logs {
		if log <= logs[observed]+tieMargin {
			sum += math.Exp(log - logs[observed])
		}
	}
	p = significance.LogP(min(0, logs[observed]+math.Log(sum)))
	switch {
	case len(logs) == 1:
		return p, math.NaN()
	case observed == 0:
		return p, 0
	case observed == len(logs)-1:
		return p, math.Inf(1)
	}
	return p, math.Exp(likeliestLogOdds(logs, observed))
}

// likeliestLogOdds finds, by Newton's method, the log odds ratio under which the mean count is the observed one.
func likeliestLogOdds(logs []float64, observed int) float64 {
	logOdds := (logs[observed-1] - logs[observed+1]) / 2 // which makes the observed count the mode
	for range 50 {
		var total, first, second float64
		for k, log := range logs {
			excess := float64(k - observed)
			weight := math.Exp(log - logs[observed] + logOdds*excess)
			total, first, second = total+weight, first+weight*excess, second+weight*excess*excess
		}
		mean := first / total
		step := mean / (second/total - mean*mean)
		logOdds -= step
		if math.Abs(step) < 1e-10 {
			break
		}
	}
	return logOdds
}
