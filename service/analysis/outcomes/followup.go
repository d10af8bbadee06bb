// Package outcomes compares the survival of groups of patients: Kaplan-Meier curves, log-rank tests
// and Cox models. Jobs use it for subtypes, markers and modules, and /v1/survival for any groups.
package outcomes

import (
	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/survival"
	"github.com/nacre-omics/nacre/service/ids"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study"
)

// Subtype is the name of a job's subtypes, as a variable of a model.
const Subtype = "subtype"

// A FollowUp is the survival and the covariates of those samples that have a time and a status.
type FollowUp struct {
	Samples []string
	Places  []int // among all the samples that were asked about
	Cohort  *survival.Cohort

	options  model.ClinicalOptions
	unit     string
	seed     uint64
	outcomes []survival.Outcome
	permuter *survival.Permuter

	adjustment
}

// Follow matches samples to the survival table, and notes those left out. The notes start with where.
func Follow(s *study.Study, c *input.Clinical, seed uint64, samples []string, where string) (*FollowUp, error) {
	return follow(s, c, seed, samples, where, Subtype)
}

// FollowGroups is [Follow] for groups that are a variable of another name.
func FollowGroups(s *study.Study, c *input.Clinical, seed uint64, samples []string, variable string) (*FollowUp, error) {
	return follow(s, c, seed, samples, "", variable)
}

func follow(s *study.Study, c *input.Clinical, seed uint64, samples []string, where, grouping string) (*FollowUp, error) {
	match := ids.MatchSurvival(samples, c.Survival.Clinical)
	note := func(code, who string, samples []string) {
		s.NoteSamples(code, where+"Survival leaves out these samples, "+who+".", samples)
	}
	note("no_clinical_record", "which the clinical table lacks", match.Unmatched)
	note("no_outcome", "which have no usable time or status", match.NoOutcome)
	note("normal_tissue", "which are normal tissue", match.Normal)
	note("repeated_patients", "whose patients are counted through another sample", match.Repeated)

	f := &FollowUp{options: c.Options, unit: c.Survival.TimeUnit, seed: seed}
	for place, row := range match.Rows {
		if row >= 0 {
			f.Places = append(f.Places, place)
			f.outcomes = append(f.outcomes, until(c.Options.MaxTime, c.Survival.Times[row], c.Survival.Events[row]))
		}
	}
	f.Samples, f.Cohort = order.Pick(samples, f.Places), survival.NewCohort(f.outcomes)
	f.permuter = survival.NewPermuter(f.Cohort, seed, c.Options.Permutations)
	if err := checkReferences(c, grouping); err != nil {
		return nil, err
	}
	return f, f.adjust(s, c, order.Pick(match.Rows, f.Places), where)
}

// until censors a patient at maxTime, unless that is 0.
func until(maxTime, time float64, event bool) survival.Outcome {
	if maxTime > 0 && time > maxTime {
		return survival.Outcome{Time: maxTime}
	}
	return survival.Outcome{Time: time, Event: event}
}

// Bytes bounds what the follow-up and one comparison of so many groups take. It may be nil.
func (f *FollowUp) Bytes(groups int) int {
	const (
		patientBytes = 600 // in the cohort and its subsets, and as a point of a curve
		termCopies   = 5   // a term's column as given, scaled, and in the designs of two models
	)
	if f == nil {
		return 0
	}
	return len(f.Samples) * (patientBytes + termCopies*input.Float64Bytes*(groups+len(f.covariates.terms)))
}
