package subtypes

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/joint"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
)

// vote returns each new patient's votes for each subtype, and the layers that took part.
func (j *classifyJob) vote(ctx context.Context, layers []alignment) (votes kernel.Matrix[float64], voters []alignment, err error) {
	if j.parent.Job.Kind == model.Joint {
		return j.voteInFactors(ctx, layers)
	}
	votes = kernel.NewMatrix[float64](len(j.newcomers.Patients), j.parent.Summary.Subtypes)
	k := kernelOf(&j.parent.Request)
	for i, l := range layers {
		cast, err := fusion.Vote(parallel.Part(ctx, i, len(layers)), l.known, j.subtypeOf, votes.Columns, k, l.newcomers.Values)
		if err != nil {
			return votes, nil, err
		}
		for column, patient := range l.newcomers.Patients {
			floats.Add(votes.Row(patient), cast.Row(column))
		}
	}
	return votes, layers, nil
}

// voteInFactors finds the factors again, from the shared features and the patients who have any of these layers.
func (j *classifyJob) voteInFactors(ctx context.Context, layers []alignment) (votes kernel.Matrix[float64], voters []alignment, err error) {
	var present []int
	for _, l := range layers {
		present = append(present, l.known.Patients...)
	}
	slices.Sort(present)
	present = slices.Compact(present)
	known, newcomers := make([]fusion.Layer, len(layers)), make([]fusion.Layer, len(layers))
	for i, l := range layers {
		known[i], newcomers[i] = l.known, l.newcomers
		known[i].Patients = make([]int, len(l.known.Patients))
		for column, patient := range l.known.Patients {
			known[i].Patients[column], _ = slices.BinarySearch(present, patient)
		}
	}
	factors, err := joint.Find(parallel.Part(ctx, 0, 2), known, len(present))
	if err != nil {
		return votes, nil, err
	}
	for i, l := range layers {
		if factors.Contributes(i) {
			voters = append(voters, l)
		}
	}
	votes, err = factors.Vote(parallel.Part(ctx, 1, 2), order.Pick(j.subtypeOf, present), j.parent.Summary.Subtypes,
		kernelOf(&j.parent.Request), newcomers, len(j.newcomers.Patients))
	return votes, voters, err
}

// count gives each patient whom a layer voted for the subtype with the most votes.
func count(patients []string, votes kernel.Matrix[float64], voters []alignment) []result.Prediction {
	rows := make([]result.Prediction, len(patients))
	for i, sample := range patients {
		rows[i] = result.Prediction{Sample: sample, Typical: new(true)}
	}
	for _, l := range voters {
		for column, patient := range l.newcomers.Patients {
			rows[patient].Layers = append(rows[patient].Layers, l.summary.Layer)
			if l.fit.Strangeness[column] > 1 {
				*rows[patient].Typical = false
			}
		}
	}
	for i := range rows {
		shares := floats.ScaleTo(make([]float64, votes.Columns), 1/floats.Sum(votes.Row(i)), votes.Row(i))
		winner := floats.MaxIdx(shares)
		rows[i].Subtype, rows[i].Confidence = winner+1, result.Number(shares[winner])
		rows[i].Votes = result.Numbers(shares)
	}
	return slices.DeleteFunc(rows, func(row result.Prediction) bool { return row.Layers == nil })
}
