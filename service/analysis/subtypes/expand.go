package subtypes

import (
	"context"
	"errors"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// These are stored in place of patients × patients, and expanded on request. Fusion jobs have only the draws.
const (
	linksTable      result.Table[patientLinks] = "similarity/links"
	drawsTable      result.Table[patientDraws] = "consensus/draws"
	componentScores                            = "similarity/components" // a matrix for each layer
)

// patientLinks are a row of the graph.
type patientLinks struct {
	Sample  string    `json:"sample"`
	Others  []int32   `json:"others"` // rows of this table
	Weights []float64 `json:"weights"`
}

// patientDraws are a patient's part of [cluster.Draws].
type patientDraws struct {
	Sample string  `json:"sample"`
	Label  int     `json:"label"`
	Words  []int64 `json:"words"`
}

func convert[To, From int64 | uint64 | float32 | float64](values []From) []To {
	converted := make([]To, len(values))
	for i, v := range values {
		converted[i] = To(v)
	}
	return converted
}

func (j *job) storeLinks(links *kernel.Sparse[float32]) error {
	j.Offer(result.Similarity)
	return study.AttachEach(j.Study, linksTable, func(add func(...patientLinks)) error {
		for i, sample := range j.cohort.Patients {
			others, weights := links.Row(i)
			add(patientLinks{sample, others, convert[float64](weights)})
		}
		return nil
	})
}

func (j *job) storeDraws(draws *cluster.Draws) error {
	j.Offer(result.Consensus)
	return study.AttachEach(j.Study, drawsTable, func(add func(...patientDraws)) error {
		for i, sample := range j.cohort.Patients {
			add(patientDraws{sample, draws.Labels[i], convert[int64](draws.Of(i))})
		}
		return nil
	})
}

// scanToHold first makes room for all of a table, as it takes while its slices grow.
func scanToHold[Row any](ctx context.Context, job *study.Results, table result.Table[Row], visit func([]Row)) error {
	const heldTimes = 2
	stream, err := job.Open(ctx, string(table))
	if err != nil {
		return err
	}
	if err := job.Study().Reserve(ctx, heldTimes*int(stream.Size())); err != nil {
		return err
	}
	return codec.ScanTable(stream, visit)
}

func openLinks(ctx context.Context, job *study.Results, layer string) (result.Matrix, error) {
	if layer != "" {
		return linkLayer(ctx, job, layer)
	}
	var samples []string
	links := kernel.NewSparse[float32](0)
	err := scanToHold(ctx, job, linksTable, func(rows []patientLinks) {
		for _, row := range rows {
			samples = append(samples, row.Sample)
			for place, other := range row.Others {
				links.Append(int(other), float32(row.Weights[place]))
			}
			links.EndRow()
		}
	})
	return expandLinks(ctx, samples, links), err
}

// linkLayer links patients by one layer's components. That costs as much as the job's own search
// for neighbours and is seldom wanted, so the job leaves it undone.
func linkLayer(ctx context.Context, job *study.Results, layer string) (none result.Matrix, err error) {
	place, err := job.FindLayer(layer)
	if err != nil {
		return none, err
	}
	options, err := model.Decode[model.SubtypeOptions](job.Job.Request)
	if err != nil {
		return none, err
	}
	stored, err := job.Matrix(ctx, result.OfLayer(componentScores, place))
	if err != nil {
		return none, err
	}
	if err := job.Study().Reserve(ctx, linkingBytes(len(stored.Samples), options.Neighbors)); err != nil {
		return none, err
	}
	scores := kernel.NewMatrix[float64](len(stored.Features), len(stored.Samples))
	err = stored.Scan(order.Places(scores.Rows), func(row int, values []float32) error {
		copy(scores.Row(row), convert[float64](values))
		return nil
	})
	if err != nil {
		return none, err
	}
	links, err := joint.Graph(ctx, joint.Points(scores), kernelOf(&options))
	return expandLinks(ctx, stored.Samples, links), err
}

func expandLinks(ctx context.Context, samples []string, links *kernel.Sparse[float32]) result.Matrix {
	return expand(ctx, samples, func(i int, row []float32) {
		clear(row)
		others, weights := links.Row(i)
		for place, other := range others {
			row[other] = weights[place]
		}
	})
}

func openConsensus(ctx context.Context, job *study.Results, _ string) (result.Matrix, error) {
	var samples []string
	var draws cluster.Draws
	err := scanToHold(ctx, job, drawsTable, func(rows []patientDraws) {
		for _, row := range rows {
			samples, draws.Labels = append(samples, row.Sample), append(draws.Labels, row.Label)
			draws.Words = append(draws.Words, convert[uint64](row.Words)...)
		}
	})
	if errors.Is(err, study.ErrNotFound) { // a job of release 0.1.0 has the whole matrix
		return job.Matrix(ctx, result.Consensus)
	}
	if err != nil {
		return result.Matrix{}, err
	}
	return expand(ctx, samples, draws.Consensus().Fill), nil
}

// expand returns the symmetric matrix whose rows fill writes.
func expand(ctx context.Context, samples []string, fill func(i int, row []float32)) result.Matrix {
	return result.Matrix{Samples: samples, Scan: func(rows []int, visit func(int, []float32) error) error {
		row := make([]float32, len(samples))
		for _, i := range rows {
			if err := ctx.Err(); err != nil {
				return err
			}
			fill(i, row)
			if err := visit(i, row); err != nil {
				return err
			}
		}
		return nil
	}}
}
