package figure

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nacre-omics/nacre/service/result"
)

// A study makes up the results that figures draw.
type study struct {
	patients, subtypes, layers, genes int
	name                              func(i int) string
}

func plainName(i int) string { return fmt.Sprintf("GENE%d", i) }

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func (s study) figures() map[string]Figure {
	patients, pairs := s.cohort(), s.pairs()
	return map[string]Figure{
		"survival":   KaplanMeier(s.comparison()),
		"similarity": drawn(Similarity(pairs, Subtypes{Patients: patients}, "Similarity in "+s.name(0))),
		"consensus":  drawn(Consensus(pairs, Subtypes{Patients: patients})),
		"markers":    drawn(Markers(s.markers(), Subtypes{Patients: patients})),
		"patients":   Patients(patients, Naming{}),
		"counts":     ClusterCounts(s.counts()),
		"enrichment": enrichmentOf(s.enrichment()),
		"network":    networkOf(s.module()),
	}
}

func (s study) samples() []string {
	samples := make([]string, s.patients)
	for i := range samples {
		samples[i] = fmt.Sprint("P", i)
	}
	return samples
}

// cohort deals the patients out to the subtypes in turn.
func (s study) cohort() (patients []result.Patient) {
	random := seeded()
	for i, sample := range s.samples() {
		y, x := math.Sincos(2 * math.Pi * float64(i%s.subtypes) / float64(s.subtypes))
		patients = append(patients, result.Patient{
			Sample: sample, Subtype: 1 + i%s.subtypes,
			PC1: result.Number(x + random.NormFloat64()/5), PC2: result.Number(y + random.NormFloat64()/5),
		})
	}
	return patients
}

func (s study) matrix(features, layers []string, value func(row, column int) float64) result.Matrix {
	m := result.Matrix{Samples: s.samples(), Features: features, Layers: layers}
	values := make([]float32, len(m.RowIDs())*s.patients)
	m.Scan = result.Dense(values, s.patients)
	for i := range values {
		values[i] = float32(value(i/s.patients, i%s.patients))
	}
	return m
}

func (s study) pairs() result.Matrix {
	random := seeded()
	return s.matrix(nil, nil, func(i, j int) float64 {
		switch {
		case i == j:
			return 1
		case i%s.subtypes == j%s.subtypes:
			return 0.01 + 0.01*random.Float64()
		}
		return 0.01 * random.Float64()
	})
}

// markers has 15 features in each layer. A quarter of the patients lack the second layer.
func (s study) markers() result.Matrix {
	random, features, layers := seeded(), []string{}, []string{}
	for i := range 15 * s.layers {
		features, layers = append(features, s.name(i)), append(layers, fmt.Sprintf("%s layer %d", s.name(0), i/15))
	}
	return s.matrix(features, layers, func(i, j int) float64 {
		switch {
		case i/15 == 1 && j < s.patients/4:
			return math.NaN()
		case i%s.subtypes == j%s.subtypes:
			return 1.5 + random.NormFloat64()
		}
		return random.NormFloat64()
	})
}

func (s study) comparison() result.Comparison {
	random, size := seeded(), s.patients/s.subtypes
	c := result.Comparison{TimeUnit: result.Text(s.name(1)), SurvivalTest: result.SurvivalTest{
		Split: result.SplitFeature, Feature: result.Text(s.name(2)), Layer: result.Text(s.name(3)),
		ChiSquare: 2100, DF: s.subtypes - 1, Log10P: -457.3, PPermutation: 1.0 / 100001,
	}}
	for g := range s.subtypes {
		group := result.Group{Name: s.name(g), Patients: size}
		time, survival, variance := 0.0, 1.0, 0.0
		for left := float64(size); left > 0; left-- {
			time += random.ExpFloat64() * 300 * float64(g+1) / left
			at := result.CurvePoint{Time: result.Number(time), AtRisk: int(left), Censored: 1}
			if random.Float64() < 0.7 {
				at.Events, at.Censored = 1, 0
				survival, variance = survival*(1-1/left), variance+1/(left*(left-1))
			}
			spread := math.Exp(1.96 * math.Sqrt(variance))
			at.Survival, at.Lower, at.Upper = result.Number(survival), result.Number(survival/spread), result.Number(min(survival*spread, 1))
			group.Curve = append(group.Curve, at)
		}
		c.Groups = append(c.Groups, group)
	}
	return c
}

func (s study) counts() (counts []result.ClusterCount) {
	random := seeded()
	for c := 2; c <= max(10, s.subtypes); c++ {
		counts = append(counts, result.ClusterCount{
			Clusters: c, Eigengap: result.Number(random.Float64()), Silhouette: result.Number(random.Float64() - 0.3), Chosen: c == s.subtypes,
		})
	}
	return counts
}

func (s study) enrichment() (rows []result.Enrichment) {
	random := seeded()
	for i := range s.genes {
		log10P := -2 - 900*math.Pow(random.Float64(), 8)
		rows = append(rows, result.Enrichment{
			Module: result.Label(1 + i%s.subtypes), Library: s.name(i % 2), Term: s.name(i), UsedAsPrior: i%3 == 0,
			Overlap: 1 + random.IntN(200), FoldEnrichment: result.Number(1 + 40*random.Float64()),
			Log10P: result.Number(log10P), QValue: result.Number(math.Pow(10, log10P+1)),
		})
	}
	return rows
}

func (s study) module() (module result.Module, edges []result.Edge) {
	random := seeded()
	module = result.Module{Module: 1, Center: s.name(0), Size: s.genes}
	for i := range s.genes {
		module.Genes = append(module.Genes, s.name(i))
		for k := range 4 {
			edges = append(edges, result.Edge{
				Module: 1, Gene: s.name(i), Neighbor: s.name(random.IntN(i + 1)),
				Weight: result.Number(random.Float64()), PriorScore: result.Number(k / 3),
			})
		}
	}
	return module, edges
}

// drawn is for matrices in memory, which cannot fail to be read.
func drawn(f Figure, err error) Figure {
	if err != nil {
		panic(err)
	}
	return f
}

func enrichmentOf(rows []result.Enrichment) Figure { return Enrichment(slices.Values(rows)) }

func networkOf(module result.Module, edges []result.Edge) Figure {
	members := make([]result.Gene, len(module.Genes))
	for i, gene := range module.Genes {
		members[i] = result.Gene{Gene: gene, Centrality: result.Centrality{Rank: result.Label(i + 1)}}
	}
	return Network(module.Module, members, slices.Values(edges))
}
