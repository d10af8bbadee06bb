package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Expected values come from strconv.
func TestScanDecimals(t *testing.T) {
	short := rapid.StringMatching(`-?([0-9]{1,8}|[0-9]{1,3}\.[0-9]{0,4}|\.[0-9]{1,7})`)
	other := rapid.StringMatching(`-?[0-9]{0,18}|-?[0-9]{0,9}\.[0-9]{0,15}|[-+.,:/ 0-9é]{0,9}`)
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) {
		sure := rapid.SliceOfN(short, 0, 30).Draw(t, "short cells")
		cells := slices.Concat(sure, rapid.SliceOfN(other, 1, 5).Draw(t, "other cells"))
		delimiter, mark, joined := byte('\t'), byte('.'), strings.Join(cells, "\t")
		if random.IntN(2) == 0 {
			delimiter, mark, joined = ';', ',', strings.NewReplacer("\t", ";", ".", ",", ",", ".").Replace(joined)
		}
		// What lies beyond the text looks like more cells.
		text := []byte(joined + strings.Repeat(string(delimiter)+"7", DecimalsSlack/2))[:len(joined)]
		values := make([]float64, 1+random.IntN(2*len(cells)))
		read, used := ScanDecimals(values, text, delimiter, mark)
		if read < min(len(sure), len(values)) || read >= len(cells) || used != len(strings.Join(cells[:read], ""))+read {
			t.Fatalf("read %d cells in %d bytes", read, used)
		}
		for i, cell := range cells[:read] {
			if want, err := strconv.ParseFloat(cell, 64); err != nil || values[i] != want || want == 0 && math.Signbit(values[i]) {
				t.Fatalf("%q gives %v", cell, values[i])
			}
		}
	})
}
