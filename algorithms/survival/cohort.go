// Package survival follows R's survival package: Kaplan-Meier curves, the log-rank test and Cox
// regression. It adds permutation p-values, and two ways to split patients by a score.
//
// Build a [Cohort] once and test many groupings against it, from any number of goroutines.
// A grouping, a score or a covariate has one entry for each patient, in the order of the outcomes.
// Groups are numbered from 0, and may be empty.
package survival

import (
	"cmp"
	"math"
	"slices"

	"github.com/nacre-omics/nacre/algorithms/order"
)

// A Reason is the error that says why a test or a fit cannot be made. Its text is fit for a user.
type Reason string

func (r Reason) Error() string { return string(r) }

// The reasons.
const (
	ErrNoEvents   Reason = "no patient had an event"
	ErrOneGroup   Reason = "the patients do not fall into two or more groups"
	ErrNoContrast Reason = "the groups cannot be compared: at each event, only one group was at risk or everyone at risk had the event"
	ErrNoPatients Reason = "no patient has a value for every covariate"
	ErrSingular   Reason = "the term is constant among the patients at risk, or follows from the terms before it"
	ErrDiverged   Reason = "a hazard ratio is zero or infinite, as when all events of one group come before any of the others"
)

// An Outcome is what became of one patient.
type Outcome struct {
	Time  float64 // finite: leave out patients who have none
	Event bool    // false if censored
}

// A Cohort is some patients' outcomes, arranged for testing. It never changes.
type Cohort struct {
	outcomes []Outcome
	events   int

	// Patients have positions, from the latest time to the earliest, so each risk set is a prefix.
	patientAt []int
	moments   []moment // latest first
	terms     []term   // by position
}

// A moment is one distinct time. Its patients are at the positions [from, to), so `to` are at risk.
type moment struct {
	time             float64
	from, to, events int
}

// NewCohort arranges the outcomes. As in R, times that differ only by rounding count as tied.
func NewCohort(outcomes []Outcome) *Cohort {
	c := &Cohort{outcomes: slices.Clone(outcomes), patientAt: make([]int, len(outcomes))}
	for patient := range outcomes {
		c.patientAt[patient] = patient
	}
	slices.SortStableFunc(c.patientAt, func(a, b int) int { return cmp.Compare(outcomes[b].Time, outcomes[a].Time) })

	gap := c.largestTiedGap()
	for position, patient := range c.patientAt {
		outcome := outcomes[patient]
		if position == 0 || c.moments[len(c.moments)-1].time-outcome.Time > gap {
			c.moments = append(c.moments, moment{from: position})
		}
		m := &c.moments[len(c.moments)-1]
		m.time, m.to = outcome.Time, position+1
		m.events += order.OneIf(outcome.Event)
		c.events += order.OneIf(outcome.Event)
	}
	c.terms = c.logRankTerms()
	return c
}

// tolerance is the square root of the machine epsilon, within which R takes numbers as equal.
const tolerance = 0x1p-26

// largestTiedGap is the rule of R's aeqSurv: the tolerance is absolute, or relative to the mean
// of the distinct times.
func (c *Cohort) largestTiedGap() float64 {
	mean, distinct, previous := 0.0, 0.0, math.NaN()
	for _, patient := range c.patientAt {
		if time := c.outcomes[patient].Time; time != previous {
			distinct++
			mean += (math.Abs(time) - mean) / distinct
			previous = time
		}
	}
	return tolerance * max(1, mean)
}

// Patients returns the number of patients.
func (c *Cohort) Patients() int { return len(c.outcomes) }

// Events returns the number of patients who had an event.
func (c *Cohort) Events() int { return c.events }

// Pair returns the cohort of just two of the groups, and its grouping: 0 for first, 1 for second.
func (c *Cohort) Pair(groups []int, first, second int) (*Cohort, []int) {
	pair, patients := c.subset(func(patient int) bool { return groups[patient] == first || groups[patient] == second })
	sides := make([]int, len(patients))
	for i, patient := range patients {
		sides[i] = order.OneIf(groups[patient] == second)
	}
	return pair, sides
}

// subset returns the cohort of the kept patients, and their numbers in c.
func (c *Cohort) subset(keep func(patient int) bool) (*Cohort, []int) {
	outcomes, patients := make([]Outcome, 0, c.Patients()), make([]int, 0, c.Patients())
	for patient, outcome := range c.outcomes {
		if keep(patient) {
			outcomes, patients = append(outcomes, outcome), append(patients, patient)
		}
	}
	if len(patients) == c.Patients() {
		return c, patients
	}
	return NewCohort(outcomes), patients
}

func (c *Cohort) hadEventAt(position int) bool { return c.outcomes[c.patientAt[position]].Event }
