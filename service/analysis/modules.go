package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// ModuleOptions are CLAM's settings, but for the number of neighbours.
type ModuleOptions struct {
	Priors        []string        `json:"priors" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The ids of interactions or gene sets that strengthen the links they support."`
	Similarity    knn.Similarity  `json:"similarity" required:"false" default:"pearson" enum:"pearson,abs_pearson,spearman,cosine,euclidean,mutual_information"`
	PriorStrength float64         `json:"prior_strength" required:"false" default:"1" minimum:"0" maximum:"100" doc:"1 is the paper's, and is gentle."`
	Assignment    clam.Assignment `json:"assignment" required:"false" default:"balanced" enum:"balanced,max" doc:"max is the paper's rule, which tends to make one huge module."`
	MinModuleSize int             `json:"min_module_size" required:"false" default:"5" minimum:"1" maximum:"100000000" doc:"Smaller modules are dissolved."`
}

// A moduleFinder is the part of CLAM that single jobs, sweeps and cross-validation share.
type moduleFinder struct {
	*Study
	ModuleOptions
	layers            []*layer
	priors, libraries []*library
	genes             geneIndex // of all layers

	neighborhoods []clam.Neighborhood
	pairs         clam.Prior // without regulators
}

func (s *Study) planModules(ctx context.Context, common *Common, options ModuleOptions) (_ *moduleFinder, err error) {
	f := &moduleFinder{Study: s, ModuleOptions: options}
	if f.layers, err = s.openLayers(ctx, common); err != nil {
		return nil, err
	}
	if err := f.checkLayers(); err != nil {
		return nil, err
	}
	if f.priors, err = s.openLibraries(ctx, "priors", options.Priors, true); err != nil {
		return nil, err
	}
	for i, prior := range f.priors {
		options.Priors[i] = prior.ID // as the job's inputs spell it
	}
	if f.libraries, err = s.openLibraries(ctx, "gene_sets", common.GeneSets, false); err != nil {
		return nil, err
	}
	f.genes = genesOf(f.layers)
	if err := s.matchLibraries("The prior", f.priors, f.genes, f.layers); err != nil {
		return nil, err
	}
	return f, s.matchLibraries("The library", f.libraries, f.genes, f.layers)
}

// checkLayers allows layers that have nothing in common, unless one is plainly the wrong way round.
func (f *moduleFinder) checkLayers() error {
	for _, l := range f.layers {
		if l.FeatureGenes != "" || !l.Standardize {
			f.Notes.AddCount("ignored_option", fmt.Sprintf("%s: feature_genes and standardize have no part in CLAM.", l), 1, nil)
		}
		others := slices.DeleteFunc(slices.Clone(f.layers), func(other *layer) bool { return other == l })
		if len(others) == 0 || slices.ContainsFunc(others, func(other *layer) bool { return other.features.count(l.features.keys) > 0 }) {
			continue
		}
		for _, other := range others {
			named := slices.DeleteFunc(slices.Clone(other.samples), isNumber) // numbers match by chance
			if sharedSamples(l.samples, other.samples) == 0 && max(sharedSamples(l.features.names, named), l.features.count(named)) >= minSamples {
				return problem.New(problem.UnmatchedIDs, "%s has %s as features, while layer %s has %s as samples. One of them is the wrong way round: upload it again with transpose=true.",
					l, examples(l.features.names), problem.Quote(other.Name), examples(named))
			}
		}
		f.Notes.AddCount("no_shared_genes", fmt.Sprintf("%s shares no id with another layer, so its features form modules of their own.", l),
			l.features.size(), l.features.names[:min(l.features.size(), result.MaxExamples)])
	}
	return nil
}

// mostNeighbors is the largest k that fits every layer, and the layer that sets it.
func (f *moduleFinder) mostNeighbors() (int, *layer) {
	smallest := slices.MinFunc(f.layers, func(a, b *layer) int { return a.mostFeatures() - b.mostFeatures() })
	return smallest.mostFeatures() - 1, smallest
}

func (f *moduleFinder) checkNeighbors(k int) error {
	if most, smallest := f.mostNeighbors(); k > most {
		return invalid("neighbors: %d is too many, as layer %s has %d usable features. Use at most %d.", k, problem.Quote(smallest.Name), most+1, most)
	}
	return nil
}

