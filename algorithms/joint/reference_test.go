package joint

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/algorithms/fusion"
)

// cases reads three layers, and takes patients out of two as bench/python/joint.py does.
func cases(t *testing.T, paths ...string) map[string][]fusion.Layer {
	first, second, third := readLayer(t, paths[0]), readLayer(t, paths[1]), readLayer(t, paths[2])
	return map[string][]fusion.Layer{
		"complete": {first, second, third},
		"partial":  {first, without(second, func(i int) bool { return i < 12 }), without(third, func(i int) bool { return i%5 == 0 })},
	}
}

// matchNumPy compares with a file that bench/python/joint.py wrote.
func matchNumPy(t *testing.T, path string, cases map[string][]fusion.Layer) {
	var expected map[string]struct {
		Factors            [][]float64
		Spectrum, Evidence []float64
		Subtypes           []int
	}
	if err := json.Unmarshal(must(os.ReadFile(path)), &expected); err != nil {
		t.Fatal(err)
	}
	for name, layers := range cases {
		want, n := expected[name], len(layers[0].Patients)
		f := must(Find(t.Context(), layers, n))
		near := func(what string, got, want []float64, within float64) {
			off := floats.Distance(got, want, math.Inf(1))
			t.Logf("%s: %s within %.1g", name, what, off)
			if !(off <= within) {
				t.Errorf("%s: %s is %v, want %v", name, what, got, want)
			}
		}
		for factor := range 3 {
			near("a factor", f.Scores.Row(factor), want.Factors[factor], 1e-4)
		}
		near("the spectrum", must(cohortSpectrum(t.Context(), f.Scores, fusion.DefaultKernel(n), 11, 1))[1:], want.Spectrum, 1e-4)
		if name == "complete" { // 39 clouds leave a standard error of up to 0.015
			near("the evidence", must(f.Evidence(t.Context(), 1)).For[2:], want.Evidence, 0.04)
		}
		if ari := agreement.NewTable(subtypesOf(t.Context(), f, 3), want.Subtypes).AdjustedRand(); ari < 1 {
			t.Errorf("%s: the subtypes have an adjusted Rand index of %v with NumPy's", name, ari)
		}
	}
}

func TestSmallCohortMatchesNumPy(t *testing.T) {
	const small = "../../cmd/nacre/testdata/small/"
	matchNumPy(t, "testdata/small.json", cases(t, small+"mrna.tsv", small+"protein.tsv", small+"methylation.tsv"))
}

// plainComponents is the method's first two steps on gonum's full SVD. It has a row for each component.
func plainComponents(l fusion.Layer) (rows [][]float64) {
	p, n := l.Values.Rows, l.Values.Columns
	z, deviations := mat.NewDense(p, n, slices.Clone(l.Values.Data)), make([]float64, p)
	for i := range p {
		deviations[i] = stat.StdDev(z.RawRowView(i), nil)
	}
	sorted := slices.Sorted(slices.Values(deviations))
	for i, sd := range deviations {
		row := z.RawRowView(i)
		floats.AddConst(-stat.Mean(row, nil), row)
		for j := 0; j < n && l.Standardize; j++ {
			row[j] = min(max(row[j]/sd, -3), 3) * sd / math.Hypot(sd, (sorted[(p-1)/2]+sorted[p/2])/2)
		}
		floats.AddConst(-stat.Mean(row, nil), row)
	}
	var svd mat.SVD
	var v mat.Dense
	svd.Factorize(z, mat.SVDThinV)
	svd.VTo(&v)
	power := svd.Values(nil)
	floats.Mul(power, power)
	short, long := min(p, n-1), max(p, n-1)
	r := max(1, min(30, short/2))
	noise := floats.Sum(power[r:]) / float64((p-r)*(n-1-r)) * float64(long)
	signal := func(i int) float64 { return power[i]/noise - math.Pow(1+math.Sqrt(float64(short)/float64(long)), 2) }
	for i := 0; i < r && signal(i) > 0; i++ {
		rows = append(rows, mat.Col(nil, i, &v))
		floats.Scale(math.Sqrt(float64(n)*signal(i)/(signal(i)+0.1*signal(0)+1)), rows[i])
	}
	return rows
}

