package input

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/prose"
	"github.com/nacre-omics/nacre/service/study"
)

// A Library is knowledge about genes: named sets, or else undirected pairs.
type Library struct {
	model.Dataset
	Genes []string              // as the study's id maps translate them, so some may repeat
	Sets  []dataset.GeneSet     // whose members are places in Genes
	Pairs *dataset.Interactions // whose ends are places in Genes

	uploaded  []string // Genes before translation
	digesting sync.Once
	digests   []uint64
}

// OpenLibraries reads the gene sets and regulatory tables that a field of the request lists.
func OpenLibraries(ctx context.Context, s *study.Study, field string, datasets []string) ([]*Library, error) {
	return openEach(ctx, s, field, datasets, OpenLibrary)
}

// OpenPriors is [OpenLibraries], and takes ppi pairs too.
func OpenPriors(ctx context.Context, s *study.Study, field string, datasets []string) ([]*Library, error) {
	return openEach(ctx, s, field, datasets, openPrior)
}

func openEach(ctx context.Context, s *study.Study, field string, datasets []string,
	open func(context.Context, *study.Study, string, string) (*Library, error),
) (libraries []*Library, err error) {
	libraries = make([]*Library, len(datasets))
	for i, id := range datasets {
		if libraries[i], err = open(ctx, s, fmt.Sprintf("%s[%d]", field, i), id); err != nil {
			return nil, err
		}
	}
	return libraries, nil
}

// OpenLibrary reads the gene sets, or the regulatory table, that a field of the request names.
func OpenLibrary(ctx context.Context, s *study.Study, field, id string) (*Library, error) {
	l, err := openPrior(ctx, s, field, id)
	if err == nil && l.Pairs != nil {
		return nil, problem.Invalid("%s: the dataset %s holds ppi pairs, but this field takes gene sets or a regulatory table.", field, problem.Quote(l.Name))
	}
	return l, err
}

func openPrior(ctx context.Context, s *study.Study, field, id string) (*Library, error) {
	d, err := s.Dataset(ctx, field, id, dataset.KindGeneSets, dataset.KindInteractions)
	if err != nil {
		return nil, err
	}
	if d.Kind == dataset.KindGeneSets {
		sets, err := study.Content[dataset.GeneSets](ctx, s, d)
		if err != nil {
			return nil, err
		}
		return &Library{Dataset: d, Genes: s.Translate(sets.Genes).Symbols, Sets: sets.Sets, uploaded: sets.Genes}, nil
	}
	pairs, err := study.Content[dataset.Interactions](ctx, s, d)
	if err != nil {
		return nil, err
	}
	if pairs.Type == dataset.PPI {
		return &Library{Dataset: d, Genes: s.Translate(pairs.Names).Symbols, Pairs: pairs}, nil
	}
	sets := pairs.Sets()
	return &Library{Dataset: d, Genes: s.Translate(sets.Genes).Symbols, Sets: sets.Sets, uploaded: sets.Genes}, nil
}

// MatchLibraries notes how many genes of each library the data has. None at all is an error, since
// it would otherwise pass for a finding of nothing. The role starts a sentence, as "The prior" does.
func MatchLibraries(s *study.Study, role string, libraries []*Library, genes Genes, layers []Layer) error {
	for _, l := range libraries {
		matched := genes.Count(l.Genes)
		if matched == 0 {
			own := GenesOf(l.Genes)
			hint := TransposeHint(layers, func(layer Layer) bool { return own.Count(layer.AllSamples()) > 0 })
			return problem.New(problem.UnmatchedIDs,
				"%s %s shares no gene with the data. It has %s, while the data has %s. "+
					"Both must be of one species, and use the same kind of id or be translated by id_maps.%s",
				role, problem.Quote(l.Name), problem.Examples(l.Genes), problem.Examples(genes.Names), hint)
		}
		message := fmt.Sprintf("%s %s: %s of its %s genes are in the data.", role, problem.Quote(l.Name), prose.Whole(matched), prose.Whole(len(l.Genes)))
		s.Notes.AddCount("matched_genes", message, matched, nil)
	}
	return nil
}

// SetsWithin cuts each set down to the given genes, by their numbers there.
func (l *Library) SetsWithin(genes Genes) [][]int {
	numbers, sets := genes.Find(l.Genes), make([][]int, len(l.Sets))
	lastSet := slices.Repeat([]int{-1}, genes.Size()) // two spellings of a gene count once
	var within []int
	for i, set := range l.Sets {
		for _, member := range set.Members {
			if gene := numbers[member]; gene >= 0 && lastSet[gene] != i {
				within, lastSet[gene] = append(within, gene), i
			}
		}
		sets[i], within = append(sets[i], within...), within[:0]
	}
	return sets
}

// Entries counts the ends of all pairs, or the members of all sets.
func (l *Library) Entries() (entries int) {
	for _, set := range l.Sets {
		entries += len(set.Members)
	}
	if l.Pairs != nil {
		entries += 2 * len(l.Pairs.Sources)
	}
	return entries
}
