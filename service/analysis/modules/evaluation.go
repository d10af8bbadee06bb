package modules

import (
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/evaluate"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// Evaluation scores modules against known ones.
var Evaluation = jobkind.Declare(jobkind.Declaration[model.EvaluationRequest, result.EvaluationSummary]{
	Name:        model.Evaluation,
	Title:       "Score modules against known ones",
	Description: "The modules are a CLAM job's, or any other tool's as gene sets.",
	Example:     `{"job": "CLAM_JOB_ID", "known": ["KEGG_ID"]}`,
	Results: []jobkind.Result{
		jobkind.Table(result.Evaluations, "Scores against known modules", "A library that was a prior has a row for each fold, and then their mean."),
	},
	Plan:   planEvaluation,
	Report: reportEvaluation,
})

type evaluationJob struct {
	*study.Study
	request *model.EvaluationRequest
	known   []*input.Library
	genes   input.Genes
	found   [][]int

	parent  clamParent // zero for another tool's modules
	digests []string   // of the parent's priors
	rerun   *setup     // nil unless a library is cross-validated
}

func planEvaluation(ctx context.Context, s *study.Study, r *model.EvaluationRequest) (plan jobkind.Plan[result.EvaluationSummary], err error) {
	if (r.Job == "") == (r.Modules == "") || r.Job != "" && r.Universe != nil {
		return plan, problem.Invalid("Give either job, or modules with an optional universe.")
	}
	j := &evaluationJob{Study: s, request: r}
	open := j.openModules
	if r.Job != "" {
		open = j.openJob
	}
	if err := open(ctx); err != nil {
		return plan, err
	}
	if err := input.MatchLibraries(s, "The library", j.known, j.genes, nil); err != nil {
		return plan, err
	}
	return jobkind.Plan[result.EvaluationSummary]{LiveBytes: j.liveBytes(ctx), Run: j.run}, nil
}

// openKnown comes after any rerun is planned, which must not see this request's id maps.
func (j *evaluationJob) openKnown(ctx context.Context, implied ...*dataset.IDMap) (err error) {
	if err := j.UseIDMaps(ctx, j.request.IDMaps, implied...); err != nil {
		return err
	}
	j.known, err = input.OpenLibraries(ctx, j.Study, "known", j.request.Known)
	return err
}

func (j *evaluationJob) openModules(ctx context.Context) error {
	if err := j.openKnown(ctx); err != nil {
		return err
	}
	modules, err := input.OpenLibrary(ctx, j.Study, "modules", j.request.Modules)
	if err != nil {
		return err
	}
	universe := modules.Genes
	if j.request.Universe != nil {
		universe = j.Translate(j.request.Universe).Symbols
	}
	j.genes = input.GenesOf(universe)
	j.found = slices.DeleteFunc(modules.SetsWithin(j.genes), func(module []int) bool { return len(module) == 0 })
	return input.MatchLibraries(j.Study, "The modules", []*input.Library{modules}, j.genes, nil)
}

func (j *evaluationJob) openJob(ctx context.Context) (err error) {
	j.parent, err = study.OpenParent[model.CLAMRequest, result.ModuleSummary](ctx, j.Study, "job", j.request.Job, model.CLAM)
	if err != nil {
		return err
	}
	first, err := readModules(ctx, j.parent)
	if err != nil {
		return err
	}
	j.genes, j.found = first.genes, first.modules
	if err := j.planRerun(ctx); err != nil {
		return err
	}
	if err := j.parent.Repeat(func() error { return j.UseIDMaps(ctx, j.parent.Request.IDMaps) }); err != nil {
		return err
	}
	if err := j.openKnown(ctx, first.sourceMap()); err != nil {
		return err
	}
	j.translateModules()
	return j.checkHoldOut()
}

// translateModules gives the parent's genes the symbols of this request's maps. Some may then meet.
func (j *evaluationJob) translateModules() {
	translation := j.Translate(j.genes.Names)
	if len(j.request.IDMaps) == 0 || translation.Maps == 0 {
		return
	}
	var numbers []int
	j.genes, numbers = input.IndexGenes(translation.Symbols)
	for i, module := range j.found {
		j.found[i] = slices.Compact(slices.Sorted(slices.Values(order.Pick(numbers, module))))
	}
}

func (j *evaluationJob) run(ctx context.Context) (summary result.EvaluationSummary, err error) {
	var f *finder
	if j.rerun != nil {
		if f, summary.Layers, err = j.searchAgain(ctx); err != nil {
			return summary, err
		}
	}
	ctx = j.Stage(ctx, "scoring", 0.98)
	byLibrary := make([][]result.Evaluation, len(j.known))
	for i, l := range j.known {
		part := parallel.Part(ctx, i, len(j.known))
		if j.wasPrior(l) {
			byLibrary[i], err = j.crossValidate(part, f, l)
		} else {
			byLibrary[i], err = j.scoreWhole(part, l)
		}
		if err != nil {
			return summary, err
		}
	}
	study.Publish(j.Study, result.Evaluations, slices.Concat(byLibrary...))
	assigned := slices.Compact(slices.Sorted(slices.Values(slices.Concat(j.found...))))
	summary.ModuleCounts = result.ModuleCounts{Genes: j.genes.Size(), Modules: len(j.found), Unassigned: j.genes.Size() - len(assigned)}
	summary.Overall = byLibrary[0][len(byLibrary[0])-1].Overall
	return summary, nil
}

func (j *evaluationJob) score(ctx context.Context, genes input.Genes, found, known [][]int) (evaluate.Result, error) {
	return evaluate.Modules(ctx, genes.Size(), found, known, evaluate.Options{Shuffles: j.request.Shuffles, Seed: j.request.Seed})
}

func (j *evaluationJob) scoreWhole(ctx context.Context, l *input.Library) ([]result.Evaluation, error) {
	scores, reason := j.score(ctx, j.genes, j.found, l.SetsWithin(j.genes))
	return []result.Evaluation{evaluationRow(l, 0, scores, reason)}, ctx.Err()
}

func evaluationRow(l *input.Library, fold int, r evaluate.Result, reason error) result.Evaluation {
	row := result.Evaluation{Library: l.Name, LibraryID: l.ID, Fold: result.Label(fold)}
	if reason != nil {
		r = evaluate.Result{Scores: evaluate.Mean(nil), Normalized: evaluate.Mean(nil), Overall: math.NaN()}
		row.Reason = result.Text(reason.Error())
	} else if result.Number(r.Overall).IsNull() {
		row.Reason = "there is no baseline: no shuffles were made, or they all scored 0"
	}
	row.Recovery, row.RecoveryNormalized = result.Number(r.Scores.Recovery), result.Number(r.Normalized.Recovery)
	row.Relevance, row.RelevanceNormalized = result.Number(r.Scores.Relevance), result.Number(r.Normalized.Relevance)
	row.Recall, row.RecallNormalized = result.Number(r.Scores.Recall), result.Number(r.Normalized.Recall)
	row.Precision, row.PrecisionNormalized = result.Number(r.Scores.Precision), result.Number(r.Normalized.Precision)
	row.Overall = result.Number(r.Overall)
	return row
}
