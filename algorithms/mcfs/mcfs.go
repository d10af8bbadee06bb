// Package mcfs picks the features that carry a clustering's structure, by multi-cluster feature
// selection (Cai, Zhang and He 2010).
package mcfs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// A Marker is a selected feature.
type Marker struct {
	Feature int     // its row
	Score   float64 // its largest absolute lasso coefficient
}

// Select returns the count best markers, best first, or fewer if the lasso paths end early.
//
// The features are z-scored rows, with a column for each patient. Each eigenvector has an entry for
// each patient; it is centred and scaled to unit length here. It is then regressed on the features
// along the LARS-lasso path, up to the first knot with count non-zero coefficients. Of features with
// |r| > 1 − 1e-10, only the earliest takes part. Ties go to the earlier feature.
func Select(ctx context.Context, features kernel.Matrix[float64], eigenvectors [][]float64, count int) ([]Marker, error) {
	if count <= 0 {
		return nil, nil
	}
	rows, err := distinctRows(ctx, features)
	if err != nil {
		return nil, err
	}
	var targets [][]float64
	for _, eigenvector := range eigenvectors {
		if target, varies := centredUnit(eigenvector); varies {
			targets = append(targets, target)
		}
	}
	paths, err := followPaths(ctx, design{features, rows}, targets, count)
	if err != nil {
		return nil, err
	}

	scores := map[int]float64{}
	for _, p := range paths {
		for _, a := range p.active {
			scores[rows[a.feature]] = max(scores[rows[a.feature]], math.Abs(a.coefficient))
		}
	}
	var markers []Marker
	for feature, score := range scores {
		if kernel.Round12(score) > 0 {
			markers = append(markers, Marker{feature, score})
		}
	}
	slices.SortFunc(markers, func(a, b Marker) int {
		return cmp.Or(cmp.Compare(kernel.Round12(b.Score), kernel.Round12(a.Score)), cmp.Compare(a.Feature, b.Feature))
	})
	return markers[:min(count, len(markers))], nil
}

// centredUnit returns a centred copy of unit length, unless the values are constant but for rounding.
func centredUnit(values []float64) (unit []float64, varies bool) {
	unit = slices.Clone(values)
	floats.AddConst(-kernel.Sum(values)/float64(len(values)), unit)
	squares := kernel.Dot(unit, unit)
	floats.Scale(1/math.Sqrt(squares), unit)
	return unit, squares > 1e-20*kernel.Dot(values, values)
}
