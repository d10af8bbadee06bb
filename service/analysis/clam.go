package analysis

import (
	"cmp"
	"context"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/service/result"
)

// A CLAMRequest asks for gene modules.
type CLAMRequest struct {
	Common
	ModuleOptions
	Neighbors int `json:"neighbors,omitempty" minimum:"1" maximum:"1000" doc:"How many each gene has in each layer. By default 10, or fewer if a layer is tiny."`
	Outcomes
	RandomSets int `json:"random_sets" required:"false" default:"200" minimum:"0" maximum:"100000" doc:"The random gene sets behind each p_random."`
}

const defaultGeneNeighbors = 10

type clamPipeline struct {
	*moduleFinder
	request  *CLAMRequest
	chosenK  int         // by the user; 0 for the default
	outcomes []*outcomes // for each layer; nil where it has none
}

// Plan implements [Request].
func (r *CLAMRequest) Plan(ctx context.Context, s *Study) (Plan, error) {
	finder, err := s.planModules(ctx, &r.Common, r.ModuleOptions)
	if err != nil {
		return Plan{}, err
	}
	p := &clamPipeline{moduleFinder: finder, request: r, chosenK: r.Neighbors}
	p.fitNeighbors()
	if err := p.checkNeighbors(r.Neighbors); err != nil {
		return Plan{}, err
	}
	if err := p.planSurvival(ctx); err != nil {
		return Plan{}, err
	}
	r.Name = cmp.Or(r.Name, string(KindCLAM))
	return Plan{Name: r.Name, MemoryBytes: p.memory(ctx), Run: p.run}, nil
}

// fitNeighbors shrinks the default k to fit the smallest layer.
func (p *clamPipeline) fitNeighbors() {
	if p.chosenK > 0 {
		return
	}
	most, smallest := p.mostNeighbors()
	if before := cmp.Or(p.request.Neighbors, defaultGeneNeighbors); most < before {
		p.Notes.AddCount("fewer_neighbors", fmt.Sprintf("%s is tiny, so every gene has %d neighbours and not %d.", smallest, most, before), 1, nil)
	}
	p.request.Neighbors = min(most, defaultGeneNeighbors)
}

func (p *clamPipeline) run(ctx context.Context) error {
	if err := p.prepare(p.Stage(ctx, "preparing", 0.2), p.layers); err != nil {
		return err
	}
	p.fitNeighbors()
	if err := p.search(p.Stage(ctx, "neighbors", 0.55), p.request.Neighbors); err != nil {
		return err
	}
	graph, partition, err := p.partition(p.Stage(ctx, "memberships", 0.75), p.request.Neighbors, p.prior(nil, nil))
	if err != nil {
		return err
	}
	p.publishModules(graph, partition)
	scores, err := p.scoreModules(p.Stage(ctx, "scores", 0.8), partition)
	if err != nil {
		return err
	}
	if len(p.libraries) > 0 {
		rows, err := enrichModules(p.Stage(ctx, "enrichment", 0.85), p.enrichers(p.request.SetSizes), partition)
		if err != nil {
			return err
		}
		publish(p.Study, result.Enrichments, rows)
	}
	if p.outcomes != nil {
		return p.moduleSurvival(p.Stage(ctx, "survival", 0.95), partition, scores)
	}
	return nil
}

func (p *clamPipeline) publishModules(graph *clam.Graph, partition clam.Partition) {
	genes := p.geneRows(partition)
	publish(p.Study, result.Modules, p.moduleRows(partition))
	publish(p.Study, result.Genes, genes)
	attach(p.Study, result.GeneKeys, p.genes.keys)
	publish(p.Study, result.Network, p.edgeRows(graph, partition))

	var outliers, dissolved []string
	for _, g := range genes {
		switch g.Role {
		case result.RoleOutlier:
			outliers = append(outliers, g.Gene)
		case result.RoleUnassigned:
			dissolved = append(dissolved, g.Gene)
		}
	}
	p.Summary.ModuleSummary = &result.ModuleSummary{Modules: len(partition.Modules), Unassigned: len(outliers) + len(dissolved)}
	if len(graph.Centers) == 0 {
		p.Notes.AddCount("no_centers", "No gene has a neighbour of positive similarity, so there are no modules.", len(genes), nil)
	}
	p.Notes.Add("outlier_genes", "These genes resemble no module.", outliers)
	p.Notes.Add("dissolved_modules", fmt.Sprintf("The modules of these genes had under %d members, and were dissolved.", p.MinModuleSize), dissolved)
}

func (p *clamPipeline) geneRows(partition clam.Partition) []result.Gene {
	rows := make([]result.Gene, p.genes.size())
	for gene, placed := range partition.Genes {
		row := &rows[gene]
		*row = result.Gene{
			Gene: p.genes.names[gene], Module: result.Label(placed.Module + 1), Center: p.centerOf(partition, gene),
			Membership: result.Number(placed.Membership), Role: result.RoleMember,
		}
		switch {
		case placed.Outlier:
			row.Role = result.RoleOutlier
		case placed.Module < 0:
			row.Role = result.RoleUnassigned
		case partition.Modules[placed.Module].Center == gene:
			row.Role = result.RoleCenter
		}
		row.Alternatives = make([]result.Alternative, len(placed.Alternatives))
		for i, option := range placed.Alternatives {
			row.Alternatives[i] = result.Alternative{Module: option.Module + 1, Membership: result.Number(option.Membership)}
		}
	}
	for i, l := range p.layers {
		for _, gene := range p.neighborhoods[i].Genes {
			rows[gene].Layers = append(rows[gene].Layers, l.Name)
		}
	}
	return rows
}

func (p *clamPipeline) edgeRows(graph *clam.Graph, partition clam.Partition) []result.Edge {
	rows := make([]result.Edge, 0, graph.Weights.Entries())
	for module, m := range partition.Modules {
		for _, gene := range m.Genes {
			neighbors, weights := graph.Weights.Row(gene)
			for i, neighbor := range neighbors {
				if partition.Genes[neighbor].Module != module {
					continue
				}
				edge := result.Edge{Module: module + 1, Gene: p.genes.names[gene], Neighbor: p.genes.names[neighbor], Weight: result.Number(weights[i])}
				if graph.PriorScores != nil {
					edge.PriorScore = result.Number(graph.PriorScores[gene][i])
				}
				rows = append(rows, edge)
			}
		}
	}
	return rows
}
