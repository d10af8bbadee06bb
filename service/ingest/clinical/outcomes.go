package clinical

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

var (
	eventWords    = table.Words("true t yes y dead deceased died death event")
	censoredWords = table.Words("false f no n alive living censored")
	unknownWords  = table.Vocabulary{"not reported", "unknown"}
)

// A status says how a patient's follow-up ended. Of several visits', the greatest holds.
type status int

const (
	unknown status = iota
	censored
	hadEvent
)

func (r *reader) readSurvival(c *dataset.Clinical, s survivalColumns) error {
	eventTimes, err := r.readTimes(append([]int{s.time}, s.laterTimes...))
	if err != nil {
		return err
	}
	isSplit := s.followUps != nil || deathTimes.Has(fieldKey(r.Header[s.time]))
	censoredTimes := eventTimes
	if isSplit {
		censoredTimes, err = r.readTimes(s.followUps)
	}
	if err != nil {
		return err
	}
	statuses, err := r.readStatuses(append([]int{s.event}, s.laterEvents...))
	if err != nil {
		return err
	}
	var contradictory []string
	c.Times, c.Events = slices.Repeat([]float64{math.NaN()}, len(statuses)), make([]bool, len(statuses))
	for row, status := range statuses {
		switch {
		case status == hadEvent && eventTimes[row] >= 0:
			c.Times[row], c.Events[row] = eventTimes[row], true
		case status == censored && s.followUps != nil && eventTimes[row] > 0 && deathTimes.Has(fieldKey(r.Header[s.time])):
			contradictory = append(contradictory, c.IDs[row])
		case status == censored && censoredTimes[row] >= 0:
			c.Times[row] = censoredTimes[row]
		}
	}
	contradictory = distinctValues(contradictory)
	r.Notes.AddCount("contradictory_outcome", "These are said to be alive, but have a time of death. They take no part in survival.",
		len(contradictory), contradictory)
	r.nameSurvival(c, s)
	return r.checkBothHaveTimes(c, s, statuses)
}

// readTimes returns the latest time in any of the columns, or NaN.
func (r *reader) readTimes(columns []int) ([]float64, error) {
	latest := slices.Repeat([]float64{math.NaN()}, len(r.rows))
	for _, column := range columns {
		cells := r.cells(column)
		for row, cell := range cells {
			if cell == "-Inf" { // R's maximum of no visits
				cells[row] = ""
			}
		}
		times, err := r.readNumbers(column, cells)
		if err != nil {
			return nil, err
		}
		for row, time := range times {
			if time > latest[row] || math.IsNaN(latest[row]) {
				latest[row] = time
			}
		}
	}
	return latest, nil
}

func (r *reader) readStatuses(columns []int) ([]status, error) {
	if err := r.checkEventValue(columns[0]); err != nil {
		return nil, err
	}
	statuses := make([]status, len(r.rows))
	for _, column := range columns {
		cells := r.cells(column)
		for row, cell := range cells {
			if table.IsMissing([]byte(cell)) || table.IsOneOf([]byte(cell), unknownWords) {
				continue
			}
			event, ok := r.readEvent(cell)
			switch {
			case !ok:
				return nil, r.BadCell(r.lineOf[row], column, []byte(cell), "does not say whether the event happened. The column holds "+
					problem.List(distinctValues(cells), 10)+": give the one that means the event with event_value=.")
			case event:
				statuses[row] = hadEvent
			default:
				statuses[row] = max(statuses[row], censored)
			}
		}
	}
	return statuses, nil
}

// checkBothHaveTimes refuses a column that has times for nearly none of the censored, or of the
// events, though it has them for most of the others. Any curve from it would be wrong.
func (r *reader) checkBothHaveTimes(c *dataset.Clinical, s survivalColumns, statuses []status) error {
	var all, timed [hadEvent + 1]int
	for row, status := range statuses {
		all[status]++
		if !math.IsNaN(c.Times[row]) {
			timed[status]++
		}
	}
	// One or two gaps could be chance, unless the column's name says whose times it holds.
	name := fieldKey(r.Header[s.time])
	isPartial := s.followUps == nil && (deathTimes.Has(name) || followUpTimes.Has(name))
	lacksTimes := func(group, other status) bool {
		return 10*timed[group] < all[group] && 2*timed[other] > all[other] && (all[group] > 2 || isPartial)
	}
	switch {
	case lacksTimes(censored, hadEvent):
		return ingest.InvalidFile("The living, or censored, have no time: %d of %d lack one in %s, so only the events would count. "+
			"Name the column of their last follow-up with follow_up_column=, or give survival=false to keep the other columns alone.",
			all[censored]-timed[censored], all[censored], problem.Quote(c.TimeColumn))
	case lacksTimes(hadEvent, censored):
		return ingest.InvalidFile("The events have no time: %d of %d lack one in %s, so only the censored would count. "+
			"Name the column of their times with time_column=, and that of the censored with follow_up_column=.",
			all[hadEvent]-timed[hadEvent], all[hadEvent], problem.Quote(r.Header[s.time]))
	}
	return nil
}

