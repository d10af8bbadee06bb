package codec

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestStoredRowsComeBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columns := rapid.IntRange(1, 9).Draw(t, "columns")
		var rows [][]float64
		var stored bytes.Buffer
		writer := NewRowWriter(&stored, columns)
		for range rapid.IntRange(0, 9).Draw(t, "rows") {
			scale, bound := math.Pow10(rapid.IntRange(0, 16).Draw(t, "decimals")), int64(1)<<rapid.IntRange(0, 60).Draw(t, "bits")
			decimal := rapid.Map(rapid.Int64Range(-bound, bound), func(k int64) float64 { return float64(k) / scale })
			value := rapid.OneOf(decimal, decimal, decimal, rapid.Just(math.NaN()))
			if rapid.Bool().Draw(t, "any") {
				value = rapid.OneOf(value, rapid.Float64())
			}
			rows = append(rows, rapid.SliceOfN(value, columns, columns).Draw(t, "row"))
			if err := writer.Write(rows[len(rows)-1]); err != nil {
				t.Fatal(err)
			}
		}
		if err := writer.Flush(); err != nil {
			t.Fatal(err)
		}
		stream, next := bytes.NewReader(stored.Bytes()), 0
		err := ScanValues(stream, len(rows)+1, columns, func(got []float64) error {
			if slices.Compare(got, rows[next]) != 0 {
				t.Fatalf("got %v, want %v", got, rows[next])
			}
			next++
			return nil
		})
		if next != len(rows) || !errors.Is(err, ErrDamaged) {
			t.Fatalf("after %d of %d rows: %v", next, len(rows), err)
		}
	})
}
