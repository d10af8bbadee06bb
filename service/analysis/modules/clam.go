package modules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/clam"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// CLAM finds gene modules.
var CLAM = jobkind.Declare(jobkind.Declaration[model.CLAMRequest, result.ModuleSummary]{
	Name:  model.CLAM,
	Title: "Find gene modules (CLAM)",
	Description: "Layers need share neither genes nor samples. " +
		"Modules that are noise are dissolved, and the rest can be tested for enrichment, traits and survival.",
	Example: `{"layers": [{"dataset": "MRNA_ID"}, {"dataset": "PROTEIN_ID"}],
		"priors": ["PPI_ID"], "gene_sets": ["GO_ID"], "clinical": ["CLINICAL_ID"]}`,
	Lighter: "Keep fewer features, with top_features, or name fewer libraries.",
	Results: []jobkind.Result{
		jobkind.Table(result.Modules, "Gene modules", "Largest first."),
		jobkind.Table(result.Genes, "Each gene's module", "Every analysed gene, in order of id."),
		jobkind.Table(result.Network, "The neighbour graph within modules",
			"As GraphML, it opens in Cytoscape. The figure shows one module: the first that the filters leave."),
		scoresResult,
		traitsResult,
		enrichment.Result,
		outcomes.Result,
		jobkind.Table(result.GeneSurvivals, "Survival by single genes", "A median split for each gene in a module.").Needing(outcomes.Needs),
		input.PreparedResult,
	},
	Plan:   planCLAM,
	Report: report,
})

type clamJob struct {
	*study.Study
	setup
	request  *model.CLAMRequest
	defaultK bool
	tests    *moduleTests
}

func planCLAM(ctx context.Context, s *study.Study, r *model.CLAMRequest) (plan jobkind.Plan[result.ModuleSummary], err error) {
	j := &clamJob{Study: s, request: r, defaultK: r.Neighbors == 0}
	if j.setup, err = openSetup(ctx, s, &r.ModuleOptions); err != nil {
		return plan, err
	}
	if j.layers, err = input.OpenBatches(ctx, s, j.layers, r.Tables()); err != nil {
		return plan, err
	}
	j.fitNeighbors(smallest(j.layers))
	if err := checkNeighbors(j.layers, r.Neighbors); err != nil {
		return plan, err
	}
	if j.tests, err = planTests(ctx, s, r.ModuleTestOptions, r.Seed, j.layers); err != nil {
		return plan, err
	}
	return jobkind.Plan[result.ModuleSummary]{LiveBytes: j.liveBytes(ctx), Run: j.run}, nil
}

// fitNeighbors shrinks the default k to fit the smallest layer.
func (j *clamJob) fitNeighbors(smallest sized) {
	const usual = 10
	if !j.defaultK {
		return
	}
	before, most := cmp.Or(j.request.Neighbors, usual), smallest.MostFeatures()-1
	if most < before {
		j.Notes.AddCount("fewer_neighbors", fmt.Sprintf("%s is tiny, so every gene has %d neighbours and not %d.", smallest, most, before), 1, nil)
	}
	j.request.Neighbors = min(most, usual)
}

func (j *clamJob) run(ctx context.Context) (summary result.ModuleSummary, err error) {
	layers, err := input.Prepare(j.Stage(ctx, "preparing", 0.2), j.Study, j.layers)
	if err != nil {
		return summary, err
	}
	j.fitNeighbors(smallest(layers))
	f, err := j.search(j.Stage(ctx, "neighbors", 0.55), layers, j.request.Neighbors)
	if err != nil {
		return summary, err
	}
	graph, found, err := f.find(j.Stage(ctx, "memberships", 0.75), j.request.Neighbors, f.prior())
	if err != nil {
		return summary, err
	}
	if summary, err = j.summarize(ctx, f, graph, found); err != nil {
		return summary, err
	}
	summary.Layers = input.Summaries(layers)
	scores, err := j.publishModules(j.Stage(ctx, "scores", 0.8), layers, f, graph, found)
	if err != nil {
		return summary, err
	}
	if err := j.testEnrichment(ctx, f, found); err != nil {
		return summary, err
	}
	if err := j.tests.run(ctx, scores); err != nil {
		return summary, err
	}
	return summary, j.tests.testGeneSurvival(ctx, f, found, scores)
}

func (j *clamJob) summarize(ctx context.Context, f *finder, graph *clam.Graph, found clustering) (result.ModuleSummary, error) {
	moved, err := f.movedByPriors(ctx, j.request.Neighbors, found)
	summary := result.ModuleSummary{ModuleCounts: j.noteLeftOut(graph, found), MovedByPriors: &moved, PriorDigests: digestsOf(j.priors)}
	if j.request.DropNoise {
		summary.NoiseModules = new(len(found.Noise))
	}
	if len(j.libraries) > 0 {
		summary.Strata = new(slices.Max(f.strata()) + 1)
	}
	return summary, err
}

// publishModules takes the values away from the layers, as [input.ZScore] does.
func (j *clamJob) publishModules(
	ctx context.Context, layers []input.Prepared, f *finder, graph *clam.Graph, found clustering,
) (s scores, err error) {
	if err := publishNetwork(study.Quiet(ctx), j.Study, f, graph, found); err != nil {
		return s, err
	}
	if layers, err = input.ZScore(ctx, layers); err != nil {
		return s, err
	}
	if s, err = f.scoreModules(ctx, layers, found); err != nil {
		return s, err
	}
	return s, errors.Join(
		publishMembers(j.Study, f, found, f.centralityOf(graph, found, s)),
		study.PublishEach(j.Study, result.ModuleScores, s.rows))
}

func (j *clamJob) testEnrichment(ctx context.Context, f *finder, found clustering) error {
	if len(j.libraries) == 0 {
		return nil
	}
	ctx = j.Stage(ctx, "enrichment", 0.85)
	testers := f.testers(j.Study)
	return study.PublishEach(j.Study, result.Enrichments, func(add func(...result.Enrichment)) error {
		return enrichment.TestModules(ctx, testers, found.members(), add)
	})
}
