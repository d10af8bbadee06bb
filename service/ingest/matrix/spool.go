package matrix

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/scratch"
)

// A Spooled is a matrix whose values wait in a temporary file. Close it when done.
type Spooled struct {
	dataset.Matrix
	file *scratch.Spool
}

// Values returns the rows, one for each feature, as a [codec.RowWriter] wrote them. Each call
// starts at the first row.
func (m *Spooled) Values() codec.Stream { return io.NewSectionReader(m.file, 0, m.file.Size()) }

// Close frees the temporary file.
func (m *Spooled) Close() error { return m.file.Close() }

// A rowSink takes the rows of a file, and has stored the matrix once it is flushed.
type rowSink interface {
	Write(row []float64) error
	Flush() error
}

// transposeValues is how many values a transposer holds at once.
const transposeValues = 4 << 20

// transposeBytes is the memory for each of them: the band, its room to grow, and then the strip.
const transposeBytes = 3 * floatBytes

// A transposer turns a matrix of any size in bounded memory. It writes bands of rows to a scratch
// file column by column, so that a strip of columns is one read from each band.
type transposer struct {
	ctx             context.Context
	out             io.Writer
	scratch         *os.File
	columns, budget int

	band    []float64 // the rows not yet written
	heights []int     // of the bands written
}

const floatBytes = 8

func (t *transposer) Write(row []float64) error {
	if t.band = append(t.band, row...); len(t.band)+t.columns > t.budget {
		return t.writeBand()
	}
	return nil
}

func (t *transposer) writeBand() error {
	out := bufio.NewWriterSize(t.scratch, min(256<<10, floatBytes*len(t.band)))
	var encoded []byte
	for column := range t.columns {
		encoded = encoded[:0]
		for i := column; i < len(t.band); i += t.columns {
			encoded = binary.LittleEndian.AppendUint64(encoded, math.Float64bits(t.band[i]))
		}
		if _, err := out.Write(encoded); err != nil {
			return err
		}
	}
	t.heights, t.band = append(t.heights, len(t.band)/t.columns), t.band[:0]
	return out.Flush()
}

func (t *transposer) Flush() error {
	if err := t.writeBand(); err != nil {
		return err
	}
	t.band = nil
	rows := 0
	for _, height := range t.heights {
		rows += height
	}
	stripWidth := min(t.columns, max(1, t.budget/rows))
	strip, row := make([]byte, floatBytes*stripWidth*rows), make([]float64, rows)
	out := codec.NewRowWriter(t.out, rows)
	for first := 0; first < t.columns; first += stripWidth {
		width := min(stripWidth, t.columns-first)
		if err := t.readStrip(strip, first, width); err != nil {
			return err
		}
		for column := range width {
			above := 0
			for _, height := range t.heights {
				piece := strip[floatBytes*(above*width+column*height):]
				for i := range height {
					row[above+i] = math.Float64frombits(binary.LittleEndian.Uint64(piece[floatBytes*i:]))
				}
				above += height
			}
			if err := out.Write(row); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

// readStrip reads some columns from each band in turn.
func (t *transposer) readStrip(strip []byte, first, width int) error {
	above := 0
	for _, height := range t.heights {
		piece := strip[floatBytes*above*width : floatBytes*(above+height)*width]
		if _, err := t.scratch.ReadAt(piece, floatBytes*int64(above*t.columns+first*height)); err != nil {
			return fmt.Errorf("transposing: %w", err)
		}
		above += height
	}
	return t.ctx.Err()
}
