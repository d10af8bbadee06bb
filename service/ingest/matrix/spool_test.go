package matrix

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/scratch"
)

func TestTransposerAtAnyBudget(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rows, columns := rapid.IntRange(1, 12).Draw(rt, "rows"), rapid.IntRange(1, 12).Draw(rt, "columns")
		scratch, err := scratch.File("")
		if err != nil {
			rt.Fatal(err)
		}
		defer scratch.Close()
		var out bytes.Buffer
		sink := &transposer{ctx: t.Context(), out: &out, scratch: scratch, columns: columns, budget: rapid.IntRange(1, 200).Draw(rt, "budget")}
		for i := range rows {
			row := make([]float64, columns)
			for j := range row {
				row[j] = float64(100*i + j)
			}
			if err := sink.Write(row); err != nil {
				rt.Fatal(err)
			}
		}
		if err := sink.Flush(); err != nil {
			rt.Fatal(err)
		}
		j := 0
		err = codec.ScanValues(bytes.NewReader(out.Bytes()), columns, rows, func(column []float64) error {
			for i, value := range column {
				if value != float64(100*i+j) {
					rt.Fatalf("got %v at %d, %d", value, i, j)
				}
			}
			j++
			return nil
		})
		if err != nil {
			rt.Fatal(err)
		}
	})
}
