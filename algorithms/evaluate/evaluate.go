// Package evaluate scores found gene modules against known ones, as Saelens et al. 2018 do.
//
// The analysed genes are numbered from 0. In a module, any other number, such as -1, is ignored, and
// a repeated gene counts once. Modules may overlap, on either side.
package evaluate

import (
	"context"
	"errors"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// minKnownSize is the fewest analysed genes with which a known module counts.
const minKnownSize = 5

// The reasons why modules cannot be scored.
var (
	ErrNoFound    = errors.New("there are no modules to score")
	ErrNoKnown    = errors.New("no known module has five or more of the analysed genes")
	ErrTooTangled = errors.New("the found and the known modules both overlap too heavily to be scored")
)

// Scores compare found modules with known ones. J is the Jaccard index.
type Scores struct {
	// Recovery is the mean, over known modules, of the best J with a found one.
	// Relevance swaps the roles.
	Recovery, Relevance float64

	// Precision is the mean over genes g of the mean, over each g′ that shares a found module with g
	// (g itself too), of min(a, b) / a · Φ. Here a found and b known modules hold both genes, and Φ is
	// the mean, over those a, of the best J with one of those b. Recall swaps the roles.
	Recall, Precision float64
}

// A Result is the scores, and how they compare with chance.
type Result struct {
	Scores     Scores
	Normalized Scores  // each divided by its mean over the shuffles; NaN if there were none
	Overall    float64 // the harmonic mean of those four ratios: chance scores 1
}

// Options set the baseline.
type Options struct {
	Shuffles int // permutations of the gene names in the known modules
	Seed     uint64
}

// Modules scores the found modules against the known ones, over the given number of genes.
// Known modules with fewer than five of those genes are dropped.
func Modules(ctx context.Context, genes int, found, known [][]int, opts Options) (Result, error) {
	foundSide, knownSide := newSide(genes, found, 1), newSide(genes, known, minKnownSize)
	switch {
	case len(foundSide.modules) == 0:
		return Result{}, ErrNoFound
	case len(knownSide.modules) == 0:
		return Result{}, ErrNoKnown
	}
	for _, s := range []*side{foundSide, knownSide} {
		if err := s.weighGenes(ctx); err != nil {
			return Result{}, err
		}
	}

	// Round 0 leaves the names as they are.
	rounds, scorers := make([]Scores, 1+opts.Shuffles), make([]*scorer, parallel.Workers(ctx))
	done := parallel.Steps(ctx, len(rounds))
	err := parallel.For(ctx, len(rounds), func(worker, round int) (err error) {
		if scorers[worker] == nil {
			scorers[worker] = newScorer(foundSide, knownSide)
		}
		names := scorers[worker].resetNames()
		if round > 0 {
			random.Stream(opts.Seed, "evaluation", round).Shuffle(genes, func(i, j int) { names[i], names[j] = names[j], names[i] })
		}
		rounds[round], err = scorers[worker].score(ctx)
		done()
		return err
	})
	if err != nil {
		return Result{}, err
	}
	return normalize(rounds[0], Mean(rounds[1:])), nil
}

func normalize(scores, chance Scores) Result {
	ratios := Scores{
		Recovery:  scores.Recovery / chance.Recovery,
		Relevance: scores.Relevance / chance.Relevance,
		Recall:    scores.Recall / chance.Recall,
		Precision: scores.Precision / chance.Precision,
	}
	overall := 4 / (1/ratios.Recovery + 1/ratios.Relevance + 1/ratios.Recall + 1/ratios.Precision)
	return Result{Scores: scores, Normalized: ratios, Overall: overall}
}

// Mean averages each of the four scores. The mean of none is NaN.
func Mean(all []Scores) Scores {
	var sum Scores
	for _, s := range all {
		sum = Scores{sum.Recovery + s.Recovery, sum.Relevance + s.Relevance, sum.Recall + s.Recall, sum.Precision + s.Precision}
	}
	n := float64(len(all))
	return Scores{sum.Recovery / n, sum.Relevance / n, sum.Recall / n, sum.Precision / n}
}

// Folds deals the sets 0 … sets−1 at random into folds whose sizes differ by at most one.
// Each fold is in rising order. With more folds than sets, the last are empty.
func Folds(sets, folds int, seed uint64) [][]int {
	dealt := make([][]int, folds)
	for i, set := range random.Stream(seed, "folds", 0).Perm(sets) {
		dealt[i%folds] = append(dealt[i%folds], set)
	}
	for _, fold := range dealt {
		slices.Sort(fold)
	}
	return dealt
}
