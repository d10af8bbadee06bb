package subtypes

import (
	"context"
	"fmt"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// Classify assigns new patients to a finished job's subtypes.
var Classify = jobkind.Declare(jobkind.Declaration[model.ClassifyRequest, result.ClassifySummary]{
	Name:        model.Classify,
	Title:       "Assign new patients to subtypes",
	Description: "Uses a finished HOPES, SNF or joint job, whose datasets must still exist. The new patients may come from another platform.",
	Example:     `{"job": "HOPES_JOB_ID", "layers": [{"name": "mrna", "dataset": "NEW_MRNA_ID"}]}`,
	Results:     []jobkind.Result{jobkind.Table(result.Predictions, "The subtypes of new patients", "In order of id.")},
	Plan:        planClassify,
	Report:      reportClassify,
})

type classifyJob struct {
	*study.Study
	parent    study.Parent[model.SubtypeOptions, result.SubtypeSummary]
	scale     model.Scale
	trained   input.Cohort
	subtypeOf []int // each trained patient's, from 0
	newcomers input.Cohort
	layerOf   []int // the trained layer behind each of the newcomers'
}

func planClassify(ctx context.Context, s *study.Study, r *model.ClassifyRequest) (none jobkind.Plan[result.ClassifySummary], err error) {
	j := &classifyJob{Study: s, scale: r.Scale}
	j.parent, err = study.OpenParent[model.SubtypeOptions, result.SubtypeSummary](ctx, s, "job", r.Job, model.HOPES, model.SNF, model.Joint)
	if err != nil {
		return none, err
	}
	if err := j.parent.Repeat(func() error { return j.openTrained(ctx) }); err != nil {
		return none, err
	}
	if err := s.UseIDMaps(ctx, r.IDMaps); err != nil {
		return none, err
	}
	layers := make([]input.Layer, len(r.Layers))
	for i, given := range r.Layers {
		if layers[i], err = j.openNewLayer(ctx, fmt.Sprintf("layers[%d]", i), given); err != nil {
			return none, err
		}
	}
	j.newcomers, _ = input.Join(layers, model.AllSamples)
	return jobkind.Plan[result.ClassifySummary]{LiveBytes: j.liveBytes(ctx), Run: j.run}, nil
}

// openTrained opens the parent's layers as it prepared them, with just the patients that it gave a subtype.
func (j *classifyJob) openTrained(ctx context.Context) error {
	layers, err := input.OpenLayers(ctx, j.Study, &j.parent.Request.Layered)
	if err != nil {
		return err
	}
	known, err := study.ReadTable(ctx, j.parent.Results, result.Subtypes)
	if err != nil {
		return err
	}
	patients := make([]string, len(known))
	j.subtypeOf = make([]int, len(known))
	for i, row := range known {
		patients[i], j.subtypeOf[i] = row.Sample, row.Subtype-1
	}
	j.trained = input.JoinTo(input.Repeating(layers, j.parent.Summary.Layers), patients)
	j.trained.Layers, err = input.OpenBatches(ctx, j.Study, j.trained.Layers, j.parent.Request.Tables())
	return err
}

func (j *classifyJob) openNewLayer(ctx context.Context, field string, given model.NewLayer) (input.Layer, error) {
	var names []string
	for _, l := range j.trained.Layers {
		names = append(names, l.Name)
	}
	place := slices.Index(names, given.Name)
	if place < 0 || slices.Contains(j.layerOf, place) {
		return input.Layer{}, problem.Invalid("%s.name: give each of the job's layers at most once, by its name. They are %s.",
			field, problem.List(names, len(names)))
	}
	j.layerOf = append(j.layerOf, place)
	trained := j.trained.Layers[place]
	l, err := input.OpenNewLayer(ctx, j.Study, field+".dataset", given.Dataset, trained)
	if err != nil {
		return l, err
	}
	// Which features the job kept shows only after preparation, but their number is known.
	return l, checkCoverage(l, trained.Features.Shared(l.Features), trained.Features, j.parent.Summary.Layers[place].Features)
}

func (j *classifyJob) run(ctx context.Context) (summary result.ClassifySummary, err error) {
	var trained []input.Prepared
	err = j.parent.Repeat(func() (err error) {
		trained, err = input.Prepare(j.Stage(ctx, "preparing", 0.4), j.Study, order.Pick(j.trained.Layers, j.layerOf))
		return err
	})
	if err != nil {
		return summary, err
	}
	summary.Layers, summary.Structure = input.Summaries(trained), j.parent.Summary.Structure
	stage := j.Stage(ctx, "aligning", 0.6)
	var layers []alignment
	for i := range trained {
		a, err := j.align(study.Quiet(stage), i, trained[i])
		if err != nil {
			return summary, err
		}
		summary.Layers[i].Samples, summary.Scales = len(a.newcomers.Patients), append(summary.Scales, a.summary)
		if len(a.newcomers.Patients) > 0 {
			layers = append(layers, a)
		}
	}
	if len(layers) == 0 {
		return summary, problem.New(problem.UnusableData, "No new patient has values for at least half of the shared features in any layer.")
	}
	votes, voters, err := j.vote(j.Stage(ctx, "voting", 0.95), layers)
	if err != nil {
		return summary, err
	}
	rows := count(j.newcomers.Patients, votes, voters)
	study.Publish(j.Study, result.Predictions, rows)
	summary.Patients, summary.Sizes = len(rows), make([]int, votes.Columns)
	for _, row := range rows {
		summary.Sizes[row.Subtype-1]++
	}
	return summary, nil
}
