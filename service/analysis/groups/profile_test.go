package groups_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/groups"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// smallRequest profiles the small cohort's mRNA, with a column "extra" made from each clinical row.
func smallRequest(lab *studytest.Lab, extra func(number int, row []string) string) string {
	grid := lab.Grid("clinical")
	grid[0] = append(grid[0], "extra")
	for i, row := range grid[1:] {
		grid[i+1] = append(slices.Clone(row), extra(i, row))
	}
	return fmt.Sprintf(`%s, "clinical": [%q], "gene_sets": [%q], "permutations": 500`,
		lab.SmallLayers("mrna"), lab.Clinical(grid.String()), lab.GeneSets("sets", lab.Small("sets.gmt")))
}

func serial(number int, _ []string) string { return fmt.Sprint("id", number) }

// The expected values are R's: limma with ~ 0 + subtype + age + sex, cameraPR, quantile, kruskal.test and chisq.test.
func TestProfileMatchesR(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(groups.Profile, `%s, "group_by": "subtype", "adjust_for": ["age", "sex"], "compare": ["age", "sex", "extra"]`,
		smallRequest(lab, serial))
	feature := studytest.Rows(job, result.Differentials, func(d result.Differential) bool { return d.Subtype == "B" })[0]
	expect.Equal(t, "the top feature", fmt.Sprint(feature.Feature, feature.Descriptive), "G034false")
	expect.Close(t, "its effect", feature.Effect, -2.95070464, 1e-6)
	expect.Close(t, "its t", feature.T, -8.897411283, 1e-6)
	expect.Close(t, "its q", feature.QValue, 9.956289152e-12, 1e-6)

	pathway := studytest.Rows(job, result.Pathways, func(p result.Pathway) bool { return p.Subtype == "B" })[0]
	expect.Equal(t, "the top pathway", fmt.Sprintf("%s %d %s", pathway.Term, pathway.SetSize, pathway.Direction), "TF5 26 down")
	expect.Close(t, "its q", pathway.RankQ, 1.122973884e-10, 1e-6)

	traits := studytest.Rows(job, result.Characteristics)
	age, male, ids := traits[0], traits[7], traits[9]
	expect.Equal(t, "the ages in A", []result.Number{age.Q1, age.Median, age.Q3}, []result.Number{43.75, 56.5, 66})
	expect.Close(t, "their p", age.PValue, 0.2315171795, 1e-6)
	expect.Equal(t, "the men in B", fmt.Sprintln(male.Level, male.Subtype, male.Count, male.Share, male.Test), "male B 8 0.4 chi_square\n")
	expect.Close(t, "their q", male.QValue, 0.4345982085, 1e-6)
	expect.Words(t, string(ids.Reason), "60 different values")

	findings, methods := job.Report()
	expect.Words(t, findings, "A (20), B (20) and C (20)", "C does worst,", "A does best", "No compared trait")
	expect.Words(t, methods, "moderated t-test [1], adjusted for age and sex", "CAMERA", "Kruskal–Wallis test and Pearson's")
	expect.NoWords(t, methods, "Fisher")
}

func TestMutationsOfUnknownPatientsAreNotWildType(t *testing.T) {
	lab := studytest.New(t)
	clinical, maf := "sample,time,event,arm\n", "sample,gene,effect\n"
	for i := range 24 {
		clinical += fmt.Sprintf("P%d,%d,1,%s\n", i, i+1, []string{"x", "y"}[i/12])
		if i%12 < 10 {
			maf += fmt.Sprintf("P%d,TTN,silent\n", i)
		}
		if i < 8 || i == 12 {
			maf += fmt.Sprintf("P%d,TP53,missense\nP%[1]d,RARE%d,nonsense\n", i, i%2*i)
		}
	}
	job := lab.Run(groups.Profile, `"clinical": [%q], "group_by": "arm", "mutations": %q`, lab.Clinical(clinical), lab.Upload(mutations.Kind, "maf", maf, nil))
	rows := studytest.Rows(job, result.Mutations, func(m result.Mutation) bool { return m.Subtype == "x" })
	expect.Equal(t, "the genes in five patients", []string{rows[0].Gene, rows[len(rows)-1].Gene}, []string{"TP53", "RARE0"})
	expect.Equal(t, "the table", []int{rows[0].Mutated, rows[0].Patients, rows[0].OthersMutated, rows[0].Others}, []int{8, 10, 1, 10})
	expect.Close(t, "R's fisher.test", rows[0].PValue, 0.005477494642, 1e-6)
	expect.Equal(t, "the calls", len(studytest.Rows(job, result.MutationCalls)), 9+5)
	burden := studytest.Rows(job, result.Characteristics)[0]
	expect.Equal(t, "the burden", fmt.Sprintln(burden.Variable, burden.Count, burden.Missing, burden.Median), "mutation_burden 10 2 2\n")
	findings, _ := job.Report()
	expect.Words(t, findings, "TP53, in x: 80% against 10%")
}

