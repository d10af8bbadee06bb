package modules

import (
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

// priorWithout gathers the priors, less some sets of one library.
func (f *finder) priorWithout(library *input.Library, heldOut []int) clam.Prior {
	prior := f.pairs
	for _, l := range f.priors {
		sets := l.SetsWithin(f.genes)
		if library != nil && l.SameAs(library) {
			for _, set := range heldOut {
				sets[set] = nil
			}
		}
		prior.Regulators = append(prior.Regulators, sets...)
	}
	return prior
}