// search finds the k nearest neighbours in each prepared layer.
func (f *moduleFinder) search(ctx context.Context, k int) error {
	if err := f.checkNeighbors(k); err != nil {
		return err
	}
	f.genes = genesOf(f.layers)
	for i, l := range f.layers {
		neighbors, err := knn.Search(parallel.Part(ctx, i, len(f.layers)), l.prepared.Values, f.Similarity, k)
		if err != nil {
			return err
		}
		f.neighborhoods = append(f.neighborhoods, clam.Neighborhood{Genes: f.genes.placesOf(l.features), Neighbors: neighbors})
	}
	f.numberPairs()
	f.Summary.Genes = f.genes.size()
	return nil
}

// numberPairs rewrites the priors' pairs in place, with the numbers of the analysed genes. Other
// genes get the numbers after those, since they count as partners too.
func (f *moduleFinder) numberPairs() {
	f.pairs = clam.Prior{Genes: f.genes.size()}
	unmeasured := map[string]int{}
	for _, l := range f.priors {
		if l.pairs == nil {
			continue
		}
		numbers := f.genes.findAll(l.genes)
		for i, name := range l.genes {
			if key := ids.Gene(name); numbers[i] < 0 {
				if _, seen := unmeasured[key]; !seen {
					unmeasured[key], f.pairs.Genes = f.pairs.Genes, f.pairs.Genes+1
				}
				numbers[i] = unmeasured[key]
			}
		}
		for i := range l.pairs.Sources {
			l.pairs.Sources[i], l.pairs.Targets[i] = int32(numbers[l.pairs.Sources[i]]), int32(numbers[l.pairs.Targets[i]])
		}
		f.pairs.Pairs = append(f.pairs.Pairs, clam.Pairs{First: l.pairs.Sources, Second: l.pairs.Targets})
	}
}

// prior gathers the priors, less some sets of the library tested, if there is one.
func (f *moduleFinder) prior(tested *library, heldOut []int) clam.Prior {
	prior := f.pairs
	for _, l := range f.priors {
		sets := l.setsWithin(f.genes)
		if tested != nil && l.sameAs(tested) {
			for _, set := range heldOut {
				sets[set] = nil
			}
		}
		prior.Regulators = append(prior.Regulators, sets...)
	}
	return prior
}

// partition runs CLAM on the first k neighbours.
func (f *moduleFinder) partition(ctx context.Context, k int, prior clam.Prior) (*clam.Graph, clam.Partition, error) {
	neighborhoods := slices.Clone(f.neighborhoods)
	for i := range neighborhoods {
		neighborhoods[i].K = k
	}
	graph := clam.Combine(f.genes.size(), neighborhoods)
	if len(f.priors) > 0 {
		if err := graph.ApplyPrior(ctx, prior, f.PriorStrength); err != nil {
			return nil, clam.Partition{}, err
		}
	}
	memberships, err := clam.Solve(ctx, graph, f.Assignment)
	if errors.Is(err, clam.ErrIllConditioned) {
		err = problem.New(problem.UnusableData, "With %d neighbours %v, as some genes are tied almost only to each other. Lower prior_strength, or raise neighbors.", k, err)
	}
	if err != nil {
		return nil, clam.Partition{}, err
	}
	return graph, memberships.Assign(f.MinModuleSize), nil
}

func (f *moduleFinder) moduleRows(p clam.Partition) []result.Module {
	rows := make([]result.Module, len(p.Modules))
	for i, m := range p.Modules {
		rows[i] = result.Module{Module: i + 1, Center: f.genes.names[m.Center], Size: len(m.Genes), Genes: pick(f.genes.names, m.Genes)}
	}
	return rows
}

// centerOf names the center of a gene's module, if it has one.
func (f *moduleFinder) centerOf(p clam.Partition, gene int) result.Text {
	if module := p.Genes[gene].Module; module >= 0 {
		return result.Text(f.genes.names[p.Modules[module].Center])
	}
	return ""
}

func moduleGenes(p clam.Partition) [][]int {
	genes := make([][]int, len(p.Modules))
	for i, m := range p.Modules {
		genes[i] = m.Genes
	}
	return genes
}
