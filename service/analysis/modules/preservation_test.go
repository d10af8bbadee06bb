package modules_test

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/codec"
	"github.com/nacre-omics/nacre/service/ingest/idmap"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// withShuffledIDs deals the ids of some rows out again among them.
func withShuffledIDs(random *rand.Rand, rows studytest.Grid) {
	random.Shuffle(len(rows), func(a, b int) { rows[a][0], rows[b][0] = rows[b][0], rows[a][0] })
}

func TestOnlyModulesThatRecurArePreserved(t *testing.T) {
	lab, random := studytest.New(t), rand.New(rand.NewPCG(1, 0))
	first := lab.Run(modules.CLAM, "%s", studytest.Layers(lab.Matrix("mrna", planted(random, "G", 8, 30, 0, 60).String())))
	// Five modules recur, two are noise, and one has only four genes.
	second := planted(random, "G", 5, 30, 64, 50)
	job := lab.Run(modules.Preservation, `"job": %q, %s`, first.ID, studytest.Layers(lab.Matrix("new", second.Shuffled(random).String())))
	found := studytest.Rows(first, result.Modules)
	for _, row := range studytest.Rows(job, result.Preservations) {
		recurs := found[row.Module-1].Center < "G0150"
		if recurs && !(row.ZSummary > 5) || !recurs && !(row.ZSummary < 2) || row.ZSummary != (row.ZDensity+row.ZConnectivity)/2 {
			t.Errorf("the module of %s has %+v", found[row.Module-1].Center, row)
		}
	}
	summary := studytest.Summary[result.PreservationSummary](job)
	expect.Equal(t, "the counts", []int{summary.Modules, summary.Tested, summary.Preserved}, []int{8, 7, 5})
	expect.Equal(t, "the untested", expect.Note(t, job.Notes, "untested_modules").Count, 1)
	findings, methods := job.Report()
	expect.Words(t, findings, "Of 7 modules tested, 5 held", "1 more could not be tested", "absent for 2")
	expect.Words(t, methods, "200 draws")
}

func TestTheFirstCohortScoresAsItDid(t *testing.T) {
	lab := studytest.New(t)
	request := fmt.Sprintf(`%s, "clinical": [%q], "traits": ["age"], "covariates": ["sex"], "permutations": 500`,
		lab.SmallLayers("mrna"), lab.Clinical(lab.Small("clinical.tsv")))
	first := lab.Run(modules.CLAM, `%s, "similarity": "abs_pearson"`, request)
	again := lab.Run(modules.Preservation, `"job": %q, %s`, first.ID, request)
	for _, row := range studytest.Rows(again, result.Preservations) {
		expect.Close(t, "the connectivity", row.Connectivity, 1, 1e-9)
	}
	scores, tests := studytest.Rows(first, result.ModuleScores), studytest.Rows(first, result.SurvivalTests)
	for i, got := range studytest.Rows(again, result.ModuleScores) {
		expect.Close(t, "the eigengene", got.Eigengene, float64(scores[i].Eigengene), 1e-5)
		expect.Close(t, "the mean", got.Mean, float64(scores[i].Mean), 1e-9)
	}
	for i, got := range studytest.Rows(again, result.SurvivalTests) {
		expect.Close(t, got.ID, got.PValue, float64(tests[i].PValue), 1e-9)
	}
	expect.Equal(t, "the traits' number", len(studytest.Rows(again, result.ModuleTraits)), len(studytest.Rows(first, result.ModuleTraits)))
}

