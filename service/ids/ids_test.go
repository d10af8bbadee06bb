package ids

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/dataset"
)

// The expected values follow from the rules in docs/inputs.md, and from TCGA's sample type codes.

// TestMain seeds the property tests. -rapid.seed=0 makes them random again.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// list splits ids at spaces. "@" abbreviates the start of a barcode.
func list(ids string) []string { return strings.Fields(strings.ReplaceAll(ids, "@", "TCGA-A6-")) }

func TestGene(t *testing.T) {
	for id, want := range map[string]string{
		"Tp53": "TP53", "TP53|7157": "TP53", "?|100130426": "?|100130426", "sp|P04637": "SP|P04637", "Cdk2;Cdk3": "CDK2;CDK3",
		"ENSG00000141510.17": "ENSG00000141510", "ensmusg00000059552.13": "ENSMUSG00000059552", "9606.ENSP00000269305": "ENSP00000269305",
		"ENSG00000182378.14_PAR_Y": "ENSG00000182378.14_PAR_Y", "ENSA.1": "ENSA.1",
		"NKX2.1": "NKX2.1", "AC000061.1": "AC000061.1", "KRT14.3861": "KRT14.3861", "e\u0301": "É",
	} {
		if got := Gene(id); got != want {
			t.Errorf("Gene(%q) = %q, want %q", id, got, want)
		}
	}
	if allocations := testing.AllocsPerRun(10, func() { Gene("ENSG00000141510") }); allocations > 0 {
		t.Errorf("%v allocations for a key", allocations)
	}
}

