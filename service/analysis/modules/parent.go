package modules

import (
	"context"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

type clamParent = study.Parent[model.CLAMRequest, result.ModuleSummary]

// foundModules are those of a finished job.
type foundModules struct {
	genes   input.Genes // under the keys that the job gave them
	modules [][]int
	kme     []result.Number // for each gene
	sources [][]string      // likewise, the ids that were translated to it
}

func readModules(ctx context.Context, parent clamParent) (foundModules, error) {
	f := foundModules{modules: make([][]int, parent.Summary.Modules)}
	err := study.ScanTable(ctx, parent.Results, result.Genes, func(rows []result.Gene) {
		for _, row := range rows {
			if row.Module > 0 {
				f.modules[row.Module-1] = append(f.modules[row.Module-1], len(f.genes.Names))
			}
			f.genes.Names = append(f.genes.Names, row.Gene)
			f.kme, f.sources = append(f.kme, row.KME), append(f.sources, row.SourceIDs)
		}
	})
	if err != nil {
		return f, err
	}
	err = study.ScanTable(ctx, parent.Results, result.GeneKeys, func(rows []result.GeneKey) {
		for _, row := range rows {
			f.genes.Keys = append(f.genes.Keys, row.Key)
		}
	})
	return f, err
}

// sourceMap translates ids as the job did.
func (f foundModules) sourceMap() *dataset.IDMap {
	translated := &dataset.IDMap{}
	for gene, ids := range f.sources {
		if ids != nil {
			translated.Genes = append(translated.Genes, dataset.MappedGene{Symbol: f.genes.Names[gene], IDs: ids})
		}
	}
	return translated
}
