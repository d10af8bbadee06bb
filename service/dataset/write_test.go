package dataset

import (
	"bytes"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
)

// Package ingest tests that each download reads back as the same dataset.

func TestMatrixWrite(t *testing.T) {
	m := Matrix{Features: []string{"=1+1"}, Samples: []string{`a "b"`, "#c", "d", "e"}}
	var values bytes.Buffer
	rows := NewRowWriter(&values, len(m.Samples))
	if err := errors.Join(rows.Write([]float64{0.30000000000000004, math.NaN(), 1234567, -1e-300}), rows.Flush()); err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	err := m.Write(&got, &values, ',')
	if want := "feature,\"a \"\"b\"\"\",\"#c\",d,e\n=1+1,0.30000000000000004,NA,1234567,-1e-300\n"; err != nil || got.String() != want {
		t.Errorf("got %q (%v), want %q", got.String(), err, want)
	}
	if err := m.Write(io.Discard, &values, ','); err == nil {
		t.Error("values that end early went unnoticed")
	}
}

func TestInteractionsAsSets(t *testing.T) {
	x := Interactions{Type: Regulatory, Names: []string{"BAX", "MYC", "TERT", "TP53"}, Sources: []int32{3, 1, 3}, Targets: []int32{1, 2, 0}}
	want := &GeneSets{Genes: []string{"BAX", "MYC", "TERT"}, Sets: []GeneSet{{Name: "MYC", Members: []int32{2}}, {Name: "TP53", Members: []int32{0, 1}}}}
	if got := x.Sets(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
