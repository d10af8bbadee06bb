package matrix_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
)

// A simulated table is held by column.
type simulated struct {
	*rand.Rand
	names   []string
	columns [][]float64
	levels  []float64 // of each feature, standard normal
	measure func(level float64) float64
}

var scales = []func(level float64) float64{
	func(level float64) float64 { return math.Floor(math.Exp(4 + 2*level)) }, // counts
	func(level float64) float64 { return 8 + 2*level },                       // logs
	func(level float64) float64 { return 1 / (1 + math.Exp(-2*level)) },      // fractions
}

var sampleNamers = []func(r *rand.Rand, i int) string{
	func(_ *rand.Rand, i int) string { return fmt.Sprint("s", i+1) },
	func(_ *rand.Rand, i int) string { return fmt.Sprint([]string{"vehicle_", "drug_"}[i%2], i/2+1) },
	func(r *rand.Rand, i int) string {
		return fmt.Sprintf("TCGA-%c%d-%04d-01", 'A'+r.IntN(26), r.IntN(10), i)
	},
	func(_ *rand.Rand, i int) string { return fmt.Sprintf("%d_%c", 200+i, 'A'+i%3) },
	func(r *rand.Rand, i int) string {
		return strings.ToUpper(madeUpWord(r)[:3]) + strconv.Itoa(i+r.IntN(9)*100)
	}, // cell lines
}

func madeUpWord(r *rand.Rand) string {
	var word []byte
	for range 3 {
		word = append(word, "bdfgklnprvz"[r.IntN(11)], "aeiou"[r.IntN(5)])
	}
	return string(word)
}

func simulate(seed uint64) *simulated {
	r := rand.New(rand.NewPCG(seed, 13))
	s := &simulated{Rand: r, measure: scales[r.IntN(len(scales))], levels: make([]float64, 50+r.IntN(200))}
	for i := range s.levels {
		s.levels[i] = r.NormFloat64()
	}
	name, noise := sampleNamers[r.IntN(len(sampleNamers))], 0.1+0.4*r.Float64()
	for i := range 4 + r.IntN(27) {
		s.addSample(name(r, i), 0.15*r.NormFloat64(), noise)
	}
	return s
}

func (s *simulated) addSample(name string, depth, noise float64) {
	s.add(len(s.names), name, func(row int) float64 { return s.measure(s.levels[row] + depth + noise*s.NormFloat64()) })
}

func (s *simulated) add(at int, name string, value func(row int) float64) {
	column := make([]float64, len(s.levels))
	for row := range column {
		column[row] = value(row)
	}
	s.names, s.columns = slices.Insert(s.names, at, name), slices.Insert(s.columns, at, column)
}

func (s *simulated) read(t *testing.T) ([]string, error) {
	file := []byte("gene\t" + strings.Join(s.names, "\t"))
	for row := range s.levels {
		file = fmt.Appendf(file, "\nG%d", row)
		for _, column := range s.columns {
			file = strconv.AppendFloat(append(file, '\t'), math.Round(column[row]*1e4)/1e4, 'f', -1, 64)
		}
	}
	m, _, err := matrix.Read(t.Context(), ingesttest.Upload(string(file)), matrix.Options{})
	if err != nil {
		return nil, err
	}
	return m.Samples, m.Close()
}

var annotations = map[string]func(s *simulated, row int) float64{
	"length":   func(s *simulated, _ int) float64 { return math.Floor(math.Exp(7.5 + 0.8*s.NormFloat64())) },
	"position": func(s *simulated, _ int) float64 { return float64(s.IntN(2e8)) },
	"peptides": func(s *simulated, row int) float64 {
		return math.Ceil(math.Exp(1.5 + 0.7*s.levels[row] + 0.4*s.NormFloat64()))
	},
	"flag":        func(s *simulated, _ int) float64 { return float64(s.IntN(2)) },
	"row number":  func(_ *simulated, row int) float64 { return float64(row + 1) },
	"constant":    func(*simulated, int) float64 { return 1 },
	"p-value":     func(s *simulated, _ int) float64 { return s.Float64() },
	"GC share":    func(s *simulated, _ int) float64 { return 0.45 + 0.06*s.NormFloat64() },
	"percentage":  func(s *simulated, _ int) float64 { return 100 * s.Float64() },
	"fold change": func(s *simulated, _ int) float64 { return s.NormFloat64() },
	"score":       func(s *simulated, row int) float64 { return math.Exp(3 + 0.5*s.levels[row] + 0.5*s.NormFloat64()) },
}

func annotationName(r *rand.Rand) string {
	word, other := madeUpWord(r), madeUpWord(r)
	forms := []string{word, strings.ToUpper(word[:1]) + word[1:], word + "_" + other, word + " " + other, strings.ToUpper(word[:4]), word + "2", "n." + word}
	return forms[r.IntN(len(forms))]
}

func TestMadeUpAnnotationsAreNotTakenForSamples(t *testing.T) {
	const tables = 600
	kinds, missed, total := slices.Sorted(maps.Keys(annotations)), map[string]int{}, 0
	for seed := range uint64(tables) {
		s := simulate(seed)
		kind, name := kinds[s.IntN(len(kinds))], annotationName(s.Rand)
		s.add([]int{0, len(s.names), s.IntN(len(s.names))}[s.IntN(3)], name, func(row int) float64 { return annotations[kind](s, row) })
		samples, err := s.read(t)
		if err != nil && !strings.Contains(err.Error(), strconv.Quote(name)) {
			t.Errorf("seed %d: %s was not named: %v", seed, name, err)
		}
		if slices.Contains(samples, name) {
			missed[kind]++
			total++
		}
	}
	t.Logf("%d of %d annotations were taken for samples: %v", total, tables, missed)
	if 100*total >= tables {
		t.Error("that is 1% or more")
	}
}

func TestOddSamplesAreStillSamples(t *testing.T) {
	for seed := range uint64(200) {
		s := simulate(seed)
		switch last := len(s.names) - 1; seed % 4 {
		case 1: // a pooled reference, under any name
			s.addSample([]string{"Pool", "UHRR", "master mix"}[s.IntN(3)], 0, 0.05)
		case 2: // a shallow and noisy sample
			name := s.names[last]
			s.names, s.columns = s.names[:last], s.columns[:last]
			s.addSample(name, -1, 0.7)
		case 3:
			s.addSample("Blank", -3, 2)
		}
		if samples, err := s.read(t); !slices.Equal(samples, s.names) {
			t.Errorf("seed %d: got %q of %q (%v)", seed, samples, s.names, err)
		}
	}
}
