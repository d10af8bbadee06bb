package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/agreement"
	"github.com/nacre-omics/nacre/api"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
)

var threeLayers = []string{"mrna", "protein", "methylation"}

func checkSimilarity(t *testing.T, got api.Matrix, want grid) {
	wantEqual(t, "the samples", got.Samples, want[0][1:])
	worst := 0.0
	for i, row := range got.Values {
		for j, v := range row {
			worst = max(worst, math.Abs(float64(v)/number(want[i+1][j+1])-1))
		}
	}
	if t.Logf("largest relative difference: %.1e", worst); !(worst < 1e-5) {
		t.Fail()
	}
}

// The expected matrices come from the HOPES authors' code under Octave, and from SNFtool 2.3.1.
func TestFusionMatchesItsAuthors(t *testing.T) {
	s := start(t)
	layers := s.smallLayers(threeLayers...)
	for _, kind := range []analysis.Kind{analysis.KindHOPES, analysis.KindSNF} {
		checkSimilarity(t, s.matrix(s.run(kind, "%s", layers), "similarity"), parseGrid(t, small(t, string(kind)+".tsv")))
	}
}

func TestRealFusionMatchesItsAuthors(t *testing.T) {
	s := start(t)
	job := s.run(analysis.KindHOPES, "%s", s.realLayers("lgg", "mrna", "mirna", "protein"))
	checkSimilarity(t, s.matrix(job, "similarity"), parseGrid(t, reference(t, "expected/real/lgg_hopes.tsv.gz")))
}

func TestSubtypesRecoverTheTruth(t *testing.T) {
	s := start(t)
	job := s.run(analysis.KindHOPES, `%s, "clinical": %q, "compare": ["subtype", "age"]`, s.smallLayers(threeLayers...), s.upload("clinical", small(t, "clinical.tsv")))
	wantEqual(t, "the number of subtypes", job.Summary.Subtypes, 3)
	truth := rows(s, job, result.Agreements, "of=subtypes&with=subtype")[0]
	if t.Logf("adjusted Rand index %.3f", truth.ARI); !(truth.ARI >= 0.85) {
		t.Fail()
	}
	wantEqual(t, "the test for age", rows(s, job, result.Agreements, "with=age")[0].Test, "kruskal_wallis")
	wantEqual(t, "the layers compared", len(rows(s, job, result.Agreements, "source=layer")), 3)
	if !slices.IsSortedFunc(job.Summary.Sizes, func(a, b int) int { return b - a }) {
		t.Errorf("the sizes %v do not fall", job.Summary.Sizes)
	}
}

// The expected values follow from the served matrices, by the definitions in docs/methods.md.
func TestStabilityAndSilhouette(t *testing.T) {
	s := start(t)
	job := s.run(analysis.KindHOPES, `%s, "clusters": 4`, s.smallLayers(threeLayers...))
	patients, w, consensus := rows(s, job, result.Subtypes), s.matrix(job, "similarity").Values, s.matrix(job, "consensus").Values
	strongest, ambiguous := 0.0, 0.0
	for i := range w {
		for j := range i {
			if strongest = max(strongest, float64(w[i][j])); consensus[i][j] > 0.1 && consensus[i][j] < 0.9 {
				ambiguous++
			}
		}
	}
	wantClose(t, "PAC", job.Summary.PAC, ambiguous/(60*59/2), 1e-9)
	for i, p := range patients {
		distances, sizes, together := make([]float64, 4), make([]float64, 4), 0.0
		for j, other := range patients {
			if j != i {
				distances[other.Subtype-1] += 1 - float64(w[i][j])/strongest
				if sizes[other.Subtype-1]++; other.Subtype == p.Subtype {
					together += float64(consensus[i][j])
				}
			}
		}
		wantClose(t, "the stability", p.Stability, together/sizes[p.Subtype-1], 1e-6)
		for c := range distances {
			distances[c] /= sizes[c]
		}
		own := distances[p.Subtype-1]
		nearest := slices.Min(slices.Delete(distances, p.Subtype-1, p.Subtype))
		wantClose(t, "the silhouette", 1+p.Silhouette, 1+(nearest-own)/max(nearest, own), 1e-5)
	}
}

