package modules

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/evaluate"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// wasPrior reports whether the library shaped the modules, and so must not grade them whole.
func (j *evaluationJob) wasPrior(l *input.Library) bool {
	sameFile := func(read model.Input) bool {
		return read.SHA256 == l.SHA256 && slices.Contains(j.parent.Request.Priors, read.ID)
	}
	return j.parent.Results != nil && (slices.ContainsFunc(j.parent.Job.Inputs, sameFile) || slices.Contains(j.digests, l.Digest()))
}

// findDigests reads those priors that still exist, if the parent recorded no digest.
func (j *evaluationJob) findDigests(ctx context.Context, aside *study.Study) error {
	j.digests = j.parent.Summary.PriorDigests
	if j.digests != nil {
		return nil
	}
	for _, id := range j.parent.Request.Priors {
		priors, err := input.OpenPriors(ctx, aside, "job", []string{id})
		if err != nil && problem.CodeOf(err) != problem.NotFound {
			return err
		}
		j.digests = append(j.digests, digestsOf(priors)...)
	}
	return nil
}

// planRerun opens the parent's layers and priors, with the preparation that it recorded, if one of
// the known libraries was a prior.
func (j *evaluationJob) planRerun(ctx context.Context) error {
	if len(j.parent.Request.Priors) == 0 {
		return nil
	}
	aside := j.parent.Study() // what is only compared is no input
	defer aside.Close()
	if err := j.findDigests(ctx, aside); err != nil {
		return err
	}
	known, err := input.OpenLibraries(ctx, aside, "known", j.request.Known)
	if err != nil || !slices.ContainsFunc(known, j.wasPrior) {
		return err
	}
	options := j.parent.Request.ModuleOptions
	options.GeneSets, options.DropNoise = nil, j.parent.Summary.NoiseModules != nil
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

// checkHoldOut refuses a library that is a prior's file, but was read as other sets.
func (j *evaluationJob) checkHoldOut() error {
	if j.rerun == nil {
		return nil
	}
	for _, prior := range j.rerun.priors {
		if slices.ContainsFunc(j.known, func(l *input.Library) bool { return l.SameAs(prior) && l.Digest() != prior.Digest() }) {
			return problem.Invalid("known: the file of the prior %s was uploaded in another form too, so its sets cannot be held out. "+
				"Name the prior's own dataset.", problem.Quote(prior.Name))
		}
	}
	return nil
}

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
	place := slices.IndexFunc(f.priors, l.SameAs)
	prior, sets := f.priors[place], f.regulators[place] // as the parent ordered and translated them
	var raw, normalized []evaluate.Scores
	var overall float64
	var lastReason error
	for fold, heldOut := range evaluate.Folds(len(sets), j.request.Folds, j.request.Seed) {
		part := parallel.Part(ctx, fold, j.request.Folds)
		_, found, err := f.find(study.Quiet(part), j.parent.Request.Neighbors, f.priorWithout(prior, heldOut))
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
