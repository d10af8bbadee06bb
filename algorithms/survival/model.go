package survival

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/nacre-omics/nacre/algorithms/kernel"
	"github.com/nacre-omics/nacre/algorithms/order"
)

// A coxModel is patients arranged for Efron's partial likelihood: stratum by stratum, and in each
// from the latest time back to its first event. Patients who left before that play no part.
type coxModel struct {
	cohort   *Cohort
	strata   [][]moment // whose positions are rows of the design
	hadEvent []bool     // by row
	design   kernel.Matrix[float64]
	columns  []column
}

// A column of the design is a covariate, centred and divided by its range.
type column struct {
	covariate int
	scale     float64
}

// newCoxModel takes the covariates and the stratum of the cohort's patient i from their entry patients[i].
// It leaves out constant covariates.
func newCoxModel(cohort *Cohort, patients []int, covariates [][]float64, strata []int) *coxModel {
	m := &coxModel{cohort: cohort}
	entries := m.arrange(patients, strata)
	var scaled [][]float64
	for covariate, all := range covariates {
		values := order.Pick(all, entries)
		low, high := floats.Min(values), floats.Max(values)
		if high-low <= 1e-12*max(high, -low) {
			continue
		}
		floats.AddConst(-kernel.Sum(values)/float64(len(values)), values)
		floats.Scale(1/(high-low), values)
		scaled, m.columns = append(scaled, values), append(m.columns, column{covariate, high - low})
	}
	m.design = kernel.NewMatrix[float64](len(entries), len(scaled))
	for j, values := range scaled {
		for row, value := range values {
			m.design.Row(row)[j] = value
		}
	}
	return m
}

// arrange sets the strata, and returns each row's entry in the covariates.
func (m *coxModel) arrange(patients, strata []int) (entries []int) {
	type member struct {
		entry int
		time  float64 // with ties as the whole cohort has them
		event bool
	}
	byStratum := make([][]member, 1)
	if strata != nil {
		byStratum = make([][]member, slices.Max(strata)+1)
	}
	for _, at := range m.cohort.moments {
		for position := at.from; position < at.to; position++ {
			entry, stratum := patients[m.cohort.patientAt[position]], 0
			if strata != nil {
				stratum = strata[entry]
			}
			byStratum[stratum] = append(byStratum[stratum], member{entry, at.time, m.cohort.hadEventAt(position)})
		}
	}
	for _, members := range byStratum {
		first := math.Inf(1)
		for _, p := range members {
			if p.event {
				first = p.time
			}
		}
		var moments []moment
		for i, p := range members {
			if p.time < first {
				break
			}
			if i == 0 || p.time != members[i-1].time {
				moments = append(moments, moment{time: p.time, from: len(entries)})
			}
			entries, m.hadEvent = append(entries, p.entry), append(m.hadEvent, p.event)
			moments[len(moments)-1].to = len(entries)
			moments[len(moments)-1].events += order.OneIf(p.event)
		}
		if moments != nil {
			m.strata = append(m.strata, moments)
		}
	}
	return entries
}

// dropDependent removes each column that adds no information to those before it. It returns the point of no effects.
func (m *coxModel) dropDependent(ctx context.Context) (*coxPoint, error) {
	start, err := m.at(ctx, make([]float64, len(m.columns)))
	if err != nil {
		return nil, err
	}
	kept := eliminate(start.information.Select(order.Places(len(m.columns))), 1e-11*float64(m.cohort.events))
	if len(kept) == len(m.columns) {
		return start, nil
	}
	narrower := kernel.NewMatrix[float64](m.design.Rows, len(kept))
	for row := range m.design.Rows {
		copy(narrower.Row(row), order.Pick(m.design.Row(row), kept))
	}
	m.design, m.columns = narrower, order.Pick(m.columns, kept)
	return m.at(ctx, make([]float64, len(kept)))
}

// eliminate works in place on a symmetric matrix's upper triangle, and on any columns beside it.
// It skips the rows whose pivots are under least, and returns the others.
func eliminate(upper kernel.Matrix[float64], least float64) (kept []int) {
	for j := range upper.Rows {
		row := upper.Row(j)
		if row[j] < least {
			continue
		}
		kept = append(kept, j)
		for k := j + 1; k < upper.Rows; k++ {
			floats.AddScaled(upper.Row(k)[k:], -row[k]/row[j], row[k:])
		}
	}
	return kept
}

// largestEffect returns the most that a step changes any patient's log hazard.
func (m *coxModel) largestEffect(step []float64) float64 {
	largest := 0.0
	for row := range m.design.Rows {
		largest = max(largest, math.Abs(kernel.Dot(m.design.Row(row), step)))
	}
	return largest
}
