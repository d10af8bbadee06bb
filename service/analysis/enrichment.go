package analysis

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/enrich"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

func (s SetSizes) check() error {
	if s.MinSetSize > s.MaxSetSize {
		return invalid("min_set_size: %d is above max_set_size, %d.", s.MinSetSize, s.MaxSetSize)
	}
	return nil
}

// An enricher tests gene lists against one library, within one universe.
type enricher struct {
	*library
	universe geneIndex
	index    *enrich.Library // nil if no set has a size that is tested
	isPrior  bool
}

func (s *Study) newEnricher(l *library, universe geneIndex, sizes SetSizes) enricher {
	index, err := enrich.NewLibrary(universe.size(), l.setsWithin(universe), sizes.MinSetSize, sizes.MaxSetSize)
	if err != nil {
		s.Notes.AddCount("no_testable_sets", fmt.Sprintf("The library %s was not tested: %v (%d to %d).", problem.Quote(l.Name), err, sizes.MinSetSize, sizes.MaxSetSize), len(l.sets), nil)
	}
	return enricher{library: l, universe: universe, index: index}
}

// test returns each query's rows with a p-value of at most maxP, by rising p.
func (e enricher) test(ctx context.Context, queries [][]int, maxP float64) ([][]result.Enrichment, error) {
	rows := make([][]result.Enrichment, len(queries))
	if e.index == nil {
		return rows, nil
	}
	results, err := e.index.Test(ctx, queries, maxP)
	for query, found := range results {
		rows[query] = make([]result.Enrichment, len(found.Rows))
		for i, row := range found.Rows {
			rows[query][i] = result.Enrichment{
				Library: e.Name, LibraryID: e.ID, Term: e.sets[row.Set].Name, Description: e.sets[row.Set].Description,
				Overlap: len(row.Genes), SetSize: row.SetSize, QuerySize: found.QuerySize, UniverseSize: e.universe.size(),
				FoldEnrichment: result.Number(row.Fold), PValue: result.Number(row.P.Value()), Log10P: result.Number(row.P.Log10()),
				QValue: result.Number(row.Q), UsedAsPrior: e.isPrior, Genes: pick(e.universe.names, row.Genes),
			}
		}
	}
	return rows, err
}

func (f *moduleFinder) enrichers(sizes SetSizes) []enricher {
	enrichers := make([]enricher, len(f.libraries))
	for i, l := range f.libraries {
		enrichers[i] = f.newEnricher(l, f.genes, sizes)
		enrichers[i].isPrior = slices.ContainsFunc(f.priors, l.sameAs)
	}
	return enrichers
}

// enrichModules returns rows by module, then by library, then by rising p.
func enrichModules(ctx context.Context, enrichers []enricher, partition clam.Partition) ([]result.Enrichment, error) {
	parts := make([][]result.Enrichment, len(partition.Modules)*len(enrichers))
	for e, enricher := range enrichers {
		byModule, err := enricher.test(parallel.Part(ctx, e, len(enrichers)), moduleGenes(partition), enrich.Significant)
		if err != nil {
			return nil, err
		}
		for module, rows := range byModule {
			for i := range rows {
				rows[i].Module = result.Label(module + 1)
			}
			parts[module*len(enrichers)+e] = rows
		}
	}
	return slices.Concat(parts...), nil
}

// An EnrichmentRequest asks for the enrichment of one gene list, at once.
type EnrichmentRequest struct {
	Genes    []string `json:"genes" minItems:"1" doc:"The genes to test."`
	Universe []string `json:"universe" minItems:"1" doc:"All genes that could have been among them: those you measured, not the genome."`
	GeneSets []string `json:"gene_sets" minItems:"1" maxItems:"100" uniqueItems:"true" doc:"The ids of libraries. Each is corrected on its own."`
	SetSizes
}

// Run gives a row for every tested set.
func (r *EnrichmentRequest) Run(ctx context.Context, s *Study) (rows []result.Enrichment, err error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	libraries, err := s.openLibraries(ctx, "gene_sets", r.GeneSets, false)
	if err != nil {
		return nil, err
	}
	universe, genes := indexGenes(r.Universe), indexGenes(r.Genes)
	var query []int
	var outside []string
	for i, gene := range universe.findAll(genes.names) {
		if gene < 0 {
			outside = append(outside, genes.names[i])
		} else {
			query = append(query, gene)
		}
	}
	if len(query) == 0 {
		return nil, problem.New(problem.UnmatchedIDs, "genes: none is in the universe. They have %s, while it has %s.", examples(genes.names), examples(universe.names))
	}
	s.Notes.AddCount("genes_outside_universe", "These genes are not in the universe, and were left out.", len(outside), outside)
	if err := s.matchLibraries("The library", libraries, universe, nil); err != nil {
		return nil, err
	}
	for _, l := range libraries {
		found, err := s.newEnricher(l, universe, r.SetSizes).test(ctx, [][]int{query}, enrich.EverySet)
		if err != nil {
			return nil, err
		}
		rows = append(rows, found[0]...)
	}
	return rows, nil
}