// plainFactors is the third step. It has a column for each factor.
func plainFactors(layers []fusion.Layer, n int) *mat.Dense {
	var values []float64
	var owners []fusion.Layer
	for _, l := range layers {
		for _, row := range plainComponents(l) {
			spread := make([]float64, n)
			for column, patient := range l.Patients {
				spread[patient] = row[column]
			}
			values, owners = append(values, spread...), append(owners, l)
		}
	}
	x := mat.NewDense(len(owners), n, values)
	for range 10 {
		var covariance mat.SymDense
		covariance.SymOuterK(1/float64(n), x)
		for patient := range n {
			plainFill(x, &covariance, patient, func(row int) bool { return slices.Contains(owners[row].Patients, patient) })
		}
	}
	for i := range owners {
		floats.AddConst(-stat.Mean(x.RawRowView(i), nil), x.RawRowView(i))
	}
	var svd mat.SVD
	var v mat.Dense
	svd.Factorize(x, mat.SVDThinV)
	svd.VTo(&v)
	singular := svd.Values(nil)
	v.Apply(func(_, j int, v float64) float64 { return v * singular[j] }, &v)
	return &v
}

func plainFill(x *mat.Dense, covariance *mat.SymDense, patient int, has func(row int) bool) {
	var known []int
	var values []float64
	for row := range covariance.SymmetricDim() {
		if has(row) {
			known, values = append(known, row), append(values, x.At(row, patient))
		}
	}
	if len(known) == covariance.SymmetricDim() || len(known) == 0 {
		return
	}
	var system mat.SymDense
	system.SubsetSym(covariance, known)
	for i := range known {
		system.SetSym(i, i, system.At(i, i)+0.01)
	}
	var solved mat.VecDense
	if err := solved.SolveVec(&system, mat.NewVecDense(len(known), values)); err != nil {
		panic(err)
	}
	for row := range covariance.SymmetricDim() {
		if !has(row) {
			sum := 0.0
			for i, k := range known {
				sum += covariance.At(row, k) * solved.AtVec(i)
			}
			x.Set(row, patient, sum)
		}
	}
}

// furthestFromPlain compares the first factors, whatever their signs.
func furthestFromPlain(f *Factors, layers []fusion.Layer, factors int) (furthest float64) {
	plain := plainFactors(layers, f.Scores.Columns)
	for factor := range min(factors, f.Scores.Rows) {
		want := mat.Col(nil, factor, plain)
		floats.Scale(math.Copysign(1, floats.Dot(want, f.Scores.Row(factor))), want)
		furthest = max(furthest, floats.Distance(f.Scores.Row(factor), want, math.Inf(1)))
	}
	return furthest
}

func TestFactorsMatchFullSVD(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n := rapid.IntRange(20, 140).Draw(t, "patients")
		layers := gaussianLayers(r, n, 4, rapid.SliceOfN(rapid.IntRange(20, 140), 1, 3).Draw(t, "features")...)
		for l := range layers {
			layers[l].Standardize = rapid.Bool().Draw(t, "standardize")
			if l > 0 && rapid.Bool().Draw(t, "partial") {
				layers[l] = without(layers[l], func(int) bool { return r.IntN(5) == 0 })
			}
		}
		if off := furthestFromPlain(must(Find(t.Context(), layers, n)), layers, 2); !(off <= 1e-3) {
			t.Fatalf("the factors are off by %v", off)
		}
	})
}

func TestGliomasMatchFullSVD(t *testing.T) {
	if os.Getenv("NACRE_REFERENCE_DIR") == "" {
		t.Skip("NACRE_REFERENCE_DIR is not set")
	}
	lgg := filepath.Join(os.Getenv("NACRE_REFERENCE_DIR"), "data", "lgg")
	for name, layers := range cases(t, lgg+"/mrna.tsv.gz", lgg+"/protein.tsv.gz", lgg+"/mirna.tsv.gz") {
		if off := furthestFromPlain(must(Find(t.Context(), layers, 150)), layers, 10); !(off <= 1e-3) {
			t.Errorf("%s: the factors are off by %v", name, off)
		}
	}
}
