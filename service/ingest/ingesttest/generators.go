package ingesttest

import (
	"bytes"
	"flag"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/ingest"
)

// What the property tests draw.
var (
	// AwkwardID is made of whatever means something in a table.
	AwkwardID = rapid.Custom(func(t *rapid.T) string {
		piece := rapid.SampledFrom([]string{"a", "B", "é", "7", "1.5", "=1+1", "#", "!", `"`, "'", ",", ";", "\t", " ", "\n", "\r\n", "\r", "sep=", "\ufeff"})
		return strings.TrimSpace(strings.Join(rapid.SliceOfN(piece, 1, 5).Draw(t, "pieces"), ""))
	}).Filter(func(id string) bool { return id != "" })

	AnyValue = rapid.OneOf(
		rapid.Just(math.NaN()),
		rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64).Filter(func(v float64) bool { return v != 0 }),
		rapid.Map(rapid.IntRange(-99999, 99999), func(n int) float64 { return float64(n) / 1000 }),
	)
	AnySeparator = rapid.SampledFrom([]byte("\t,"))
)

// DistinctIDs draws a few awkward ids.
func DistinctIDs(t *rapid.T, fewest int) []string {
	return rapid.SliceOfNDistinct(AwkwardID, fewest, 6, rapid.ID).Draw(t, "ids")
}

// Download writes a dataset, ready to be uploaded again.
func Download[Content any](t *rapid.T, content *Content, write func(io.Writer, *Content, byte) error) ingest.Source {
	var file bytes.Buffer
	if err := write(&file, content, AnySeparator.Draw(t, "separator")); err != nil {
		t.Fatal(err)
	}
	t.Logf("%q", file.String())
	return ingest.Source{Body: &file}
}

// Main seeds the property tests, and runs them all. -rapid.seed=0 makes them random again.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
