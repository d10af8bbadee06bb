package matrix_test

import (
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/ingest/ingesttest"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
)

func TestSymbolsBesideAccessionsAreKept(t *testing.T) {
	for file, want := range map[string][]string{
		"gene_id,gene_name,s1\nENSG00000141510.17,TP53,1\nENSG00000146648,NA,2\nTotal,,3\n": {"TP53", ""},
		"Protein,s1,Genes\nP04637-2,1,TP53\nA0A024R161;P00533,2,A;B\n":                      {"TP53", "A;B"},
		"probe,symbol,s1\ncg001,TP53,1\ncg002,TP53,2\n":                                     nil,
		"gene,s1\nENSG00000141510,1\nENSG00000146648,2\n":                                   nil,
	} {
		m, _, err := matrix.Read(t.Context(), ingesttest.Upload(file), matrix.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(m.Symbols, want) {
			t.Errorf("%q has the symbols %q, want %q", file, m.Symbols, want)
		}
		m.Close()
	}
}
