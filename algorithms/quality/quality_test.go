package quality

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

func upTo(n int) []int { return seededSubset(0, "", n, n) }

// simulated adds noise to two groups, the odd and the even samples, that are so far apart.
func simulated(seed uint64, features, samples int, apart float64) Layer {
	random, m := rand.New(rand.NewPCG(seed, 0)), kernel.NewMatrix[float64](features, samples)
	for i := range features {
		level, effect := 8+2*random.NormFloat64(), apart*random.NormFloat64()
		for j := range samples {
			m.Row(i)[j] = level + effect*float64(j%2) + random.NormFloat64()
		}
	}
	return Layer{Values: m}
}

func bySample(l Layer) mat.Matrix {
	return mat.NewDense(l.Values.Rows, l.Values.Columns, l.Values.Data).T()
}

func agreementsOf(t testing.TB, seed uint64, layers ...Layer) []Agreement {
	t.Helper()
	n := layers[0].Values.Columns
	agreements, err := Agreements(t.Context(), layers, slices.Repeat([][]int{upTo(n)}, len(layers)), n, seed)
	if err != nil {
		t.Fatal(err)
	}
	return agreements
}

// The expected value is the definition, ‖Σxy‖² / (‖Σxx‖ ‖Σyy‖), on gonum's covariances.
func TestRVMatchesItsDefinition(t *testing.T) {
	x, y := simulated(1, 7, 31, 2), simulated(2, 5, 31, 2)
	both := Layer{Values: kernel.Matrix[float64]{Rows: 12, Columns: 31, Data: slices.Concat(x.Values.Data, y.Values.Data)}}
	var covariances mat.SymDense
	stat.CovarianceMatrix(&covariances, bySample(both), nil)
	all := mat.DenseCopyOf(&covariances)
	norm := func(top, bottom, left, right int) float64 { return mat.Norm(all.Slice(top, bottom, left, right), 2) }
	want := norm(0, 7, 7, 12) * norm(0, 7, 7, 12) / (norm(0, 7, 0, 7) * norm(7, 12, 7, 12))
	if got := agreementsOf(t, 1, x, y)[0]; math.Abs(got.RV-want) > 1e-12 || got.P != 0.001 || got.Patients != 31 {
		t.Errorf("got %+v, want the RV %v", got, want)
	}
}

func TestAgreementIsCalibratedOnNoise(t *testing.T) {
	const trials = 400
	under5, under50 := 0, 0
	for seed := range uint64(trials) {
		switch p := agreementsOf(t, seed, simulated(seed, 30, 15, 2), simulated(seed+trials, 10, 15, 0))[0].P; {
		case p <= 0.05:
			under5++
		case p <= 0.5:
			under50++
		}
	}
	if under5 < 9 || under5 > 33 || under50 < 150 || under50 > 210 { // three standard deviations
		t.Errorf("of %d p-values, %d are under 0.05, and %d more under 0.5", trials, under5, under50)
	}
}

func TestOnlyTheLayerOfOtherPatientsIsUnrelated(t *testing.T) {
	const n = 600
	layers := []Layer{simulated(1, 50, n, 1), simulated(2, 50, n, 1), simulated(3, 50, n/2, 1), simulated(4, 50, 3, 1)}
	members := [][]int{upTo(n), rand.New(rand.NewPCG(1, 1)).Perm(n), upTo(n)[n/2:], upTo(3)}
	agreements, err := Agreements(t.Context(), layers, members, n, 1)
	if got := Unrelated(agreements, len(layers)); err != nil || !slices.Equal(got, []int{1}) {
		t.Errorf("%v are unrelated (%v): %+v", got, err, agreements)
	}
	if agreements[0].Patients != AgreementPatients || !math.IsNaN(agreements[2].P) {
		t.Errorf("got %+v", agreements)
	}
}

