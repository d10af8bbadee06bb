package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Expected values come from the plain loops in these tests.

// awkward sizes lie around the edges of panels, blocks and chunks.
var awkward = rapid.SampledFrom([]int{1, 2, 7, 8, 9, 15, 16, 17, 33, 127, 128, 129, 161, 257, 330, 385})

func eachInstructionSet(t *testing.T, property func(t *rapid.T, random *rand.Rand)) {
	defer func(fastest routines) { active = fastest }(active)
	for _, active = range supported() {
		t.Run(active.name, rapid.MakeCheck(func(t *rapid.T) {
			property(t, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		}))
	}
}

func randomMatrix[T Float](random *rand.Rand, rows, columns int) Matrix[T] {
	m := NewMatrix[T](rows, columns)
	for i := range m.Data {
		m.Data[i] = T(random.NormFloat64())
	}
	return m
}

func checkMultiply[T Float](t *rapid.T, random *rand.Rand, tolerance float64) {
	length := awkward.Draw(t, "length")
	a := randomMatrix[T](random, awkward.Draw(t, "rows"), length)
	packedA, _ := Pack(t.Context(), a.Rows, length, func(i int, vector []T) { copy(vector, a.Row(i)) })
	b, packedB := a, packedA
	if rapid.Bool().Draw(t, "distinct") {
		b = randomMatrix[T](random, awkward.Draw(t, "columns"), length)
		packedB, _ = PackColumns(t.Context(), length, b.Rows, func(k int, row []T) {
			for j := range row {
				row[j] = b.Row(j)[k]
			}
		})
	}
	got := NewMatrix[T](a.Rows, b.Rows)
	if err := Multiply(t.Context(), got, packedA, packedB); err != nil {
		t.Fatal(err)
	}
	for i := range a.Rows {
		for j := range b.Rows {
			want, y := 0.0, b.Row(j)
			for k, x := range a.Row(i) {
				want = math.FMA(float64(x), float64(y[k]), want)
			}
			if !(math.Abs(float64(got.Row(i)[j])-want) <= tolerance) {
				t.Fatalf("entry %d,%d is %v, want %v", i, j, got.Row(i)[j], want)
			}
		}
	}
}

func TestFloat64ProductIsExactToTheBit(t *testing.T) {
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) { checkMultiply[float64](t, random, 0) })
}

func TestFloat32Product(t *testing.T) {
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) { checkMultiply[float32](t, random, 2e-3) })
}

func TestIntegerProductAndMarks(t *testing.T) {
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) {
		n, length, absolute := awkward.Draw(t, "rows"), awkward.Draw(t, "length"), rapid.Bool().Draw(t, "absolute")
		rows, bars, packed := make([][]int16, n), make([]int32, n+BlockSize), NewPanels[int16](n, length)
		for i := range rows {
			for range length {
				rows[i] = append(rows[i], int16(random.IntN(2001)-1000))
			}
			packed.Set(i, rows[i])
			bars[i] = random.Int32N(1e7)
		}
		var mutex sync.Mutex
		pairs, wrong := 0, 0
		err := IntegerProduct(t.Context(), packed, packed, func(block *Block[int32]) {
			mutex.Lock()
			defer mutex.Unlock()
			var marks [BlockSize][BlockSize]int
			for i, j := range Above(block, bars[block.Top:], bars[block.Left:], absolute) {
				marks[i][j]++
			}
			for i := range block.Rows {
				for j, got := range block.Row(i) {
					row, column, want := block.Top+i, block.Left+j, int32(0)
					for k, x := range rows[row] {
						want += int32(x) * int32(rows[column][k])
					}
					bar := min(bars[row], bars[column])
					if marked := marks[i][j] == 1; got != want || marked != (want > bar || absolute && -want > bar) {
						wrong++
					}
					if row <= column {
						pairs++
					}
				}
			}
		})
		if err != nil || wrong > 0 || pairs != n*(n+1)/2 {
			t.Fatalf("%d wrong entries, %d pairs of %d, error %v", wrong, pairs, n*(n+1)/2, err)
		}
	})
}

func checkSparse[T Float](t *rapid.T, random *rand.Rand, tolerance float64) {
	n := rapid.IntRange(1, 40).Draw(t, "rows")
	s := NewSparse[T](0)
	for range n {
		for range random.IntN(5) {
			s.Append(random.IntN(n), T(random.Float64()/4))
		}
		s.EndRow()
	}
	got := randomMatrix[T](random, n, awkward.Draw(t, "width"))
	want := Matrix[T]{n, got.Columns, slices.Clone(got.Data)}
	for i := range n {
		columns, values := s.Row(i)
		for j := range want.Columns {
			sum := 0.0
			for k, column := range columns {
				sum = math.FMA(float64(values[k]), float64(want.Row(int(column))[j]), sum)
			}
			want.Row(i)[j] = T(sum)
		}
	}
	s.Multiply(got, 0, got)
	for i := range got.Data {
		if !(math.Abs(float64(got.Data[i]-want.Data[i])) <= tolerance) {
			t.Fatalf("entry %d is %v, want %v", i, got.Data[i], want.Data[i])
		}
	}
}

func TestSparseSweepInPlace(t *testing.T) {
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) {
		checkSparse[float64](t, random, 0)
		checkSparse[float32](t, random, 1e-5)
	})
}

func TestDotIsTheSameOnEveryProcessor(t *testing.T) {
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) {
		m := randomMatrix[float64](random, 2, awkward.Draw(t, "length"))
		a, b, want := m.Row(0), m.Row(1), 0.0
		for i := range a {
			want += a[i] * b[i]
		}
		if got := Dot(a, b); math.Abs(got-want) > 1e-11 {
			t.Fatalf("got %v, want %v", got, want)
		}
		if whole := len(a) / dotWidth * dotWidth; Dot(a[:whole], b) != dotLanes(a[:whole], b) {
			t.Fatal("differs from the portable sum")
		}
	})
}

func BenchmarkProduct(b *testing.B) {
	const n, length = 1024, 500
	defer func(fastest routines) { active = fastest }(active)
	run := func(name string, multiply func() error) {
		b.Run(active.name+"/"+name, func(b *testing.B) {
			for b.Loop() {
				if err := multiply(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(2*n*n*length*float64(b.N)/float64(b.Elapsed()), "GFLOP/s")
		})
	}
	d1, d2 := NewPanels[float64](n, length), NewPanels[float64](n, length)
	s1, s2 := NewPanels[float32](n, length), NewPanels[float32](n, length)
	i1, i2 := NewPanels[int16](n, length), NewPanels[int16](n, length)
	for _, active = range supported() {
		run("float64", func() error { return Product(b.Context(), d1, d2, func(*Block[float64]) {}) })
		run("float32", func() error { return Product(b.Context(), s1, s2, func(*Block[float32]) {}) })
		run("int16", func() error { return IntegerProduct(b.Context(), i1, i2, func(*Block[int32]) {}) })
	}
}

func TestTransposeSquare(t *testing.T) {
	eachInstructionSet(t, func(t *rapid.T, random *rand.Rand) {
		src, dst := randomMatrix[float32](random, 64, 64+random.IntN(9)), NewMatrix[float32](64, 64+random.IntN(9))
		TransposeSquare(dst.Data, dst.Columns, src.Data, src.Columns)
		for i := range 64 {
			for j := range 64 {
				if dst.Row(j)[i] != src.Row(i)[j] {
					t.Fatalf("entry %d,%d went astray", i, j)
				}
			}
		}
	})
}
