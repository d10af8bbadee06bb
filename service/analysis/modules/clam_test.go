package modules_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// The expected modules come from the NumPy statement of the method in bench/python/reference.py.
func checkModules(lab *studytest.Lab, request string, expected studytest.Grid, share float64) {
	for assignment, suffix := range map[string]string{"balanced": "", "max": "_max"} {
		centers, memberships := expected.Column("center"+suffix), expected.Column("membership"+suffix)
		genes := studytest.Rows(lab.Run(modules.CLAM, `%s, "assignment": %q, "drop_noise": false`, request, assignment), result.Genes)
		same, worst := 0, 0.0
		for _, g := range genes {
			if center, known := centers[g.Gene]; known && center == string(g.Center) && (center == "") == g.Membership.IsNull() {
				if same++; center != "" {
					worst = max(worst, math.Abs(float64(g.Membership)-studytest.Number(memberships[g.Gene])))
				}
			}
		}
		lab.T.Logf("%s: %d of %d centers agree; memberships within %.1e", assignment, same, len(centers), worst)
		if len(genes) != len(centers) || float64(same) < share*float64(len(centers)) || worst > 1e-6 {
			lab.T.Errorf("%s: the %d genes differ from the reference", assignment, len(genes))
		}
	}
}

func humanPriors(lab *studytest.Lab) (kegg, field string) {
	file := func(name string) string { return studytest.Reference(lab.T, "data/gene_sets/"+name+"_human.tsv.gz") }
	kegg = lab.GeneSets("kegg", file("kegg"))
	return kegg, `"priors": ` + studytest.List(kegg,
		lab.Pairs("regulatory", "tf", file("tf_targets")), lab.Pairs("regulatory", "mirna", file("mirna_targets")), lab.Pairs("ppi", "ppi", file("ppi")))
}

func TestModulesMatchReference(t *testing.T) {
	lab := studytest.New(t)
	layers := lab.SmallLayers("mrna", "protein")
	checkModules(lab, layers, lab.Grid("clam"), 1)
	checkModules(lab, layers+", "+lab.SmallPriors(), lab.Grid("clam_with_priors"), 1)
}

func TestRealModulesMatchReference(t *testing.T) {
	lab := studytest.New(t)
	asInThePaper := func(cohort string) string {
		return strings.ReplaceAll(lab.RealLayers(cohort, "mrna", "protein"), "}", `, "normalize": "none"}`)
	}
	checkModules(lab, asInThePaper("mouse_bcell"), studytest.ParseGrid(t, studytest.Reference(t, "expected/real/mouse_clam.tsv.gz")), 0.999)
	_, priors := humanPriors(lab)
	checkModules(lab, asInThePaper("crc")+", "+priors, studytest.ParseGrid(t, studytest.Reference(t, "expected/real/crc_clam_with_priors.tsv.gz")), 0.999)
}

func TestModuleTablesAgree(t *testing.T) {
	lab := studytest.New(t)
	job := lab.Run(modules.CLAM, "%s, %s", lab.SmallLayers("mrna", "protein"), lab.SmallPriors())
	found, moduleOf, assigned := studytest.Rows(job, result.Modules), map[string]int{}, 0
	for _, g := range studytest.Rows(job, result.Genes) {
		moduleOf[g.Gene] = int(g.Module)
		if (g.Role == result.RoleCenter) != (string(g.Center) == g.Gene) || g.Module > 0 && !slices.Contains(found[g.Module-1].Genes, g.Gene) {
			t.Errorf("%+v does not fit its module", g)
		}
	}
	for i, m := range found {
		if assigned += m.Size; m.Module != i+1 || m.Size != len(m.Genes) || m.Genes[0] != m.Center || i > 0 && m.Size > found[i-1].Size {
			t.Errorf("module %d is out of order: %+v", i+1, m)
		}
	}
	summary := studytest.Summary[result.ModuleSummary](job)
	expect.Equal(t, "the unassigned", summary.Unassigned, summary.Genes-assigned)
	edges := studytest.Rows(job, result.Network)
	for _, e := range edges {
		if moduleOf[e.Gene] != e.Module || moduleOf[e.Neighbor] != e.Module || e.Weight <= 0 || e.PriorScore > 1 {
			t.Errorf("%+v is not within its module", e)
		}
	}
	if !slices.ContainsFunc(edges, func(e result.Edge) bool { return e.PriorScore > 0 }) {
		t.Error("no edge has prior support")
	}
}

