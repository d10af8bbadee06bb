package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/algorithms/kernel"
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
				got, ok := ParseWith([]byte(strings.Replace(text, ".", mark, 1)), mark[0])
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
	withSlack := func(cells []string) []byte {
		return slices.Grow([]byte(strings.Join(cells, "\t")), kernel.DecimalsSlack)
	}
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOfN(number, 40, 40).Draw(t, "cells")
		values := make([]float64, len(cells))
		if _, ok := scanValues(withSlack(cells), '\t', '.', values); !ok {
			t.Fatal("refused")
		}
		for i, cell := range cells {
			if want, _ := strconv.ParseFloat(cell, 64); values[i] != want || want == 0 && math.Signbit(values[i]) {
				t.Fatalf("%q: got %v", cell, values[i])
			}
		}
		cells[rapid.IntRange(0, len(cells)-1).Draw(t, "place")] = junk.Draw(t, "junk")
		if _, ok := scanValues(withSlack(cells), '\t', '.', values); ok {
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
