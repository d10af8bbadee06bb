package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/evaluate"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// An EvaluationRequest asks how well some modules agree with known ones.
type EvaluationRequest struct {
	Name     string   `json:"name" required:"false" maxLength:"200" doc:"Yours, to find it by. By default, the kind."`
	Job      string   `json:"job,omitempty" doc:"The id of a CLAM job that has succeeded. Give this or modules."`
	Modules  string   `json:"modules,omitempty" doc:"The id of a gene-sets dataset with any tool's modules. They may overlap."`
	Universe []string `json:"universe,omitempty" minItems:"1" doc:"With modules: all genes that were analysed. By default, those in the modules."`
	Known    []string `json:"known" minItems:"1" maxItems:"100" uniqueItems:"true" doc:"The ids of libraries. One that was a prior of the job is cross-validated."`
	Shuffles int      `json:"shuffles" required:"false" default:"500" minimum:"0" maximum:"100000" doc:"Permutations of the gene names, for the normalised scores."`
	Folds    int      `json:"folds" required:"false" default:"5" minimum:"2" maximum:"100"`
	Seed     uint64   `json:"seed" required:"false" default:"1" maximum:"9007199254740991"`
}

type evaluationPipeline struct {
	*Study
	request *EvaluationRequest
	known   []*library
	genes   geneIndex
	found   [][]int

	// Only for cross-validation.
	parent parent
	clam   CLAMRequest
	finder *moduleFinder
}

// Plan implements [Request].
func (r *EvaluationRequest) Plan(ctx context.Context, s *Study) (_ Plan, err error) {
	if (r.Job == "") == (r.Modules == "") || r.Job != "" && r.Universe != nil {
		return Plan{}, invalid("Give either job, or modules with an optional universe.")
	}
	p := &evaluationPipeline{Study: s, request: r}
	if p.known, err = s.openLibraries(ctx, "known", r.Known, false); err != nil {
		return Plan{}, err
	}
	open := p.openModules
	if r.Job != "" {
		open = p.openJob
	}
	if err := open(ctx); err != nil {
		return Plan{}, err
	}
	r.Name = cmp.Or(r.Name, string(KindEvaluation))
	return Plan{Name: r.Name, MemoryBytes: p.memory(ctx), Run: p.run}, s.matchLibraries("The library", p.known, p.genes, nil)
}

func (p *evaluationPipeline) openModules(ctx context.Context) error {
	modules, err := p.openLibrary(ctx, "modules", p.request.Modules, false)
	if err != nil {
		return err
	}
	if p.genes = indexGenes(modules.genes); p.request.Universe != nil {
		p.genes = indexGenes(p.request.Universe)
	}
	p.found = slices.DeleteFunc(modules.setsWithin(p.genes), func(module []int) bool { return len(module) == 0 })
	return p.matchLibraries("The modules", []*library{modules}, p.genes, nil)
}

func (p *evaluationPipeline) openJob(ctx context.Context) (err error) {
	if p.parent, err = findParent(ctx, p.Study, p.request.Job, &p.clam, KindCLAM); err != nil {
		return err
	}
	rows, err := parentTable(ctx, p.parent, result.Genes)
	if err != nil {
		return err
	}
	if p.genes.keys, err = parentTable(ctx, p.parent, result.GeneKeys); err != nil {
		return err
	}
	p.found = make([][]int, p.parent.summary.Modules)
	for gene, row := range rows {
		if p.genes.names = append(p.genes.names, row.Gene); row.Module > 0 {
			p.found[row.Module-1] = append(p.found[row.Module-1], gene)
		}
	}
	if !slices.ContainsFunc(p.known, p.wasPrior) {
		return nil
	}
	p.clam.GeneSets = nil
	err = p.parent.replan(func() (err error) {
		p.finder, err = p.planModules(ctx, &p.clam.Common, p.clam.ModuleOptions)
		return err
	})
	if err != nil {
		return err
	}
	for _, prior := range p.finder.priors {
		if slices.ContainsFunc(p.known, func(l *library) bool { return l.sameAs(prior) && !slices.EqualFunc(l.sets, prior.sets, sameName) }) {
			return invalid("known: the file of the prior %s was uploaded in another form too, so its sets cannot be held out. Name the prior's own dataset.", problem.Quote(prior.Name))
		}
	}
	return nil
}

