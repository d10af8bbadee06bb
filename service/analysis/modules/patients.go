package modules

import (
	"context"

	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study"
)

// moduleTests compare modules' scores with what is known of the patients. They serve the cohort in
// which the modules were found, and any new one.
type moduleTests struct {
	*study.Study
	options   model.ModuleTestOptions
	seed      uint64
	clinical  *input.Clinical
	mutations *input.Mutations
	followUps []*outcomes.FollowUp // for each layer, and nil where it has none; all nil without survival
	contrasts [][]contrast         // for each layer; nil without traits
}

// planTests matches each layer's samples on their own, since layers may have different patients.
func planTests(
	ctx context.Context, s *study.Study, options model.ModuleTestOptions, seed uint64, layers []input.Layer,
) (t *moduleTests, err error) {
	t = &moduleTests{Study: s, options: options, seed: seed}
	if t.clinical, err = input.OpenClinical(ctx, s, options.ClinicalOptions); err != nil {
		return nil, err
	}
	if err := t.clinical.CheckMatches(samplesOf(layers), layers); err != nil {
		return nil, err
	}
	if err := t.planSurvival(layers); err != nil {
		return nil, err
	}
	return t, t.planTraits(ctx, layers)
}

func samplesOf(layers []input.Layer) (samples []string) {
	for _, l := range layers {
		samples = append(samples, l.Samples...)
	}
	return samples
}

func (t *moduleTests) run(ctx context.Context, s scores) error {
	if err := t.testTraits(ctx, s); err != nil {
		return err
	}
	return t.testSurvival(ctx, s)
}