func TestGenesUndoesROnlyOnAWholeList(t *testing.T) {
	series := func(name func(i int) string) []string {
		ids := make([]string, 40)
		for i := range ids {
			ids[i] = name(i)
		}
		return ids
	}
	rewritten := append(list("HLA.B.3106 A2M.2 X..100130426"), series(func(i int) string { return fmt.Sprintf("G%d.%d", i, 500+i) })...)
	if got, want := Genes(rewritten)[:4], list("HLA-B A2M X..100130426 G0"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, kept := range [][]string{
		series(func(i int) string { return fmt.Sprintf("AC%06d.%d", i, 1+i%3) }),
		series(func(i int) string { return fmt.Sprint("PEAK.", i) }),
		series(func(i int) string { return fmt.Sprintf("%d.%d", 100+i, 7*i) }),
		list("NKX2.1 KRT14.3861"),
	} {
		if got := Genes(kept); !slices.Equal(got, kept) {
			t.Errorf("%q became %q", kept, got)
		}
	}
}

func TestCompare(t *testing.T) {
	id := rapid.StringOfN(rapid.SampledFrom([]rune("aAbB_-éÉ1")), 0, 4, -1)
	rapid.Check(t, func(t *rapid.T) {
		a, b := id.Draw(t, "a"), id.Draw(t, "b")
		if got, want := Compare(a, b), cmp.Or(cmp.Compare(strings.ToUpper(a), strings.ToUpper(b)), cmp.Compare(a, b)); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestMatchSamples(t *testing.T) {
	for _, c := range []struct {
		name, samples, among string
		want                 []int
	}{
		{"case and punctuation", "s_1 S.2 s3", "S-2 S-1", []int{1, 0, -1}},
		{"exact wins", "a A", "A a", []int{1, 0}},
		{"two candidates", "s-1", "s.1 s_1", []int{-1}},
		{"two rivals", "s.1 s_1 s-1", "s-1", []int{-1, -1, 0}},
		{"a repeat is no rival", "a a", "A", []int{0, 0}},
		{"one patient", "TCGA.A6.3807.01 tcga-a6-3807 @3807-01A-11R @3807-06", "@3807", []int{0, 0, 0, 0}},
		{"normal tissue needs its own row", "@3807-11A @3810-11A", "@3807 @3807-01 @3810-11", []int{-1, 2}},
		{"a patient is the primary tumour", "@3807 @3810 @3811", "@3807-11 @3807-01A @3810-06 @3811-01A @3811-01B", []int{1, -1, -1}},
		{"the vial decides", "@3807-01B-11R @3807-01", "@3807-01A @3807-01B", []int{1, -1}},
		{"other ids have no prefixes", "PATIENT-0001-01", "PATIENT-0001", []int{-1}},
	} {
		if got := MatchSamples(list(c.samples), list(c.among)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestJoinSamples(t *testing.T) {
	for _, c := range []struct {
		name    string
		layers  []string
		names   string
		columns [][]int
	}{
		{"by id", []string{"b a", "C B"}, "a b C", [][]int{{1, 0, -1}, {-1, 1, 0}}},
		{"one patient", []string{"TCGA.A6.3807.01", "tcga-a6-3807", "@3807-01A-11R"}, "TCGA.A6.3807.01", [][]int{{0}, {0}, {0}}},
		{"tumour and normal", []string{"@3807-11A @3807-01A", "@3807-11 @3807"}, "@3807-01A @3807-11A", [][]int{{1, 0}, {1, 0}}},
		{"in doubt", []string{"@3807", "@3807-01A @3807-01B"}, "@3807 @3807-01A @3807-01B", [][]int{{0, -1, -1}, {-1, 0, 1}}},
		{"within a layer", []string{"a A", "A"}, "A a", [][]int{{1, 0}, {0, -1}}},
	} {
		var layers [][]string
		for _, layer := range c.layers {
			layers = append(layers, list(layer))
		}
		if names, columns := JoinSamples(layers); !slices.Equal(names, list(c.names)) || !reflect.DeepEqual(columns, c.columns) {
			t.Errorf("%s: got %q %v", c.name, names, columns)
		}
	}
}

func TestJoinKeepsEveryColumnInAnyOrder(t *testing.T) {
	id := rapid.SampledFrom(list("a A s.1 s_1 S-1 @3807 tcga.a6.3807 @3807-01 @3807-01A @3807-01B @3807-01A-11R @3807-11 @3807-06"))
	rapid.Check(t, func(t *rapid.T) {
		layers := rapid.SliceOfN(rapid.SliceOfNDistinct(id, 0, 6, rapid.ID), 1, 4).Draw(t, "layers")
		var shuffled [][]string
		for _, layer := range layers {
			shuffled = append(shuffled, rapid.Permutation(layer).Draw(t, "order"))
		}
		names, columns := JoinSamples(layers)
		otherNames, otherColumns := JoinSamples(shuffled)
		if !slices.Equal(names, otherNames) || len(slices.Compact(slices.Clone(names))) != len(names) {
			t.Fatalf("got %q, then %q", names, otherNames)
		}
		for l, layer := range layers {
			used := map[int]bool{}
			for i, column := range columns[l] {
				if other := otherColumns[l][i]; (column < 0) != (other < 0) || column >= 0 && layer[column] != shuffled[l][other] {
					t.Fatalf("%s depends on the order of layer %d", names[i], l)
				}
				used[column] = true
			}
			if delete(used, -1); len(used) != len(layer) {
				t.Fatalf("layer %d lost a column", l)
			}
		}
	})
}

func TestMatchSurvival(t *testing.T) {
	table := &dataset.Clinical{IDs: list("@0001 @0002-11A @0002-01A @0003 @0004-01"), Times: []float64{1, 2, 2, math.NaN(), 4}}
	samples := list("@0001-06 @0001-01B @0001-01A @0001-11 @0002 @0002-11A @0003-01 @0004-06 @0005")
	want := SurvivalMatch{
		Rows:      []int{-1, -1, 0, -1, 2, -1, -1, 4, -1},
		Unmatched: list("@0005"), NoOutcome: list("@0003-01"), Normal: list("@0001-11 @0002-11A"), Repeated: list("@0001-06 @0001-01B"),
	}
	if got := MatchSurvival(samples, table); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	slices.Reverse(samples)
	slices.Reverse(want.Rows)
	if got := MatchSurvival(samples, table); !slices.Equal(got.Rows, want.Rows) {
		t.Errorf("in reverse, got %v", got.Rows)
	}
}

func TestSurvivalCountsStatedPatientsOnce(t *testing.T) {
	table := &dataset.Clinical{IDs: list("T2 T1 T3"), Patients: list("A A B"), Times: []float64{5, 5, 7}}
	if got, want := MatchSurvival(table.IDs, table), (SurvivalMatch{Rows: []int{-1, 1, 2}, Repeated: list("T2")}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestLargeCohort(t *testing.T) {
	const size = 100_000
	table, samples := &dataset.Clinical{Times: make([]float64, size)}, []string{}
	for i := range size {
		table.IDs = append(table.IDs, fmt.Sprintf("TCGA-%02d-%04d", i/10_000, i%10_000))
		samples = append(samples, table.IDs[i]+"-01A")
	}
	names, _ := JoinSamples([][]string{samples, table.IDs})
	if rows := MatchSurvival(samples, table).Rows; !slices.Equal(names, samples) || rows[0] != 0 || !slices.IsSorted(rows) {
		t.Error("samples did not find their patients")
	}
}

func TestRegulatorIndex(t *testing.T) {
	index := NewRegulatorIndex(list("hsa-miR-92a-3p hsa-miR-92a-1-5p hsa-miR-92a-2-5p hsa-miR-92b-3p hsa-let-7a-5p hsa-miR-9-5p hsa-miR-375 mmu-miR-375 Myc"))
	for feature, want := range map[string][]int{
		"hsa-mir-92a-2": {0, 2}, "hsa.mir.92a.1": {0, 1}, "hsa-let-7a-3": {4}, "hsa-mir-9-2": {5}, "hsa-mir-375": {6},
		"hsa.miR.92a.3p": {0}, "hsa-miR-9-3p": nil, "MYC|4609": {8}, "TP53": nil,
	} {
		if got := index.Find(feature); !slices.Equal(got, want) {
			t.Errorf("Find(%q) = %v, want %v", feature, got, want)
		}
	}
}
