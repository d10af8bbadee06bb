package dataset

import (
	"reflect"
	"testing"
)

func TestInteractionsAsSets(t *testing.T) {
	x := Interactions{Type: Regulatory, Names: []string{"BAX", "MYC", "TERT", "TP53"}, Sources: []int32{3, 1, 3}, Targets: []int32{1, 2, 0}}
	want := &GeneSets{Genes: []string{"BAX", "MYC", "TERT"}, Sets: []GeneSet{{Name: "MYC", Members: []int32{2}}, {Name: "TP53", Members: []int32{0, 1}}}}
	if got := x.Sets(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
