package outcomes

import (
	"context"
	"maps"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// CompareGroups compares the caller's own groups.
func CompareGroups(ctx context.Context, s *study.Study, r model.SurvivalRequest) (none result.Comparison, err error) {
	if (r.GroupBy == "") == (len(r.Groups) == 0) {
		return none, problem.Invalid("Give either group_by or groups.")
	}
	clinical, err := input.OpenClinical(ctx, s, r.ClinicalOptions)
	if err != nil {
		return none, err
	}
	if clinical.Survival == nil {
		return none, problem.Invalid("clinical: give the id of a table that has survival.")
	}
	by, samples, labels, err := labelsOf(r, clinical)
	if err != nil {
		return none, err
	}
	if err := clinical.CheckMatches(samples, nil); err != nil {
		return none, err
	}
	labelled := WithLabels(s, "Survival", samples, labels)
	followUp, err := FollowGroups(s, clinical, r.Seed, order.Pick(samples, labelled), by.Name)
	if err != nil {
		return none, err
	}
	g := Grouping{Variable: by.Name}
	g.Names, g.Of = input.LevelsOf(order.Pick(order.Pick(labels, labelled), followUp.Places))
	if err := by.CheckGroups("The groups", g.Names); err != nil {
		return none, err
	}
	if err := followUp.CheckReference(g.Variable, g.Names); err != nil {
		return none, err
	}
	comparison, err := followUp.Compare(ctx, g, result.SurvivalTest{ID: string(result.SplitGroups), Split: result.SplitGroups})
	if err != nil {
		return none, err
	}
	return comparison.WithCurves(), nil
}

// labelsOf returns the samples in order of id, and the label of each.
func labelsOf(r model.SurvivalRequest, clinical *input.Clinical) (by input.Column, samples, labels []string, err error) {
	if r.GroupBy == "" {
		by.Name, by.Categorical = "group", true
		samples = slices.SortedFunc(maps.Keys(r.Groups), ids.Compare)
		for _, sample := range samples {
			labels = append(labels, string(r.Groups[sample]))
		}
		return by, samples, labels, nil
	}
	columns, err := clinical.Columns("group_by", []string{r.GroupBy})
	if err != nil {
		return by, nil, nil, err
	}
	samples = slices.SortedFunc(slices.Values(columns[0].Table.IDs), ids.Compare)
	return columns[0], samples, columns[0].ValuesFor(samples), nil
}

// WithLabels returns the places of the samples that have a label, and notes that an analysis leaves out the others.
func WithLabels(s *study.Study, analysis string, samples, labels []string) (places []int) {
	var unlabelled []string
	for i, label := range labels {
		if label == "" {
			unlabelled = append(unlabelled, samples[i])
		} else {
			places = append(places, i)
		}
	}
	s.NoteSamples("no_group", analysis+" leaves out these samples, which have no group.", unlabelled)
	return places
}