func TestWhatCannotBeTestedIsNamed(t *testing.T) {
	lab := studytest.New(t)
	strangers := lab.Upload(mutations.Kind, "maf", "sample,gene\nX1,TP53\n", nil)
	request := smallRequest(lab, func(_ int, row []string) string { return fmt.Sprint(row[5] == "A") })
	job := lab.Run(groups.Profile, `%s, "group_by": "subtype", "adjust_for": ["age", "extra"], "mutations": %q`, request, strangers)
	findings, methods := job.Report()
	expect.Words(t, findings, `"extra" in adjust_for is confounded`, `"maf" match no patient`, "log-rank")
	expect.NoWords(t, methods, "moderated", "CAMERA")
	expect.Equal(t, "the features", len(studytest.Rows(job, result.Differentials)), 0)

	request = smallRequest(lab, func(number int, row []string) string { return []string{"alone", row[5]}[min(number, 1)] })
	job = lab.Run(groups.Profile, `%s, "group_by": "extra", "compare": ["age", "sex"]`, request)
	expect.Equal(t, "the group of one", expect.Note(t, job.Notes, "small_group").Examples, []string{"alone"})
	without := lab.Run(groups.Profile, `%s, "group_by": "extra", "recode": {"extra": {"alone": null}}`, request)
	expect.Equal(t, "the others' tests", job.Everything()["differential"], without.Everything()["differential"])
	findings, _ = job.Report()
	expect.Words(t, findings, "needs two samples", `"alone"`)
}

func TestRefusals(t *testing.T) {
	lab := studytest.New(t)
	request := smallRequest(lab, serial)
	for fields, word := range map[string]string{
		`"seed": 1`:           "either job or group_by",
		`"group_by": "extra"`: "at most 50",
		`"group_by": "sex", "adjust_for": ["batch"]`:               `no column "batch"`,
		`"group_by": "sex", "recode": {"sex": {"male": "female"}}`: "nothing to compare",
		`"group_by": "sex", "reference": {"sex": "other"}`:         "no level",
	} {
		expect.Problem(t, lab.Failure(groups.Profile, "%s, %s", request, fields), problem.InvalidRequest, word)
	}
}

func TestProfileOfAJob(t *testing.T) {
	lab := studytest.New(t)
	found := lab.Run(subtypes.SNF, `%s, "clusters": 3, "resamples": 0`, lab.SmallLayers("mrna", "methylation"))
	classified := lab.Run(subtypes.Classify, `"job": %q, "layers": [{"name": "mrna", "dataset": %q}]`,
		found.ID, lab.Matrix("new", lab.Small("mrna.tsv")))
	for _, parent := range []studytest.Job{found, classified} {
		job := lab.Run(groups.Profile, `"job": %q, %s`, parent.ID, lab.SmallLayers("mrna", "protein"))
		expect.Equal(t, "the sizes", studytest.Summary[result.ProfileSummary](job).Sizes, studytest.Summary[result.SubtypeSizes](parent).Sizes)
		expect.Equal(t, "structure_p", studytest.Summary[result.Structure](job), studytest.Summary[result.Structure](found))
		for _, row := range studytest.Rows(job, result.Differentials) {
			if row.Descriptive != (row.Layer == "mrna") {
				t.Fatalf("only mRNA made the groups of %s, but there is %+v", parent.Kind, row)
			}
		}
	}
	maf := "sample,gene\n"
	for sample, subtype := range lab.Grid("clinical").Column("subtype") {
		maf += fmt.Sprintf("%s,GENE%s\n", sample, strings.ToLower(subtype))
	}
	job := lab.Run(groups.Profile, `"job": %q, %s`, found.ID, studytest.Layers(lab.Upload(mutations.Kind, "maf", maf, nil)))
	expect.Equal(t, "a layer of calls is descriptive", studytest.Rows(job, result.Differentials)[0].Descriptive, true)
}

func TestPreparedLayerHasOnlyTheSamplesWithAGroup(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(groups.Profile, `%s, "group_by": "subtype", "recode": {"subtype": {"C": null}}`, smallRequest(lab, serial))
	expect.Equal(t, "the samples", len(job.Matrix(result.Prepared, "").Samples), 40)
}
