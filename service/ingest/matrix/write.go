package matrix

import (
	"fmt"
	"io"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Write writes the matrix as a table whose cells are parted by separator, a tab or a comma.
// values is the stream that a [dataset.RowWriter] wrote.
func Write(w io.Writer, m *dataset.Matrix, values io.Reader, separator byte) error {
	out := table.NewWriter(w, separator)
	if err := out.Row(append([]string{"feature"}, m.Samples...)...); err != nil {
		return err
	}
	rows, row := dataset.NewRowReader(values, len(m.Samples)), make([]float64, len(m.Samples))
	for i, feature := range m.Features {
		if err := rows.Read(row); err != nil {
			return fmt.Errorf("reading row %d of %d: %w", i+1, len(m.Features), err)
		}
		out.Text(feature)
		for _, value := range row {
			out.Number(value)
		}
		if err := out.EndRow(); err != nil {
			return err
		}
	}
	return out.Flush()
}
