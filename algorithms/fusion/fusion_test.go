package fusion

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/kernel"
)

// Expected values come from a dense float64 transcription of docs/methods.md, on gonum.

func each(n int, entry func(i, j int) float64) *mat.Dense {
	m := mat.NewDense(n, n, nil)
	m.Apply(func(i, j int, _ float64) float64 { return entry(i, j) }, m)
	return m
}

func balanced(a *mat.Dense, divisor func(row []float64, i int) float64) *mat.Dense {
	divisors := make([]float64, a.RawMatrix().Rows)
	for i := range divisors {
		divisors[i] = divisor(a.RawRowView(i), i)
	}
	return each(len(divisors), func(i, j int) float64 { return (a.At(i, j)/divisors[i] + a.At(j, i)/divisors[j]) / 2 })
}

func twiceOthers(row []float64, i int) float64 {
	return 2 * (floats.Sum(row[:i]) + floats.Sum(row[i+1:]))
}

func plainAffinity(values kernel.Matrix[float64], k Kernel) *mat.Dense {
	n, z := values.Columns, mat.NewDense(values.Rows, values.Columns, nil)
	z.Apply(func(i, j int, _ float64) float64 { return values.Row(i)[j] / stat.StdDev(values.Row(i), nil) }, z)
	d, t := each(n, func(i, j int) float64 { return floats.Distance(mat.Col(nil, i, z), mat.Col(nil, j, z), 2) }), make([]float64, n)
	for i := range t {
		t[i] = stat.Mean(slices.Sorted(slices.Values(d.RawRowView(i)))[1:min(k.Neighbors+1, n)], nil)
	}
	floor := stat.Mean(t, nil) / 10
	return balanced(each(n, func(i, j int) float64 {
		return distuv.Normal{Sigma: k.Width * (max(t[i], floor) + max(t[j], floor) + d.At(i, j)) / 3}.Prob(d.At(i, j))
	}), twiceOthers)
}

// plainViews returns each layer's P and S over all patients.
func plainViews(layers []Layer, n int, k Kernel, halve bool) (ps, ss []*mat.Dense) {
	var own []*mat.Dense
	for _, l := range layers {
		p := plainAffinity(l.Values, k)
		own = append(own, each(n, func(i, j int) float64 {
			if i, j = slices.Index(l.Patients, i), slices.Index(l.Patients, j); i < 0 || j < 0 {
				return math.NaN()
			}
			return p.At(i, j) * float64(len(l.Patients)) / float64(n)
		}))
	}
	var known []float64
	mean := each(n, func(i, j int) float64 {
		var values []float64
		for _, p := range own {
			values = append(values, p.At(i, j))
		}
		mean := stat.Mean(slices.DeleteFunc(values, math.IsNaN), nil)
		if i != j && !math.IsNaN(mean) {
			known = append(known, mean)
		}
		return mean
	})
	slices.Sort(known)
	median := (known[(len(known)-1)/2] + known[len(known)/2]) / 2
	for _, p := range own {
		s := mat.NewDense(n, n, nil)
		for i := range n {
			row, order := p.RawRowView(i), []int{}
			for j := range row {
				if math.IsNaN(row[j]) {
					row[j] = mean.At(i, j)
				}
				if math.IsNaN(row[j]) {
					row[j] = median
				} else {
					order = append(order, j)
				}
			}
			if halve {
				row[i] = 0.5
			}
			slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(kernel.Round12(row[b]), kernel.Round12(row[a])) })
			for _, j := range order[:min(k.Neighbors, len(order))] {
				s.Set(i, j, row[j])
			}
			floats.Scale(1/floats.Sum(s.RawRowView(i)), s.RawRowView(i))
		}
		ps, ss = append(ps, p), append(ss, s)
	}
	return ps, ss
}

func meanOf(layers []*mat.Dense) *mat.Dense {
	return each(layers[0].RawMatrix().Rows, func(i, j int) (mean float64) {
		for _, l := range layers {
			mean += l.At(i, j) / float64(len(layers))
		}
		return mean
	})
}

func meanOfOthers(layers []*mat.Dense, own int) *mat.Dense {
	return meanOf(slices.Delete(slices.Clone(layers), own, own+1))
}

