package codec_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/parallel"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
)

func TestATableInParallelHasItsRowsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts, size := rapid.SliceOf(rapid.String()).Draw(t, "texts"), rapid.IntRange(1, 9).Draw(t, "size")
		var want []result.GeneKey
		for _, text := range slices.Concat(texts, texts) {
			want = append(want, result.GeneKey{Key: text})
		}
		write := func(threads int) []byte {
			var stored bytes.Buffer
			ctx := parallel.WithPool(t.Context(), parallel.NewPool(threads))
			makeRows := func(_, from, to int, add func(...result.GeneKey)) { add(want[from:to]...) }
			err := codec.WriteTableInParallel(&stored, func(add codec.RangeAdder[result.GeneKey]) error {
				return errors.Join(add(ctx, len(texts), size, makeRows), add(ctx, len(texts), size, makeRows))
			})
			if err != nil {
				t.Fatal(err)
			}
			return stored.Bytes()
		}
		got, err := codec.ReadTable[result.GeneKey](bytes.NewReader(write(3)))
		if err != nil || !slices.Equal(got, want) || !bytes.Equal(write(1), write(3)) {
			t.Fatalf("got %q (%v), want %q, whatever the threads", got, err, want)
		}
	})
}
