package modules

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/evaluate"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// wasPrior reports whether the library shaped the modules, and so must not grade them whole.
func (j *evaluationJob) wasPrior(library model.Dataset) bool {
	return j.parent.Results != nil && slices.ContainsFunc(j.parent.Job.Inputs, func(read model.Input) bool {
		return read.SHA256 == library.SHA256 && slices.Contains(j.parent.Request.Priors, read.ID)
	})
}

// planRerun opens the parent's layers and priors, with the preparation that it recorded, if one of
// the known libraries was a prior.
func (j *evaluationJob) planRerun(ctx context.Context) error {
	needed := false
	for i, id := range j.request.Known {
		library, err := j.Dataset(ctx, fmt.Sprintf("known[%d]", i), id, dataset.KindGeneSets, dataset.KindInteractions)
		if err != nil {
			return err
		}
		needed = needed || j.wasPrior(library)
	}
	if !needed {
		return nil
	}
	options := j.parent.Request.ModuleOptions
	options.GeneSets = nil
	return j.parent.Repeat(func() error {
		rerun, err := openSetup(ctx, j.Study, &options)
		if err != nil {
			return err
		}
		j.rerun = &rerun
		layers := input.Repeating(rerun.layers, j.parent.Summary.Layers)
		rerun.layers, err = input.OpenBatches(ctx, j.Study, layers, j.parent.Request.Tables())
		return err
	})
}

// checkHoldOut refuses a library whose sets are not numbered as those of the prior that it is.
func (j *evaluationJob) checkHoldOut() error {
	if j.rerun == nil {
		return nil
	}
	for _, prior := range j.rerun.priors {
		if slices.ContainsFunc(j.known, func(l *input.Library) bool { return l.SameAs(prior) && !slices.EqualFunc(l.Sets, prior.Sets, sameName) }) {
			return problem.Invalid("known: the file of the prior %s was uploaded in another form too, so its sets cannot be held out. "+
				"Name the prior's own dataset.", problem.Quote(prior.Name))
		}
	}
	return nil
}

func sameName(a, b dataset.GeneSet) bool { return a.Name == b.Name }

func (j *evaluationJob) searchAgain(ctx context.Context) (*finder, []result.LayerSummary, error) {
	var layers []input.Prepared
	err := j.parent.Repeat(func() (err error) {
		layers, err = input.Prepare(j.Stage(ctx, "preparing", 0.1), j.Study, j.rerun.layers)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	f, err := j.rerun.search(j.Stage(ctx, "neighbors", 0.2), layers, j.parent.Request.Neighbors)
	return f, input.Summaries(layers), err
}

// crossValidate reruns CLAM with each fold of the library left out of the priors, and scores on that
// fold. Modules and sets are both numbered by the rerun's own genes.
func (j *evaluationJob) crossValidate(ctx context.Context, f *finder, l *input.Library) (rows []result.Evaluation, err error) {
	sets := f.priors[slices.IndexFunc(f.priors, l.SameAs)].SetsWithin(f.genes) // as the parent translated them
	var raw, normalized []evaluate.Scores
	var overall float64
	var lastReason error
	for fold, heldOut := range evaluate.Folds(len(sets), j.request.Folds, j.request.Seed) {
		part := parallel.Part(ctx, fold, j.request.Folds)
		_, found, err := f.find(study.Quiet(part), j.parent.Request.Neighbors, f.priorWithout(l, heldOut))
		if err != nil {
			return nil, err
		}
		scores, reason := j.score(part, f.genes, found.members(), order.Pick(sets, heldOut))
		if reason == nil {
			raw, normalized = append(raw, scores.Scores), append(normalized, scores.Normalized)
			overall += scores.Overall
		}
		rows, lastReason = append(rows, evaluationRow(l, fold+1, scores, reason)), reason
	}
	if len(raw) > 0 {
		lastReason = nil
	}
	mean := evaluate.Result{Scores: evaluate.Mean(raw), Normalized: evaluate.Mean(normalized), Overall: overall / float64(len(raw))}
	return append(rows, evaluationRow(l, 0, mean, lastReason)), ctx.Err()
}
