package subtypes

import (
	"context"
	"strconv"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/service/analysis/groups"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
)

func (j *job) planDescription(ctx context.Context) (err error) {
	layers := make([]model.Layer, len(j.cohort.Layers))
	for i, l := range j.cohort.Layers {
		layers[i] = l.Layer
	}
	j.describer, err = groups.Plan(ctx, j.Study, groups.Inputs{
		GroupOptions: j.options.GroupOptions, SetSizes: j.options.SetSizes, Seed: j.options.Seed,
		Cohort: j.cohort, Clinical: j.clinical, Libraries: j.libraries, Sources: groups.SourcesOf(j.Inputs(), layers),
	})
	return err
}

// describes is true but for a bare fusion that asks for nothing that only a description gives.
func (j *job) describes() bool {
	o := j.options
	return !bare(o) || o.Mutations != "" || len(o.AdjustFor)+len(o.GeneSets) > 0
}

func (j *job) describeSubtypes(ctx context.Context, layers []input.Prepared, found *clustering) error {
	if !j.describes() {
		return nil
	}
	return j.describer.Describe(j.Stage(ctx, "describing", 0.87), layers, groups.Groups{Names: subtypeNames(found.count), Of: found.labels})
}

// mostSubtypes bounds their number before it is chosen.
func (j *job) mostSubtypes() int {
	if j.options.Clusters > 0 {
		return j.options.Clusters
	}
	return cluster.MostAutomatic(len(j.cohort.Patients))
}

func subtypeNames(count int) []string {
	names := make([]string, count)
	for subtype := range names {
		names[subtype] = strconv.Itoa(subtype + 1)
	}
	return names
}
