// Package enrichment tests lists of genes against libraries of gene sets. Jobs use it for modules
// and core genes, and /v1/enrichment for any list.
package enrichment

import (
	"context"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/enrich"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// Result declares a job's enrichment.
var Result = jobkind.Table(result.Enrichments, "Enriched terms", "For each module, or for the core genes. Rows with p ≤ 0.05.").
	Needing("Enrichment needs gene_sets in the request.")

// OpenLibraries reads the libraries that a job is to test.
func OpenLibraries(ctx context.Context, s *study.Study, options model.EnrichmentOptions) ([]*input.Library, error) {
	if err := checkSizes(options.SetSizes); err != nil {
		return nil, err
	}
	return input.OpenLibraries(ctx, s, "gene_sets", options.GeneSets)
}

func checkSizes(sizes model.SetSizes) error {
	if sizes.MinSetSize > sizes.MaxSetSize {
		return problem.Invalid("min_set_size: %d is above max_set_size, %d.", sizes.MinSetSize, sizes.MaxSetSize)
	}
	return nil
}

// A Tester tests gene lists against one library, within one universe.
type Tester struct {
	UsedAsPrior bool

	library  *input.Library
	universe input.Genes
	sources  input.SourceIDs // of a direct query
	index    *enrich.Library // nil if no set has a size that is tested
}

// NewTester indexes the library's sets. It notes a library that has none to test.
func NewTester(s *study.Study, l *input.Library, universe input.Genes, sizes model.SetSizes) Tester {
	index, err := enrich.NewLibrary(universe.Size(), l.SetsWithin(universe), sizes.MinSetSize, sizes.MaxSetSize)
	if err != nil {
		message := fmt.Sprintf("The library %s was not tested: %v (%d to %d).", problem.Quote(l.Name), err, sizes.MinSetSize, sizes.MaxSetSize)
		s.Notes.AddCount(UntestedNote, message, len(l.Sets), nil)
	}
	return Tester{library: l, universe: universe, index: index}
}

// Within draws the null of each query from the strata that its genes are in. It takes each gene's, from 0.
func (t Tester) Within(strata []int) Tester {
	if t.index != nil {
		t.index = t.index.Within(strata)
	}
	return t
}

// UntestedNote is the code of the note on a library that had no set to test.
const UntestedNote = "no_testable_sets"

// Test adds a row for each set with a p-value of at most maxP, by rising p. The genes are numbers in the universe.
func (t Tester) Test(ctx context.Context, genes []int, maxP float64, add func(...result.Enrichment)) error {
	found, err := t.test(ctx, [][]int{genes}, maxP)
	if err == nil {
		t.addRows(0, found[0], add)
	}
	return err
}

func (t Tester) test(ctx context.Context, queries [][]int, maxP float64) ([]enrich.Result, error) {
	if t.index == nil {
		return make([]enrich.Result, len(queries)), nil
	}
	return t.index.Test(ctx, queries, maxP)
}

func (t Tester) addRows(module int, found enrich.Result, add func(...result.Enrichment)) {
	for _, row := range found.Rows {
		set := t.library.Sets[row.Set]
		add(result.Enrichment{
			Module: result.Label(module), Library: t.library.Name, LibraryID: t.library.ID, Term: set.Name, Description: set.Description,
			Overlap: len(row.Genes), SetSize: row.SetSize, QuerySize: found.QuerySize, UniverseSize: t.universe.Size(),
			FoldEnrichment: result.Number(row.Fold), PValue: result.Number(row.P.Value()), Log10P: result.Number(row.P.Log10()),
			QValue: result.Number(row.Q), UsedAsPrior: t.UsedAsPrior, Genes: order.Pick(t.universe.Names, row.Genes),
			SourceIDs: t.sourceIDs(row.Genes), Representative: new(row.Representative),
		})
	}
}

func (t Tester) sourceIDs(genes []int) (ids []string) {
	if t.sources == nil {
		return nil
	}
	for _, gene := range genes {
		ids = append(ids, t.sources[t.universe.Keys[gene]]...)
	}
	return ids
}

// TestModules adds the rows with p ≤ 0.05: by module, then by library, then by rising p. It holds
// those of a few modules at a time.
func TestModules(ctx context.Context, testers []Tester, modules [][]int, add func(...result.Enrichment)) error {
	sets := 0
	for _, t := range testers {
		sets += len(t.library.Sets)
	}
	batch := modulesAtOnce(ctx, sets)
	done := parallel.Steps(ctx, len(modules))
	for first := 0; first < len(modules); first += batch {
		queries, found := modules[first:min(first+batch, len(modules))], make([][]enrich.Result, len(testers))
		for i, t := range testers {
			var err error
			if found[i], err = t.test(study.Quiet(ctx), queries, significance.Level); err != nil {
				return err
			}
		}
		for query := range queries {
			for i, t := range testers {
				t.addRows(first+query+1, found[i][query], add)
			}
			done()
		}
	}
	return nil
}

func modulesAtOnce(ctx context.Context, sets int) int {
	const testsAtOnce = 1 << 19
	return max(parallel.Workers(ctx), testsAtOnce/max(sets, 1))
}

// Bytes bounds what testing modules, or one list of genes, takes beyond the libraries themselves.
func Bytes(ctx context.Context, libraries []*input.Library) int {
	const (
		rowBytes     = 80 // a test that is reported
		overlapBytes = 16 // a gene of such a test, and its entry in the search for representatives
		scratchBytes = 60 // for each set and each worker
	)
	sets, members := 0, 0
	for _, l := range libraries {
		sets, members = sets+len(l.Sets), members+l.Entries()
	}
	rows := min(members, sets*modulesAtOnce(ctx, sets)) // modules are disjoint, and a row has an overlap
	return rowBytes*rows + overlapBytes*members + scratchBytes*sets*parallel.Workers(ctx)
}
