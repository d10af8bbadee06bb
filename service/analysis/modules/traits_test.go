package modules_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// The expected values come from WGCNA 1.72, through scripts/wgcna_fixtures.R.
func TestKMEAndTraitsMatchWGCNA(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(modules.CLAM, `%s, "drop_noise": false, "clinical": [%q], "traits": ["age", "sex"], "permutations": 0`,
		lab.SmallLayers("mrna", "protein"), lab.Clinical(lab.Small("clinical.tsv")))
	kme := studytest.ParseGrid(t, studytest.Read(t, "testdata/wgcna_kme.tsv")).Column("kme")
	for _, g := range studytest.Rows(job, result.Genes) {
		expect.Close(t, g.Gene+"'s kME", g.KME, studytest.Number(kme[g.Gene]), 1e-6)
	}
	want, found := studytest.ParseGrid(t, studytest.Read(t, "testdata/wgcna_traits.tsv")), studytest.Rows(job, result.Modules)
	rows := studytest.Rows(job, result.ModuleTraits, func(r result.ModuleTrait) bool { return r.Level != "female" })
	expect.Equal(t, "the number of tests", len(rows), len(want)-1)
	for _, row := range rows {
		test := fmt.Sprint(found[row.Module-1].Center, " ", row.Layer, " ", row.Name())
		expect.Close(t, test, row.Correlation, studytest.Number(want.Column("correlation")[test]), 1e-6)
		expect.Close(t, test+"'s p", row.PValue, studytest.Number(want.Column("p_value")[test]), 1e-6)
	}
}

func TestHubsLeadByKME(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(modules.CLAM, "%s, %s", lab.SmallLayers("mrna"), lab.SmallPriors())
	connectivity := map[string]float64{}
	for _, e := range studytest.Rows(job, result.Network) {
		connectivity[e.Gene] += float64(e.Weight)
		connectivity[e.Neighbor] += float64(e.Weight)
	}
	for _, m := range studytest.Rows(job, result.Modules) {
		genes := studytest.Rows(job, result.Genes, func(g result.Gene) bool { return int(g.Module) == m.Module })
		slices.SortFunc(genes, result.HubsFirst)
		explained := 0.0
		for i, g := range genes {
			if int(g.Rank) != i+1 || i > 0 && g.KME > genes[i-1].KME || i < 10 && m.Hubs[i] != g.Gene {
				t.Errorf("%+v is out of place among %v", g, m.Hubs)
			}
			expect.Close(t, g.Gene+"'s connectivity", g.Connectivity, connectivity[g.Gene], 1e-12)
			explained += float64(g.KME*g.KME) / float64(m.Size)
		}
		expect.Close(t, "the variance explained", m.VarianceExplained, explained, 1e-9)
	}
}

// The expected similarities come from gonum, and the priors from the files.
func TestEdgesSayWhatIsBehindThem(t *testing.T) {
	lab := studytest.New(t)
	layers := lab.SmallLayers("mrna", "protein")
	job := lab.Run(modules.CLAM, `%s, %s, "prior_strength": 10`, layers, lab.SmallPriors())
	values, paired := map[[2]string][]float64{}, map[[2]string]bool{}
	for _, layer := range []string{"mrna", "protein"} {
		for _, row := range lab.Grid(layer)[1:] {
			for _, cell := range row[1:] {
				values[[2]string{layer, row[0]}] = append(values[[2]string{layer, row[0]}], studytest.Number(cell))
			}
		}
	}
	for _, pair := range lab.Grid("ppi") {
		paired[[2]string{pair[0], pair[1]}], paired[[2]string{pair[1], pair[0]}] = true, true
	}
	for _, e := range studytest.Rows(job, result.Network) {
		want := math.Inf(-1)
		for _, layer := range e.Layers {
			want = max(want, stat.Correlation(values[[2]string{layer, e.Gene}], values[[2]string{layer, e.Neighbor}], nil))
		}
		expect.Close(t, "the similarity", e.Similarity, want, 1e-9)
		if e.Layers == nil || slices.Contains(e.Priors, "ppi") != paired[[2]string{e.Gene, e.Neighbor}] || (e.PriorScore > 0) != (len(e.Priors) > 0) {
			t.Errorf("%+v names the wrong layers or priors", e)
		}
	}
	moved, plain := 0, studytest.Rows(lab.Run(modules.CLAM, "%s", layers), result.Genes)
	for i, g := range studytest.Rows(job, result.Genes) {
		if g.Center != plain[i].Center {
			moved++
		}
	}
	expect.Equal(t, "the genes moved", *studytest.Summary[result.ModuleSummary](job).MovedByPriors, max(moved, 1))
}

