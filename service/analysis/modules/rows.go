package modules

import (
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

func publishMembers(s *study.Study, f *finder, found clustering, central centrality) error {
	keys := make([]result.GeneKey, f.genes.Size())
	for i, key := range f.genes.Keys {
		keys[i].Key = key
	}
	study.Attach(s, result.GeneKeys, keys)
	study.Publish(s, result.Modules, found.moduleRows(central))
	return study.PublishEach(s, result.Genes, func(add func(...result.Gene)) error {
		row := make([]result.Gene, 1)
		for gene, layers := range f.layersOfGenes() {
			row[0] = found.geneRow(gene, layers)
			row[0].SourceIDs, row[0].Centrality = f.sources[gene], central.genes[gene]
			add(row...)
		}
		return nil
	})
}

// layersOfGenes names the layers that measure each gene.
func (f *finder) layersOfGenes() [][]string {
	names := make([][]string, f.genes.Size())
	for i, l := range f.layers {
		for _, gene := range f.neighborhoods[i].Genes {
			names[gene] = append(names[gene], l.Name)
		}
	}
	return names
}

// sourceIDs lists the ids that the layers have for each gene, if any was translated.
func (f *finder) sourceIDs(layers []input.Prepared) [][]string {
	sources := make([][]string, f.genes.Size())
	for i, l := range layers {
		for feature, gene := range f.neighborhoods[i].Genes {
			sources[gene] = append(sources[gene], l.SourceIDs(feature)...)
			slices.Sort(sources[gene])
			sources[gene] = slices.Compact(sources[gene])
		}
	}
	return sources
}

func (c clustering) moduleRows(central centrality) []result.Module {
	rows := make([]result.Module, len(c.Modules))
	for i, m := range c.Modules {
		rows[i] = result.Module{
			Module: i + 1, Center: c.names[m.Center], Size: len(m.Genes), Genes: order.Pick(c.names, m.Genes),
			Hubs: order.Pick(c.names, central.hubs[i]), VarianceExplained: result.Number(central.explained[i]),
		}
	}
	return rows
}

func (c clustering) geneRow(gene int, layers []string) result.Gene {
	placed := c.Genes[gene]
	row := result.Gene{
		Gene: c.names[gene], Module: result.Label(placed.Module + 1), Center: c.centerOf(gene),
		Membership: result.Number(placed.Membership), Role: c.roleOf(gene), Layers: layers,
		Alternatives: make([]result.Alternative, len(placed.Alternatives)),
	}
	for i, option := range placed.Alternatives {
		row.Alternatives[i] = result.Alternative{Module: option.Module + 1, Membership: result.Number(option.Membership)}
	}
	return row
}

func (c clustering) roleOf(gene int) result.Role {
	switch placed := c.Genes[gene]; {
	case placed.Outlier:
		return result.RoleOutlier
	case placed.Module < 0:
		return result.RoleUnassigned
	case c.Modules[placed.Module].Center == gene:
		return result.RoleCenter
	}
	return result.RoleMember
}

// noteLeftOut notes and counts the genes that have no module.
func (j *clamJob) noteLeftOut(graph *clam.Graph, found clustering) result.ModuleCounts {
	var outliers, dissolved []string
	noisy := 0
	for gene, name := range found.names {
		switch placed := found.Genes[gene]; {
		case placed.Outlier:
			outliers = append(outliers, name)
		case placed.Noise:
			noisy++
		case placed.Module < 0:
			dissolved = append(dissolved, name)
		}
	}
	if len(graph.Centers) == 0 {
		j.Notes.AddCount("no_centers", "No gene has a neighbour of positive similarity, so there are no modules.", len(found.names), nil)
	}
	j.Notes.Add("outlier_genes", "These genes resemble no module.", outliers)
	message := fmt.Sprintf("The modules of these genes had under %d members, and were dissolved.", j.request.MinModuleSize)
	j.Notes.Add("dissolved_modules", message, dissolved)
	found.noteNoise(&j.Notes, "The")
	return result.ModuleCounts{Genes: len(found.names), Modules: len(found.Modules), Unassigned: len(outliers) + len(dissolved) + noisy}
}

func (c clustering) noteNoise(notes *result.Notes, start string) {
	message := start + " modules around these centers were dissolved, as no gene of theirs is denser than shuffled genes are. " +
		"drop_noise: false would keep them."
	notes.Add("noise_modules", message, order.Pick(c.names, c.Noise))
}
