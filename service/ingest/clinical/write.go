package clinical

import (
	"cmp"
	"io"
	"math"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Write writes a row for each id, with 1 for an event and 0 for none.
func Write(w io.Writer, c *dataset.Clinical, separator byte) error {
	out := table.NewWriter(w, separator)
	if err := out.Row(header(c)...); err != nil {
		return err
	}
	for i, id := range c.IDs {
		out.Text(id)
		if c.Times != nil {
			out.Number(c.Times[i])
			switch {
			case c.Events[i]:
				out.Text("1")
			case math.IsNaN(c.Times[i]):
				out.Text(table.MissingText)
			default:
				out.Text("0")
			}
		}
		for _, column := range c.Columns {
			value := cmp.Or(column.Values[i], table.MissingText)
			if column.Numeric {
				out.Numeral(value)
			} else {
				out.Text(value)
			}
		}
		if err := out.EndRow(); err != nil {
			return err
		}
	}
	return out.Flush()
}

func header(c *dataset.Clinical) []string {
	names := []string{"sample"}
	switch {
	case c.Times == nil:
	case !c.Tagged:
		names = append(names, c.TimeColumn, c.EventColumn)
	case c.TimeUnit == "":
		names = append(names, c.TimeColumn+" [time]", c.EventColumn+" [event]")
	default:
		names = append(names, c.TimeColumn+" [time in "+c.TimeUnit+"]", c.EventColumn+" [event]")
	}
	for _, column := range c.Columns {
		names = append(names, column.Name)
	}
	return names
}
