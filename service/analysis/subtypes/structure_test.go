package subtypes_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// made writes a matrix.
func made(features, patients int, value func(feature, patient int) float64) string {
	grid := studytest.Grid{{"id"}}
	for patient := range patients {
		grid[0] = append(grid[0], fmt.Sprintf("P%03d", patient))
	}
	for feature := range features {
		row := []string{fmt.Sprint("G", feature)}
		for patient := range patients {
			row = append(row, fmt.Sprint(value(feature, patient)))
		}
		grid = append(grid, row)
	}
	return grid.String()
}

// scrambled shuffles each feature's values on its own.
func scrambled(grid studytest.Grid) string {
	random := rand.New(rand.NewPCG(uint64(len(grid)), 0))
	for _, row := range grid[1:] {
		values := row[1:]
		random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	}
	return grid.String()
}

func TestShuffledDataShowNoSubtypes(t *testing.T) {
	lab := studytest.New(t)
	layers := lab.LayersOf(threeLayers, func(name string) string { return scrambled(lab.Grid(name)) })
	for _, kind := range methods {
		job := lab.Run(kind, "%s", layers)
		findings, _ := job.Report()
		if !(summaryOf(job).StructureP > 0.05) || !strings.HasPrefix(findings, "The data show no distinct subtypes") {
			t.Errorf("%s finds: %s", kind.Name, findings)
		}
		expect.NoWords(t, findings, "fall into")
	}
}

// Each of this cohort's mutations splits the patients in two, whatever is shuffled.
func TestShuffledGliomasShowNoSubtypes(t *testing.T) {
	lab := studytest.New(t)
	layers := lab.LayersOf([]string{"cnv", "mutation", "protein"}, func(name string) string {
		return scrambled(studytest.ParseGrid(t, studytest.Reference(t, "studies/cohorts/tcga_lgg/"+name+".tsv.gz")))
	})
	if p := summaryOf(lab.Run(subtypes.Joint, `%s, "resamples": 0`, layers)).StructureP; !(p > 0.05) {
		t.Errorf("p is %v", p)
	}
}

func TestLayersOfNoiseAreNamed(t *testing.T) {
	lab, random := studytest.New(t), rand.New(rand.NewPCG(3, 0))
	noise := studytest.ParseGrid(t, made(200, 60, func(int, int) float64 { return random.NormFloat64() }))
	id := lab.Matrix("noise", noise.Renamed(func(number int) string { return fmt.Sprintf("P%02d", number) }).String())
	findings, _ := lab.Run(subtypes.Joint, "%s", studytest.Layers(id)).Report()
	expect.Words(t, findings, "no distinct subtypes", "No layer has a component")
	job := lab.Run(subtypes.Joint, "%s", studytest.Layers(id, lab.Matrix("mrna", lab.Small("mrna.tsv"))))
	expect.Equal(t, "the layers without structure", expect.Note(t, job.Notes, "unstructured_layers").Examples, []string{"noise"})
}

func TestEvidenceChoosesAndPartitionsFollow(t *testing.T) {
	lab := studytest.New(t)
	layers := lab.SmallLayers(threeLayers...)
	partition := func(job studytest.Job, clusters int) (labels []int) {
		for _, p := range studytest.Rows(job, result.Partitions, func(p result.Partition) bool { return p.Clusters == clusters }) {
			labels = append(labels, p.Subtype)
		}
		return labels
	}
	subtypesOf := func(job studytest.Job) (labels []int) {
		for _, p := range studytest.Rows(job, result.Subtypes) {
			labels = append(labels, p.Subtype)
		}
		return labels
	}
	for _, kind := range methods {
		job := lab.Run(kind, "%s", layers)
		for _, c := range studytest.Rows(job, result.ClusterCounts) {
			expect.Equal(t, "whether it is chosen", c.Chosen, c.Clusters == 3)
			expect.Equal(t, "the last subtype of a partition", slices.Max(partition(job, c.Clusters)), c.Clusters)
		}
		expect.Equal(t, "the pairs of layers", len(studytest.Rows(job, result.LayerAgreements)), 3)
		expect.Equal(t, "the chosen partition", partition(job, 3), subtypesOf(job))
		expect.Equal(t, "another partition", partition(job, 2), subtypesOf(lab.Run(kind, `%s, "clusters": 2, "resamples": 0`, layers)))
		counts := studytest.Rows(lab.Run(kind, `%s, "clusters": 11, "resamples": 0`, layers), result.ClusterCounts)
		expect.Equal(t, "whether 10 and 11 lack evidence", []bool{counts[8].Evidence.IsNull(), counts[9].Evidence.IsNull()}, []bool{false, true})

		bare := lab.Run(kind, `%s, "clusters": 3, "resamples": 0, "features_per_layer": 0`, layers)
		if !summaryOf(bare).StructureP.IsNull() || slices.Contains(bare.Results, "partitions") || slices.Contains(bare.Results, "layer-agreement") {
			t.Errorf("the bare %s job has %v and %s", kind.Name, bare.Results, bare.Summary)
		}
	}
}

func TestWeakSubtypesAreSaidPlainly(t *testing.T) {
	lab, random := studytest.New(t), rand.New(rand.NewPCG(1, 0))
	groups := func(patients int, groupOf func(patient int) int) string {
		return studytest.Layers(lab.Matrix("mrna", made(60, patients, func(feature, patient int) float64 {
			if feature%5 == groupOf(patient) {
				return 5 + 0.01*random.NormFloat64()
			}
			return 0.01 * random.NormFloat64()
		})))
	}
	five := groups(100, func(patient int) int { return patient % 5 })
	for _, kind := range methods {
		findings, _ := lab.Run(kind, `%s, "clusters": 2, "neighbors": 5`, five).Report()
		expect.Words(t, findings, "at least 5 unlinked pieces")
		findings, _ = lab.Run(kind, `%s, "clusters": 5, "neighbors": 5`, five).Report()
		expect.NoWords(t, findings, "pieces", "too few", "outliers")
		job := lab.Run(kind, `%s, "clusters": 5`, groups(12, func(patient int) int { return patient % 5 }))
		findings, _ = job.Report()
		expect.Words(t, findings, "12 patients are too few to judge", "under 3 patients in subtypes")
	}
}

func TestTinyCohortsOfCallsSucceedOrAreRefused(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		lab, random := studytest.New(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0))
		n := rapid.IntRange(3, 16).Draw(r, "patients")
		var ids []string
		for _, features := range rapid.SliceOfN(rapid.IntRange(2, 12), 1, 3).Draw(r, "features") {
			ids = append(ids, lab.Matrix("calls", made(features, n-random.IntN(min(n-2, 3)), func(_, patient int) float64 {
				return float64(min(patient, 1) * max(2-patient, random.IntN(2)))
			})))
		}
		clusters := rapid.SampledFrom([]int{0, 2, n/2 + 1, n}).Draw(r, "clusters")
		job, err := lab.Try(methods[rapid.IntRange(0, 2).Draw(r, "method")],
			`%s, "sample_mode": "all", "clusters": %d, "resamples": 5`, studytest.Layers(ids...), clusters)
		if err != nil {
			expect.Problem(t, err, problem.InvalidRequest, "clusters: ")
			return
		}
		summary := summaryOf(job)
		if slices.Min(summary.Sizes) == 0 || summary.StructureP.IsNull() || summary.Silhouette.IsNull() || len(job.Everything()) == 0 {
			r.Fatalf("the summary is %s", job.Summary)
		}
	})
}