// The expected values come from gonum's singular value decomposition.
func TestComponentsMatchTheSVD(t *testing.T) {
	for _, shape := range [][2]int{{90, 40}, {12, 70}, {2, 9}, {30, 3}} {
		l := simulated(1, shape[0], shape[1], 2)
		var pc stat.PC
		pc.PrincipalComponents(bySample(l), nil)
		variances := pc.VarsTo(nil)
		var loadings, scores mat.Dense
		pc.VectorsTo(&loadings)
		scores.Mul(bySample(l), &loadings)
		components, err := Components(t.Context(), l, 5)
		if err != nil || len(components) != min(5, shape[0], shape[1]-1) {
			t.Fatalf("%v gives %d components: %v", shape, len(components), err)
		}
		for k, c := range components {
			r := stat.Correlation(c.Scores, mat.Col(nil, k, &scores), nil)
			got := []float64{c.Variance, stat.Variance(c.Scores, nil), math.Abs(r)}
			if want := []float64{variances[k] / floats.Sum(variances), variances[k], 1}; !floats.EqualApprox(got, want, 1e-8) {
				t.Errorf("component %d of %v: got %v, want %v", k, shape, got, want)
			}
		}
	}
}

func TestPrincipalComponentsAreNotStandardized(t *testing.T) {
	l, scores := simulated(1, 60, 30, 2), kernel.NewMatrix[float64](29, 30)
	components, err := Components(t.Context(), l, scores.Rows)
	for k, c := range components {
		copy(scores.Row(k), c.Scores)
	}
	if err != nil || NewLayer(scores, true).Standardize || !NewLayer(l.Values, true).Standardize {
		t.Errorf("components and features are not told apart (%v)", err)
	}
}

// The expected values are those of R's summary(lm(scores ~ trait)).
func TestAssociationsMatchR(t *testing.T) {
	scores := []float64{1.2, 0.4, -0.3, 2.5, 3.1, -1.7, -0.9, 0.2}
	for want, got := range map[Association]Association{
		{7, 0.9125850862, 0.0076413671}: WithLevels(scores, []int{0, 0, 0, 3, 3, 1, 1, -1}),
		{7, 0.6278764755, 0.0336122532}: WithQuantity(scores, []float64{50, 61, 47, math.NaN(), 70, 39, 55, 58}),
	} {
		if got.Patients != want.Patients || math.Abs(got.RSquared-want.RSquared) > 1e-9 || math.Abs(got.P-want.P) > 1e-9 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	none := slices.Repeat([]float64{math.NaN()}, 8)
	for _, got := range []Association{WithLevels(scores, make([]int, 8)), WithLevels(scores, upTo(8)), WithQuantity(scores, none)} {
		if !math.IsNaN(got.P) {
			t.Errorf("nothing to test gives %+v", got)
		}
	}
}

func TestOnlyPlantedSamplesAreFlagged(t *testing.T) {
	l, random := simulated(1, 200, Peers+100, 1.5), rand.New(rand.NewPCG(2, 0))
	for i := range l.Values.Rows {
		row := l.Values.Row(i)
		row[3] += 3 * random.NormFloat64()
		row[9] = row[4] + 0.2*random.NormFloat64()
	}
	samples, err := Samples(t.Context(), l, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range samples {
		if s.Outlier != (i == 3) || s.Duplicate != (i == 4 || i == 9) || s.Duplicate && s.Nearest != 13-i {
			t.Errorf("sample %d is %+v", i, s)
		}
	}
}

// The expected values come from gonum's correlation.
func TestMedianCorrelation(t *testing.T) {
	l := simulated(1, 25, 8, 1)
	samples, err := Samples(t.Context(), l, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range samples {
		var all []float64
		for j := range samples {
			all = append(all, stat.Correlation(mat.Row(nil, i, bySample(l)), mat.Row(nil, j, bySample(l)), nil))
		}
		slices.Sort(all) // the last is with itself
		if math.Abs(s.MedianCorrelation-all[3]) > 1e-12 {
			t.Errorf("sample %d has %v, want %v", i, s.MedianCorrelation, all[3])
		}
	}
}

func BenchmarkAgreements(b *testing.B) {
	layers := []Layer{simulated(1, 1000, 2000, 1), simulated(2, 500, 2000, 1), simulated(3, 200, 2000, 1)}
	for b.Loop() {
		agreementsOf(b, 1, layers...)
	}
}
