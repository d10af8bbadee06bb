package input

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// PreparedResult declares the matrices that a job analysed. The job need do nothing for it, but have
// the fields of [model.Layered] in its request, and the layers' [Summaries] in its summary.
var PreparedResult = jobkind.Result{
	Name:  result.Prepared,
	Title: "A layer as it was analysed",
	Description: "Before any z-scoring. It is computed again from the choices in the job's summary, " +
		"so the job's datasets must still exist.",
	Layer:    "The layer's name. A job with one layer needs none.",
	Open:     openPrepared,
	Unlisted: true,
}

// These are the parts that the requests, and the summaries, of all jobs with layers share.
type (
	layeredRequest struct {
		model.Layered[model.Layer]
		model.ClinicalTables
	}
	layeredSummary struct {
		Layers []result.LayerSummary `json:"layers"`
	}
	layeredJob = study.Parent[layeredRequest, layeredSummary]
)

func openPrepared(ctx context.Context, job *study.Results, name string) (none result.Matrix, err error) {
	s := job.Study()
	parent, err := study.OpenParent[layeredRequest, layeredSummary](ctx, s, "prepared", job.Job.ID, job.Job.Kind)
	if err != nil {
		return none, err
	}
	place := 0
	if name != "" || len(parent.Summary.Layers) != 1 {
		if place, err = job.FindLayer(name); err != nil {
			return none, err
		}
	}
	layers, columns, err := reopen(ctx, s, parent)
	if problem.CodeOf(err) == problem.NotFound {
		return none, problem.New(problem.NotFound, "This matrix is computed from the job's datasets, and one has been deleted. (%v)", err)
	}
	if err != nil {
		return none, err
	}
	wanted := layers[place : place+1]
	held, preparing := LayerBytes(wanted)
	if err := s.Reserve(ctx, held+preparing); err != nil {
		return none, err
	}
	prepared, err := Prepare(ctx, s, wanted)
	if err != nil {
		return none, err
	}
	return prepared[0].matrix(columns[place]), nil
}

// reopen opens a job's layers with the samples and the choices that it had. It also returns the names
// of each layer's columns: those of the patients, if the job has subtypes.
func reopen(ctx context.Context, s *study.Study, job layeredJob) (layers []Layer, columns [][]string, err error) {
	if layers, err = OpenLayers(ctx, s, &job.Request.Layered); err != nil {
		return nil, nil, err
	}
	layers = Repeating(layers, job.Summary.Layers)
	for _, l := range layers {
		columns = append(columns, l.Samples)
	}
	if job.Has(string(result.Subtypes)) || job.Has(string(result.Members)) {
		cohort, err := joinToSubtypes(ctx, job.Results, layers)
		if err != nil {
			return nil, nil, err
		}
		layers = cohort.Layers
		for i, members := range cohort.Members {
			columns[i] = order.Pick(cohort.Patients, members)
		}
	}
	layers, err = OpenBatches(ctx, s, layers, job.Request.ClinicalTables)
	return layers, columns, err
}

func joinToSubtypes(ctx context.Context, job *study.Results, layers []Layer) (Cohort, error) {
	type patient struct {
		Sample string `json:"sample"`
	}
	table := result.Table[patient](result.Subtypes)
	if job.Has(string(result.Members)) { // a profile's
		table = result.Table[patient](result.Members)
	}
	rows, err := study.ReadTable(ctx, job, table)
	patients := make([]string, len(rows))
	for i, row := range rows {
		patients[i] = row.Sample
	}
	return JoinTo(layers, patients), err
}

func (p Prepared) matrix(columns []string) result.Matrix {
	scan := func(rows []int, visit func(int, []float32) error) error {
		values := make([]float32, len(p.Samples))
		for _, row := range rows {
			for i, v := range p.Values.Row(row) {
				values[i] = float32(v)
			}
			if err := visit(row, values); err != nil {
				return err
			}
		}
		return nil
	}
	layers := slices.Repeat([]string{p.Name}, p.Features.Size())
	return result.Matrix{Samples: columns, Features: p.Features.Names, Layers: layers, Scan: scan}
}
