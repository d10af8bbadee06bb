package groups

import (
	"context"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// findGroups sets the cohort, which is the layers' samples that have a group, and their groups.
func (j *profileJob) findGroups(ctx context.Context, layers []input.Layer) error {
	field, by, err := j.openLabels(ctx)
	if err != nil {
		return err
	}
	j.variable = by.Name
	samples := slices.SortedFunc(slices.Values(by.Table.IDs), ids.Compare)
	if len(layers) > 0 {
		joined, _ := input.Join(layers, model.AllSamples)
		samples = joined.Patients
	}
	if err := j.in.Clinical.CheckMatches(samples, layers); err != nil {
		return err
	}
	labels := by.ValuesFor(samples)
	labelled := outcomes.WithLabels(j.Study, "The profile", samples, labels)
	if len(labelled) == 0 {
		return problem.New(problem.UnmatchedIDs, "%s: no sample has a group. The groups are of %s, while the data has %s.",
			field, problem.Examples(by.Table.IDs), problem.Examples(samples))
	}
	j.in.Cohort = input.JoinTo(layers, order.Pick(samples, labelled))
	j.groups.Names, j.groups.Of = input.LevelsOf(order.Pick(labels, labelled))
	if len(j.groups.Names) < 2 {
		return problem.Invalid("%s: every sample is in the group %s, so there is nothing to compare it with.", field, problem.Quote(j.groups.Names[0]))
	}
	for _, l := range j.in.Cohort.Layers {
		if len(l.Samples) < input.MinSamples {
			return problem.New(problem.UnmatchedIDs, "%s has %d samples with a group, but needs at least %d. It has %s, while the groups are of %s.",
				l, len(l.Samples), input.MinSamples, problem.Examples(l.AllSamples()), problem.Examples(by.Table.IDs))
		}
	}
	return by.CheckGroups(field, j.groups.Names)
}

// openLabels returns the request's field that gives the groups, and those as a column.
func (j *profileJob) openLabels(ctx context.Context) (field string, by input.Column, err error) {
	if j.request.GroupBy == "" {
		by, err = j.subtypesOfParent(ctx)
		return "job", by, err
	}
	columns, err := j.in.Clinical.Columns("group_by", []string{j.request.GroupBy})
	if err != nil {
		return "", by, err
	}
	return "group_by", columns[0], nil
}

// subtypesOfParent also records the datasets from which that job made them, and how distinct they are.
func (j *profileJob) subtypesOfParent(ctx context.Context) (input.Column, error) {
	parent, err := study.OpenParent[model.Layered[model.Layer], result.Structure](ctx, j.Study, "job", j.request.Job,
		input.SubtypeJobs...)
	if err != nil {
		return input.Column{}, err
	}
	j.in.Sources, j.structure = SourcesOf(parent.Job.Inputs, parent.Request.Layers), parent.Summary
	return input.ReadSubtypes(ctx, parent.Results, outcomes.Subtype)
}