// nameSurvival records the columns' names, and whether a download must tag them.
func (r *reader) nameSurvival(c *dataset.Clinical, s survivalColumns) {
	c.TimeColumn, c.EventColumn, c.TimeUnit = r.Header[s.time], r.Header[s.event], unitOf(r.Header[s.time])
	c.Tagged = r.options.choosesSurvival() || s.passedOver || deathTimes.Has(fieldKey(c.TimeColumn))
	if s.followUps != nil {
		c.TimeColumn += " or " + r.Header[s.followUps[0]]
	}
	if parts := timeTag.FindStringSubmatch(c.TimeColumn); parts != nil {
		c.TimeColumn, c.TimeUnit, c.Tagged = parts[1], parts[2], true
	}
	if parts := eventTag.FindStringSubmatch(c.EventColumn); parts != nil {
		c.EventColumn, c.Tagged = parts[1], true
	}
	c.TimeUnit = cmp.Or(r.options.TimeUnit, c.TimeUnit)
	// A bare "OS" is known for a time only by its values, so a download with none that tell needs tags.
	couldBeStatus := !slices.ContainsFunc(c.Times, func(t float64) bool { return t > 0 && t != 1 && t != 2 })
	c.Tagged = c.Tagged || couldBeStatus && !r.isStatus(s.time) && !plainTimes.Has(timeKey(c.TimeColumn))
}

func (r *reader) checkEventValue(column int) error {
	name, values := r.Header[column], distinctValues(r.cells(column))
	if wanted := r.options.EventValue; wanted != "" {
		values = slices.DeleteFunc(values, func(value string) bool { return table.IsMissing([]byte(value)) })
		isEvent := func(value string) bool { return sameValue(value, wanted) }
		if len(values) > 1 && !slices.ContainsFunc(values, isEvent) {
			return ingest.InvalidOption("event_value is %s, but the column %s holds only %s.", problem.Quote(wanted), problem.Quote(name), problem.List(values, 10))
		}
		if censored := slices.DeleteFunc(values, isEvent); len(censored) > 1 {
			r.Notes.Add("censored_values", "All these values of the event column were read as censored.", censored)
		}
		return nil
	}
	if strings.Contains(table.NameKey(name), "censor") && !eventTag.MatchString(name) {
		return ingest.InvalidFile("Column %d is named %s, and such columns use 1 for an event as often as for none. It holds %s: give the one that means the event with event_value=.",
			column+1, problem.Quote(name), problem.List(values, 10))
	}
	return nil
}

func (r *reader) readEvent(cell string) (event, ok bool) {
	if r.options.EventValue != "" {
		return sameValue(cell, r.options.EventValue), true
	}
	code, _, _ := strings.Cut(cell, ":") // cBioPortal's 1:DECEASED
	event = sameValue(code, "1") || table.IsOneOf([]byte(cell), eventWords)
	return event, event || sameValue(code, "0") || table.IsOneOf([]byte(cell), censoredWords)
}

func sameValue(a, b string) bool {
	x, errX := strconv.ParseFloat(strings.Replace(a, ",", ".", 1), 64)
	y, errY := strconv.ParseFloat(b, 64)
	return strings.EqualFold(a, b) || errX == nil && errY == nil && x == y
}

func (r *reader) noteMissingOutcomes(c *dataset.Clinical) {
	var excluded []string
	for row, time := range c.Times {
		if math.IsNaN(time) {
			excluded = append(excluded, c.IDs[row])
		}
	}
	r.Notes.AddCount("no_outcome", "These have a negative or missing time, or no status. They keep their labels, but take no part in survival.", len(excluded), excluded)
}
