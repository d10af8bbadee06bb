// Package modules finds gene modules by CLAM, at one number of neighbours or at several, and scores
// modules against known ones.
package modules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/algorithms/knn"
	"github.com/nacre-omics/nacre/algorithms/noise"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A setup is the checked inputs of CLAM. Single jobs, sweeps and cross-validation share it.
type setup struct {
	options           *model.ModuleOptions
	layers            []input.Layer
	priors, libraries []*input.Library
	genes             int // of all layers, before preparation
}

func openSetup(ctx context.Context, s *study.Study, options *model.ModuleOptions) (u setup, err error) {
	u.options = options
	if u.layers, err = input.OpenLayers(ctx, s, &options.Layered); err != nil {
		return u, err
	}
	if err := u.checkLayers(s); err != nil {
		return u, err
	}
	if u.priors, err = input.OpenPriors(ctx, s, "priors", options.Priors); err != nil {
		return u, err
	}
	for i, prior := range u.priors {
		options.Priors[i] = prior.ID // as the job's inputs spell it
	}
	if u.libraries, err = enrichment.OpenLibraries(ctx, s, options.EnrichmentOptions); err != nil {
		return u, err
	}
	var genes input.Genes
	for _, l := range u.layers {
		genes = input.Unite(genes, l.Features)
	}
	u.genes = genes.Size()
	if err := input.MatchLibraries(s, "The prior", u.priors, genes, u.layers); err != nil {
		return u, err
	}
	return u, input.MatchLibraries(s, "The library", u.libraries, genes, u.layers)
}

// checkLayers allows layers that have nothing in common, unless one is plainly the wrong way round.
func (u setup) checkLayers(s *study.Study) error {
	for i, l := range u.layers {
		if options := u.options.Layers[i]; options.FeatureGenes != "" || !options.Standardize {
			s.Notes.AddCount("ignored_option", fmt.Sprintf("%s: feature_genes and standardize have no part in CLAM.", l), 1, nil)
		}
		others := slices.Concat(u.layers[:i], u.layers[i+1:])
		sharesGenes := func(other input.Layer) bool { return other.Features.Shared(l.Features) > 0 }
		if len(others) == 0 || slices.ContainsFunc(others, sharesGenes) {
			continue
		}
		for _, other := range others {
			if err := checkSameWayRound(l, other); err != nil {
				return err
			}
		}
		message := fmt.Sprintf("%s shares no id with another layer, so its features form modules of their own.", l)
		s.Notes.Add("no_shared_genes", message, l.Features.Names)
	}
	return nil
}

func checkSameWayRound(l, other input.Layer) error {
	named := slices.DeleteFunc(slices.Clone(other.Samples), input.IsNumber) // numbers match by chance
	crossed := max(input.SharedSamples(l.Features.Names, named), l.Features.Count(named))
	if crossed < input.MinSamples || input.SharedSamples(l.Samples, other.Samples) > 0 {
		return nil
	}
	return problem.New(problem.UnmatchedIDs,
		"%s has %s as features, while layer %s has %s as samples. One of them is the wrong way round: upload it again with transpose=true.",
		l, problem.Examples(l.Features.Names), problem.Quote(other.Name), problem.Examples(named))
}

// A sized layer is one before preparation, or after.
type sized interface {
	fmt.Stringer
	MostFeatures() int
}

func smallest[L sized](layers []L) L {
	return slices.MinFunc(layers, func(a, b L) int { return a.MostFeatures() - b.MostFeatures() })
}

func checkNeighbors[L sized](layers []L, k int) error {
	if l := smallest(layers); k >= l.MostFeatures() {
		return problem.Invalid("neighbors: %d is too many. %s has %d usable features, so use at most %d.", k, l, l.MostFeatures(), l.MostFeatures()-1)
	}
	return nil
}

// A finder holds each gene's nearest neighbours in each layer. It finds modules at any k up to that number.
type finder struct {
	setup
	genes         input.Genes
	sources       [][]string          // for each gene, its ids before translation
	neighborhoods []clam.Neighborhood // for each layer
	dense         map[int][]bool      // at each k, the genes that pass the noise test in some layer; nil without that test
	regulators    [][][]int           // the sets of each prior
	pairs         clam.Prior          // without regulators
}

