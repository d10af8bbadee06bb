package main

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// smallMutations gives every patient of the small cohort's subtype C a mutation of TP53, and every third patient one of TTN.
func smallMutations(t *testing.T) string {
	maf := "Hugo_Symbol\tVariant_Classification\tTumor_Sample_Barcode\n"
	class := map[bool]string{true: "Missense_Mutation", false: "Silent"}
	for i, row := range studytest.ParseGrid(t, studytest.Small(t, "clinical.tsv"))[1:] {
		maf += fmt.Sprintf("TP53\t%s\t%s\nTTN\t%s\t%[2]s\n", class[row[5] == "C"], row[0], class[i%3 == 0])
	}
	return maf
}

func TestProfileOverHTTP(t *testing.T) {
	s := start(t)
	survival := fmt.Sprintf(`"clinical": [%q], "group_by": "subtype", "covariates": ["age"], "strata": ["sex"], "reference": {"subtype": "B"},
		"max_time": 30, "recode": {"sex": {"male": 1, "female": 0}}, "permutations": 0`, s.upload("clinical", studytest.Small(t, "clinical.tsv")))
	job := s.run(model.Profile, `%s, %s, "gene_sets": [%q], "mutations": %q, "compare": ["age", "sex"]`, s.smallLayers("mrna"), survival,
		s.upload("gene-sets", studytest.Small(t, "sets.gmt")), s.upload("mutations", smallMutations(t)))

	expect.Words(t, s.text(job, "mutations?subtype=C&max_q=0.05&format=tsv"), "C\tTP53\t20\t20\t0\t40\tNA")
	expect.Words(t, s.text(job, "differential?subtype=B&format=svg"), "B, mrna", "G034")
	expect.Words(t, s.text(job, "pathways?max_q=0.05&format=svg"), "TF5")
	expect.Words(t, s.text(job, "mutations?format=svg"), "C ↑ 100%")
	expect.Words(t, s.text(job, "survival/subtypes/cox?format=svg&labels=one,two,three"), "subtype, against two", "3.79 (1.71–8.39)")
	expect.Words(t, s.text(job, "report"), "Portraits", "TP53 (100% against 0%)", "hazard ratio 3.79 against B", "Characteristics")
	s.result(job, "survival/subtypes?format=svg&labels=one,two").refused(http.StatusUnprocessableEntity, problem.InvalidRequest, "3 subtypes")

	// R's coxph gives this.
	terms := decode[model.Table[result.CoxTerm]](s.result(job, "survival/subtypes/cox?variable=subtype&sort=p_value"))
	expect.Close(t, "the hazard ratio", terms.Items[0].HazardRatio, 3.7856279079, 1e-6)
	direct := s.post("/v1/survival/cox?format=tsv", "{%s}", survival).want(http.StatusOK)
	expect.Equal(t, "the direct model", string(direct.body), s.text(job, "survival/subtypes/cox?format=tsv"))

	alone := s.run(model.Profile, "%s", survival)
	expect.Words(t, s.text(alone, "report"), "does worst")
}

func TestSubtypeFiguresTakeLabelsAndTracks(t *testing.T) {
	s := start(t)
	job := s.run(model.SNF, `%s, "clusters": 3, "resamples": 10, "clinical": [%q], "mutations": %q, "permutations": 0,
		"recode": {"sex": {"male": "man"}}, "compare": ["sex"]`,
		s.smallLayers(threeLayers...), s.upload("clinical", studytest.Small(t, "clinical.tsv")), s.upload("mutations", smallMutations(t)))
	for _, name := range []string{"subtypes", "differential", "mutations", "survival/subtypes", "survival/subtypes/cox"} {
		expect.Words(t, s.text(job, name+"?format=svg&labels=Basal,%3Cb%3E,LumA"), "Basal", "&lt;b&gt;")
	}
	for _, name := range []string{"similarity", "consensus", "feature-values"} {
		expect.Words(t, s.text(job, name+"?format=svg&labels=Basal,Her2,LumA&annotate=sex,age"), "Her2 (n = ", ">man<", ">age<")
	}
	s.result(job, "similarity?format=svg&annotate=stage").refused(http.StatusUnprocessableEntity, problem.InvalidRequest, `no column "stage"`)
	expect.Words(t, s.text(job, "report"), "Portraits", "Features up in mrna", "differs most is TP53")
	expect.Words(t, s.text(job, "report"), "Characteristics", "<th>Adjusted Rand</th></tr>") // a column has no second p-value
}
