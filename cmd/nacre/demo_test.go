package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/algorithms/simulate"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/cmd/nacre/demo"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func TestDemo(t *testing.T) {
	t.Setenv("DATABASE_URL", "postgres:///must-not-be-used?host=/nonexistent")
	var out bytes.Buffer
	dir := t.TempDir()
	expect.OK(t, run(t.Context(), []string{"demo", "--output", dir}, console{&out, t.Output()}))
	if t.Log(out.String()); !strings.Contains(out.String(), "4 subtypes of sizes 50, 50, 50 and 50") || strings.Contains(out.String(), "NaN") {
		t.Fail()
	}
	for _, name := range []string{"modules.html", "subtypes.html"} {
		if page := studytest.Read(t, filepath.Join(dir, name)); !strings.Contains(page, "<svg") || !strings.Contains(page, "doi:10.3389") {
			t.Errorf("%s lacks its figures or its citation", name)
		}
	}
}

func TestSimulatedTruthIsRecovered(t *testing.T) {
	s, dir, files := start(t), t.TempDir(), demo.Files(simulate.New(demo.Cohort))
	expect.OK(t, run(t.Context(), []string{"simulate", dir}, console{t.Output(), os.Stderr}))
	for _, file := range files {
		expect.Equal(t, file.Name, studytest.Read(t, filepath.Join(dir, file.Name)), string(file.Content))
	}
	ids, err := demo.Upload(t.Context(), s.Client, files)
	expect.OK(t, err)
	subtypes := s.run(model.HOPES, `%s, "clusters": 4, "clinical": %q, "compare": "true_subtype"`, client.Layers(ids["mrna"], ids["protein"], ids["methylation"]), ids["clinical"])
	for i, a := range rows(s, subtypes, result.Agreements, "source=clinical") {
		if fused := i == 0; fused && a.NMI < 0.95 || !fused && a.NMI > 0.85 {
			t.Errorf("%s has NMI %.2f with the truth", a.Of, a.NMI)
		}
	}
	modules := s.run(model.CLAM, "%s", client.Layers(ids["mrna"], ids["protein"]))
	if scores := rows(s, s.run(model.Evaluation, `"job": %q, "known": %q`, modules.ID, ids["true_modules"]), result.Evaluations)[0]; scores.Recovery < 0.7 {
		t.Errorf("the planted modules are recovered to %.2f", scores.Recovery)
	}
}
