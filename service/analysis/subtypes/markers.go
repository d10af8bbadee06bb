package subtypes

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/mcfs"
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study"
)

// A marker is a feature that MCFS chose.
type marker struct {
	layer, feature, rank int
	name                 string
	sourceIDs            []string
	score                float64
	values               []float64 // z-scores, for the layer's own patients
}

// findMarkers takes the values away from the layers, as [input.ZScore] does.
func (j *job) findMarkers(ctx context.Context, prepared []input.Prepared, found *clustering) (markers []marker, err error) {
	if j.options.FeaturesPerLayer == 0 {
		return nil, nil
	}
	layers, err := input.ZScore(ctx, prepared)
	if err != nil {
		return nil, err
	}
	chosen, done := make([][]mcfs.Marker, len(layers)), parallel.Steps(ctx, len(layers))
	err = parallel.For(ctx, len(layers), func(_, i int) (err error) {
		defer done()
		chosen[i], err = mcfs.Select(study.Quiet(ctx), layers[i].Values, found.embedding(j.cohort.Members[i]), j.options.FeaturesPerLayer)
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, l := range layers {
		for rank, m := range chosen[i] {
			markers = append(markers, marker{
				layer: i, feature: m.Feature, rank: rank + 1,
				name: l.Features.Names[m.Feature], sourceIDs: l.SourceIDs(m.Feature), score: m.Score, values: l.Values.Row(m.Feature),
			})
		}
	}
	j.publishMarkers(found, markers)
	j.publishCoreGenes(layers, markers)
	return markers, nil
}

// embedding returns some patients' places in the graph's eigenvectors, but for the trivial first.
func (c *clustering) embedding(patients []int) (vectors [][]float64) {
	for _, vector := range c.spectrum.Vectors[1:] {
		scaled := floats.MulTo(make([]float64, len(vector)), vector, c.spectrum.Scales)
		vectors = append(vectors, order.Pick(scaled, patients))
	}
	return vectors
}

func (j *job) publishMarkers(found *clustering, markers []marker) {
	patients := j.cohort.Patients
	rows, values := make([]result.Marker, len(markers)), slices.Repeat([]float32{float32(math.NaN())}, len(markers)*len(patients))
	matrix := result.Matrix{
		Samples: patients, Features: make([]string, len(markers)), Layers: make([]string, len(markers)),
		Scan: result.Dense(values, len(patients)),
	}
	for i, m := range markers {
		layer := j.cohort.Layers[m.layer].Name
		means, sizes := make([]float64, found.count), make([]float64, found.count)
		for column, patient := range j.cohort.Members[m.layer] {
			values[i*len(patients)+patient] = float32(m.values[column])
			means[found.labels[patient]] += m.values[column]
			sizes[found.labels[patient]]++
		}
		floats.Div(means, sizes)
		matrix.Features[i], matrix.Layers[i] = m.name, layer
		rows[i] = result.Marker{
			Layer: layer, Feature: m.name, Rank: m.rank, Score: result.Number(m.score),
			SubtypeMeans: result.Numbers(means), SourceIDs: m.sourceIDs,
		}
	}
	study.Publish(j.Study, result.Markers, rows)
	j.PublishMatrix(result.FeatureValues, matrix)
}
