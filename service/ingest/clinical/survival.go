package clinical

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// An endpoint pairs names for a time with names for its event, so that two endpoints never mix.
type endpoint struct {
	times, events table.Vocabulary
}

var (
	timeUnits = table.Words("days weeks months years")

	overallTimes  = table.Words("ostime overallsurvivaltime timeos os overallsurvival")
	overallEvents = table.Words("osstatus osevent overallsurvivalstatus overallsurvivalevent statusos eventos osind os overallsurvival vitalstatus oscensor oscensored")
	plainTimes    = table.Words("time survivaltime survtime survival futime followuptime followup timetoevent")
	plainEvents   = table.Words("event death dead died deceased survivalstatus survivalevent vitalstatus status fustat censor censored censoring censorship")
	timeNames     = slices.Concat(overallTimes, plainTimes)

	deathTimes    = table.Words("daystodeath demographicdaystodeath deathdaysto")
	followUpTimes = table.Words("daystolastfollowup diagnosesdaystolastfollowup lastcontactdaysto")
	vitalStatuses = table.Words("vitalstatus demographicvitalstatus")

	overallEndpoints = []endpoint{
		{overallTimes, slices.Concat(overallEvents, plainEvents)},
		{plainTimes, slices.Concat(plainEvents, overallEvents)},
	}
	otherEndpoints = []endpoint{named("dss"), named("pfs"), named("pfi"), named("dfs"), named("dfi"), named("rfs"), named("efs")}

	eventWords    = table.Words("true t yes y dead deceased died death event")
	censoredWords = table.Words("false f no n alive living censored")
	unknownWords  = table.Vocabulary{"not reported", "unknown"}

	// The tags that [Write] puts on columns whose names do not tell.
	timeTag  = regexp.MustCompile(`(?s)^(.*?) ?\[time(?: in (days|weeks|months|years))?\]$`)
	eventTag = regexp.MustCompile(`(?s)^(.*?) ?\[event\]$`)
)

func named(abbreviation string) endpoint {
	return endpoint{
		times:  table.Vocabulary{abbreviation + "time", abbreviation},
		events: table.Vocabulary{abbreviation + "status", abbreviation + "event", abbreviation},
	}
}

func unitOf(name string) string {
	key := table.NameKey(name)
	for _, unit := range timeUnits {
		if strings.Contains(key, unit) || strings.HasSuffix(key, strings.TrimSuffix(unit, "s")) {
			return unit
		}
	}
	return ""
}

// timeKey is a column's key without its unit. A unit alone stands for "time".
func timeKey(name string) string {
	key := table.NameKey(name)
	if unit := unitOf(name); unit != "" {
		for _, suffix := range []string{"in" + unit, unit, strings.TrimSuffix(unit, "s")} {
			if rest, ok := strings.CutSuffix(key, suffix); ok && (rest != "" || suffix == unit) {
				return cmp.Or(rest, "time")
			}
		}
	}
	return key
}

// survivalColumns locate the outcome. The zero value stands for a table without one.
type survivalColumns struct {
	found       bool
	time, event int
	followUp    int // in GDC's tables, the time of those without an event; else noColumn
}

func (s survivalColumns) used() []int {
	if !s.found {
		return nil
	}
	return []int{s.time, s.event, s.followUp}
}

func (r *reader) findSurvival() (survivalColumns, error) {
	s := survivalColumns{found: true, followUp: table.NoColumn}
	var err error
	if s.time, err = r.Column("time_column", r.options.TimeColumn); err != nil {
		return s, err
	}
	if s.event, err = r.Column("event_column", r.options.EventColumn); err != nil {
		return s, err
	}
	if s.time == table.NoColumn && s.event == table.NoColumn {
		s.time, s.event = slices.IndexFunc(r.Header, timeTag.MatchString), slices.IndexFunc(r.Header, eventTag.MatchString)
	}
	if !r.complete(&s, overallEndpoints) && !r.completeGDC(&s) {
		if !r.complete(&s, otherEndpoints) {
			return s, ingest.InvalidFile("No pair of time and event columns was found among %s. Name them with time_column= and event_column=, or give survival=false for a table of labels.", problem.List(r.Header, 30))
		}
		if !r.options.choosesSurvival() {
			r.Notes.Add("other_endpoint", "The table has no overall survival, so another endpoint was used.", []string{r.Header[s.time]})
		}
	}
	if s.time == s.event {
		return s, ingest.InvalidOption("time_column and event_column name the same column.")
	}
	for _, column := range []int{s.time, s.event} {
		if other := slices.Index(r.Header[column+1:], r.Header[column]); other >= 0 && r.options.TimeColumn+r.options.EventColumn == "" {
			return s, ingest.InvalidFile("Both column %d and column %d are named %s. Choose by number with time_column= and event_column=.", column+1, column+other+2, problem.Quote(r.Header[column]))
		}
	}
	return s, nil
}

