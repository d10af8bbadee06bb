package clinical

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/table"
	"github.com/nacre-omics/nacre/service/problem"
)

// WithEndpoint returns a stored table with the outcomes of the endpoint of that name, such as PFI,
// or nil if it has no such pair of columns.
func WithEndpoint(c *dataset.Clinical, name string) (*dataset.Clinical, error) {
	names := make([]string, len(c.Columns))
	for i, column := range c.Columns {
		names[i] = column.Name
	}
	time, event := findPair(names, name)
	if time == table.NoColumn {
		if own, _ := findPair([]string{c.TimeColumn, c.EventColumn}, name); own != table.NoColumn {
			return c, nil
		}
		return nil, nil
	}
	other := *c
	other.TimeColumn, other.EventColumn, other.TimeUnit = names[time], names[event], unitOf(names[time])
	if unitOf(c.TimeColumn) == "" { // any unit was then given for the upload as a whole
		other.TimeUnit = cmp.Or(other.TimeUnit, c.TimeUnit)
	}
	return &other, readStoredOutcomes(&other, c.Columns[time], c.Columns[event])
}

// findPair returns the columns of an endpoint's time and event, or neither.
func findPair(columns []string, name string) (time, event int) {
	e, timeKeys, eventKeys := named(table.NameKey(name)), make([]string, len(columns)), table.NameKeys(columns)
	for i, column := range columns {
		timeKeys[i] = timeKey(column)
		if timeKeys[i] != eventKeys[i] { // its name has a unit, which tells PFS_MONTHS from a bare PFS
			timeKeys[i] += "time"
		}
	}
	e.times = slices.Concat(table.Vocabulary{e.times[0] + "time", "time" + table.NameKey(name)}, e.times)
	if time = e.times.Find(timeKeys); time != table.NoColumn {
		eventKeys[time] = ""
	}
	if event = e.events.Find(eventKeys); time == table.NoColumn || event == table.NoColumn {
		return table.NoColumn, table.NoColumn
	}
	return time, event
}

func readStoredOutcomes(c *dataset.Clinical, times, events dataset.Column) error {
	c.Times, c.Events = slices.Repeat([]float64{math.NaN()}, len(c.IDs)), make([]bool, len(c.IDs))
	for row, id := range c.IDs {
		if times.Values[row] == "" || events.Values[row] == "" {
			continue
		}
		time, err := strconv.ParseFloat(times.Values[row], 64)
		if err != nil || math.IsInf(time, 0) {
			return problem.Invalid("endpoint: %s has %s for %s, which is not a time. Make such values null with recode.",
				problem.Quote(times.Name), problem.Quote(times.Values[row]), problem.Quote(id))
		}
		event, ok := new(reader).readEvent(events.Values[row])
		if !ok {
			return problem.Invalid("endpoint: %s holds %s, which do not all say whether the event happened. Turn them into 0 and 1 with recode.",
				problem.Quote(events.Name), problem.List(distinctValues(events.Values), 10))
		}
		if time >= 0 {
			c.Times[row], c.Events[row] = time, event
		}
	}
	return nil
}

// IsUnknown reports whether a value only says that it is not known.
func IsUnknown(value string) bool { return table.IsOneOf([]byte(value), unknownWords) }
