package clinical

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/guess"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// An endpoint pairs names for a time with names for its event, so that two endpoints never mix.
type endpoint struct {
	times, events table.Vocabulary
}

var (
	timeUnits = table.Words("days weeks months years")

	overallTimes  = table.Words("ostime overallsurvivaltime timeos tos os overallsurvival")
	overallEvents = table.Words("osstatus osevent overallsurvivalstatus overallsurvivalevent statusos eventos eos osind os overallsurvival vitalstatus oscensor oscensored")
	plainTimes    = table.Words("time survivaltime survtime survival futime followuptime followup timetoevent")
	plainEvents   = table.Words("event death dead died deceased survivalstatus survivalevent vitalstatus status fustat censor censored censoring censorship")
	timeNames     = slices.Concat(overallTimes, plainTimes)

	// GDC's and TCGA's fields, which may each be in several columns: see [fieldKey].
	deathTimes    = table.Words("daystodeath deathdaysto")
	followUpTimes = table.Words("daystolastfollowup lastcontactdaysto daystolastknownalive")
	vitalStatuses = table.Words("vitalstatus")

	overallEndpoints = []endpoint{
		{overallTimes, slices.Concat(overallEvents, plainEvents)},
		{plainTimes, slices.Concat(plainEvents, overallEvents)},
	}
	otherEndpoints = []endpoint{named("dss"), named("pfs"), named("pfi"), named("dfs"), named("dfi"), named("rfs"), named("efs"), named("dmfs")}

	// followUpEndpoint is for a table whose follow-up ends at death.
	followUpEndpoint = []endpoint{{followUpTimes, slices.Concat(overallEvents, plainEvents)}}

	// eventHints are words that make a table seem to have survival.
	eventHints = regexp.MustCompile(`(?i)death|dead|event|surviv|vital|censor|relaps|recur|progress|^os`)

	// The tags that [Write] puts on columns whose names do not tell.
	timeTag  = regexp.MustCompile(`(?s)^(.*?) ?\[time(?: in (days|weeks|months|years))?\]$`)
	eventTag = regexp.MustCompile(`(?s)^(.*?) ?\[event\]$`)
)

