package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/result"
)

// A SweepRequest asks for gene modules at several numbers of neighbours.
type SweepRequest struct {
	Common
	ModuleOptions
	Neighbors []int `json:"neighbors" required:"false" default:"[5,6,7,8,9,10,11,12,13,14,15]" minItems:"1" maxItems:"100" uniqueItems:"true" minimum:"1" maximum:"1000"`
}

type sweepPipeline struct {
	*moduleFinder
	request *SweepRequest
}

// Plan implements [Request].
func (r *SweepRequest) Plan(ctx context.Context, s *Study) (Plan, error) {
	finder, err := s.planModules(ctx, &r.Common, r.ModuleOptions)
	if err != nil {
		return Plan{}, err
	}
	slices.Sort(r.Neighbors)
	r.Name = cmp.Or(r.Name, string(KindSweep))
	p := &sweepPipeline{finder, r}
	return Plan{Name: r.Name, MemoryBytes: p.memory(ctx), Run: p.run}, p.checkNeighbors(slices.Max(r.Neighbors))
}

func (p *sweepPipeline) run(ctx context.Context) error {
	ks := p.request.Neighbors
	if err := p.prepare(p.Stage(ctx, "preparing", 0.1), p.layers); err != nil {
		return err
	}
	if err := p.search(p.Stage(ctx, "neighbors", 0.3), slices.Max(ks)); err != nil {
		return err
	}
	ctx = p.Stage(ctx, "memberships", 0.85)
	prior, partitions := p.prior(nil, nil), make([]clam.Partition, len(ks))
	err := parallel.For(ctx, len(ks), func(_, i int) (err error) {
		_, partitions[i], err = p.partition(parallel.Part(ctx, i, len(ks)), ks[i], prior)
		return err
	})
	if err != nil {
		return err
	}
	p.publishRuns(partitions)
	if len(p.libraries) == 0 {
		return nil
	}
	return p.publishTerms(p.Stage(ctx, "enrichment", 0.95), partitions)
}

func (p *sweepPipeline) publishRuns(partitions []clam.Partition) {
	var runs []result.SweepRun
	genes := make([]result.SweepGene, 0, len(partitions)*p.genes.size())
	for i, partition := range partitions {
		k := p.request.Neighbors[i]
		for _, module := range p.moduleRows(partition) {
			runs = append(runs, result.SweepRun{Neighbors: k, Module: module})
		}
		for gene, placed := range partition.Genes {
			genes = append(genes, result.SweepGene{
				Neighbors: k, Gene: p.genes.names[gene], Module: result.Label(placed.Module + 1),
				Center: p.centerOf(partition, gene), Membership: result.Number(placed.Membership),
			})
		}
	}
	publish(p.Study, result.SweepRuns, runs)
	publish(p.Study, result.SweepGenes, genes)
}

// publishTerms lists each term with the k at which some module has it at q ≤ 0.05.
func (p *sweepPipeline) publishTerms(ctx context.Context, partitions []clam.Partition) error {
	type key struct{ library, term string }
	var terms []result.SweepTerm
	places, enrichers, stable := map[key]int{}, p.enrichers(p.request.SetSizes), 0
	for i, partition := range partitions {
		rows, err := enrichModules(parallel.Part(ctx, i, len(partitions)), enrichers, partition)
		if err != nil {
			return err
		}
		for _, row := range slices.DeleteFunc(rows, func(row result.Enrichment) bool { return row.QValue > 0.05 }) {
			place, seen := places[key{row.LibraryID, row.Term}]
			if !seen {
				place, places[key{row.LibraryID, row.Term}] = len(terms), len(terms)
				terms = append(terms, result.SweepTerm{
					Library: row.Library, LibraryID: row.LibraryID, Term: row.Term, Description: row.Description, QValue: 1, UsedAsPrior: row.UsedAsPrior,
				})
			}
			term := &terms[place]
			term.Neighbors, term.QValue = slices.Compact(append(term.Neighbors, p.request.Neighbors[i])), min(term.QValue, row.QValue)
		}
	}
	for i := range terms {
		if terms[i].Stable = len(terms[i].Neighbors) == len(partitions); terms[i].Stable {
			stable++
		}
	}
	slices.SortStableFunc(terms, func(a, b result.SweepTerm) int {
		return cmp.Or(len(b.Neighbors)-len(a.Neighbors), cmp.Compare(a.QValue, b.QValue))
	})
	p.Summary.StableTerms = &stable
	publish(p.Study, result.SweepTerms, terms)
	return nil
}
