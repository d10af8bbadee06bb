package ingest

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/dataset"
)

// TestMain seeds the property tests. -rapid.seed=0 makes them random again.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var (
	// awkwardID is made of whatever means something in a table.
	awkwardID = rapid.Custom(func(t *rapid.T) string {
		piece := rapid.SampledFrom([]string{"a", "B", "é", "7", "1.5", "=1+1", "#", "!", `"`, "'", ",", ";", "\t", " ", "\n", "\r\n", "\r", "sep=", "\ufeff"})
		return strings.TrimSpace(strings.Join(rapid.SliceOfN(piece, 1, 5).Draw(t, "pieces"), ""))
	}).Filter(func(id string) bool { return id != "" })

	anyValue = rapid.OneOf(
		rapid.Just(math.NaN()),
		rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Filter(func(v float64) bool { return v != 0 }),
		rapid.Map(rapid.IntRange(-99999, 99999), func(n int) float64 { return float64(n) / 1000 }),
	)
	anySeparator = rapid.SampledFrom([]byte("\t,"))
)

func distinctIDs(t *rapid.T, fewest int) []string {
	return rapid.SliceOfNDistinct(awkwardID, fewest, 6, rapid.ID).Draw(t, "ids")
}

func download(t *rapid.T, content writable) Source {
	var file bytes.Buffer
	if err := content.Write(&file, anySeparator.Draw(t, "separator")); err != nil {
		t.Fatal(err)
	}
	t.Logf("%q", file.String())
	return Source{Body: &file}
}

func TestMatrixRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := dataset.Matrix{Features: rapid.SliceOfN(awkwardID, 1, 6).Draw(t, "features"), Samples: distinctIDs(t, 1)}
		var values, file bytes.Buffer
		rows := dataset.NewRowWriter(&values, len(want.Samples))
		for range want.Features {
			if err := rows.Write(rapid.SliceOfN(anyValue, len(want.Samples), len(want.Samples)).Draw(t, "row")); err != nil {
				t.Fatal(err)
			}
		}
		if err := rows.Flush(); err != nil {
			t.Fatal(err)
		}
		if err := want.Write(&file, bytes.NewReader(values.Bytes()), anySeparator.Draw(t, "separator")); err != nil {
			t.Fatal(err)
		}
		got, _, err := Matrix(t.Context(), upload(file.String()), MatrixOptions{})
		if err != nil {
			t.Fatalf("%q: %v", file.String(), err)
		}
		defer got.Close()
		if stored, err := io.ReadAll(got.Values()); !reflect.DeepEqual(got.Matrix, want) || !bytes.Equal(stored, values.Bytes()) {
			t.Fatalf("%q: got %q (%v)", file.String(), got.Matrix, err)
		}
	})
}

func TestClinicalRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, options := &dataset.Clinical{IDs: distinctIDs(t, 1)}, ClinicalOptions{Survival: "false"}
		if rapid.Bool().Draw(t, "survival") {
			options.Survival, want.TimeColumn, want.EventColumn = "", "time", "event"
			if want.Tagged = rapid.Bool().Draw(t, "tagged"); want.Tagged {
				want.TimeColumn, want.EventColumn = awkwardID.Draw(t, "time"), awkwardID.Draw(t, "event")
				want.TimeUnit = rapid.SampledFrom([]string{"", "days", "years"}).Draw(t, "unit")
			}
			for range want.IDs {
				time := math.Abs(anyValue.Draw(t, "time"))
				want.Times, want.Events = append(want.Times, time), append(want.Events, !math.IsNaN(time) && rapid.Bool().Draw(t, "event"))
			}
		}
		for _, name := range distinctIDs(t, 1) {
			column := dataset.Column{Name: name, Numeric: rapid.Bool().Draw(t, "numeric")}
			for row := range want.IDs {
				value := strconv.Itoa(row) + ".25"
				if !column.Numeric {
					value = awkwardID.Draw(t, "label") + "x"
				}
				if row > 0 && rapid.Bool().Draw(t, "missing") {
					value = ""
				}
				column.Values = append(column.Values, value)
			}
			want.Columns = append(want.Columns, column)
		}
		got, _, err := Clinical(t.Context(), download(t, want), options)
		if fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) { // NaN equals itself as text
			t.Fatalf("got %#v (%v), want %#v", got, err, want)
		}
	})
}

func TestInteractionsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := &dataset.Interactions{Type: rapid.SampledFrom([]dataset.InteractionType{dataset.PPI, dataset.Regulatory}).Draw(t, "type"), Names: distinctIDs(t, 2)}
		slices.Sort(want.Names)
		for i := range int32(len(want.Names)) {
			for j := range int32(len(want.Names)) {
				if j == i+1 || (j > i || want.Type == dataset.Regulatory) && rapid.Bool().Draw(t, "paired") {
					want.Sources, want.Targets = append(want.Sources, i), append(want.Targets, j)
				}
			}
		}
		if got, _, err := Interactions(t.Context(), download(t, want), InteractionOptions{Type: want.Type}); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v (%v), want %#v", got, err, want)
		}
	})
}

func TestGeneSetsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := &dataset.GeneSets{Genes: distinctIDs(t, 1)}
		slices.Sort(want.Genes)
		for i, name := range distinctIDs(t, 1) {
			set := dataset.GeneSet{Name: name, Description: rapid.OneOf(rapid.Just(""), awkwardID).Draw(t, "description")}
			for gene := range int32(len(want.Genes)) {
				if i == 0 || gene == 0 || rapid.Bool().Draw(t, "member") {
					set.Members = append(set.Members, gene)
				}
			}
			want.Sets = append(want.Sets, set)
		}
		if got, _, err := GeneSets(t.Context(), download(t, want), GeneSetOptions{}); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v (%v), want %#v", got, err, want)
		}
	})
}
