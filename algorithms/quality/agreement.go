package quality

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/algorithms/random"
	"github.com/nacre-omics/nacre/algorithms/significance"
)

// The size of one test. It costs the same in any cohort.
const (
	AgreementPatients = 200
	AgreementFeatures = 2000
	Shuffles          = 999
)

// An Agreement compares two layers on the patients who have both.
type Agreement struct {
	A, B     int // the layers, with A < B
	Shared   int // the patients who have both
	Patients int // those of them that were used
	RV, P    float64
}

// Agreements gives the RV coefficient (Robert and Escoufier 1976) of each pair of layers, with its
// p-value against shuffled patients. Both are NaN under 4 patients. members gives the patient, below
// patients, in each column of each layer.
func Agreements(ctx context.Context, layers []Layer, members [][]int, patients int, seed uint64) ([]Agreement, error) {
	order := random.Stream(seed, "agreement patients", 0).Perm(patients)
	sides := make([]*side, len(layers))
	for l, layer := range layers {
		sides[l] = newSide(layer, members[l], patients, seed)
	}
	var all []Agreement
	done := parallel.Steps(ctx, len(layers)*(len(layers)-1)/2)
	ctx = parallel.WithProgress(ctx, nil)
	for a := range sides {
		for b := a + 1; b < len(sides); b++ {
			agreement, err := compare(ctx, sides[a], sides[b], order, seed)
			if err != nil {
				return nil, err
			}
			agreement.A, agreement.B = a, b
			all = append(all, agreement)
			done()
		}
	}
	return all, nil
}

// A side is a layer, with the products of the patients that it was last compared on.
type side struct {
	Layer
	columnOf []int // for each patient, or −1
	features []int
	patients []int
	products kernel.Matrix[float64]
}

func newSide(layer Layer, members []int, patients int, seed uint64) *side {
	s := &side{Layer: layer, columnOf: slices.Repeat([]int{-1}, patients)}
	for column, patient := range members {
		s.columnOf[patient] = column
	}
	s.features = seededSubset(seed, "agreement features", layer.Values.Rows, AgreementFeatures)
	return s
}

// measure sets the products to XᵀX, scaled to unit length, where X is centred on these patients.
func (s *side) measure(ctx context.Context, patients []int) error {
	if slices.Equal(patients, s.patients) {
		return nil
	}
	columns, err := kernel.PackColumns(ctx, len(s.features), len(patients), func(i int, row []float64) {
		values := s.Values.Row(s.features[i])
		for j, patient := range patients {
			row[j] = values[s.columnOf[patient]]
		}
		s.center(row)
	})
	if err != nil {
		return err
	}
	s.patients = patients
	s.products, err = gram(ctx, columns, len(patients))
	scaleToUnitLength(s.products.Data)
	return err
}

// compare uses the first shared patients in the given order.
func compare(ctx context.Context, a, b *side, order []int, seed uint64) (Agreement, error) {
	var shared []int
	for _, patient := range order {
		if a.columnOf[patient] >= 0 && b.columnOf[patient] >= 0 {
			shared = append(shared, patient)
		}
	}
	agreement := Agreement{Shared: len(shared), Patients: min(len(shared), AgreementPatients), RV: math.NaN(), P: math.NaN()}
	shared = shared[:agreement.Patients]
	if len(shared) < 4 {
		return agreement, nil
	}
	if err := cmp.Or(a.measure(ctx, shared), b.measure(ctx, shared)); err != nil {
		return agreement, err
	}
	agreement.RV = kernel.Dot(a.products.Data, b.products.Data)
	if math.IsNaN(agreement.RV) { // a layer is constant on these patients
		return agreement, nil
	}
	var reached atomic.Int64
	err := parallel.Ranges(ctx, Shuffles, 64, func(_, from, to int) error {
		for draw := from; draw < to; draw++ {
			shuffle := random.Stream(seed, "agreement shuffles", draw).Perm(len(shared))
			if shuffledRV(a.products, b.products, shuffle) >= agreement.RV-1e-12 {
				reached.Add(1)
			}
		}
		return nil
	})
	agreement.P = float64(reached.Load()+1) / (Shuffles + 1)
	return agreement, err
}

// shuffledRV returns Σ a[i][j] · b[shuffle[i]][shuffle[j]], for symmetric matrices.
func shuffledRV(a, b kernel.Matrix[float64], shuffle []int) float64 {
	var diagonal, even, odd float64 // two sums, so that neither waits for the other
	for i, moved := range shuffle {
		x, y := a.Row(i)[:i+1], b.Row(moved)
		diagonal += x[i] * y[moved]
		for j := 1; j < i; j += 2 {
			even += x[j-1] * y[shuffle[j-1]]
			odd += x[j] * y[shuffle[j]]
		}
		if i%2 == 1 {
			even += x[i-1] * y[shuffle[i-1]]
		}
	}
	return diagonal + 2*(even+odd)
}

// FewestToJudge is how many shared patients it takes for a lack of agreement to mean something.
const FewestToJudge = 20

// Unrelated returns the layers that agree with no other at p ≤ 0.05, after Bonferroni's correction
// for the layers that each was compared with.
func Unrelated(agreements []Agreement, layers int) (unrelated []int) {
	for layer := range layers {
		compared, least := 0, 1.0
		for _, a := range agreements {
			if (a.A == layer || a.B == layer) && a.Patients >= FewestToJudge && !math.IsNaN(a.P) {
				compared, least = compared+1, min(least, a.P)
			}
		}
		if compared > 0 && least > max(significance.Level/float64(compared), 1.0/(Shuffles+1)) {
			unrelated = append(unrelated, layer)
		}
	}
	return unrelated
}
