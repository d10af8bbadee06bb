package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// A ClassifyRequest asks for the subtypes of new patients.
type ClassifyRequest struct {
	Name   string     `json:"name" required:"false" maxLength:"200" doc:"Yours, to find it by. By default, the kind."`
	Job    string     `json:"job" doc:"The id of a HOPES or SNF job that has succeeded."`
	Layers []NewLayer `json:"layers" minItems:"1" doc:"Any of that job's layers."`
}

// A NewLayer holds new patients' values for one of a job's layers.
type NewLayer struct {
	Name    string `json:"name" doc:"The layer's name in the job." example:"mrna"`
	Dataset string `json:"dataset" doc:"The id of a matrix, on the same scale as the job's was when it was uploaded."`
}

type classifyPipeline struct {
	*Study
	parent    parent
	options   SubtypeOptions // the parent's
	trained   cohort
	newcomers cohort
	layerOf   []int // the trained layer behind each of the newcomers'
}

// Plan implements [Request].
func (r *ClassifyRequest) Plan(ctx context.Context, s *Study) (_ Plan, err error) {
	p := &classifyPipeline{Study: s}
	if p.parent, err = findParent(ctx, s, r.Job, &p.options, KindHOPES, KindSNF); err != nil {
		return Plan{}, err
	}
	err = p.parent.replan(func() error {
		layers, err := s.openLayers(ctx, &p.options.Common)
		if err == nil {
			p.trained, _ = join(layers, p.options.SampleMode)
		}
		return err
	})
	if err != nil {
		return Plan{}, err
	}
	layers := make([]*layer, len(r.Layers))
	for i, given := range r.Layers {
		if layers[i], err = p.openNewLayer(ctx, fmt.Sprintf("layers[%d]", i), given); err != nil {
			return Plan{}, err
		}
	}
	p.newcomers, _ = join(layers, AllSamples)
	r.Name = cmp.Or(r.Name, string(KindClassify))
	return Plan{Name: r.Name, MemoryBytes: p.memory(), Run: p.run}, nil
}

func (p *classifyPipeline) openNewLayer(ctx context.Context, field string, given NewLayer) (*layer, error) {
	var names []string
	for _, l := range p.trained.layers {
		names = append(names, l.Name)
	}
	place := slices.Index(names, given.Name)
	if place < 0 || slices.Contains(p.layerOf, place) {
		return nil, invalid("%s.name: give each of the job's layers at most once, by its name. They are %s.", field, problem.List(names, len(names)))
	}
	p.layerOf = append(p.layerOf, place)
	trained := p.trained.layers[place]
	spec := trained.Layer
	spec.Dataset = given.Dataset
	l, err := p.openLayer(ctx, field+".dataset", spec)
	if err != nil {
		return nil, err
	}
	// Which features the job kept shows only after preparation, but their number is known.
	return l, l.checkCoverage(trained, p.parent.summary.Layers[place].Features)
}

func (l *layer) checkCoverage(trained *layer, used int) error {
	if shared := trained.features.count(l.features.keys); 2*shared < used {
		return problem.New(problem.UnmatchedIDs, "%s of the new patients has %d of the job's %d features, but needs at least half. It has %s, while the job has %s.%s",
			l, shared, used, examples(l.features.names), examples(trained.features.names),
			transposeHint([]*layer{l}, func(*layer) bool { return 2*trained.features.count(l.matrix.Samples) >= used }))
	}
	return nil
}

func (p *classifyPipeline) run(ctx context.Context) error {
	err := p.parent.replan(func() error { return p.prepare(p.Stage(ctx, "preparing", 0.4), pick(p.trained.layers, p.layerOf)) })
	if err != nil {
		return err
	}
	known, err := parentTable(ctx, p.parent, result.Subtypes)
	if err != nil {
		return err
	}
	subtypeOf := make([]int, len(known))
	for i, patient := range known {
		subtypeOf[i] = patient.Subtype - 1
	}
	ctx = p.Stage(ctx, "voting", 0.95)
	votes, voters := kernel.NewMatrix[float64](len(p.newcomers.patients), slices.Max(subtypeOf)+1), make([][]string, len(p.newcomers.patients))
	for i, l := range p.newcomers.layers {
		values, measured, err := p.project(quiet(ctx), l, p.trained.layers[p.layerOf[i]])
		if err != nil {
			return err
		}
		cast, err := fusion.Vote(parallel.Part(ctx, i, len(p.layerOf)), p.trained.fusionLayer(p.layerOf[i]), subtypeOf, votes.Columns, p.options.kernel(), values)
		if err != nil {
			return err
		}
		for _, column := range measured {
			patient := p.newcomers.members[i][column]
			floats.Add(votes.Row(patient), cast.Row(column))
			voters[patient] = append(voters[patient], l.Name)
		}
	}
	return p.publishPredictions(votes, voters)
}

// project prepares new patients as the job's were. It also returns those that have enough values to vote.
func (p *classifyPipeline) project(ctx context.Context, l, trained *layer) (values kernel.Matrix[float64], measured []int, err error) {
	used, transform := trained.features.size(), trained.prepared.Transform
	if err := l.checkCoverage(trained, used); err != nil {
		return values, nil, err
	}
	values, looksLike, err := preprocess.Project(ctx, p.rows(l), transform, l.Duplicates, trained.features.findAll(l.features.keys), used)
	if err != nil {
		return values, nil, l.explain(err)
	}
	if trained.Transform == preprocess.Auto && (looksLike == preprocess.None) != (transform == preprocess.None) {
		p.Notes.AddCount("different_scale", fmt.Sprintf("%s got the job's transform, %s, but on its own would get %s. If one file is logged and the other is not, these predictions are wrong.", l, transform, looksLike), 1, nil)
	}
	gaps, total := make([]int, values.Columns), 0
	for at, v := range values.Data {
		if math.IsNaN(v) {
			gaps[at%values.Columns]++
		}
	}
	var sparse []string
	for column, count := range gaps {
		if 2*count > used {
			sparse = append(sparse, l.samples[column])
		} else {
			measured, total = append(measured, column), total+count
		}
	}
	p.Notes.AddCount("imputed_values", fmt.Sprintf("%s: gaps and absent features took the mean of the job's patients.", l), total, nil)
	p.noteSamples("too_few_values", fmt.Sprintf("%s has values for under half of the job's features in these samples, so it does not vote for them.", l), sparse)
	p.Summary.Layers[slices.IndexFunc(p.Summary.Layers, func(s result.LayerSummary) bool { return s.Name == l.Name })].Samples = len(measured)
	return values, measured, nil
}

func (p *classifyPipeline) publishPredictions(votes kernel.Matrix[float64], voters [][]string) error {
	var rows []result.Prediction
	p.Summary.Sizes = make([]int, votes.Columns)
	for i, sample := range p.newcomers.patients {
		if len(voters[i]) > 0 {
			shares := votes.Row(i)
			floats.Scale(1/float64(len(voters[i])), shares)
			p.Summary.Sizes[floats.MaxIdx(shares)]++
			rows = append(rows, result.Prediction{Sample: sample, Subtype: floats.MaxIdx(shares) + 1, Votes: numbers(shares), Layers: voters[i]})
		}
	}
	if len(rows) == 0 {
		return problem.New(problem.UnusableData, "No new patient has values for at least half of the job's features in any layer.")
	}
	p.Summary.Patients = len(rows)
	publish(p.Study, result.Predictions, rows)
	return nil
}
