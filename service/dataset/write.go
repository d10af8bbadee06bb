package dataset

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Write writes the matrix as a table whose cells are parted by separator, a tab or a comma.
// values is the stream that a [RowWriter] wrote.
//
// Like every Write here, it changes no id and no value, so an upload of it gives the same dataset.
func (m *Matrix) Write(w io.Writer, values io.Reader, separator byte) error {
	out := newTableWriter(w, separator)
	if err := out.row(append([]string{"feature"}, m.Samples...)...); err != nil {
		return err
	}
	rows, row := NewRowReader(values, len(m.Samples)), make([]float64, len(m.Samples))
	for i, feature := range m.Features {
		if err := rows.Read(row); err != nil {
			return fmt.Errorf("reading row %d of %d: %w", i+1, len(m.Features), err)
		}
		out.text(feature)
		for _, value := range row {
			out.number(value)
		}
		if err := out.endRow(); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Write writes a row for each id, with 1 for an event and 0 for none.
func (c *Clinical) Write(w io.Writer, separator byte) error {
	out := newTableWriter(w, separator)
	if err := out.row(c.header()...); err != nil {
		return err
	}
	for i, id := range c.IDs {
		out.text(id)
		if c.Times != nil {
			out.number(c.Times[i])
			switch {
			case c.Events[i]:
				out.text("1")
			case math.IsNaN(c.Times[i]):
				out.text(missing)
			default:
				out.text("0")
			}
		}
		for _, column := range c.Columns {
			out.text(cmp.Or(column.Values[i], missing))
		}
		if err := out.endRow(); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (c *Clinical) header() []string {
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

// Write writes a row for each pair.
func (x *Interactions) Write(w io.Writer, separator byte) error {
	out := newTableWriter(w, separator)
	if err := out.row("source", "target"); err != nil {
		return err
	}
	for pair, source := range x.Sources {
		if err := out.row(x.Names[source], x.Names[x.Targets[pair]]); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Write writes a row for each member of each set.
func (g *GeneSets) Write(w io.Writer, separator byte) error {
	out := newTableWriter(w, separator)
	if err := out.row("set", "gene", "description"); err != nil {
		return err
	}
	for _, set := range g.Sets {
		for _, member := range set.Members {
			if err := out.row(set.Name, g.Genes[member], cmp.Or(set.Description, missing)); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

const missing = "NA"

// AppendNumber appends the shortest text that reads back as value, with an exponent only where
// plain digits would be unwieldy.
func AppendNumber(text []byte, value float64) []byte {
	if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.AppendFloat(text, value, 'e', -1, 64)
	}
	return strconv.AppendFloat(text, value, 'f', -1, 64)
}

// A tableWriter quotes more than encoding/csv does: whatever a reader could take for a comment or
// for another separator.
type tableWriter struct {
	*bufio.Writer
	separator byte
	line      []byte // each cell is followed by a separator
}

func newTableWriter(w io.Writer, separator byte) *tableWriter {
	return &tableWriter{Writer: bufio.NewWriterSize(w, 64<<10), separator: separator}
}

func (t *tableWriter) text(cell string) {
	if strings.ContainsAny(cell, "\t,;\"\r\n") || strings.IndexAny(cell, "#! ") == 0 {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	t.line = append(append(t.line, cell...), t.separator)
}

func (t *tableWriter) number(value float64) {
	if math.IsNaN(value) {
		t.line = append(t.line, missing...)
	} else {
		t.line = AppendNumber(t.line, value)
	}
	t.line = append(t.line, t.separator)
}

func (t *tableWriter) endRow() error {
	t.line[len(t.line)-1] = '\n'
	_, err := t.Write(t.line)
	t.line = t.line[:0]
	return err
}

func (t *tableWriter) row(cells ...string) error {
	for _, cell := range cells {
		t.text(cell)
	}
	return t.endRow()
}
