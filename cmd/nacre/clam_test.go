package main

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/nacre-omics/nacre/api"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

// The expected modules come from the NumPy statement of the method in bench/python/reference.py.
func checkModules(s *server, request string, expected grid, share float64) {
	for assignment, suffix := range map[string]string{"balanced": "", "max": "_max"} {
		centers, memberships := expected.column("center"+suffix), expected.column("membership"+suffix)
		genes := rows(s, s.run(analysis.KindCLAM, `%s, "assignment": %q`, request, assignment), result.Genes)
		same, worst := 0, 0.0
		for _, g := range genes {
			if center, known := centers[g.Gene]; known && center == string(g.Center) && (center == "") == g.Membership.IsNull() {
				if same++; center != "" {
					worst = max(worst, math.Abs(float64(g.Membership)-number(memberships[g.Gene])))
				}
			}
		}
		s.t.Logf("%s: %d of %d centers agree; memberships within %.1e", assignment, same, len(centers), worst)
		if len(genes) != len(centers) || float64(same) < share*float64(len(centers)) || worst > 1e-6 {
			s.t.Errorf("%s: the %d genes differ from the reference", assignment, len(genes))
		}
	}
}

func (s *server) smallPriors() string {
	return fmt.Sprintf(`"priors": [%q, %q]`, s.upload("gene-sets?name=sets", small(s.t, "sets.gmt")), s.upload("interactions?type=ppi", small(s.t, "ppi.tsv")))
}

func (s *server) humanPriors() (kegg, field string) {
	table := func(route, name string) string {
		return s.upload(route+"name="+name, reference(s.t, "data/gene_sets/"+name+"_human.tsv.gz"))
	}
	kegg = table("gene-sets?", "kegg")
	return kegg, fmt.Sprintf(`"priors": [%q, %q, %q, %q]`, kegg,
		table("interactions?type=regulatory&", "tf_targets"), table("interactions?type=regulatory&", "mirna_targets"), table("interactions?type=ppi&", "ppi"))
}

func TestModulesMatchReference(t *testing.T) {
	s := start(t)
	layers := s.smallLayers("mrna", "protein")
	checkModules(s, layers, parseGrid(t, small(t, "clam.tsv")), 1)
	checkModules(s, layers+", "+s.smallPriors(), parseGrid(t, small(t, "clam_with_priors.tsv")), 1)
}

func TestRealModulesMatchReference(t *testing.T) {
	s := start(t)
	checkModules(s, s.realLayers("mouse_bcell", "mrna", "protein"), parseGrid(t, reference(t, "expected/real/mouse_clam.tsv.gz")), 0.999)
	_, priors := s.humanPriors()
	checkModules(s, s.realLayers("crc", "mrna", "protein")+", "+priors, parseGrid(t, reference(t, "expected/real/crc_clam_with_priors.tsv.gz")), 0.999)
}

