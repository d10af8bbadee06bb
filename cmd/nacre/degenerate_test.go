package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

var cohorts = flag.Int("cohorts", 25, "random cohorts for TestDegenerateCohortsGiveResultsOrReasons")

// A chance draws tiny, tied and gappy cohorts, and odd settings for them.
type chance struct{ *rand.Rand }

func (c chance) oneOf(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c chance) matrix(samples int) string {
	g, levels, gaps := studytest.Grid{{"gene"}}, []int{2, 3, 50, 5000}[c.IntN(4)], c.IntN(3)
	for j := range samples {
		if j < 3 || c.IntN(8) > 0 {
			g[0] = append(g[0], fmt.Sprint("s", j))
		}
	}
	for range 2 + c.IntN(25) {
		row := []string{fmt.Sprint("g", c.IntN(30))}
		for range g[0][1:] {
			if row = append(row, fmt.Sprint(c.IntN(levels))); c.IntN(12) < gaps {
				row[len(row)-1] = "NA"
			}
		}
		g = append(g, row)
	}
	return g.String()
}

func (c chance) clinical(samples int) string {
	g := studytest.Grid{{"sample", "time", "event", "age", "site"}}
	for j := range samples {
		g = append(g, []string{fmt.Sprint("s", j), c.oneOf("0", "1", "1", "2", "5", "9", "NA"), c.oneOf("0", "1"), c.oneOf("40", "50", "NA"), c.oneOf("left", "right", "NA")})
	}
	return g.String()
}

// Whatever the data, a job gives all its results in every format, or else a reason that is not the server's fault.
func TestDegenerateCohortsGiveResultsOrReasons(t *testing.T) {
	s, tried, succeeded := start(t), map[model.JobKind]int{}, map[model.JobKind]int{}
	try := func(kind model.JobKind, fields string, args ...any) model.Job {
		tried[kind]++
		submitted := s.submit(kind, fields, args...)
		if submitted.status == http.StatusUnprocessableEntity || submitted.status == http.StatusConflict || submitted.status == http.StatusNotFound {
			return model.Job{}
		}
		job := decode[model.Job](submitted.want(http.StatusOK))
		if job.Error != nil && job.Error.Code == problem.Internal {
			t.Fatalf("an internal error for %s", job.Request)
		}
		if job.Succeeded() {
			succeeded[kind]++
		}
		for name, link := range job.Links {
			if answer := s.get(link).want(http.StatusOK); strings.Contains(name, "similarity") && strings.Contains(string(answer.body), "null") {
				t.Fatalf("a null in the %s of %s", name, job.Request)
			}
			if status := s.get(link + "?format=svg").status; status != http.StatusOK && status != http.StatusUnprocessableEntity {
				t.Fatalf("the figure of %s has the status %d", name, status)
			}
		}
		return job
	}
	sets := s.upload("gene-sets", "low\t-\tg0\tg1\tg2\tg3\tg4\tg5\tg6\tg7\nhigh\t-\tg5\tg11\tg12\tg13\tg14\tg20\tg21\tg22\tg23\n")
	for seed := range *cohorts {
		c := chance{rand.New(rand.NewPCG(uint64(seed), 0))}
		samples, layers := 3+c.IntN([]int{4, 25}[c.IntN(2)]), []string{}
		for l := range 1 + c.IntN(3) {
			layers = append(layers, fmt.Sprintf(`{"dataset": %q, "name": "layer%d", "max_missing": %s, "impute": %q, "top_features": %s, "standardize": %s}`,
				s.upload("matrix", c.matrix(samples)), l, c.oneOf("0.2", "1"), c.oneOf("knn", "mean", "zero"), c.oneOf("null", "null", "2", "6"), c.oneOf("true", "false")))
		}
		common := fmt.Sprintf(`"layers": [%s], "gene_sets": %s, "min_set_size": 1`, strings.Join(layers, ","), c.oneOf("[]", `"`+sets+`"`))
		outcomes := fmt.Sprintf(`"clinical": %q, "covariates": %s, "permutations": 200`, s.upload("clinical", c.clinical(samples)), c.oneOf("[]", `"age"`, `["site", "age"]`))
		modules := fmt.Sprintf(`%s, "similarity": %q, "min_module_size": %s, "priors": %s`, common,
			c.oneOf("pearson", "abs_pearson", "spearman", "cosine", "euclidean", "mutual_information"), c.oneOf("1", "5"), c.oneOf("[]", `"`+sets+`"`))
		modules += `, "drop_noise": ` + c.oneOf("true", "false", "false", "false") // these genes are all noise
		traits := outcomes + `, "traits": ["site", "age"]`
		found := try(model.CLAM, `%s, %s, "neighbors": %s`, modules, traits, c.oneOf("null", "1", "2"))
		try(model.Preservation, `"job": %q, "layers": [%s], %s`, found.ID, layers[0], traits)
		try(model.Evaluation, `"job": %q, "known": %q, "shuffles": %s`, found.ID, sets, c.oneOf("0", "20"))
		try(model.Sweep, `%s, "neighbors": [1, 3]`, modules)
		found = try(model.JobKind(c.oneOf("hopes", "snf", "joint")), `%s, %s, "compare": ["site", "age"], "sample_mode": %q, "clusters": %s, "resamples": %s, "kernel_width": %s`,
			common, outcomes, c.oneOf("shared", "all"), c.oneOf("null", "2", "3", "6"), c.oneOf("0", "1", "10"), c.oneOf("0.3", "0.5", "50"))
		try(model.Classify, `"job": %q, "layers": {"name": "layer0", "dataset": %q}, "scale": %q`,
			found.ID, s.upload("matrix", c.matrix(samples)), c.oneOf("auto", "job", "cohort"))
	}
	t.Logf("of %v, %v succeeded", tried, succeeded)
	for kind := range tried {
		if 4*succeeded[kind] < tried[kind] {
			t.Errorf("too few %s jobs succeeded for this to show anything", kind)
		}
	}
}
