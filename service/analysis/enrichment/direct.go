package enrichment

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/enrich"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// TestList tests the caller's own genes, and returns a table with a row for every tested set.
// It holds one library at a time.
func TestList(ctx context.Context, s *study.Study, r model.EnrichmentRequest) (codec.Stream, error) {
	if err := checkSizes(r.SetSizes); err != nil {
		return nil, err
	}
	if err := s.UseIDMaps(ctx, r.IDMaps); err != nil {
		return nil, err
	}
	ofQuery, ofUniverse := s.Translate(slices.Concat(r.Genes, r.Universe)).Cut(len(r.Genes)) // together, so that both are treated alike
	input.NoteTranslation(&s.Notes, "genes", r.Genes, ofQuery)
	genes, _, sources := input.IndexTranslated(r.Genes, ofQuery)
	universe := input.GenesOf(ofUniverse.Symbols)
	query, err := within(s, genes, universe)
	if err != nil {
		return nil, err
	}
	test := func(field, id string, add func(...result.Enrichment)) error {
		library, err := input.OpenLibrary(ctx, s, field, id)
		if err != nil {
			return err
		}
		alone := []*input.Library{library}
		if err := input.MatchLibraries(s, "The library", alone, universe, nil); err != nil {
			return err
		}
		if err := s.Reserve(ctx, input.LibraryBytes(alone)+Bytes(ctx, alone)); err != nil {
			return err
		}
		tester := NewTester(s, library, universe, r.SetSizes)
		tester.sources = sources
		return tester.Test(ctx, query, enrich.EverySet, add)
	}
	return study.Spool(s, func(add func(...result.Enrichment)) error {
		for i, id := range r.GeneSets {
			if err := s.Briefly(func() error { return test(fmt.Sprintf("gene_sets[%d]", i), id, add) }); err != nil {
				return err
			}
		}
		return s.CheckIDMaps()
	})
}

// within returns the genes' numbers in the universe, and notes those outside it.
func within(s *study.Study, genes, universe input.Genes) (numbers []int, err error) {
	var outside []string
	for i, number := range universe.PlacesOf(genes) {
		if number < 0 {
			outside = append(outside, genes.Names[i])
		} else {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) == 0 {
		return nil, problem.New(problem.UnmatchedIDs, "genes: none is in the universe. They have %s, while it has %s.",
			problem.Examples(genes.Names), problem.Examples(universe.Names))
	}
	s.Notes.AddCount("genes_outside_universe", "These genes are not in the universe, and were left out.", len(outside), outside)
	return numbers, nil
}
