package joint

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/cluster"
	"github.com/nacre-omics/nacre/algorithms/eigen"
	"github.com/nacre-omics/nacre/algorithms/fusion"
	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/preprocess"
	"github.com/nacre-omics/nacre/algorithms/random"
)

// The size of the test of structure.
const (
	Clouds       = 39   // with the cohort, 40 graphs, so that 0.05 is a possible p-value
	MostTested   = 1000 // patients
	FewestToTell = 24   // with fewer patients, the test has little power
)

// Evidence compares a cohort's graph with those of single Gaussian clouds of the same covariance.
type Evidence struct {
	// P is the p-value of there being any clusters. It is 1 if every layer is unstructured.
	P float64
	// For holds, at each number of clusters from 2, how far its relative eigengap exceeds the clouds' mean.
	For []float64
}

// Evidence tests for clusters in the layers that have structure. It always links patients by the default
// kernel, so that its verdict is one on the data, whatever method and settings make the subtypes.
func (f *Factors) Evidence(ctx context.Context, seed uint64) (Evidence, error) {
	layers := slices.DeleteFunc(slices.Clone(f.Layers), func(c Components) bool { return c.Unstructured })
	structured := len(layers) > 0
	if !structured {
		layers = f.contributing(f.Layers)
	}
	scores, err := tested(ctx, newStack(layers, f.Scores.Columns), seed)
	if err != nil {
		return Evidence{}, err
	}
	n := scores.Columns
	k, wanted := fusion.DefaultKernel(n), cluster.MostAutomatic(n)+1
	spectra, solvers := make([][]float64, 1+Clouds), make([]eigen.Lanczos, parallel.Workers(ctx))
	done, quiet := parallel.Steps(ctx, len(spectra)), parallel.WithProgress(ctx, nil)
	err = parallel.For(ctx, len(spectra), func(worker, draw int) (err error) {
		defer done()
		if draw == 0 {
			spectra[0], err = cohortSpectrum(quiet, scores, k, wanted, seed)
		} else {
			spectra[draw], err = cloudSpectrum(quiet, &solvers[worker], scores, k, wanted, random.Stream(seed, "cloud", draw))
		}
		return err
	})
	if err != nil {
		return Evidence{}, err
	}
	e := Evidence{P: 1, For: excessGaps(spectra)}
	if structured {
		e.P = structureP(spectra)
	}
	return e, nil
}

// tested returns the centred, uncorrelated scores of at most [MostTested] patients.
func tested(ctx context.Context, s stack, seed uint64) (kernel.Matrix[float64], error) {
	// Regression alone puts the patients who lack a layer on a plane, which would pass for a cluster.
	for _, noise := range []*rand.Rand{nil, random.Stream(seed, "scatter", 0)} {
		if err := s.fillGaps(ctx, noise); err != nil {
			return s.values, err
		}
	}
	_, scores := principalAxes(s.values)
	if scores.Columns > MostTested {
		subset := cluster.Sample(random.Stream(seed, "tested patients", 0), scores.Columns, MostTested)
		_, scores = principalAxes(scores.SelectColumns(subset))
	}
	return thickened(scores, random.Stream(seed, "thickness", 0)), nil
}

// thickened adds Gaussian factors, which make up what each of the first ten lacks of a tenth of the
// strongest. Without them a very clean cluster lies along a line, whose eigengaps pass for more clusters.
func thickened(scores kernel.Matrix[float64], noise *rand.Rand) kernel.Matrix[float64] {
	const fewestFactors, leastShare = 10, 0.1
	thick, least := scores, leastShare*meanSquare(scores.Row(0))
	thick.Data = slices.Clip(thick.Data)
	for factor := range fewestFactors {
		lacking := least
		if factor < scores.Rows {
			lacking -= meanSquare(scores.Row(factor))
		}
		if lacking > 0 {
			thick.Rows++
			for range scores.Columns {
				thick.Data = append(thick.Data, math.Sqrt(lacking)*noise.NormFloat64())
			}
		}
	}
	if thick.Rows > scores.Rows {
		_, thick = principalAxes(thick)
	}
	return thick
}

