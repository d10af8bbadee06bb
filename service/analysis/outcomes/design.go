package outcomes

import (
	"slices"

	"github.com/nacre-omics/nacre/service/result"
)

// A design is the columns of a Cox model, and the rows that will report them.
type design struct {
	terms   []result.CoxTerm
	columns [][]float64
}

func (d *design) add(term result.CoxTerm, counted tally, column []float64) {
	term.Patients, term.Events = &counted.patients, &counted.events
	d.terms, d.columns = append(d.terms, term), append(d.columns, column)
}

type tally struct{ patients, events int }

// tallies counts, at each level, the patients who are in the model.
func (f *FollowUp) tallies(levels int, levelOf func(patient int) int) []tally {
	counts := make([]tally, levels)
	for patient, outcome := range f.outcomes {
		if f.strata[patient] < 0 {
			continue
		}
		count := &counts[levelOf(patient)]
		count.patients++
		if outcome.Event {
			count.events++
		}
	}
	return counts
}

func (f *FollowUp) addSlope(d *design, variable string, values []float64) {
	all := f.tallies(1, func(int) int { return 0 })[0]
	d.add(result.CoxTerm{Term: variable, Variable: variable, Type: "slope"}, all, values)
}

// addLevels compares each level that is in the model with the reference.
func (f *FollowUp) addLevels(d *design, variable string, levels []string, places []int) (added int) {
	counts := f.tallies(len(levels), func(patient int) int { return places[patient] })
	reference := chooseReference(counts, slices.Index(levels, f.referenceOf(variable)))
	for level, name := range levels {
		if counts[level].patients == 0 || level == reference {
			continue
		}
		indicator := make([]float64, len(places))
		for patient, place := range places {
			if place == level {
				indicator[patient] = 1
			}
		}
		d.add(result.CoxTerm{
			Term: variable + name, Variable: variable, Type: "level",
			Level: result.Text(name), Reference: result.Text(levels[reference]),
		}, counts[level], indicator)
		added++
	}
	return added
}

// chooseReference takes the wanted level, or else the first. It passes over one without events,
// against which every hazard ratio would be infinite.
func chooseReference(counts []tally, wanted int) int {
	if wanted >= 0 && counts[wanted].events > 0 {
		return wanted
	}
	if first := slices.IndexFunc(counts, func(t tally) bool { return t.events > 0 }); first >= 0 {
		return first
	}
	return slices.IndexFunc(counts, func(t tally) bool { return t.patients > 0 })
}
