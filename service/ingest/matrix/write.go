package matrix

import (
	"io"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

// Write writes the matrix as a table whose cells are parted by separator, a tab or a comma.
// values is the stream that a [codec.RowWriter] wrote.
func Write(w io.Writer, m *dataset.Matrix, values codec.Stream, separator byte) error {
	out := table.NewWriter(w, separator)
	if err := out.Row(append([]string{"feature"}, m.Samples...)...); err != nil {
		return err
	}
	features := m.Features
	err := codec.ScanValues(values, len(m.Features), len(m.Samples), func(row []float64) error {
		out.Text(features[0])
		features = features[1:]
		for _, value := range row {
			out.Number(value)
		}
		return out.EndRow()
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
