package analysis

import (
	"context"
	"maps"
	"slices"

	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/result"
)

// A SurvivalRequest asks for one comparison, at once.
type SurvivalRequest struct {
	Outcomes
	GroupBy string                `json:"group_by,omitempty" doc:"The clinical column whose values are the groups. Give this or groups." example:"stage"`
	Groups  map[string]GroupLabel `json:"groups,omitempty" doc:"The group of each sample."`
	Seed    uint64                `json:"seed" required:"false" default:"1" maximum:"9007199254740991"`
}

// Run compares the groups.
func (r *SurvivalRequest) Run(ctx context.Context, s *Study) (result.Comparison, error) {
	if (r.GroupBy == "") == (len(r.Groups) == 0) {
		return result.Comparison{}, invalid("Give either group_by or groups.")
	}
	tables, err := s.openClinical(ctx, r.Outcomes, r.Seed)
	if err != nil {
		return result.Comparison{}, err
	}
	if tables.survival == nil {
		return result.Comparison{}, invalid("clinical: give the id of a table that has survival.")
	}
	by, samples, labels, err := r.labels(tables)
	if err != nil {
		return result.Comparison{}, err
	}
	var labelled []int
	var unlabelled []string
	for i, label := range labels {
		if label == "" {
			unlabelled = append(unlabelled, samples[i])
		} else {
			labelled = append(labelled, i)
		}
	}
	s.noteSamples("no_group", "Survival leaves out these samples, which have no group.", unlabelled)
	samples, labels = pick(samples, labelled), pick(labels, labelled)
	o, err := tables.outcomesOf(samples, "")
	if err != nil {
		return result.Comparison{}, err
	}
	g := grouping{variable: by.Name}
	g.names, g.of = levelsOf(pick(labels, o.places))
	if err := by.checkGroups("The groups", g.names); err != nil {
		return result.Comparison{}, err
	}
	return o.compare(ctx, g, result.SurvivalTest{ID: string(result.SplitGroups), Split: result.SplitGroups})
}

// labels returns the samples in order of id, and the label of each.
func (r *SurvivalRequest) labels(tables *clinicalTables) (by column, samples, labels []string, err error) {
	if r.GroupBy == "" {
		by.Name, by.categorical, samples = "group", true, slices.SortedFunc(maps.Keys(r.Groups), ids.Compare)
		for _, sample := range samples {
			labels = append(labels, string(r.Groups[sample]))
		}
	} else {
		columns, err := tables.columns("group_by", []string{r.GroupBy})
		if err != nil {
			return by, nil, nil, err
		}
		by, samples = columns[0], slices.SortedFunc(slices.Values(columns[0].table.IDs), ids.Compare)
		labels = by.valuesFor(samples)
	}
	return by, samples, labels, tables.checkMatches(samples, nil)
}
