package subtypes

import (
	"context"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/analysis/outcomes"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// testSurvival compares the subtypes, and then the low and high patients of each marker. It returns the first test.
func (j *job) testSurvival(ctx context.Context, found *clustering, markers []marker) (result.SurvivalTest, error) {
	g := outcomes.Grouping{Variable: outcomes.Subtype, Names: found.names(), Of: order.Pick(found.labels, j.followUp.Places)}
	overall, err := j.followUp.Compare(study.Quiet(ctx), g, result.SurvivalTest{ID: string(result.SplitSubtypes), Split: result.SplitSubtypes})
	if err != nil {
		return result.SurvivalTest{}, err
	}
	byMarker, err := j.compareMarkers(ctx, markers)
	if err != nil {
		return result.SurvivalTest{}, err
	}
	outcomes.Publish(j.Study, append([]outcomes.Comparison{overall}, byMarker...))
	return overall.SurvivalTest, nil
}

func (j *job) compareMarkers(ctx context.Context, markers []marker) ([]outcomes.Comparison, error) {
	if len(markers) == 0 {
		return nil, nil
	}
	followUps, err := j.followLayers()
	if err != nil {
		return nil, err
	}
	comparisons, done := make([]outcomes.Comparison, len(markers)), parallel.Steps(ctx, len(markers))
	return comparisons, parallel.For(ctx, len(markers), func(_, i int) (err error) {
		defer done()
		m, followUp := markers[i], followUps[markers[i].layer]
		groups := outcomes.LowAndHigh(m.name, survival.TwoMeansSplit(order.Pick(m.values, followUp.Places)))
		comparisons[i], err = followUp.Compare(study.Quiet(ctx), groups, result.SurvivalTest{
			ID: fmt.Sprintf("layer%d-feature%d", m.layer+1, m.rank), Split: result.SplitFeature,
			Layer: result.Text(j.cohort.Layers[m.layer].Name), Feature: result.Text(m.name),
		})
		return err
	})
}

// followLayers returns the follow-up of each layer's own patients.
func (j *job) followLayers() (followUps []*outcomes.FollowUp, err error) {
	followUps = make([]*outcomes.FollowUp, len(j.cohort.Layers))
	for i, members := range j.cohort.Members {
		if len(members) == len(j.cohort.Patients) {
			followUps[i] = j.followUp
			continue
		}
		patients := order.Pick(j.cohort.Patients, members)
		if followUps[i], err = outcomes.Follow(j.Study, j.clinical, j.options.Seed, patients, j.cohort.Layers[i].String()+": "); err != nil {
			return nil, err
		}
	}
	return followUps, nil
}
