package figure

import (
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/result"
)

func factorRows(factors, layers int, name func(int) string) (rows []result.Factor) {
	for factor := 1; factor <= factors; factor++ {
		for layer := range layers {
			rows = append(rows, result.Factor{
				Factor: factor, Layer: name(layer), Strength: 3 / result.Number(factor), VarianceExplained: 0.5 / result.Number(factor+layer),
			})
		}
	}
	return rows
}

func TestFactorsShowTheirPercents(t *testing.T) {
	f := Factors(factorRows(40, 3, plainName))
	wantText(t, f, "|50.0|25.0|16.7|")
	wantText(t, f, "The first 15 of 40 factors")
	wantText(t, Factors(nil), "no factors")
	for _, f := range []Figure{f, Factors(factorRows(1, 1, plainName)), Factors(factorRows(40, 16, awkwardName)), Factors(factorRows(9, 2, plainName)[16:])} {
		checkLayout(t, f)
	}
}

func TestACautionComesFirst(t *testing.T) {
	for kind, plain := range studies["usual"].figures() {
		f := plain.Under("Take care.")
		checkLayout(t, f)
		if got, want := strings.Join(textsOf(t, f), "|"), "Take care.|"+strings.Join(textsOf(t, plain), "|"); got != want {
			t.Errorf("%s reads %q", kind, got)
		}
	}
}

func TestLargeCohortsAreDrawnFromASample(t *testing.T) {
	const n = 40_000
	patients, m := make([]result.Patient, n), result.Matrix{Samples: make([]string, n)}
	for i := range patients {
		m.Samples[i] = plainName(i)
		patients[i] = result.Patient{Sample: m.Samples[i], Subtype: 2 - min(i, 1), PC1: result.Number(i), PC2: 1}
	}
	drawn := marksOf[dots](Patients(patients, Naming{}))
	if got := len(drawn[len(drawn)-2].centers) + len(drawn[len(drawn)-1].centers); got != maxPatients {
		t.Errorf("%d patients are drawn, with the one of the small subtype", got)
	}
	read := 0
	m.Scan = func(rows []int, visit func(int, []float32) error) error {
		read = len(rows)
		return visit(rows[0], make([]float32, n))
	}
	f, err := Consensus(m, Subtypes{Patients: patients})
	if err != nil || read != maxValues/n {
		t.Fatalf("%d rows were read, with the error %v", read, err)
	}
	wantText(t, f, "evenly spaced")
}
