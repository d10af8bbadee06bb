package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
)

// A library is knowledge about genes: named sets, or else undirected pairs.
type library struct {
	Input
	genes []string
	sets  []dataset.GeneSet     // whose members are places in genes
	pairs *dataset.Interactions // whose names are genes
}

// sameAs also knows a file that was uploaded twice.
func (l *library) sameAs(other *library) bool { return l.SHA256 == other.SHA256 }

func (s *Study) openLibraries(ctx context.Context, field string, datasets []string, pairsAllowed bool) ([]*library, error) {
	libraries := make([]*library, len(datasets))
	for i, id := range datasets {
		var err error
		if libraries[i], err = s.openLibrary(ctx, fmt.Sprintf("%s[%d]", field, i), id, pairsAllowed); err != nil {
			return nil, err
		}
	}
	return libraries, nil
}

func (s *Study) openLibrary(ctx context.Context, field, id string, pairsAllowed bool) (*library, error) {
	found, err := s.find(ctx, field, id, dataset.KindGeneSets, dataset.KindInteractions)
	if err != nil {
		return nil, err
	}
	if found.summary.Type == dataset.PPI && !pairsAllowed {
		return nil, invalid("%s: the dataset %s holds ppi pairs, but this field takes gene sets or a regulatory table.", field, problem.Quote(found.Name))
	}
	if found.Kind == dataset.KindGeneSets {
		sets, err := content[dataset.GeneSets](ctx, s, found)
		if err != nil {
			return nil, err
		}
		return &library{Input: found.Input, genes: sets.Genes, sets: sets.Sets}, nil
	}
	pairs, err := content[dataset.Interactions](ctx, s, found)
	if err != nil {
		return nil, err
	}
	if pairs.Type == dataset.PPI {
		return &library{Input: found.Input, genes: pairs.Names, pairs: pairs}, nil
	}
	sets := pairs.Sets()
	return &library{Input: found.Input, genes: sets.Genes, sets: sets.Sets}, nil
}

// matchLibraries notes how many genes of each library the data has. None at all is an error, since
// it would otherwise pass for a finding of nothing.
func (s *Study) matchLibraries(role string, libraries []*library, genes geneIndex, layers []*layer) error {
	for _, l := range libraries {
		matched := genes.count(l.genes)
		if matched == 0 {
			own := indexGenes(l.genes)
			return problem.New(problem.UnmatchedIDs, "%s %s shares no gene with the data. It has %s, while the data has %s. Both must use the same kind of id, of the same species.%s",
				role, problem.Quote(l.Name), examples(l.genes), examples(genes.names),
				transposeHint(layers, func(layer *layer) bool { return own.count(layer.matrix.Samples) > 0 }))
		}
		s.Notes.AddCount("matched_genes", fmt.Sprintf("%s %s: %d of its %d genes are in the data.", role, problem.Quote(l.Name), matched, len(l.genes)), matched, nil)
	}
	return nil
}

// setsWithin cuts each set down to the given genes, by their numbers there.
func (l *library) setsWithin(genes geneIndex) [][]int {
	numbers, sets := genes.findAll(l.genes), make([][]int, len(l.sets))
	lastSet := slices.Repeat([]int{-1}, genes.size()) // two spellings of a gene count once
	for i, set := range l.sets {
		for _, member := range set.Members {
			if gene := numbers[member]; gene >= 0 && lastSet[gene] != i {
				sets[i], lastSet[gene] = append(sets[i], gene), i
			}
		}
	}
	return sets
}

// entries counts the pairs, or the members of all sets.
func (l *library) entries() (entries int) {
	for _, set := range l.sets {
		entries += len(set.Members)
	}
	if l.pairs != nil {
		entries += 2 * len(l.pairs.Sources)
	}
	return entries
}
