package enrichment_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/order"
	"github.com/nacre-omics/nacre/algorithms/significance"
	"github.com/nacre-omics/nacre/service/analysis/enrichment"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/input"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// So many sets make TestModules take the modules in several batches.
func TestModulesInBatchesEqualSingleLists(t *testing.T) {
	random, library := rand.New(rand.NewPCG(1, 2)), &input.Library{}
	for gene := range 600 {
		library.Genes = append(library.Genes, fmt.Sprintf("G%03d", gene))
	}
	for set := range 40_000 {
		first := random.Int32N(590)
		library.Sets = append(library.Sets, dataset.GeneSet{Name: fmt.Sprint(set), Members: []int32{first, first + 2, first + 3, first + 7, first + 9}})
	}
	modules := slices.Collect(slices.Chunk(order.Places(600), 20))
	tester := enrichment.NewTester(studytest.New(t).NewStudy(), library, input.GenesOf(library.Genes), model.Default[model.SetSizes]())
	var got, want []result.Enrichment
	expect.OK(t, enrichment.TestModules(t.Context(), []enrichment.Tester{tester}, modules, func(rows ...result.Enrichment) { got = append(got, rows...) }))
	for i, genes := range modules {
		expect.OK(t, tester.Test(t.Context(), genes, significance.Level, func(rows ...result.Enrichment) {
			for _, row := range rows {
				row.Module = result.Label(i + 1)
				want = append(want, row)
			}
		}))
	}
	expect.Equal(t, "the last module", got[len(got)-1].Module, 30)
	expect.Equal(t, "the rows", got, want)
}
