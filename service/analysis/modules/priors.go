package modules

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/service/input"
)

// numberPairs gives the priors' pairs the numbers of the analysed genes. Other genes get the numbers
// after those, since they count as partners too.
func numberPairs(priors []*input.Library, genes input.Genes) clam.Prior {
	numbered, unmeasured := clam.Prior{Genes: genes.Size()}, map[string]int{}
	for _, l := range priors {
		if l.Pairs == nil {
			continue
		}
		numbers := genes.Find(l.Genes)
		for i, key := range input.Resolve(l.Genes) {
			if numbers[i] >= 0 {
				continue
			}
			if _, seen := unmeasured[key]; !seen {
				unmeasured[key] = numbered.Genes
				numbered.Genes++
			}
			numbers[i] = unmeasured[key]
		}
		numbered.Pairs = append(numbered.Pairs, clam.Pairs{First: renumber(l.Pairs.Sources, numbers), Second: renumber(l.Pairs.Targets, numbers)})
	}
	return numbered
}

func renumber(genes []int32, numbers []int) []int32 {
	renumbered := make([]int32, len(genes))
	for i, gene := range genes {
		renumbered[i] = int32(numbers[gene])
	}
	return renumbered
}

// prior gathers all the priors.
func (f *finder) prior() clam.Prior { return f.priorWithout(nil, nil) }

// priorWithout gathers the priors, less some sets of one library and of any copy of it.
func (f *finder) priorWithout(library *input.Library, heldOut []int) clam.Prior {
	prior, isHeldOut := f.pairs, map[uint64]bool{}
	for _, set := range heldOut {
		isHeldOut[library.SetDigests()[set]] = true
	}
	for i, l := range f.priors {
		isCopy := library != nil && l.SameAs(library)
		for set, genes := range f.regulators[i] {
			if !isCopy || !isHeldOut[l.SetDigests()[set]] {
				prior.Regulators = append(prior.Regulators, genes)
			}
		}
	}
	return prior
}

// onePrior returns one of the priors alone.
func (f *finder) onePrior(place int) clam.Prior {
	prior := clam.Prior{Genes: f.pairs.Genes, Regulators: f.regulators[place]}
	if f.priors[place].Pairs != nil {
		earlier := slices.DeleteFunc(slices.Clone(f.priors[:place]), func(l *input.Library) bool { return l.Pairs == nil })
		prior.Pairs = f.pairs.Pairs[len(earlier):][:1]
	}
	return prior
}

// digestsOf identifies those priors that are gene sets.
func digestsOf(priors []*input.Library) (digests []string) {
	for _, l := range priors {
		if l.Pairs == nil {
			digests = append(digests, l.Digest())
		}
	}
	return digests
}

// movedByPriors counts the genes that have another center, or none, in a run without the priors.
func (f *finder) movedByPriors(ctx context.Context, k int, found clustering) (moved int, err error) {
	if len(f.priors) == 0 || f.options.PriorStrength == 0 {
		return 0, nil
	}
	_, plain, err := f.find(ctx, k, clam.Prior{})
	if err != nil {
		return 0, err
	}
	for gene := range found.Genes {
		if found.centerOf(gene) != plain.centerOf(gene) {
			moved++
		}
	}
	return moved, nil
}