// The expected correlations come from gonum, on the served eigengenes.
func TestSubtypesAndMutationsAreTraits(t *testing.T) {
	lab, random := studytest.New(t), rand.New(rand.NewPCG(1, 0))
	layers := lab.SmallLayers("mrna")
	parent := lab.Run(subtypes.SNF, `%s, "clusters": 3, "resamples": 0, "features_per_layer": 0`, lab.SmallLayers("mrna", "protein"))
	has, table := map[[2]string]bool{}, "sample\tgene\nP01\tRARE\n"
	for i, p := range studytest.Rows(parent, result.Subtypes) {
		has[[2]string{p.Sample, fmt.Sprint("subtype: ", p.Subtype)}] = true
		for gene := 0; gene < 60 && i < 50; gene++ { // the last ten were not sequenced
			if random.Float64() < 0.3 {
				table += fmt.Sprintf("%s\tM%d\n", p.Sample, gene)
				has[[2]string{p.Sample, fmt.Sprintf("M%d: mutated", gene)}] = true
			}
		}
	}
	job := lab.Run(modules.CLAM, `%s, "subtypes": %q, "mutations": %q, "clinical": [%q], "traits": ["subtype"], "permutations": 0`,
		layers, parent.ID, lab.Upload(mutations.Kind, "maf", table, nil), lab.Clinical(lab.Small("clinical.tsv")))
	scores, patients := studytest.Rows(job, result.ModuleScores, func(s result.ModuleScore) bool { return s.Module == 1 }), map[int]int{}
	for _, row := range studytest.Rows(job, result.ModuleTraits, func(r result.ModuleTrait) bool { return r.Module == 1 }) {
		patients[row.Patients]++
		if row.Trait == "subtype (clinical)" {
			continue
		}
		eigengene, indicator := make([]float64, row.Patients), make([]float64, row.Patients)
		for i, s := range scores[:row.Patients] {
			eigengene[i] = float64(s.Eigengene)
			if has[[2]string{s.Sample, row.Name()}] {
				indicator[i] = 1
			}
		}
		expect.Close(t, row.Name(), row.Correlation, stat.Correlation(eigengene, indicator, nil), 1e-9)
	}
	expect.Equal(t, "the traits, by their patients", patients, map[int]int{60: 3 + 3, 50: 50})
	findings, methods := job.Report()
	expect.Words(t, findings, "of modules with traits reached q ≤ 0.05", "subtype")
	expect.Words(t, methods, "Student's t")

	strangers := studytest.Layers(lab.Matrix("other", planted(random, "G", 2, 20, 0, 10).String()))
	expect.Problem(t, lab.Failure(modules.CLAM, `%s, "subtypes": %q`, strangers, parent.ID), problem.UnmatchedIDs, "subtypes", "P01")
	expect.Problem(t, lab.Failure(modules.CLAM, `%s, "subtypes": %q`, layers, job.ID), problem.InvalidRequest, "subtypes", "hopes")
}

func TestAwkwardTraits(t *testing.T) {
	lab := studytest.New(t)
	table := "sample\tsite\tflat\tsex\tgrade\n"
	for i, sample := range lab.Grid("mrna")[0][1:] {
		table += fmt.Sprintf("%s\t%s\t1\t%s\t%d\n", sample, []string{"rare", "usual"}[min(i/2, 1)], []string{"Male", "male"}[i%2], i%3)
	}
	request := fmt.Sprintf(`%s, "clinical": [%q]`, lab.SmallLayers("mrna"), labels(lab, table))
	job := lab.Run(modules.CLAM, `%s, "traits": ["site", "flat", "grade"], "categorical": ["grade"]`, request)
	tested := map[string]bool{}
	for _, row := range studytest.Rows(job, result.ModuleTraits) {
		tested[row.Name()] = !row.QValue.IsNull()
	}
	expect.Equal(t, "the tests", tested,
		map[string]bool{"site: rare": false, "site: usual": false, "grade: 0": true, "grade: 1": true, "grade: 2": true})
	expect.Equal(t, "the untested", expect.Note(t, job.Notes, "untested_traits").Examples, []string{"flat"})
	expect.Problem(t, lab.Failure(modules.CLAM, `%s, "traits": ["sex"]`, request), problem.InvalidRequest, "traits", "Male")
	expect.Problem(t, lab.Failure(modules.CLAM, `%s, "traits": ["age"]`, request), problem.InvalidRequest, "traits", "no column")
}