// complete fills in the time and the event from the first endpoint that agrees with what is known.
func (r *reader) complete(s *survivalColumns, endpoints []endpoint) bool {
	if s.time != table.NoColumn && s.event != table.NoColumn {
		return true
	}
	for _, e := range endpoints {
		eventKeys, timeKeys := table.NameKeys(r.Header), make([]string, r.Width)
		for column, name := range r.Header {
			// A bare "OS" is the event in Xena's tables, and the time in many others.
			if column != s.event && (!e.events.Has(eventKeys[column]) || !r.isStatus(column)) {
				timeKeys[column] = timeKey(name)
			}
		}
		time, event := s.time, s.event
		if time == table.NoColumn {
			time = e.times.Find(timeKeys)
		}
		if time == table.NoColumn {
			continue
		}
		if eventKeys[time] = ""; event == table.NoColumn {
			event = e.events.Find(eventKeys)
		}
		if event != table.NoColumn && e.pairs(timeKeys[time], eventKeys[event]) {
			s.time, s.event = time, event
			return true
		}
	}
	return false
}

// pairs reports whether a time and an event belong together. A column of an unknown name, which
// only an option can bring in, goes with a plainly named one.
func (e endpoint) pairs(time, event string) bool {
	switch {
	case e.times.Has(time) && e.events.Has(event):
		return true
	case namesOtherEndpoint(time) || namesOtherEndpoint(event):
		return false
	}
	return plainTimes.Has(time) || plainEvents.Has(event)
}

func namesOtherEndpoint(key string) bool {
	return slices.ContainsFunc(otherEndpoints, func(e endpoint) bool { return e.times.Has(key) || e.events.Has(key) })
}

// isStatus reports whether a column holds nothing that could be a time.
func (r *reader) isStatus(column int) bool {
	return !slices.ContainsFunc(r.cells[column], func(cell string) bool {
		value, ok := table.ParseWith([]byte(cell), '.')
		return ok && value != 0 && value != 1 && value != 2 || !ok && table.IsNumeric([]byte(cell))
	})
}

func (r *reader) completeGDC(s *survivalColumns) bool {
	keys := table.NameKeys(r.Header)
	gdc := survivalColumns{found: true, time: deathTimes.Find(keys), event: vitalStatuses.Find(keys), followUp: followUpTimes.Find(keys)}
	if slices.Contains(gdc.used(), table.NoColumn) || s.time != table.NoColumn || s.event != table.NoColumn && s.event != gdc.event {
		return false
	}
	*s = gdc
	return true
}

func (r *reader) readSurvival(c *dataset.Clinical, s survivalColumns) (err error) {
	if c.Times, err = r.readNumbers(s.time); err != nil {
		return err
	}
	followUp := c.Times
	c.TimeColumn, c.EventColumn, c.TimeUnit = r.Header[s.time], r.Header[s.event], unitOf(r.Header[s.time])
	c.Tagged = r.options.choosesSurvival()
	if s.followUp != table.NoColumn {
		if followUp, err = r.readNumbers(s.followUp); err != nil {
			return err
		}
		c.TimeColumn, c.Tagged = c.TimeColumn+" or "+r.Header[s.followUp], true
	}
	if parts := timeTag.FindStringSubmatch(c.TimeColumn); parts != nil {
		c.TimeColumn, c.TimeUnit, c.Tagged = parts[1], parts[2], true
	}
	if parts := eventTag.FindStringSubmatch(c.EventColumn); parts != nil {
		c.EventColumn, c.Tagged = parts[1], true
	}
	c.TimeUnit = cmp.Or(r.options.TimeUnit, c.TimeUnit)

	if err := r.checkEventValue(s.event); err != nil {
		return err
	}
	c.Events = make([]bool, len(c.IDs))
	for row, cell := range r.cells[s.event] {
		if table.IsMissing([]byte(cell)) || table.IsOneOf([]byte(cell), unknownWords) {
			c.Times[row] = math.NaN()
			continue
		}
		event, ok := r.readEvent(cell)
		if !ok {
			return r.BadCell(r.lineOf[row], s.event, []byte(cell), "does not say whether the event happened. The column holds "+
				problem.List(distinctValues(r.cells[s.event]), 10)+": give the one that means the event with event_value=.")
		}
		if !event {
			c.Times[row] = followUp[row]
		}
		if c.Times[row] < 0 {
			c.Times[row] = math.NaN()
		}
		c.Events[row] = event && !math.IsNaN(c.Times[row])
	}
	// A bare "OS" is known for a time only by its values, so a download with none that tell needs tags.
	couldBeStatus := !slices.ContainsFunc(c.Times, func(t float64) bool { return t > 0 && t != 1 && t != 2 })
	c.Tagged = c.Tagged || couldBeStatus && !r.isStatus(s.time) && !plainTimes.Has(timeKey(c.TimeColumn))
	return nil
}

func (r *reader) checkEventValue(column int) error {
	name, values := r.Header[column], distinctValues(r.cells[column])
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