func sameName(a, b dataset.GeneSet) bool { return a.Name == b.Name }

// wasPrior reports whether the library shaped the modules, and so must not grade them whole.
func (p *evaluationPipeline) wasPrior(l *library) bool {
	return slices.ContainsFunc(p.parent.inputs, func(input Input) bool {
		return input.SHA256 == l.SHA256 && slices.Contains(p.clam.Priors, input.ID)
	})
}

func (p *evaluationPipeline) run(ctx context.Context) error {
	if p.finder != nil {
		if err := p.parent.replan(func() error { return p.prepare(p.Stage(ctx, "preparing", 0.1), p.finder.layers) }); err != nil {
			return err
		}
		if err := p.finder.search(p.Stage(ctx, "neighbors", 0.2), p.clam.Neighbors); err != nil {
			return err
		}
	}
	ctx = p.Stage(ctx, "scoring", 0.98)
	var rows []result.Evaluation
	for i, l := range p.known {
		score := p.scoreWhole
		if p.wasPrior(l) {
			score = p.crossValidate
		}
		more, err := score(parallel.Part(ctx, i, len(p.known)), l)
		if err != nil {
			return err
		}
		if rows = append(rows, more...); i == 0 {
			p.Summary.Overall = new(rows[len(rows)-1].Overall)
		}
	}
	assigned := slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.found...))))
	p.Summary.Genes, p.Summary.ModuleSummary = p.genes.size(), &result.ModuleSummary{Modules: len(p.found), Unassigned: p.genes.size() - len(assigned)}
	publish(p.Study, result.Evaluations, rows)
	return nil
}

func (p *evaluationPipeline) score(ctx context.Context, found, known [][]int) (evaluate.Result, error) {
	return evaluate.Modules(ctx, p.genes.size(), found, known, evaluate.Options{Shuffles: p.request.Shuffles, Seed: p.request.Seed})
}

func (p *evaluationPipeline) scoreWhole(ctx context.Context, l *library) ([]result.Evaluation, error) {
	scores, reason := p.score(ctx, p.found, l.setsWithin(p.genes))
	return []result.Evaluation{evaluationRow(l, 0, scores, reason)}, ctx.Err()
}

// crossValidate reruns CLAM with each fold of the library left out of the priors, and scores on that fold.
func (p *evaluationPipeline) crossValidate(ctx context.Context, l *library) (rows []result.Evaluation, err error) {
	sets := l.setsWithin(p.genes)
	var raw, normalized []evaluate.Scores
	var overall float64
	var reason error
	for fold, heldOut := range evaluate.Folds(len(sets), p.request.Folds, p.request.Seed) {
		ctx := parallel.Part(ctx, fold, p.request.Folds)
		_, partition, err := p.finder.partition(quiet(ctx), p.clam.Neighbors, p.finder.prior(l, heldOut))
		if err != nil {
			return nil, err
		}
		var scores evaluate.Result
		if scores, reason = p.score(ctx, moduleGenes(partition), pick(sets, heldOut)); reason == nil {
			raw, normalized, overall = append(raw, scores.Scores), append(normalized, scores.Normalized), overall+scores.Overall
		}
		rows = append(rows, evaluationRow(l, fold+1, scores, reason))
	}
	if len(raw) > 0 {
		reason = nil
	}
	mean := evaluate.Result{Scores: evaluate.Mean(raw), Normalized: evaluate.Mean(normalized), Overall: overall / float64(len(raw))}
	return append(rows, evaluationRow(l, 0, mean, reason)), ctx.Err()
}

func evaluationRow(l *library, fold int, r evaluate.Result, reason error) result.Evaluation {
	row := result.Evaluation{Library: l.Name, LibraryID: l.ID, Fold: result.Label(fold)}
	if reason != nil {
		r, row.Reason = evaluate.Result{Scores: evaluate.Mean(nil), Normalized: evaluate.Mean(nil), Overall: math.NaN()}, result.Text(reason.Error())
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
