package codec_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

type part struct {
	Name  string `json:"name"`
	Count int32  `json:"count"`
}

type row struct {
	Text   string   `json:"text"`
	Whole  int      `json:"whole"`
	Number float64  `json:"number"`
	Truth  bool     `json:"truth"`
	Texts  []string `json:"texts"`
	Parts  []part   `json:"parts"`
	Option *part    `json:"option"`
}

func stored[Row any](t testing.TB, rows []Row, blockBytes int) []byte {
	var out bytes.Buffer
	w := codec.NewTableWriter(&out, reflect.TypeFor[Row]())
	w.BlockBytes = blockBytes
	for _, r := range rows {
		w.Append(reflect.ValueOf(&r).Elem())
	}
	expect.OK(t, w.Close())
	return out.Bytes()
}

func TestTablesComeBackExactly(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rows := rapid.SliceOfN(rapid.Make[row](), 1, 40).Draw(rt, "rows")
		got, err := codec.ReadTable[row](bytes.NewReader(stored(t, rows, rapid.IntRange(1, 2000).Draw(rt, "block"))))
		if err != nil || !reflect.DeepEqual(got, rows) {
			rt.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestManyDistinctTextsComeBack(t *testing.T) {
	rows := make([]part, 10_000)
	for i := range rows {
		rows[i].Name = string(rune(0x4e00 + i*7%5000))
	}
	got, err := codec.ReadTable[part](bytes.NewReader(stored(t, rows, 1<<20)))
	expect.OK(t, err)
	expect.Equal(t, "the rows", got, rows)
}

func TestColumnsGoByNameAndAnAbsentOneIsNull(t *testing.T) {
	type later struct {
		QValue  result.Number `json:"q_value"`
		Renamed string        `json:"text"`
		Fold    result.Label  `json:"fold"`
		Parts   []struct {
			Share result.Number `json:"share"`
			Count int           `json:"count"`
		} `json:"parts"`
	}
	table := bytes.NewReader(stored(t, []row{{Text: "a", Texts: []string{"x"}, Parts: []part{{"b", 3}}, Option: &part{}}}, 100))
	got, err := codec.ReadRecord[later](table)
	expect.OK(t, err)
	if got.Renamed != "a" || !got.QValue.IsNull() || got.QValue <= 0.05 || got.Parts[0].Count != 3 || !got.Parts[0].Share.IsNull() {
		t.Errorf("got %+v", got)
	}
	_, err = codec.ReadRecord[struct {
		Size int `json:"size"`
	}](table)
	expect.Words(t, err.Error(), `"size"`, "null")
}

func TestACutOrAlteredTableNeverPanics(t *testing.T) {
	whole := stored(t, []row{{Text: "a", Texts: []string{"x", "x"}}, {Whole: -4, Parts: []part{{"b", 3}}}, {Option: &part{"c", 1}}}, 20)
	for size := range len(whole) {
		_, err := codec.ReadTable[row](bytes.NewReader(whole[:size]))
		if !errors.Is(err, codec.ErrDamaged) || errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("%d of %d bytes give %v", size, len(whole), err)
		}
		for _, value := range []byte{0, 0x7f, 0xff} {
			altered := bytes.Clone(whole)
			altered[size] = value
			if rows, err := codec.ReadTable[row](bytes.NewReader(altered)); err == nil && len(rows) != 3 {
				t.Fatalf("with byte %d altered there are %d rows", size, len(rows))
			}
		}
	}
}

func TestMatricesGiveAnyRowsInAnyOrder(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		m := result.Matrix{Samples: make([]string, rapid.IntRange(1, 300).Draw(rt, "samples"))}
		if rapid.Bool().Draw(rt, "features") {
			m.Features = make([]string, rapid.IntRange(1, 300).Draw(rt, "rows"))
		}
		cell := func(i, j int) float32 {
			if m.Symmetric() {
				return float32(1000*max(i, j) + min(i, j))
			}
			return float32(1000*i + j)
		}
		values := make([]float32, len(m.RowIDs())*len(m.Samples))
		for at := range values {
			values[at] = cell(at/len(m.Samples), at%len(m.Samples))
		}
		m.Scan = result.Dense(values, len(m.Samples))
		var out bytes.Buffer
		expect.OK(t, codec.WriteMatrix(&out, m))
		read, err := codec.OpenMatrix(bytes.NewReader(out.Bytes()))
		expect.OK(t, err)
		wanted, visited := rapid.SliceOfN(rapid.IntRange(0, len(m.RowIDs())-1), 1, 10).Draw(rt, "wanted"), []int{}
		expect.OK(t, read.Scan(wanted, func(i int, got []float32) error {
			if visited = append(visited, i); !slices.Equal(got, values[i*len(m.Samples):][:len(m.Samples)]) {
				rt.Fatalf("row %d is %v", i, got)
			}
			return nil
		}))
		expect.Equal(t, "the rows", visited, wanted)
		_, err = codec.OpenMatrix(bytes.NewReader(out.Bytes()[:out.Len()-1]))
		expect.Equal(t, "whether a cut one is damaged", errors.Is(err, codec.ErrDamaged), true)
	})
}
