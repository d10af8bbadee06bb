package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/mcfs"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/result"
)

// A marker is a feature that MCFS chose.
type marker struct {
	layer, feature, rank int
	name                 string
	score                float64
	values               []float64 // z-scores, for the layer's own patients
}

// findMarkers leaves the layers z-scored.
func (p *subtypePipeline) findMarkers(ctx context.Context, s *subtypes) (markers []marker, err error) {
	if p.FeaturesPerLayer == 0 {
		return nil, nil
	}
	for i, l := range p.layers {
		var responses [][]float64
		for _, vector := range s.spectrum.Vectors[1:] {
			responses = append(responses, pick(floats.MulTo(make([]float64, len(vector)), vector, s.spectrum.Scales), p.members[i]))
		}
		if err := preprocess.Standardize(ctx, l.prepared.Values); err != nil {
			return nil, err
		}
		chosen, err := mcfs.Select(parallel.Part(ctx, i, len(p.layers)), l.prepared.Values, responses, p.FeaturesPerLayer)
		if err != nil {
			return nil, err
		}
		for rank, m := range chosen {
			markers = append(markers, marker{i, m.Feature, rank + 1, l.features.names[m.Feature], m.Score, l.prepared.Values.Row(m.Feature)})
		}
	}
	p.publishMarkers(s, markers)
	p.publishCoreGenes(markers)
	return markers, nil
}

func (p *subtypePipeline) publishMarkers(s *subtypes, markers []marker) {
	rows := make([]result.Marker, len(markers))
	values := result.Matrix{
		Samples: p.patients, Features: make([]string, len(markers)), Layers: make([]string, len(markers)),
		Values: slices.Repeat([]float32{float32(math.NaN())}, len(markers)*len(p.patients)),
	}
	for i, m := range markers {
		sums, sizes := make([]float64, s.count), make([]float64, s.count)
		for column, patient := range p.members[m.layer] {
			values.Row(i)[patient] = float32(m.values[column])
			sums[s.labels[patient]] += m.values[column]
			sizes[s.labels[patient]]++
		}
		floats.Div(sums, sizes)
		values.Features[i], values.Layers[i] = m.name, p.layers[m.layer].Name
		rows[i] = result.Marker{Layer: values.Layers[i], Feature: m.name, Rank: m.rank, Score: result.Number(m.score), SubtypeMeans: numbers(sums)}
	}
	publish(p.Study, result.Markers, rows)
	p.publishMatrix(result.FeatureValues, values)
}

func (p *subtypePipeline) markerSurvival(ctx context.Context, markers []marker) ([]result.Comparison, error) {
	byLayer := make([]*outcomes, len(p.layers))
	for l, members := range p.members {
		if byLayer[l] = p.outcomes; len(members) < len(p.patients) && len(markers) > 0 {
			var err error
			if byLayer[l], err = p.clinical.outcomesOf(pick(p.patients, members), p.layers[l].String()+": "); err != nil {
				return nil, err
			}
		}
	}
	comparisons, done := make([]result.Comparison, len(markers)), parallel.Steps(ctx, len(markers))
	return comparisons, parallel.For(ctx, len(markers), func(_, i int) (err error) {
		defer done()
		m, o := markers[i], byLayer[markers[i].layer]
		comparisons[i], err = o.compare(quiet(ctx), lowAndHigh(m.name, survival.TwoMeansSplit(pick(m.values, o.places))), result.SurvivalTest{
			ID: fmt.Sprintf("layer%d-feature%d", m.layer+1, m.rank), Split: result.SplitFeature,
			Layer: result.Text(p.layers[m.layer].Name), Feature: result.Text(m.name),
		})
		return err
	})
}