// The expected markers come from scikit-learn's lars_path.
func TestMarkersMatchScikitLearn(t *testing.T) {
	s, want := start(t), parseGrid(t, small(t, "mcfs.tsv"))[1:]
	job := s.run(analysis.KindHOPES, `%s, "clusters": 3`, s.smallLayers(threeLayers...))
	markers, values := rows(s, job, result.Markers), s.matrix(job, "feature-values")
	wantEqual(t, "the number of markers", len(markers), len(want))
	for i, m := range markers {
		wantEqual(t, "a marker", []string{m.Layer, m.Feature}, want[i][:2])
		wantEqual(t, "its row of values", []string{values.Layers[i], values.Features[i]}, want[i][:2])
		wantClose(t, m.Feature+"'s score", m.Score, number(want[i][2]), 1e-3)
	}
}

func TestOrderAndThreadsChangeNothing(t *testing.T) {
	plain, random := start(t), rand.New(rand.NewPCG(1, 2))
	shuffled := startOn(t, newDatabase(t), "--threads=1")
	var jobs [2][]api.Job
	for i, s := range []*server{plain, shuffled} {
		arrange := func(g grid) string { return []grid{g, g.shuffledRows(random)}[i].String() }
		layers := s.layers([]string{"mrna_with_gaps", "protein", "methylation"}, func(name string) string {
			return arrange(parseGrid(t, arrange(parseGrid(t, small(t, name+".tsv")).transposed())).transposed())
		})
		request := fmt.Sprintf(`%s, "clinical": %q, "covariates": "sex", "permutations": 2000`, layers, s.upload("clinical", arrange(parseGrid(t, small(t, "clinical.tsv")))))
		jobs[i] = []api.Job{s.run(analysis.KindCLAM, "%s, %s", request, s.smallPriors()), s.run(analysis.KindHOPES, "%s", request)}
	}
	for j, job := range jobs[0] {
		for name := range job.Links {
			if name != "report" && string(plain.result(job, name).body) != string(shuffled.result(jobs[1][j], name).body) {
				t.Errorf("%s differs", name)
			}
		}
	}
}

func TestAwkwardRealCohortsFinish(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		kind   analysis.Kind
		cohort string
		layers []string
	}{
		{analysis.KindCLAM, "ov", []string{"cnv", "protein"}},
		{analysis.KindCLAM, "gbm_counts", []string{"mrna", "mirna"}},
		{analysis.KindHOPES, "gbm_counts", []string{"mrna", "mirna"}},
		{analysis.KindHOPES, "kirc_cnv", []string{"cnv", "mrna"}},
		{analysis.KindHOPES, "kirc_pca", []string{"mrna", "methylation", "mirna"}},
	} {
		job := s.run(c.kind, "%s", s.realLayers(c.cohort, c.layers...))
		t.Logf("%s %s: %+v %+v %v", c.kind, c.cohort, job.Summary.ModuleSummary, job.Summary.SubtypeSummary, job.Summary.Sizes)
		for name := range job.Links {
			if name != "report" && name != "genes" && strings.Contains(string(s.result(job, name+"?format=tsv").body), "\tNA\t") {
				t.Errorf("%s of %s has a null", name, c.cohort)
			}
		}
		if c.cohort == "kirc_pca" {
			noteOf(t, job.Notes, "not_standardized")
		}
	}
}

func TestAllSamples(t *testing.T) {
	s := start(t)
	complete := s.smallLayers(threeLayers...)
	shared, all := s.run(analysis.KindHOPES, "%s", complete), s.run(analysis.KindHOPES, `%s, "sample_mode": "all"`, complete)
	for _, name := range []string{"similarity", "subtypes"} {
		wantEqual(t, name, string(s.result(all, name).body), string(s.result(shared, name).body))
	}
	part := func(name string, first, last int) string {
		return s.upload("matrix?name="+name, parseGrid(t, small(t, name+".tsv")).samples(span(first, last)...).String())
	}
	chain := client.Layers(part("mrna", 1, 25), part("protein", 20, 45), part("methylation", 40, 60))
	for _, kind := range []analysis.Kind{analysis.KindHOPES, analysis.KindSNF} {
		job := s.run(kind, `%s, "sample_mode": "all", "clinical": %q`, chain, s.upload("clinical", small(t, "clinical.tsv")))
		wantEqual(t, "the patients", job.Summary.Patients, 60)
		wantEqual(t, "P22's layers", rows(s, job, result.Subtypes, "sample=P22")[0].Layers, []string{"mrna", "protein"})
		wantEqual(t, "the protein layer's patients", len(s.matrix(job, "similarity?layer=protein").Values), 26)
		s.result(job, "report").want(http.StatusOK)
	}
	s.submit(analysis.KindHOPES, `%s, "sample_mode": "all"`, client.Layers(part("mrna", 1, 25), part("protein", 26, 45))).
		refused(422, problem.UnmatchedIDs, "No shared patient connects", "P01", "P26")
}