func named(abbreviation string) endpoint {
	return endpoint{
		times:  table.Vocabulary{abbreviation + "time", "t" + abbreviation, abbreviation},
		events: table.Vocabulary{abbreviation + "status", abbreviation + "event", "e" + abbreviation, abbreviation},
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

// gdcTables are what portals put before or after the name of a field.
var gdcTables = table.Words("demographic diagnoses cases followups")

// fieldKey is a column's key without the path to it, as in patient.follow_ups.follow_up-2.vital_status
// and vital_status.demographic.
func fieldKey(name string) string {
	parts := strings.Split(name, ".")
	switch {
	case len(parts) > 1 && gdcTables.Has(table.NameKey(parts[len(parts)-1])):
		return table.NameKey(parts[0])
	case len(parts) > 1 && (gdcTables.Has(table.NameKey(parts[0])) || parts[0] == "patient"):
		return table.NameKey(parts[len(parts)-1])
	}
	return table.NameKey(name)
}

// survivalColumns locate the outcome. The zero value stands for a table without one.
type survivalColumns struct {
	found       bool
	time, event int
	passedOver  bool // a better endpoint's column is blank

	// Where the events and the censored have their times apart, as in GDC's tables.
	followUps []int
	// Later visits' columns, which update those above.
	laterTimes, laterEvents []int
}

func (s survivalColumns) used() []int {
	if !s.found {
		return nil
	}
	return append([]int{s.time, s.event}, s.followUps[:min(1, len(s.followUps))]...)
}

func (r *reader) findSurvival() (survivalColumns, error) {
	if r.options.Survival == "false" {
		return survivalColumns{}, nil
	}
	s, err := r.statedSurvival()
	if err != nil {
		return s, err
	}
	switch {
	case s.time != table.NoColumn && r.completeGDC(&s):
	case r.complete(&s, overallEndpoints), r.completeGDC(&s), r.complete(&s, followUpEndpoint):
	case r.complete(&s, otherEndpoints):
		if !r.options.choosesSurvival() {
			r.Notes.Add("other_endpoint", "The table has no overall survival, so another endpoint was used.", []string{r.Header[s.time]})
		}
	case r.isSampleTable():
		r.Notes.AddCount("sample_table", "The table has no survival. Listed in a job beside the patients' table, it leads each sample to its patient.", 1, nil)
		return survivalColumns{}, nil
	case r.kind == guess.Matrix && !slices.ContainsFunc(r.Header, eventHints.MatchString):
		return s, ingest.InvalidFile("The file has no survival, and looks like %s. If its rows are patients and its columns their traits, give survival=false.", guess.Matrix)
	default:
		return s, ingest.InvalidFile("No pair of time and event columns was found among %s. Name them with time_column= and event_column=, "+
			"or give survival=false for a table of labels.", problem.List(r.Header, 30))
	}
	if s.time == s.event || slices.Contains(s.followUps, s.event) {
		return s, ingest.InvalidOption("The time and the event cannot be in the same column.")
	}
	for _, column := range []int{s.time, s.event} {
		other := slices.Index(r.Header[column+1:], r.Header[column])
		if other >= 0 && r.options.TimeColumn+r.options.EventColumn == "" {
			return s, ingest.InvalidFile("Both column %d and column %d are named %s. Choose by number with time_column= and event_column=.",
				column+1, column+other+2, problem.Quote(r.Header[column]))
		}
	}
	return s, nil
}

// statedSurvival returns the columns that the options or a download's tags name.
func (r *reader) statedSurvival() (survivalColumns, error) {
	time, timeErr := r.Column("time_column", r.options.TimeColumn)
	event, eventErr := r.Column("event_column", r.options.EventColumn)
	followUp, followUpErr := r.Column("follow_up_column", r.options.FollowUpColumn)
	if time == table.NoColumn && event == table.NoColumn {
		time, event = slices.IndexFunc(r.Header, timeTag.MatchString), slices.IndexFunc(r.Header, eventTag.MatchString)
	}
	s := survivalColumns{found: true, time: time, event: event}
	if followUp != table.NoColumn {
		s.followUps = []int{followUp}
	}
	return s, cmp.Or(timeErr, eventErr, followUpErr)
}

// isSampleTable reports whether the table names both samples and their patients, and shows no sign of survival.
func (r *reader) isSampleTable() bool {
	keys := table.NameKeys(r.Header)
	return !r.options.choosesSurvival() && r.options.Survival == "" && sampleNames.Find(keys) != table.NoColumn &&
		patientNames.Find(keys) != table.NoColumn && !slices.ContainsFunc(r.Header, eventHints.MatchString)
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
			if column != s.time && e.times.Has(timeKeys[column]) && r.isBlank(column) {
				timeKeys[column], s.passedOver = "", true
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
	return !slices.ContainsFunc(r.cells(column), func(cell string) bool {
		value, ok := table.ParseWith([]byte(cell), '.')
		return ok && value != 0 && value != 1 && value != 2 || !ok && table.IsNumeric([]byte(cell))
	})
}

// isBlank reports whether a column has only empty cells.
func (r *reader) isBlank(column int) bool {
	return r.columns[column].text.Len() == r.columns[column].rows
}

// completeGDC takes the time to death for the dead, and the last follow-up for the living.
func (r *reader) completeGDC(s *survivalColumns) bool {
	deaths, statuses := r.fields(deathTimes), r.fields(vitalStatuses)
	if s.event != table.NoColumn && !slices.Contains(statuses, s.event) {
		statuses = []int{s.event}
	}
	if len(deaths) == 0 || len(statuses) == 0 || s.time != table.NoColumn && s.time != deaths[0] {
		return false
	}
	s.time, s.laterTimes, s.event, s.laterEvents = deaths[0], deaths[1:], statuses[0], statuses[1:]
	if s.followUps == nil {
		s.followUps = r.fields(followUpTimes)
	}
	return true
}

// fields returns the columns of a field: by the order of its names, and then the shortest path first.
func (r *reader) fields(names table.Vocabulary) []int {
	var columns []int
	for column, name := range r.Header {
		if names.Has(fieldKey(name)) {
			columns = append(columns, column)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int {
		x, y := r.Header[a], r.Header[b]
		return cmp.Or(slices.Index(names, fieldKey(x))-slices.Index(names, fieldKey(y)), len(x)-len(y))
	})
	return columns
}
