package ids

import (
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/dataset"
)

func mapped(symbol, ids, aliases string) dataset.MappedGene {
	return dataset.MappedGene{Symbol: symbol, IDs: strings.Fields(ids), Aliases: strings.Fields(aliases)}
}

// The expected values follow from the rules in docs/preparation.md.
func TestTranslation(t *testing.T) {
	authority := &dataset.IDMap{Genes: []dataset.MappedGene{
		mapped("TP53", "7157 ENSG00000141510 NM_000546.6 P04637", "p53 LFS1"),
		mapped("CDKN1A", "1026 P38936", "p21 7157"),
		mapped("TCEAL1", "9338", "p21"),
		mapped("MET", "4233", "HGFR"),
		mapped("SLTM", "79811", "Met"),
		mapped("SEPTIN9", "10801", "SEPT9"),
		mapped("MIR21", "406991", "hsa-mir-21"),
	}}
	platform := &dataset.IDMap{Genes: []dataset.MappedGene{
		mapped("SEPT9", "1_at", ""), mapped("HGFR", "2_at 3_at", ""), mapped("MET", "3_at", ""), mapped("1026", "4_at", ""),
	}}
	own := OwnMap(&dataset.Matrix{Features: []string{"Q00001", "Q00002;Q00003", "Q00004"}, Symbols: []string{"NEW1", "A;B", "1-Mar"}})
	translator := NewTranslator([]*dataset.IDMap{platform, own, authority})
	for outcome, cases := range map[Outcome]map[string]string{
		ByID: {
			"ensg00000141510.17": "TP53", "7157": "TP53", "NM_000546.5": "TP53", "?|7157": "TP53", "p21|1026": "CDKN1A",
			"P04637-2;Q99999": "TP53", "sp|P04637|P53_HUMAN": "TP53", "1_at": "SEPTIN9", "2_at": "HGFR",
			"4_at": "CDKN1A", "Q00001": "NEW1",
		},
		ByAlias:   {"P53": "TP53", "Sept9": "SEPTIN9"},
		Current:   {"Met": "Met", "tp53|1": "tp53|1", "HGFR": "HGFR"},
		Ambiguous: {"p21": "p21", "3_at": "3_at", "P04637;P38936": "P04637;P38936", "Q00002;Q00003": "Q00002;Q00003"},
		Unknown:   {"Q00004": "Q00004", "": "", "hsa-mir-21": "hsa-mir-21"},
	} {
		for id, want := range cases {
			got := translator.Translate([]string{id})
			if got.Symbols[0] != want || got.Outcomes[0] != outcome || (got.Maps != 0) != outcome.Changed() {
				t.Errorf("%q gives %v, want %q (%d)", id, got, want, outcome)
			}
		}
	}
}

func TestAliasesLeaveAListOfOtherThingsAlone(t *testing.T) {
	translator := NewTranslator([]*dataset.IDMap{{Genes: []dataset.MappedGene{mapped("WDTC1", "23038", "ADP")}}})
	const metabolites = "ADP ATP citrate lactate urea"
	if got := translator.Translate(strings.Fields(metabolites)).Symbols; strings.Join(got, " ") != metabolites {
		t.Errorf("got %q", got)
	}
}
