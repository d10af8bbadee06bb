// Package groups says what sets groups of patients apart: features, pathways, mutations and clinical
// traits. Subtype jobs use it for their subtypes, and the profile job for any groups.
package groups

import (
	"context"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

const needsMutations = "It needs mutations in the request, which must match some of its patients."

// Results declares what [Describer.Describe] adds.
var Results = []jobkind.Result{
	jobkind.Table(result.Differentials, "Each feature in each subtype against the others",
		"By layer, then subtype, then rising p. The figure is the volcano plot.").
		Needing("It needs layers, and a bare fusion skips it. A profile job gives it for any job's subtypes."),
	jobkind.Table(result.Pathways, "Gene sets that are up or down in each subtype",
		"Every tested set, by layer, library, subtype and rising p. The figure shows terms by subtypes.").
		Needing("Pathways need gene_sets in the request."),
	jobkind.Table(result.Mutations, "Mutated genes in each subtype against the rest",
		"Genes that are mutated in at least 5 patients, by subtype and rising p. The figure is the oncoprint.").Needing(needsMutations),
	jobkind.Table(result.MutationCalls, "Who has each of the tested mutations", "The most often mutated genes first.").Needing(needsMutations),
	jobkind.Table(result.Characteristics, "Clinical traits by subtype", "A paper's Table 1.").
		Needing("It needs compare or mutations in the request."),
}

// Inputs are what a job has opened before it plans its description.
type Inputs struct {
	model.GroupOptions
	model.SetSizes
	Seed      uint64
	Cohort    input.Cohort
	Clinical  *input.Clinical
	Libraries []*input.Library
	// Sources are the datasets from which the groups were made.
	Sources []model.Input
}

// Groups divide a cohort's patients.
type Groups struct {
	Names []string
	Of    []int // each patient's place in Names
}

func (g Groups) sizes() []int {
	sizes := make([]int, len(g.Names))
	for _, group := range g.Of {
		sizes[group]++
	}
	return sizes
}

// A Describer has checked a request, and waits for the groups.
type Describer struct {
	*study.Study
	Inputs

	adjusters []adjuster
	compared  []input.Column
	mutations *input.Mutations // nil unless some patient was sequenced
}

// Plan opens and checks the columns and the mutations that the options name.
func Plan(ctx context.Context, s *study.Study, in Inputs) (d *Describer, err error) {
	d = &Describer{Study: s, Inputs: in}
	if err := d.planAdjustment(); err != nil {
		return nil, err
	}
	if err := d.planCharacteristics(); err != nil {
		return nil, err
	}
	if d.mutations, err = input.OpenMutations(ctx, s, in.Mutations); err != nil {
		return nil, err
	}
	if d.mutations != nil && !d.mutations.NoteMatches(s, in.Cohort.Patients) {
		d.mutations = nil
	}
	return d, nil
}

// Describe publishes the results. The layers are the cohort's, prepared.
func (d *Describer) Describe(ctx context.Context, layers []input.Prepared, g Groups) error {
	rankings, err := d.publishDifferential(parallel.Part(ctx, 0, 2), layers, g)
	if err != nil {
		return err
	}
	if err := d.publishPathways(parallel.Part(ctx, 1, 2), rankings); err != nil {
		return err
	}
	ctx = study.Quiet(ctx)
	burden, err := d.publishMutations(ctx, g)
	if err != nil {
		return err
	}
	return d.publishCharacteristics(ctx, g, burden)
}

// madeGroups reports whether one of the job's datasets was a source of the groups, even as another upload of the same file.
func (d *Describer) madeGroups(id string) bool {
	inputs := d.Study.Inputs()
	own := inputs[slices.IndexFunc(inputs, func(in model.Input) bool { return strings.EqualFold(in.ID, id) })]
	return slices.ContainsFunc(d.Sources, func(source model.Input) bool { return source.SHA256 == own.SHA256 })
}

// SourcesOf picks the datasets of some layers from a job's inputs.
func SourcesOf(inputs []model.Input, layers []model.Layer) []model.Input {
	return slices.DeleteFunc(slices.Clone(inputs), func(in model.Input) bool {
		return !slices.ContainsFunc(layers, func(l model.Layer) bool { return strings.EqualFold(l.Dataset, in.ID) })
	})
}
