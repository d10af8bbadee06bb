package codec

import (
	"bytes"
	"context"
	"io"
	"reflect"

	"github.com/nacre-omics/nacre/algorithms/parallel"
)

// A RangeAdder adds the rows that makeRows makes of [0, n), in order. It makes and encodes them on
// all processors, in ranges of the given size. Each range ends a block, so it should be a few thousand rows.
type RangeAdder[Row any] func(ctx context.Context, n, size int, makeRows func(worker, from, to int, add func(...Row))) error

// WriteTableInParallel is [WriteTable] for a table that takes long to make.
func WriteTableInParallel[Row any](out io.Writer, makeTable func(RangeAdder[Row]) error) error {
	whole := NewTableWriter(out, reflect.TypeFor[Row]())
	var ranges []*encodedRange
	err := makeTable(func(ctx context.Context, n, size int, makeRows func(worker, from, to int, add func(...Row))) error {
		for len(ranges) < 2*parallel.Workers(ctx) {
			ranges = append(ranges, &encodedRange{})
		}
		for first := 0; first < n && whole.err == nil; first += len(ranges) * size {
			err := parallel.Ranges(ctx, min(len(ranges)*size, n-first), size, func(worker, from, to int) error {
				makeRows(worker, first+from, first+to, adderTo[Row](ranges[from/size].writer(whole.row)))
				return nil
			})
			if err != nil {
				return err
			}
			for _, r := range ranges {
				r.moveTo(whole)
			}
		}
		return whole.err
	})
	if err != nil {
		return err
	}
	return whole.Close()
}

// An encodedRange is some blocks of a table, until their turn comes.
type encodedRange struct {
	blocks bytes.Buffer
	w      *TableWriter
}

func (r *encodedRange) writer(row reflect.Type) *TableWriter {
	if r.w == nil {
		r.w = NewTableWriter(&r.blocks, row)
		r.blocks.Reset() // of the header
	}
	return r.w
}

func (r *encodedRange) moveTo(whole *TableWriter) {
	if r.w == nil {
		return
	}
	r.w.endBlock()
	whole.write(r.blocks.Bytes())
	whole.footer.Blocks = append(whole.footer.Blocks, r.w.footer.Blocks...)
	r.blocks.Reset()
	r.w.footer.Blocks = nil
}
