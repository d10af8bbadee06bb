package subtypes_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func plain(numbers []result.Number) (values []float64) {
	for _, n := range numbers {
		values = append(values, float64(n))
	}
	return values
}

// The expected factors come from bench/python/joint.py.
func TestFactorsMatchNumPy(t *testing.T) {
	var expected struct{ Complete struct{ Factors [][]float64 } }
	expect.OK(t, json.Unmarshal([]byte(studytest.Read(t, "../../../algorithms/joint/testdata/small.json")), &expected))
	lab := studytest.New(t)
	job := lab.Run(subtypes.Joint, "%s", lab.SmallLayers(threeLayers...))
	scores, rows := job.Matrix(result.FactorScores, "").Values, studytest.Rows(job, result.Factors)
	for factor, want := range expected.Complete.Factors {
		if off := floats.Distance(plain(scores[factor]), want, math.Inf(1)); !(off < 1e-4) {
			t.Errorf("factor %d is off by %v", factor+1, off)
		}
		expect.Close(t, "the strength", rows[3*factor].Strength, floats.Dot(want, want)/60, 1e-4)
	}
	loadings := studytest.Rows(job, result.FactorLoadings, func(l result.FactorLoading) bool { return l.Factor == 1 && l.Layer == "mrna" })
	expect.Equal(t, "the loadings of a factor in a layer", len(loadings), 50)
	findings, paragraph := job.Report()
	expect.Words(t, findings, "fall into 3 subtypes", "p = 0.025")
	expect.Words(t, paragraph, "Marchenko–Pastur", "K = 20 nearest", "100 random 80% subsets")
	expect.NoWords(t, paragraph, "fused", "regression")
}

// The expected values follow from the definitions in docs/methods.md.
func TestExpandedMatricesFitTheTables(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(subtypes.Joint, `%s, "clusters": 5, "resamples": 70, "neighbors": 8`, lab.SmallLayers(threeLayers...))
	patients, consensus := studytest.Rows(job, result.Subtypes), job.Matrix("consensus", "").Values
	ambiguous := 0.0
	for i, p := range patients {
		together := 0.0
		for j, other := range patients {
			if j != i && other.Subtype == p.Subtype {
				together += float64(consensus[i][j])
			}
			if j < i && consensus[i][j] > 0.1 && consensus[i][j] < 0.9 {
				ambiguous++
			}
		}
		expect.Close(t, "the stability", p.Stability, together/float64(summaryOf(job).Sizes[p.Subtype-1]-1), 1e-6)
	}
	expect.Close(t, "PAC", summaryOf(job).PAC, ambiguous/(60*59/2), 1e-9)
	for _, layer := range []string{"", "protein"} {
		w, total := job.Matrix("similarity", layer).Values, 0.0
		for i, row := range w {
			if links := floats.Count(func(v float64) bool { return v > 0 }, plain(row)); links < 8 || links > 30 || row[i] != 0 || row[0] != w[0][i] {
				t.Errorf("row %d of the similarity of %q is %v", i, layer, row)
			}
			total += floats.Sum(plain(row))
		}
		expect.Close(t, "the sum of the links", result.Number(total), 60, 1e-5)
	}
}

func TestRowOrderAndThreadsChangeNoJointResult(t *testing.T) {
	run := func(threads int) map[string]string {
		lab := studytest.New(t)
		lab.Context = parallel.WithPool(t.Context(), parallel.NewPool(threads))
		random := rand.New(rand.NewPCG(uint64(threads), 0))
		layers := lab.LayersOf(threeLayers, func(name string) string {
			return lab.Grid(name).Samples(len(name), 60).Shuffled(random).Transposed().Shuffled(random).Transposed().String()
		})
		return lab.Run(subtypes.Joint, `%s, "sample_mode": "all"`, layers).Everything()
	}
	expect.Equal(t, "the results", run(1), run(4))
}