func TestAllSamplesOnBreastCancer(t *testing.T) {
	s := start(t)
	job := s.run(analysis.KindHOPES, `%s, "sample_mode": "all", "clusters": 3, "clinical": %q, "compare": "label_pam50"`,
		s.realLayers("brca", "mrna", "mirna", "protein"), s.upload("clinical", reference(t, "data/brca/survival.tsv")))
	pam50 := rows(s, job, result.Agreements, "of=subtypes&source=clinical")[0]
	if t.Logf("%d patients, NMI %.3f", job.Summary.Patients, pam50.NMI); job.Summary.Patients != 220 || !(pam50.NMI >= 0.4) {
		t.Fail()
	}
}

// heldOutAgreement trains on 80% of the patients, and returns the share of the rest that are
// classified as a run on everyone places them.
func heldOutAgreement(s *server, names []string, layers string, splits int) (mean float64) {
	everyone := s.run(analysis.KindHOPES, `%s, "clusters": 3`, layers)
	patients := rows(s, everyone, result.Subtypes)
	var again []string
	for i, name := range names {
		again = append(again, fmt.Sprintf(`{"name": %q, "dataset": %q}`, name, everyone.Inputs[i].ID))
	}
	for split := range splits {
		heldOut := rand.New(rand.NewPCG(uint64(split), 0)).Perm(len(patients))[:len(patients)/5]
		var excluded []string
		for _, i := range heldOut {
			excluded = append(excluded, patients[i].Sample)
		}
		trained := s.run(analysis.KindHOPES, `%s, "clusters": 3, "exclude_samples": ["%s"]`, layers, strings.Join(excluded, `","`))
		predictions := rows(s, s.run(analysis.KindClassify, `"job": %q, "layers": [%s]`, trained.ID, strings.Join(again, ",")), result.Predictions)
		var predicted, found []int
		for _, i := range heldOut {
			predicted, found = append(predicted, predictions[i].Subtype), append(found, patients[i].Subtype)
		}
		mean += agreement.NewTable(predicted, found).Accuracy() / float64(splits)
	}
	s.t.Logf("%.1f%% agree", 100*mean)
	return mean
}

func TestClassifyHeldOutPatients(t *testing.T) {
	s := start(t)
	if heldOutAgreement(s, threeLayers, s.smallLayers(threeLayers...), 2) < 0.75 {
		t.Fail()
	}
	for cohort, names := range map[string][]string{"lgg": {"mrna", "mirna", "protein"}, "cesc": {"mrna", "mirna", "protein", "methylation"}} {
		t.Run(cohort, func(t *testing.T) {
			if s := s.within(t); heldOutAgreement(s, names, s.realLayers(cohort, names...), 5) < 0.75 {
				t.Fail()
			}
		})
	}
}

func TestClassifyRefusalsAndIndependence(t *testing.T) {
	s, mrna := start(t), parseGrid(t, small(t, "mrna.tsv"))
	layers := s.smallLayers(threeLayers...)
	job := s.run(analysis.KindSNF, `%s, "clusters": 3`, layers)
	const request = `"job": %q, "layers": {"name": "mrna", "dataset": %q}`
	together := rows(s, s.run(analysis.KindClassify, request, job.ID, s.upload("matrix", mrna[:200].String())), result.Predictions, "sample=P07")
	alone := rows(s, s.run(analysis.KindClassify, request, job.ID, s.upload("matrix", mrna[:200].samples(7).String())), result.Predictions)
	wantEqual(t, "a patient alone", alone, together)

	whole := job.Inputs[0].ID
	s.submit(analysis.KindClassify, request, job.ID, s.upload("matrix", mrna[:51].String())).refused(422, problem.UnmatchedIDs, "50 of", "half")
	s.submit(analysis.KindClassify, request, job.ID, s.upload("matrix", mrna.transposed().String())).refused(422, problem.UnmatchedIDs, "transpose")
	s.submit(analysis.KindClassify, `"job": %q, "layers": {"name": "rna", "dataset": %q}`, job.ID, whole).refused(422, problem.InvalidRequest, `"mrna"`)
	s.submit(analysis.KindClassify, request, s.run(analysis.KindCLAM, "%s", layers).ID, whole).refused(422, problem.InvalidRequest, "clam job")
	s.do(http.MethodDelete, "/v1/datasets/"+job.Inputs[1].ID, "").want(http.StatusNoContent)
	s.submit(analysis.KindClassify, request, job.ID, whole).refused(422, problem.InvalidRequest, "deleted")
}