func TestANewCohortIsPreparedLikeTheFirstOnlyOnOneScale(t *testing.T) {
	lab, random := studytest.New(t), rand.New(rand.NewPCG(1, 0))
	logged := lab.Matrix("mrna", planted(random, "G", 8, 30, 0, 40).String())
	first := lab.Run(modules.CLAM, `"layers": [{"dataset": %q, "normalize": "median"}]`, logged)
	counts := planted(random, "G", 8, 30, 0, 40)
	for _, row := range counts[1:] {
		for i := 1; i < len(row); i++ {
			row[i] = fmt.Sprint(math.Round(math.Exp2(6 + studytest.Number(row[i]))))
		}
	}
	for layer, want := range map[string]string{
		fmt.Sprintf(`{"dataset": %q}`, logged):                              "none median",
		fmt.Sprintf(`{"dataset": %q, "normalize": "none"}`, logged):         "none none",
		fmt.Sprintf(`{"dataset": %q}`, lab.Matrix("mrna", counts.String())): "log_cpm",
	} {
		job := lab.Run(modules.Preservation, `"job": %q, "layers": [%s]`, first.ID, layer)
		done := studytest.Summary[result.PreservationSummary](job).Layers[0]
		expect.Words(t, done.Transform+" "+done.Normalize, want)
	}
}

func TestCohortsMeetThroughIDMaps(t *testing.T) {
	lab := studytest.New(t)
	symbols, probes, pairs := lab.SmallLayers("mrna"), lab.Grid("mrna"), "probe\tsymbol\n"
	for _, row := range probes[1:] {
		pairs += row[0] + "_at\t" + row[0] + "\n"
		row[0] += "_at"
	}
	plain := studytest.Layers(lab.Matrix("mrna", probes.String()))
	mapped := fmt.Sprintf(`, "id_maps": [%q]`, lab.Upload(idmap.Kind, "map", pairs, nil))
	for _, cohorts := range [][2]string{{symbols, plain + mapped}, {plain + mapped, plain}, {plain, symbols + mapped}} {
		job := lab.Run(modules.Preservation, `"job": %q, %s`, lab.Run(modules.CLAM, "%s", cohorts[0]).ID, cohorts[1])
		expect.Equal(t, "the genes that met", expect.Note(t, job.Notes, "matched_genes").Count, len(probes)-1)
	}
	err := lab.Failure(modules.Preservation, `"job": %q, %s`, lab.Run(modules.CLAM, "%s", symbols).ID, plain)
	expect.Problem(t, err, problem.UnmatchedIDs, "G001_at", "id_maps")
}

func TestPreservationNeedsKME(t *testing.T) {
	lab := studytest.New(t)
	layers := lab.SmallLayers("mrna")
	first := lab.Run(modules.CLAM, "%s", layers)
	genes := studytest.Rows(first, result.Genes)
	for i := range genes {
		genes[i].KME = result.Null()
	}
	expect.OK(t, lab.Replace(first.ID, codec.Writable{Name: string(result.Genes), Write: func(w io.Writer) error {
		return codec.WriteTable(w, codec.Made(genes))
	}}))
	expect.Problem(t, lab.Failure(modules.Preservation, `"job": %q, %s`, first.ID, layers), problem.InvalidRequest, "run it again")
}

func TestLiverModulesFollowWeightAndRecurInMales(t *testing.T) {
	lab := studytest.New(t)
	female := lab.Run(modules.CLAM, `%s, "clinical": [%q], "traits": ["weight_g"]`,
		studytest.Layers(lab.Matrix("mrna", liver(lab, "female", "mrna.tsv.gz"))), labels(lab, liver(lab, "female", "traits.tsv")))
	if !slices.ContainsFunc(studytest.Rows(female, result.ModuleTraits), func(r result.ModuleTrait) bool { return r.Correlation >= 0.55 }) {
		t.Error("no module follows weight")
	}
	males := studytest.ParseGrid(t, liver(lab, "male", "mrna.tsv.gz"))
	test := func() result.PreservationSummary {
		job := lab.Run(modules.Preservation, `"job": %q, %s`, female.ID, studytest.Layers(lab.Matrix("mrna", males.String())))
		return studytest.Summary[result.PreservationSummary](job)
	}
	measured := test()
	withShuffledIDs(rand.New(rand.NewPCG(1, 0)), males[1:])
	shuffled := test()
	t.Logf("of %d modules, %d are over 10; with shuffled ids, %d are over 2", measured.Tested, measured.Strong, shuffled.Preserved)
	if 4*measured.Strong < 3*measured.Modules || 20*shuffled.Preserved >= shuffled.Tested {
		t.Fail()
	}
}