// cohortSpectrum returns the leading eigenvalues of the cohort's graph, where they may well repeat.
func cohortSpectrum(
	ctx context.Context, scores kernel.Matrix[float64], k fusion.Kernel, wanted int, seed uint64,
) ([]float64, error) {
	graph, err := Graph(ctx, Points(scores), k)
	if err != nil {
		return nil, err
	}
	spectrum, err := cluster.NewSparseGraph(graph, seed).Spectrum(ctx, wanted, cluster.Rough, false)
	return spectrum.Values, err
}

// cloudSpectrum does the same for a random cloud whose factors are exactly as uncorrelated and as strong.
func cloudSpectrum(
	ctx context.Context, solver *eigen.Lanczos, scores kernel.Matrix[float64], k fusion.Kernel, wanted int, random *rand.Rand,
) ([]float64, error) {
	cloud := kernel.NewMatrix[float64](scores.Rows, scores.Columns)
	for i := range cloud.Data {
		cloud.Data[i] = random.NormFloat64()
	}
	for factor := range cloud.Rows {
		preprocess.Center(cloud.Row(factor))
		eigen.Orthonormalize(cloud, factor)
	}
	for factor := range cloud.Rows {
		floats.Scale(math.Sqrt(kernel.Dot(scores.Row(factor), scores.Row(factor))), cloud.Row(factor))
	}
	graph, err := Graph(ctx, Points(cloud), k)
	if err != nil {
		return nil, err
	}
	return solver.Values(normalized(graph), cloud.Columns, wanted, 1e-4, random)
}

// normalized turns w into D^(−1/2)·W·D^(−1/2), and returns it as an operator.
func normalized(w *kernel.Sparse[float32]) eigen.Operator {
	scales := make([]float32, w.Rows())
	for i := range scales {
		_, weights := w.Row(i)
		scales[i] = float32(1 / math.Sqrt(kernel.Sum(weights)))
	}
	for i := range scales {
		linked, weights := w.Row(i)
		for place, j := range linked {
			weights[place] *= scales[i] * scales[j]
		}
	}
	return func(image, vector []float64) error {
		w.MultiplyVector(image, vector)
		return nil
	}
}

// excessGaps returns, at index c ≥ 2, the first spectrum's (λ_c − λ_{c+1}) / (1.1 − λ_{c+1}) less the others' mean.
func excessGaps(spectra [][]float64) []float64 {
	excess := make([]float64, len(spectra[0]))
	for c := 2; c < len(excess); c++ {
		gaps := make([]float64, len(spectra))
		for i, values := range spectra {
			gaps[i] = (values[c-1] - values[c]) / (1.1 - values[c])
		}
		excess[c] = gaps[0] - kernel.Sum(gaps[1:])/float64(len(gaps)-1)
	}
	return excess
}

// structureP returns the share of spectra that are as extreme as the first. A spectrum's extremity
// is the largest z-score, over c, of λ_2 + … + λ_c.
func structureP(spectra [][]float64) float64 {
	sums, extremity := make([]float64, len(spectra)), slices.Repeat([]float64{math.Inf(-1)}, len(spectra))
	for c := 2; c < len(spectra[0]); c++ {
		for i, values := range spectra {
			sums[i] += math.Round(values[c-1]*1e5) / 1e5 // so that the solvers' errors break no tie
		}
		mean, deviation := stat.PopMeanStdDev(sums, nil)
		for i, sum := range sums {
			extremity[i] = max(extremity[i], (sum-mean)/max(deviation, 1e-9))
		}
	}
	// Factors of clipped features are not quite Gaussian. Unless near misses count, 6% of clouds pass at 0.05.
	const nearMiss = 0.2
	asExtreme := floats.Count(func(e float64) bool { return e >= extremity[0]-nearMiss }, extremity)
	return float64(asExtreme) / float64(len(spectra))
}
