package modules

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preservation"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// Preservation looks for a job's modules in a new cohort.
var Preservation = jobkind.Declare(jobkind.Declaration[model.PreservationRequest, result.PreservationSummary]{
	Name:        model.Preservation,
	Title:       "Test whether modules hold in a new cohort",
	Description: "The modules are a CLAM job's. They are also scored in the new cohort, and tested against its traits and survival.",
	Example:     `{"job": "CLAM_JOB_ID", "layers": [{"dataset": "NEW_MRNA_ID"}]}`,
	Results: []jobkind.Result{
		jobkind.Table(result.Preservations, "The preservation of each module", "For each layer that has at least five of its genes."),
		scoresResult,
		traitsResult,
		outcomes.Result,
		input.PreparedResult,
	},
	Plan:   planPreservation,
	Report: reportPreservation,
})

type preservationJob struct {
	*study.Study
	first   foundModules
	names   []string              // of its genes, as this request's maps translate them
	earlier []result.LayerSummary // its layers
	layers  []input.Layer
	tests   *moduleTests
	seed    uint64
}

func planPreservation(
	ctx context.Context, s *study.Study, r *model.PreservationRequest,
) (plan jobkind.Plan[result.PreservationSummary], err error) {
	j := &preservationJob{Study: s, seed: r.Seed}
	parent, err := study.OpenParent[model.CLAMRequest, result.ModuleSummary](ctx, s, "job", r.Job, model.CLAM)
	if err != nil {
		return plan, err
	}
	if j.first, err = readModules(ctx, parent); err != nil {
		return plan, err
	}
	if len(j.first.modules) == 0 {
		return plan, problem.Invalid("job: that job found no modules.")
	}
	if !slices.ContainsFunc(j.first.kme, func(kme result.Number) bool { return !kme.IsNull() }) {
		return plan, problem.Invalid("job: no gene of that job has a kme. If an older release of Nacre ran it, run it again.")
	}
	j.earlier = parent.Summary.Layers
	if j.layers, err = input.OpenLayers(ctx, s, &r.Layered); err != nil {
		return plan, err
	}
	if j.layers, err = input.OpenBatches(ctx, s, j.layers, r.Tables()); err != nil {
		return plan, err
	}
	j.names = s.Translate(j.first.genes.Names).Symbols
	if err := j.checkSharedGenes(); err != nil {
		return plan, err
	}
	if j.tests, err = planTests(ctx, s, r.ModuleTestOptions, r.Seed, j.layers); err != nil {
		return plan, err
	}
	return jobkind.Plan[result.PreservationSummary]{LiveBytes: j.liveBytes(ctx), Run: j.run}, nil
}

func (j *preservationJob) run(ctx context.Context) (summary result.PreservationSummary, err error) {
	layers, err := j.prepare(j.Stage(ctx, "preparing", 0.15))
	if err != nil {
		return summary, err
	}
	s := scores{}
	if s.layers, err = input.ZScore(ctx, layers); err != nil {
		return summary, err
	}
	var rows []result.Preservation
	testing := j.Stage(ctx, "preservation", 0.8)
	for i, l := range s.layers {
		modules, pool := j.modulesIn(i, l)
		tested, err := j.test(parallel.Part(testing, i, len(layers)), l, modules, pool)
		if err != nil {
			return summary, err
		}
		s.modules, rows = append(s.modules, modules...), append(rows, tested...)
	}
	slices.SortStableFunc(rows, func(a, b result.Preservation) int { return a.Module - b.Module })
	study.Publish(j.Study, result.Preservations, rows)
	if err := s.compute(j.Stage(ctx, "scores", 0.85)); err != nil {
		return summary, err
	}
	if err := study.PublishEach(j.Study, result.ModuleScores, s.rows); err != nil {
		return summary, err
	}
	return j.summarize(rows, s.layers), j.tests.run(ctx, s)
}

func (j *preservationJob) test(ctx context.Context, l input.Prepared, modules []scoredModule, pool []int) ([]result.Preservation, error) {
	signed := make([]preservation.Module, len(modules))
	for i, m := range modules {
		signed[i] = preservation.Module{Rows: m.rows, KME: m.firstKME}
	}
	found, err := preservation.Test(ctx, l.Values, signed, pool, j.seed)
	rows := make([]result.Preservation, len(found))
	for i, f := range found {
		rows[i] = result.Preservation{
			Module: modules[i].module + 1, Layer: l.Name, Genes: len(modules[i].rows),
			Density: result.Number(f.Density.Value), Connectivity: result.Number(f.Connectivity.Value),
			ZDensity: result.Number(f.Density.Z), ZConnectivity: result.Number(f.Connectivity.Z), ZSummary: result.Number(f.Summary()),
		}
	}
	return rows, err
}

// summarize counts each module once, by its best layer.
func (j *preservationJob) summarize(rows []result.Preservation, layers []input.Prepared) result.PreservationSummary {
	over := func(least result.Number) int {
		passed := slices.DeleteFunc(slices.Clone(rows), func(r result.Preservation) bool { return !(r.ZSummary > least) })
		return len(slices.CompactFunc(passed, func(a, b result.Preservation) bool { return a.Module == b.Module }))
	}
	return result.PreservationSummary{
		Modules: len(j.first.modules), Tested: over(result.Number(math.Inf(-1))),
		Preserved: over(result.WeakPreservation), Strong: over(result.StrongPreservation), Layers: input.Summaries(layers),
	}
}
