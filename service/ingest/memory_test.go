package ingest_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/idmap"
	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/interactions"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
)

func lines(header string, count int, line func(i int) string) string {
	var file strings.Builder
	file.WriteString(header + "\n")
	for i := range count {
		file.WriteString(line(i) + "\n")
	}
	return file.String()
}

func numbered(prefix string, count int) string {
	return strings.ReplaceAll(strings.TrimSpace(lines("", count, func(i int) string { return fmt.Sprint(prefix, i) })), "\n", ",")
}

func wideClinical(patients, columns int) string {
	cells := strings.Repeat(",1,0", columns/2)
	return lines("id,time,event,"+numbered("v", columns), patients, func(i int) string { return fmt.Sprintf("P%d,%d,1%s", i, i, cells) })
}

// reading returns a function that reads a file, and calls whileHeld before it lets go of the dataset.
func reading[Content, Options, Summary any](
	read func(context.Context, ingest.Source, Options) (*Content, ingest.Report[Summary], error), options Options,
) func(ingest.Source, func()) error {
	return func(source ingest.Source, whileHeld func()) error {
		content, _, err := read(context.Background(), source, options)
		if err != nil {
			return err
		}
		whileHeld()
		if closer, ok := any(content).(io.Closer); ok {
			return closer.Close()
		}
		runtime.KeepAlive(content)
		return nil
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// The reference is the garbage collector's count of live bytes, at each reservation and at the end.
func TestReadersReserveWhatTheyUse(t *testing.T) {
	asMatrix := reading(matrix.Read, matrix.Options{})
	asClinical := reading(clinical.Read, clinical.Options{})
	var cells [][]any
	for i := range 10_000 {
		cells = append(cells, []any{fmt.Sprintf("G%0200d", i), i})
	}
	cells[0] = []any{"gene", "s"}
	values := strings.Repeat(",1", 2000)
	for _, c := range []struct {
		name, file string
		read       func(ingest.Source, func()) error
	}{
		{"tall", ingesttest.Gzipped(lines("gene,s", 100_000, func(i int) string { return fmt.Sprintf("G%d,1", i) })), asMatrix},
		{"wide", lines("gene,"+numbered("s", 40_000), 10, func(int) string { return "G" + strings.Repeat(values, 20) }), asMatrix},
		{"long", lines("gene,sample,value", 400_000, func(i int) string { return fmt.Sprintf("G%d,s%d,1", i%4000, i/4000) }), asMatrix},
		{"workbook", ingesttest.Workbook(t, ingesttest.Sheet{"a", cells}), asMatrix},
		{"transposed", lines("id,"+numbered("G", 2000), 300, func(i int) string { return fmt.Sprint("s", i, values) }),
			reading(matrix.Read, matrix.Options{TableOptions: ingest.TableOptions{Transpose: true}})},
		{"wide clinical", wideClinical(2000, 1000), asClinical},
		{"tall clinical", wideClinical(30_000, 2), asClinical},
		{"pairs", lines("source,target", 400_000, func(i int) string { return fmt.Sprintf("A%d,B%d", i%20_011, i%997) }),
			reading(interactions.Read, interactions.Options{Type: dataset.PPI})},
		{"id map", lines("id,symbol", 100_000, func(i int) string { return fmt.Sprintf("ENSG%011d,G%d", i, i/2) }), reading(idmap.Read, idmap.Options{})},
		{"mutations", lines("sample,gene", 300_000, func(i int) string { return fmt.Sprintf("s%d,G%d", i%997, i%20_011) }),
			reading(mutations.Read, mutations.Options{})},
		{"sets", lines("set,gene", 60_000, func(i int) string { return fmt.Sprintf("A%d,B%d", i/2, i) }), reading(genesets.Read, genesets.Options{})},
	} {
		t.Run(c.name, func(t *testing.T) {
			var reserved, peak int64
			before := liveBytes()
			check := func() {
				live := liveBytes() - before
				peak = max(peak, live)
				if reserved > 0 && live > reserved {
					t.Errorf("%d bytes are in use, but %d reserved", live, reserved)
				}
			}
			source := ingesttest.Upload(c.file)
			source.Reserve = func(bytes int64) error {
				check()
				reserved += bytes
				return nil
			}
			if err := c.read(source, check); err != nil {
				t.Fatal(err)
			}
			t.Logf("file %d KiB, used %d, reserved %d", len(c.file)>>10, peak>>10, reserved>>10)

			errFull := errors.New("the server is full")
			source = ingesttest.Upload(c.file)
			left := reserved / 2
			source.Reserve = func(bytes int64) error {
				left -= bytes
				if left < 0 {
					return errFull
				}
				return nil
			}
			if err := c.read(source, func() {}); !errors.Is(err, errFull) {
				t.Errorf("with half of that: %v", err)
			}
		})
	}
}

func BenchmarkWideClinical(b *testing.B) {
	file := wideClinical(10_000, 1000)
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := clinical.Read(b.Context(), ingesttest.Upload(file), clinical.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