// search finds the nearest neighbours in each prepared layer, for runs at each of the ks.
func (u setup) search(ctx context.Context, layers []input.Prepared, ks ...int) (*finder, error) {
	k := slices.Max(ks)
	if err := checkNeighbors(layers, k); err != nil {
		return nil, err
	}
	f := &finder{setup: u}
	for _, l := range layers {
		f.genes = input.Unite(f.genes, l.Features)
	}
	for i, l := range layers {
		neighbors, err := knn.Search(parallel.Part(ctx, i, len(layers)), l.Values, knn.Similarity(u.options.Similarity), k)
		if err != nil {
			return nil, err
		}
		f.neighborhoods = append(f.neighborhoods, clam.Neighborhood{Genes: f.genes.PlacesOf(l.Features), Neighbors: neighbors, K: k})
	}
	f.sources = f.sourceIDs(layers)
	f.pairs = numberPairs(u.priors, f.genes)
	for _, prior := range u.priors {
		f.regulators = append(f.regulators, prior.SetsWithin(f.genes))
	}
	if !u.options.DropNoise {
		return f, nil
	}
	return f, f.findDenseGenes(study.Quiet(ctx), layers, ks)
}

func (f *finder) findDenseGenes(ctx context.Context, layers []input.Prepared, ks []int) error {
	f.dense = map[int][]bool{}
	for _, k := range ks {
		f.dense[k] = make([]bool, f.genes.Size())
	}
	for i, l := range layers {
		near := f.neighborhoods[i]
		tested := noise.Layer{
			Values: l.Values, Imputed: l.Imputed(), Similarity: knn.Similarity(f.options.Similarity), Neighbors: near.Neighbors,
		}
		qValues, err := noise.QValues(ctx, tested, ks, f.options.Seed)
		if err != nil {
			return err
		}
		for run, k := range ks {
			for row, gene := range near.Genes {
				f.dense[k][gene] = f.dense[k][gene] || qValues[run][row] <= significance.Level
			}
		}
	}
	return nil
}

// find runs CLAM on the first k neighbours.
func (f *finder) find(ctx context.Context, k int, prior clam.Prior) (*clam.Graph, clustering, error) {
	neighborhoods := slices.Clone(f.neighborhoods)
	for i := range neighborhoods {
		neighborhoods[i].K = k
	}
	graph := clam.Combine(f.genes.Size(), neighborhoods)
	if !prior.IsEmpty() {
		if err := graph.ApplyPrior(ctx, prior, f.options.PriorStrength); err != nil {
			return nil, clustering{}, err
		}
	}
	memberships, err := clam.Solve(ctx, graph, clam.Assignment(f.options.Assignment))
	if errors.Is(err, clam.ErrIllConditioned) {
		err = problem.New(problem.UnusableData,
			"With %d neighbours %v, as some genes are tied almost only to each other. Lower prior_strength, or raise neighbors.", k, err)
	}
	if err != nil {
		return nil, clustering{}, err
	}
	return graph, clustering{memberships.Assign(f.options.MinModuleSize, f.dense[k]), f.genes.Names}, nil
}

// testers prepares to test modules against each library.
func (f *finder) testers(s *study.Study) []enrichment.Tester {
	testers, strata := make([]enrichment.Tester, len(f.libraries)), f.strata()
	for i, l := range f.libraries {
		testers[i] = enrichment.NewTester(s, l, f.genes, f.options.SetSizes).Within(strata)
		testers[i].UsedAsPrior = slices.ContainsFunc(f.priors, l.SameAs)
	}
	return testers
}

// strata numbers the genes by the set of layers that measure them, from 0.
func (f *finder) strata() []int {
	strata, numbers := make([]int, f.genes.Size()), map[string]int{}
	for gene, layers := range f.layersOfGenes() {
		key := strings.Join(layers, "\x00")
		if _, seen := numbers[key]; !seen {
			numbers[key] = len(numbers)
		}
		strata[gene] = numbers[key]
	}
	return strata
}

// A clustering is modules of named genes.
type clustering struct {
	clam.Partition
	names []string
}

// members lists the genes of each module.
func (c clustering) members() [][]int {
	genes := make([][]int, len(c.Modules))
	for i, m := range c.Modules {
		genes[i] = m.Genes
	}
	return genes
}

// centerOf names the center of a gene's module, if it has one.
func (c clustering) centerOf(gene int) result.Text {
	if module := c.Genes[gene].Module; module >= 0 {
		return result.Text(c.names[c.Modules[module].Center])
	}
	return ""
}