// The expected scores come from gonum's singular value decomposition.
func TestModuleScoresMatchSVD(t *testing.T) {
	lab := studytest.New(t)
	values := lab.Grid("mrna")
	job := lab.Run(modules.CLAM, `%s, "similarity": "abs_pearson"`, lab.SmallLayers("mrna"))
	for _, m := range studytest.Rows(job, result.Modules) {
		n := len(values[0]) - 1
		z, average := mat.NewDense(m.Size, n, nil), make([]float64, n)
		for i, gene := range m.Genes {
			row := z.RawRowView(i)
			for j, cell := range values[slices.IndexFunc(values, func(r []string) bool { return r[0] == gene })][1:] {
				row[j] = studytest.Number(cell)
			}
			mean, deviation := stat.MeanStdDev(row, nil)
			for j := range row {
				row[j] = (row[j] - mean) / deviation
				average[j] += row[j]
			}
		}
		var svd mat.SVD
		var right mat.Dense
		svd.Factorize(z, mat.SVDThin)
		svd.VTo(&right)
		component := mat.Col(nil, 0, &right)
		scale := math.Copysign(1/stat.StdDev(component, nil), stat.Correlation(component, average, nil))
		for j, score := range studytest.Rows(job, result.ModuleScores, func(s result.ModuleScore) bool { return s.Module == m.Module }) {
			signed := mat.Col(nil, j, z)
			for i := range signed {
				signed[i] *= math.Copysign(1, scale*stat.Correlation(z.RawRowView(i), component, nil))
			}
			expect.Close(t, "the eigengene", score.Eigengene, scale*component[j], 1e-5)
			expect.Close(t, "the mean", score.Mean, stat.Mean(signed, nil), 1e-8)
			expect.Close(t, "the dispersion", score.Dispersion, stat.StdDev(signed, nil), 1e-8)
		}
	}
}

func TestGenesMatchWhateverTheirSpelling(t *testing.T) {
	lab := studytest.New(t)
	plain := studytest.Rows(lab.Run(modules.CLAM, "%s, %s", lab.SmallLayers("mrna", "protein"), lab.SmallPriors()), result.Genes)
	protein := lab.Grid("protein")
	for i, row := range protein[1:] {
		row[0] = fmt.Sprint(strings.ToLower(row[0]), "|", 1000+i)
	}
	job := lab.Run(modules.CLAM, "%s, %s", studytest.Layers(lab.Matrix("matrix", lab.Small("mrna.tsv")), lab.Matrix("matrix", protein.String())), lab.SmallPriors())
	for i, g := range studytest.Rows(job, result.Genes) {
		expect.Equal(t, g.Gene+"'s module", g.Module, plain[i].Module)
		if inFirstLayer := g.Layers[0] == "matrix"; inFirstLayer != (g.Gene == plain[i].Gene) {
			t.Errorf("%s is not spelt as in its first layer", g.Gene)
		}
	}
}

func TestTinyLayers(t *testing.T) {
	lab := studytest.New(t)
	opposed := studytest.Layers(lab.Matrix("opposed", "gene\ta\tb\tc\nup\t1\t2\t3\ndown\t3\t2\t1\nflat\t0.1\t0.1\t0.1\n"))
	job := lab.Run(modules.CLAM, "%s", opposed)
	expect.Equal(t, "the constant features", expect.Note(t, job.Notes, "constant_features").Examples, []string{"flat"})
	expect.Equal(t, "the genes without a center", expect.Note(t, job.Notes, "no_centers").Count, 2)
	findings, _ := job.Report()
	expect.Words(t, findings, "found 0 modules")

	_, err := lab.Source.Run(t.Context(), modules.CLAM, string(job.Request))
	expect.OK(t, err)
	expect.Problem(t, lab.Failure(modules.CLAM, `%s, "neighbors": 3`, opposed), problem.InvalidRequest, "neighbors", "at most 2")
	expect.Problem(t, lab.Failure(modules.CLAM, `%s, "neighbors": 2`, opposed), problem.InvalidRequest, "neighbors", "at most 1")
}

func TestTiedAndAwkwardRealCohortsHaveNoNulls(t *testing.T) {
	lab := studytest.New(t)
	for cohort, layers := range map[string][]string{"ov": {"cnv", "protein"}, "gbm_counts": {"mrna", "mirna"}} {
		for name, text := range lab.Run(modules.CLAM, "%s", lab.RealLayers(cohort, layers...)).Everything() {
			if name != "genes" {
				expect.NoWords(t, text, "null")
			}
		}
	}
}