func plainHOPES(ws, ss []*mat.Dense, h HOPES) *mat.Dense {
	n, c, w, us := ws[0].RawMatrix().Rows, float64(len(ws)), meanOf(ws), make([]*mat.Dense, len(ws))
	for l := range us {
		us[l] = mat.NewDense(n, n, nil)
	}
	for rho := 0.5; rho < 1e7 && c > 1; rho *= 10 {
		next := make([]*mat.Dense, len(ws))
		for l, s := range ss {
			var first, second mat.Dense
			first.Mul(s, meanOfOthers(ws, l))
			second.Mul(&first, meanOf(ss).T())
			next[l] = each(n, func(i, j int) float64 {
				pull := 2*s.At(i, j) + 2*h.Alpha*first.At(i, j) + 2*h.Beta*c*second.At(i, j) + rho*(w.At(i, j)-us[l].At(i, j))
				return pull / (2*math.Ceil(s.At(i, j)) + 2*h.Alpha + 2*h.Beta*c + rho)
			})
		}
		ws, w = next, meanOf(next)
		for l, u := range us {
			u.Add(u, ws[l])
			u.Sub(u, w)
		}
	}
	return balanced(w, func(row []float64, _ int) float64 { return floats.Sum(row) })
}

func plainSNF(ps, ss []*mat.Dense, s SNF) *mat.Dense {
	rescaled := func(p *mat.Dense) *mat.Dense {
		p = balanced(p, twiceOthers)
		for i := range p.RawMatrix().Rows {
			p.Set(i, i, 0.5)
		}
		return p
	}
	if len(ps) == 1 {
		return ps[0]
	}
	for range s.Iterations {
		next := make([]*mat.Dense, len(ps))
		for l := range ps {
			var product mat.Dense
			product.Product(ss[l], meanOfOthers(ps, l), ss[l].T())
			next[l] = rescaled(&product)
		}
		ps = next
	}
	return rescaled(meanOf(ps))
}

// randomLayers have every patient in some layer.
func randomLayers(t *rapid.T, n int) []Layer {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	layers, partial := make([]Layer, rapid.IntRange(1, 4).Draw(t, "layers")), rapid.Bool().Draw(t, "partial")
	for l := range layers {
		for patient := range n {
			if !partial || patient < 4 || patient%len(layers) == l || random.IntN(2) == 0 {
				layers[l].Patients = append(layers[l].Patients, patient)
			}
		}
		layers[l].Values, layers[l].Standardize = kernel.NewMatrix[float64](2+random.IntN(12), len(layers[l].Patients)), true
		for i := range layers[l].Values.Data {
			layers[l].Values.Data[i] = random.NormFloat64()
		}
	}
	return layers
}

func TestFusionMatchesDenseFloat64(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.SampledFrom([]int{4, 5, 9, 20, 31, 63, 64, 65}).Draw(t, "patients")
		layers, k := randomLayers(t, n), Kernel{Neighbors: rapid.IntRange(2, n-1).Draw(t, "k"), Width: rapid.Float64Range(0.3, 2).Draw(t, "width")}
		var method Method
		var want *mat.Dense
		if rapid.Bool().Draw(t, "snf") {
			ps, ss := plainViews(layers, n, k, true)
			method, want = SNF{Iterations: 3}, plainSNF(ps, ss, SNF{Iterations: 3})
		} else {
			h := HOPES{Alpha: rapid.Float64Range(0, 2).Draw(t, "alpha"), Beta: rapid.Float64Range(0, 2).Draw(t, "beta")}
			ps, ss := plainViews(layers, n, k, false)
			method, want = h, plainHOPES(ps, ss, h)
		}
		views, err := Views(t.Context(), layers, n, k, method)
		if err != nil {
			t.Fatal(err)
		}
		got, err := method.Fuse(t.Context(), views)
		for i, v := range want.RawMatrix().Data {
			if err != nil || !(math.Abs(float64(got.Data[i])-v) <= 1e-5*math.Abs(v)+1e-7) || got.Data[i] < 0 {
				t.Fatalf("entry %d is %v, want %v (%v)", i, got.Data[i], v, err)
			}
		}
	})
}
