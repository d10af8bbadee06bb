package matrix

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/guess"
	"github.com/nacre-omics/nacre/service/ingest/table"
)

const plainCorner = "feature"

// Write writes the matrix as a table whose cells are parted by separator, a tab or a comma.
// values is the stream that a [codec.RowWriter] wrote.
func Write(w io.Writer, m *dataset.Matrix, values codec.Stream, separator byte) error {
	var head headBuffer
	err := writeRows(&head, m, values, separator, plainCorner)
	if err != nil && !errors.Is(err, errHeadIsFull) {
		return err
	}
	corner := plainCorner
	if slices.ContainsFunc(m.Features, isSummary) || !readsBack(head.wholeLines(), m) {
		corner = verbatimCorner
	}
	return writeRows(w, m, values, separator, corner)
}

func writeRows(w io.Writer, m *dataset.Matrix, values codec.Stream, separator byte, corner string) error {
	out := table.NewWriter(w, separator)
	if err := out.Row(append([]string{corner}, m.Samples...)...); err != nil {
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

// readsBack reports whether an upload that starts so would keep every row and column as it is.
func readsBack(head []byte, m *dataset.Matrix) bool {
	var options Options
	t, err := table.Open(context.Background(), ingest.Source{Body: bytes.NewReader(head)}, options.TableOptions, options.isHeader)
	if err != nil {
		return false
	}
	defer t.Close()
	if isOtherKind(guess.Of(t)) {
		return false
	}
	f, err := start(t, options)
	if err != nil || t.CheckHead() != nil {
		return false
	}
	_, isLong, err := findLong(t, options)
	if isLong || err != nil {
		return false
	}
	l, err := layOut(t, f, options)
	return err == nil && l.id == 0 && len(t.Notes) == 0 && slices.Equal(namesOf(l.values), m.Samples)
}

// A headBuffer takes what a reader looks at before it decides on a layout, and then fails.
type headBuffer struct {
	text  []byte
	lines int
}

var errHeadIsFull = errors.New("the head is full")

func (h *headBuffer) Write(p []byte) (int, error) {
	h.text, h.lines = append(h.text, p...), h.lines+bytes.Count(p, []byte("\n"))
	if table.CoversHead(h.lines, len(h.wholeLines())) {
		return len(p), errHeadIsFull
	}
	return len(p), nil
}

func (h *headBuffer) wholeLines() []byte { return h.text[:bytes.LastIndexByte(h.text, '\n')+1] }
