package modules

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

var traitsResult = jobkind.Table(result.ModuleTraits, "Modules against traits",
	"By layer, module and trait. The figure is a heatmap.").Needing("Traits need traits, subtypes or mutations in the request.")

// testTraits correlates each eigengene with each contrast of its layer.
func (t *moduleTests) testTraits(ctx context.Context, s scores) error {
	if t.contrasts == nil {
		return nil
	}
	ctx = t.Stage(ctx, "traits", 0.87)
	return study.PublishEach(t.Study, result.ModuleTraits, func(add func(...result.ModuleTrait)) error {
		for layer, contrasts := range t.contrasts {
			modules := slices.DeleteFunc(slices.Clone(s.modules), func(m scoredModule) bool { return m.layer != layer })
			r, p, err := correlateAll(ctx, modules, contrasts)
			if err != nil {
				return err
			}
			for i, q := range significance.BenjaminiHochberg(p) {
				m, c := modules[i/len(contrasts)], contrasts[i%len(contrasts)]
				add(result.ModuleTrait{
					Module: m.module + 1, Layer: s.layers[layer].Name, Trait: c.trait, Level: c.level, Patients: c.Patients(),
					Correlation: result.Number(r[i]), PValue: result.Number(p[i]), QValue: result.Number(q),
				})
			}
		}
		return nil
	})
}

func correlateAll(ctx context.Context, modules []scoredModule, contrasts []contrast) (r, p []float64, err error) {
	r, p = make([]float64, len(modules)*len(contrasts)), make([]float64, len(modules)*len(contrasts))
	return r, p, parallel.For(ctx, len(r), func(_, i int) error {
		c := contrasts[i%len(contrasts)]
		r[i], p[i] = c.Test(modules[i/len(contrasts)].Eigengene)
		if c.tooRare {
			p[i] = math.NaN()
		}
		return nil
	})
}

// planTraits makes each layer's contrasts.
func (t *moduleTests) planTraits(ctx context.Context, layers []input.Layer) error {
	columns, err := t.clinical.Columns("traits", t.options.Traits)
	if err != nil {
		return err
	}
	subtypes, err := t.openSubtypes(ctx, layers)
	if err != nil {
		return err
	}
	t.mutations, err = input.OpenMutations(ctx, t.Study, t.options.Mutations)
	if err != nil || len(columns) == 0 && subtypes == nil && t.mutations == nil {
		return err
	}
	mutated := t.commonestMutations(layers)
	for _, l := range layers {
		others := slices.Concat(subtypeContrasts(subtypes, l.Samples), mutationContrasts(t.mutations, l.Samples, mutated))
		clinical, err := t.clinicalContrasts(l, columns, others)
		if err != nil {
			return err
		}
		t.contrasts = append(t.contrasts, slices.Concat(clinical, others))
	}
	return nil
}

func (t *moduleTests) clinicalContrasts(l input.Layer, columns []input.Column, others []contrast) (all []contrast, err error) {
	var untested []string
	for _, column := range columns {
		contrasts, err := columnContrasts(column, l.Samples, others)
		if err != nil {
			return nil, err
		}
		if len(contrasts) == 0 {
			untested = append(untested, column.Name)
		}
		all = append(all, contrasts...)
	}
	t.Notes.Add("untested_traits", fmt.Sprintf("%s: these traits are constant in its samples, or known for under three.", l), untested)
	return all, nil
}

// openSubtypes returns nil if the request names no job.
func (t *moduleTests) openSubtypes(ctx context.Context, layers []input.Layer) (*input.Column, error) {
	if t.options.Subtypes == "" {
		return nil, nil
	}
	job, err := study.OpenParent[model.Named, struct{}](ctx, t.Study, "subtypes", t.options.Subtypes, input.SubtypeJobs...)
	if err != nil {
		return nil, err
	}
	subtypes, err := input.ReadSubtypes(ctx, job.Results, outcomes.Subtype)
	if err != nil {
		return nil, err
	}
	samples, patients := samplesOf(layers), subtypes.Table.IDs
	if input.SharedSamples(samples, patients) == 0 {
		return nil, problem.New(problem.UnmatchedIDs, "subtypes: that job shares no patient with the data. It has %s, while the data has %s.",
			problem.Examples(patients), problem.Examples(samples))
	}
	return &subtypes, nil
}

// commonestMutations picks the genes that are traits, over the patients of all layers.
func (t *moduleTests) commonestMutations(layers []input.Layer) []int {
	const most = 50
	if t.mutations == nil {
		return nil
	}
	cohort, _ := input.Join(layers, model.AllSamples)
	t.mutations.NoteMatches(t.Study, cohort.Patients)
	genes := t.mutations.Of(cohort.Patients).Commonest(1)
	return genes[:min(len(genes), most)]
}
