package ingest

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/dataset"
)

// strconv.ParseFloat, which rounds correctly, is the reference.
func TestScanNumberAgreesWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range rapid.SliceOfN(rapid.StringMatching(`[-+]?[0-9]{0,21}(\.[0-9]{0,21})?([eE][-+]?[0-9]{0,3})?`), 50, 50).Draw(t, "texts") {
			want, err := strconv.ParseFloat(text, 64)
			if want == 0 {
				want = 0 // without a sign
			}
			for _, mark := range []string{".", ","} {
				got, ok := parseWith([]byte(strings.Replace(text, ".", mark, 1)), mark[0])
				if ok != (err == nil) || ok && math.Float64bits(got) != math.Float64bits(want) {
					t.Fatalf("%q with %q: got %v, %v; want %v, %v", text, mark, got, ok, want, err)
				}
			}
		}
	})
}

func TestScanValuesAgreesWithStrconv(t *testing.T) {
	number := rapid.StringMatching(`-?([0-9]{1,8}|[0-9]{1,4}\.[0-9]{0,5}|\.[0-9]{1,7})`)
	junk := rapid.StringMatching(`[-.]|1\.2\.3|--1|1-|1[/:é]2|-\.`)
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOfN(number, 40, 40).Draw(t, "cells")
		values := make([]float64, len(cells))
		if _, ok := scanValues([]byte(strings.Join(cells, "\t")), '\t', '.', values); !ok {
			t.Fatal("refused")
		}
		for i, cell := range cells {
			if want, _ := strconv.ParseFloat(cell, 64); values[i] != want || want == 0 && math.Signbit(values[i]) {
				t.Fatalf("%q: got %v", cell, values[i])
			}
		}
		cells[rapid.IntRange(0, len(cells)-1).Draw(t, "place")] = junk.Draw(t, "junk")
		if _, ok := scanValues([]byte(strings.Join(cells, "\t")), '\t', '.', values); ok {
			t.Fatal("accepted junk")
		}
	})
}

func TestFastPathDoesNotAllocate(t *testing.T) {
	line, values := []byte("1.5\t-2\tNA\t\t1e-7\t0.12345678901234567\t"), make([]float64, 6)
	allocations := testing.AllocsPerRun(10, func() {
		if missing, ok := scanValues(line, '\t', '.', values); !ok || missing != 2 {
			t.Fatal(missing, ok)
		}
	})
	if allocations > 0 {
		t.Error(allocations)
	}
}

func TestPairsDoNotAllocate(t *testing.T) {
	const lines = 50_000
	file := "protein1 protein2 combined_score\n" + strings.Repeat("9606.ENSP00000000233 9606.ENSP00000272298 490\n", lines)
	allocations := testing.AllocsPerRun(1, func() {
		if _, _, err := Interactions(t.Context(), upload(file), InteractionOptions{Type: dataset.PPI, MinScore: 400}); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > lines/10 {
		t.Error(allocations)
	}
}

func TestTransposerAtAnyBudget(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rows, columns := rapid.IntRange(1, 12).Draw(rt, "rows"), rapid.IntRange(1, 12).Draw(rt, "columns")
		scratch, err := tempFile("")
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
		in, column := dataset.NewRowReader(&out, rows), make([]float64, rows)
		for j := range columns {
			if err := in.Read(column); err != nil {
				rt.Fatal(err)
			}
			for i, value := range column {
				if value != float64(100*i+j) {
					rt.Fatalf("got %v at %d, %d", value, i, j)
				}
			}
		}
	})
}

func BenchmarkMatrix(b *testing.B) {
	const features, samples = 20_000, 500
	random, file := rand.New(rand.NewPCG(1, 2)), []byte("feature")
	for j := range samples {
		file = fmt.Appendf(file, "\tS%d", j)
	}
	for i := range features {
		file = fmt.Appendf(file, "\nG%d", i)
		for range samples {
			file = strconv.AppendFloat(append(file, '\t'), random.NormFloat64(), 'f', 4, 64)
		}
	}
	b.SetBytes(int64(len(file)))
	b.ReportAllocs()
	for b.Loop() {
		m, _, err := Matrix(b.Context(), Source{Body: bytes.NewReader(file)}, MatrixOptions{})
		if err != nil {
			b.Fatal(err)
		}
		m.Close()
	}
}
