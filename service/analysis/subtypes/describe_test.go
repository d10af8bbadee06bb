package subtypes_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/nacre-omics/nacre/service/analysis/groups"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// Package groups checks the profile job against R.
func TestSubtypesAreDescribedAsByAProfile(t *testing.T) {
	lab := studytest.New(t)
	maf := "sample,gene\n"
	for sample, subtype := range lab.Grid("clinical").Column("subtype") {
		maf += fmt.Sprintf("%s,GENE%s\n", sample, subtype)
	}
	layers := lab.SmallLayers("mrna", "protein")
	request := fmt.Sprintf(`%s, "clinical": [%q], "gene_sets": [%q], "mutations": %q, "compare": ["sex"], "adjust_for": ["age"], "permutations": 500`,
		layers, lab.Clinical(lab.Small("clinical.tsv")), lab.GeneSets("sets", lab.Small("sets.gmt")), lab.Upload(mutations.Kind, "maf", maf, nil))
	for _, kind := range []jobkind.Kind{subtypes.HOPES, subtypes.Joint} {
		job := lab.Run(kind, `%s, "clusters": 3, "resamples": 0`, request)
		got, want := job.Everything(), lab.Run(groups.Profile, `%s, "job": %q`, request, job.ID).Everything()
		for _, declared := range groups.Results {
			expect.Equal(t, declared.Name+" has rows", len(got[declared.Name]) > 100, true)
			expect.Equal(t, declared.Name, got[declared.Name], want[declared.Name])
		}
		findings, methods := job.Report()
		expect.Words(t, findings, "only rank", "The strongest pathway", "does worst")
		expect.Words(t, methods, "moderated t-test", "CAMERA", "Fisher's exact test")
	}
	const bare = `"clusters": 3, "resamples": 0, "features_per_layer": 0`
	expect.Equal(t, "a bare fusion is described", lab.Run(subtypes.HOPES, "%s, %s", layers, bare).Stored.Has("differential"), false)
	expect.Equal(t, "one that asks is", lab.Run(subtypes.HOPES, "%s, %s", request, bare).Stored.Has("pathways"), true)
	expect.Problem(t, lab.Failure(subtypes.HOPES, `%s, %s, "reference": {"subtype": 4}`, request, bare), problem.InvalidRequest, `no level "4"`)
}

// TP53 is mutated in most basal-like breast tumours, and in few luminal ones.
func TestBreastSubtypesFromTheFilesAsTheyAre(t *testing.T) {
	lab := studytest.New(t)
	file := func(name string) string { return studytest.Reference(t, "studies/cohorts/brca_jive/"+name) }
	request := fmt.Sprintf(`%s, "mutations": %q, "clinical": [%q], "permutations": 0, "resamples": 0,
		"covariates": ["age_at_initial_pathologic_diagnosis", "ajcc_pathologic_tumor_stage"]`,
		lab.LayersOf([]string{"mrna", "methylation", "mirna", "protein"}, func(name string) string { return file(name + ".tsv.gz") }),
		lab.Upload(mutations.Kind, "maf", file("mutations.maf.gz"), nil), lab.Clinical(studytest.Reference(t, "data/forms/TCGA-CDR.xlsx")))
	for _, endpoint := range []string{"OS", "PFI"} {
		job := lab.Run(subtypes.HOPES, `%s, "endpoint": %q`, request, endpoint)
		best := slices.MinFunc(studytest.Rows(job, result.Mutations), func(a, b result.Mutation) int { return int(a.Log10P - b.Log10P) })
		expect.Equal(t, "TP53 differs most", best.Gene == "TP53" && best.QValue < 1e-6, true)
		c := studytest.Rows(job, result.ComparisonTable("subtypes"))[0]
		expect.Equal(t, "the model", c.Model, "subtype + age_at_initial_pathologic_diagnosis + ajcc_pathologic_tumor_stage")
		for _, term := range c.Cox {
			if term.HazardRatio.IsNull() != (*term.Events == 0) {
				t.Errorf("%+v", term)
			}
		}
		t.Logf("TP53 q = %.2g; %s: %d events, %s has a hazard ratio of %.2f (%.2f to %.2f)",
			best.QValue, endpoint, c.Events, c.Cox[0].Term, c.Cox[0].HazardRatio, c.Cox[0].Lower, c.Cox[0].Upper)
	}
}