func TestModuleTablesAgree(t *testing.T) {
	s := start(t)
	job := s.run(analysis.KindCLAM, "%s, %s", s.smallLayers("mrna", "protein"), s.smallPriors())
	modules, moduleOf, assigned := rows(s, job, result.Modules), map[string]int{}, 0
	for _, g := range rows(s, job, result.Genes) {
		moduleOf[g.Gene] = int(g.Module)
		if (g.Role == result.RoleCenter) != (string(g.Center) == g.Gene) || g.Module > 0 && !slices.Contains(modules[g.Module-1].Genes, g.Gene) {
			t.Errorf("%+v does not fit its module", g)
		}
	}
	for i, m := range modules {
		if assigned += m.Size; m.Module != i+1 || m.Size != len(m.Genes) || m.Genes[0] != m.Center || i > 0 && m.Size > modules[i-1].Size {
			t.Errorf("module %d is out of order: %+v", i+1, m)
		}
	}
	wantEqual(t, "the unassigned", job.Summary.Unassigned, job.Summary.Genes-assigned)
	edges := rows(s, job, result.Network)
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
	s, values := start(t), parseGrid(t, small(t, "mrna.tsv"))
	job := s.run(analysis.KindCLAM, `%s, "similarity": "abs_pearson"`, s.smallLayers("mrna"))
	for _, m := range rows(s, job, result.Modules) {
		n := len(values[0]) - 1
		z, average := mat.NewDense(m.Size, n, nil), make([]float64, n)
		for i, gene := range m.Genes {
			row := z.RawRowView(i)
			for j, cell := range values[slices.IndexFunc(values, func(r []string) bool { return r[0] == gene })][1:] {
				row[j] = number(cell)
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
		for j, score := range rows(s, job, result.ModuleScores, fmt.Sprint("module=", m.Module)) {
			signed := mat.Col(nil, j, z)
			for i := range signed {
				signed[i] *= math.Copysign(1, scale*stat.Correlation(z.RawRowView(i), component, nil))
			}
			wantClose(t, "the eigengene", score.Eigengene, scale*component[j], 1e-5)
			wantClose(t, "the mean", score.Mean, stat.Mean(signed, nil), 1e-8)
			wantClose(t, "the dispersion", score.Dispersion, stat.StdDev(signed, nil), 1e-8)
		}
	}
}

func TestTinyLayers(t *testing.T) {
	s := start(t)
	opposed := s.upload("matrix", "gene\ta\tb\tc\nup\t1\t2\t3\ndown\t3\t2\t1\nflat\t0.1\t0.1\t0.1\n")
	job := s.run(analysis.KindCLAM, `"layers": {"dataset": %q}`, opposed)
	wantEqual(t, "the constant features", noteOf(t, job.Notes, "constant_features").Examples, []string{"flat"})
	wantEqual(t, "the genes without a center", noteOf(t, job.Notes, "no_centers").Count, 2)
	wantEqual(t, "the modules", len(rows(s, job, result.Modules)), 0)
	s.result(job, "report").want(http.StatusOK)
	s.result(job, "network?format=svg").want(http.StatusOK)

	again := decode[api.Job](s.post("/v1/jobs/clam?wait=60", "%s", job.Request).want(http.StatusOK))
	wantEqual(t, "the state of the resolved request", again.State, job.State)
	s.submit(analysis.KindCLAM, `"layers": {"dataset": %q}, "neighbors": 3`, opposed).refused(422, problem.InvalidRequest, "neighbors", "at most 2")
	late := decode[api.Job](s.submit(analysis.KindCLAM, `"layers": {"dataset": %q}, "neighbors": 2`, opposed))
	wantProblem(t, late.Error, problem.InvalidRequest, "neighbors", "at most 1")
}

func TestSweepEqualsSingleJobs(t *testing.T) {
	s := start(t)
	request := fmt.Sprintf(`%s, %s, "gene_sets": %q`, s.smallLayers("mrna", "protein"), s.smallPriors(), s.upload("gene-sets", small(t, "sets.gmt")))
	sweep, enrichedAt := s.run(analysis.KindSweep, "%s", request), map[string][]int{}
	for k := 5; k <= 15; k++ {
		single, at := s.run(analysis.KindCLAM, `%s, "neighbors": %d`, request, k), fmt.Sprint("neighbors=", k)
		var swept []result.Module
		for _, run := range rows(s, sweep, result.SweepRuns, at) {
			swept = append(swept, run.Module)
		}
		wantEqual(t, "the modules with "+at, swept, rows(s, single, result.Modules))
		genes := rows(s, single, result.Genes)
		for i, g := range rows(s, sweep, result.SweepGenes, at) {
			wantEqual(t, g.Gene+"'s module", g.Module, genes[i].Module)
		}
		for _, row := range rows(s, single, result.Enrichments, "max_q=0.05") {
			enrichedAt[row.Term] = slices.Compact(append(enrichedAt[row.Term], k))
		}
	}
	terms := rows(s, sweep, result.SweepTerms)
	wantEqual(t, "the number of terms", len(terms), len(enrichedAt))
	for _, term := range terms {
		wantEqual(t, term.Term+"'s k", term.Neighbors, enrichedAt[term.Term])
		wantEqual(t, term.Term+"'s stability", term.Stable, len(term.Neighbors) == 11)
	}
}

// The expected scores come from the definitions in bench/python/reference.py.
func TestEvaluationMatchesReference(t *testing.T) {
	s := start(t)
	want := decode[result.Evaluation](answer{t: t, body: []byte(small(t, "evaluation.json"))})
	layers, known := s.smallLayers("mrna", "protein"), s.upload("gene-sets", small(t, "sets.gmt"))
	job := s.run(analysis.KindCLAM, "%s", layers)
	var universe []string
	for _, g := range rows(s, job, result.Genes) {
		universe = append(universe, g.Gene)
	}
	exported := s.upload("gene-sets", string(s.result(job, "modules?format=gmt").body))
	for _, subject := range []string{fmt.Sprintf(`"job": %q`, job.ID), fmt.Sprintf(`"modules": %q, "universe": ["%s"]`, exported, strings.Join(universe, `","`))} {
		got := rows(s, s.run(analysis.KindEvaluation, `%s, "known": %q`, subject, known), result.Evaluations)
		wantEqual(t, "the number of rows", len(got), 1)
		wantClose(t, "recovery", got[0].Recovery, float64(want.Recovery), 1e-9)
		wantClose(t, "relevance", got[0].Relevance, float64(want.Relevance), 1e-9)
		wantClose(t, "recall", got[0].Recall, float64(want.Recall), 1e-9)
		wantClose(t, "precision", got[0].Precision, float64(want.Precision), 1e-9)
	}
}

func TestPriorsAreCrossValidated(t *testing.T) {
	s := start(t)
	known := s.upload("gene-sets", small(t, "sets.gmt"))
	job := s.run(analysis.KindCLAM, `%s, "priors": %q, "prior_strength": 5`, s.smallLayers("mrna", "protein"), known)
	scores, mean := rows(s, s.run(analysis.KindEvaluation, `"job": %q, "known": %q, "folds": 3`, job.ID, known), result.Evaluations), 0.0
	for i, fold := range scores[:3] {
		wantEqual(t, "the fold", int(fold.Fold), i+1)
		mean += float64(fold.Recovery) / 3
	}
	wantEqual(t, "the mean's fold", scores[3].Fold, 0)
	wantClose(t, "the mean recovery", scores[3].Recovery, mean, 1e-12)

	s.do(http.MethodDelete, "/v1/datasets/"+job.Inputs[0].ID, "").want(http.StatusNoContent)
	s.submit(analysis.KindEvaluation, `"job": %q, "known": %q`, job.ID, known).refused(422, problem.InvalidRequest, "deleted")
}
