package modules_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

var similarities = []string{"pearson", "abs_pearson", "spearman", "cosine", "euclidean", "mutual_information"}

func TestNoiseGivesNoModules(t *testing.T) {
	sizes, failed, without := []int{5, 6, 8, 12, 20, 50, 200}, 0, 0
	for trial := range 100 {
		lab, random := studytest.New(t), rand.New(rand.NewPCG(uint64(trial), 0))
		values, skewed, hasGaps := planted(random, "G", 0, 0, 300, sizes[trial%len(sizes)]), trial%5 < 2, trial%5 == 4
		for _, row := range values[1:] {
			for i := 1; i < len(row); i++ {
				if skewed {
					row[i] = fmt.Sprintf("%.4f", math.Exp(studytest.Number(row[i])))
				}
				if hasGaps && random.Float64() < 0.15 {
					row[i] = "NA"
				}
			}
		}
		similarity := similarities[trial%len(similarities)]
		job := lab.Run(modules.CLAM, `%s, "similarity": %q`, studytest.Layers(lab.Matrix("noise", values.String())), similarity)
		summary := studytest.Summary[result.ModuleSummary](job)
		without += summary.Modules + *summary.NoiseModules
		if summary.Modules > 0 {
			failed++
			t.Logf("trial %d, by %s, has %d modules", trial, similarity, summary.Modules)
		}
	}
	t.Logf("%d of 100 matrices have a module; without the test, there would be %d modules", failed, without)
	if failed > 5 || without < 100 {
		t.Fail()
	}
}

// A gap that is filled from neighbours agrees with them, which many samples would show as a module.
func TestImputationMakesNoModules(t *testing.T) {
	lab, random := studytest.New(t), rand.New(rand.NewPCG(1, 0))
	values := planted(random, "G", 0, 0, 500, 400)
	for _, row := range values[1:] {
		for _, column := range random.Perm(400)[:76] {
			row[column+1] = "NA"
		}
	}
	job := lab.Run(modules.CLAM, "%s", studytest.Layers(lab.Matrix("noise", values.String())))
	expect.Equal(t, "the number of modules", studytest.Summary[result.ModuleSummary](job).Modules, 0)
}

func TestAPlantedModuleIsKeptAmongNoise(t *testing.T) {
	lab := studytest.New(t)
	layers := studytest.Layers(lab.Matrix("mrna", planted(rand.New(rand.NewPCG(1, 0)), "G", 1, 20, 5000, 50).String()))
	job := lab.Run(modules.CLAM, "%s", layers)
	found, summary := studytest.Rows(job, result.Modules), studytest.Summary[result.ModuleSummary](job)
	if len(found) != 1 || slices.Max(found[0].Hubs) >= "G0020" {
		t.Fatalf("the modules are %+v", found)
	}
	expect.Equal(t, "the unassigned", summary.Unassigned, 5020-found[0].Size)
	expect.Equal(t, "the note's count", expect.Note(t, job.Notes, "noise_modules").Count, *summary.NoiseModules)
	findings, methods := job.Report()
	expect.Words(t, findings+methods, "shuffled data would give too", "Gumbel")

	kept := lab.Run(modules.CLAM, `%s, "drop_noise": false`, layers)
	expect.Equal(t, "all modules", studytest.Summary[result.ModuleSummary](kept).Modules, 1+*summary.NoiseModules)
	_, methods = kept.Report()
	expect.NoWords(t, methods, "shuffled")
	sweep := lab.Run(modules.Sweep, `%s, "neighbors": [8, 10]`, layers)
	expect.Equal(t, "the sweep's modules", len(studytest.Rows(sweep, result.SweepRuns)), 2)
}

// Heavy tails make a few of these genes agree closely by chance.
func TestShuffledLiverGivesNoModules(t *testing.T) {
	lab, random := studytest.New(t), rand.New(rand.NewPCG(1, 0))
	values := studytest.ParseGrid(t, liver(lab, "female", "mrna.tsv.gz"))
	for _, row := range values[1:] {
		random.Shuffle(len(row)-1, func(a, b int) { row[a+1], row[b+1] = row[b+1], row[a+1] })
	}
	job := lab.Run(modules.CLAM, "%s", studytest.Layers(lab.Matrix("mrna", values.String())))
	expect.Equal(t, "the number of modules", studytest.Summary[result.ModuleSummary](job).Modules, 0)
}

// An old request reads with today's default, drop_noise true, though its job kept every module.
func TestAJobFromBeforeTheNoiseTestIsTakenAsItRan(t *testing.T) {
	lab := studytest.New(t)
	values := planted(rand.New(rand.NewPCG(1, 0)), "G", 0, 0, 240, 30)
	var sets string
	for first := 1; first < len(values); first += 20 {
		sets += gmt(fmt.Sprint("set", first), values.Transposed()[0][first:first+20])
	}
	known := lab.GeneSets("sets", sets)
	job := lab.Run(modules.CLAM, `%s, "priors": [%q], "drop_noise": false`, studytest.Layers(lab.Matrix("mrna", values.String())), known)
	evaluate := func() studytest.Job {
		return lab.Run(modules.Evaluation, `"job": %q, "known": [%q], "shuffles": 20`, job.ID, known)
	}
	want := evaluate()
	forget(lab, job, "drop_noise", "moved_by_priors", "prior_digests")
	expect.Equal(t, "the scores", evaluate().Everything(), want.Everything())
	if studytest.Summary[result.EvaluationSummary](want).Overall.IsNull() {
		t.Error("there were no modules to score")
	}
	findings, methods := job.Report()
	expect.NoWords(t, findings+methods, "shuffled", "priors changed")
}
