package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/analysis"
	"github.com/nacre-omics/nacre/service/result"
)

func TestLayersJoinByID(t *testing.T) {
	s := start(t)
	layers := client.Layers(
		s.upload("matrix", parseGrid(t, small(t, "mrna.tsv")).samples(span(1, 10)...).String()),
		s.upload("matrix", parseGrid(t, small(t, "protein.tsv")).samples(span(3, 12)...).String()))
	fused := s.run(analysis.KindHOPES, "%s", layers)
	wantEqual(t, "those left out", noteOf(t, fused.Notes, "samples_not_shared").Examples, []string{"P01", "P02", "P11", "P12"})
	for _, l := range s.run(analysis.KindCLAM, "%s", layers).Summary.Layers {
		wantEqual(t, l.Name+"'s samples in CLAM", l.Samples, 10)
	}
	selected := s.run(analysis.KindHOPES, `%s, "include_samples": ["p03", "P04", "P05", "P06", "P07", "P99"], "exclude_samples": "P07"`, layers)
	wantEqual(t, "the selected", s.matrix(selected, "similarity").Samples, []string{"P03", "P04", "P05", "P06"})
	wantEqual(t, "the unknown", noteOf(t, selected.Notes, "unknown_samples").Examples, []string{"P99"})
}

// renamed rewrites the ids in a grid's header, by their number from 1.
func renamed(g grid, id func(number int) string) grid {
	for i := range g[0][1:] {
		g[0][i+1] = id(i + 1)
	}
	return g
}

func TestBarcodesNameOnePatient(t *testing.T) {
	s := start(t)
	layer := func(name string, id func(int) string) string {
		return s.upload("matrix", renamed(parseGrid(t, small(t, name+".tsv")), id).String())
	}
	spelt := func(format string) func(int) string { return func(n int) string { return fmt.Sprintf(format, n) } }
	clinical := s.upload("clinical", renamed(parseGrid(t, small(t, "clinical.tsv")).transposed(), spelt("TCGA-A6-38%02d")).transposed().String())
	job := s.run(analysis.KindHOPES, `%s, "clinical": %q`, client.Layers(
		layer("mrna", spelt("TCGA.A6.38%02d.01")), layer("protein", spelt("tcga-a6-38%02d")), layer("methylation", spelt("TCGA-A6-38%02d-01A-11R"))), clinical)
	plain := s.run(analysis.KindHOPES, `%s, "clinical": %q`, s.smallLayers(threeLayers...), s.upload("clinical", small(t, "clinical.tsv")))
	wantEqual(t, "the similarity", s.matrix(job, "similarity").Values, s.matrix(plain, "similarity").Values)
	wantEqual(t, "the log-rank p", job.Summary.PValue, plain.Summary.PValue)

	withNormal := func(n int) string {
		if n == 60 {
			return "TCGA-A6-3801-11A"
		}
		return spelt("TCGA-A6-38%02d-01A")(n)
	}
	job = s.run(analysis.KindHOPES, `%s, "clinical": %q`, client.Layers(layer("mrna", withNormal), layer("protein", withNormal)), clinical)
	wantEqual(t, "the samples in fusion and the patients in survival", []int{job.Summary.Patients, rows(s, job, result.SurvivalTests)[0].Patients}, []int{60, 59})
	wantEqual(t, "the normal tissue", noteOf(t, job.Notes, "normal_tissue").Examples, []string{"TCGA-A6-3801-11A"})
}

func TestGenesMatchWhateverTheirSpelling(t *testing.T) {
	s := start(t)
	plain := rows(s, s.run(analysis.KindCLAM, "%s, %s", s.smallLayers("mrna", "protein"), s.smallPriors()), result.Genes)
	protein := parseGrid(t, small(t, "protein.tsv"))
	for i, row := range protein[1:] {
		row[0] = fmt.Sprint(strings.ToLower(row[0]), "|", 1000+i)
	}
	job := s.run(analysis.KindCLAM, "%s, %s", client.Layers(s.upload("matrix", small(t, "mrna.tsv")), s.upload("matrix", protein.String())), s.smallPriors())
	for i, g := range rows(s, job, result.Genes) {
		wantEqual(t, g.Gene+"'s module", g.Module, plain[i].Module)
		if inFirstLayer := g.Layers[0] == "matrix"; inFirstLayer != (g.Gene == plain[i].Gene) {
			t.Errorf("%s is not spelt as in its first layer", g.Gene)
		}
	}
}

func TestAwkwardRowsKeepTheirIDs(t *testing.T) {
	s, long := start(t), strings.Repeat("x", 79)
	matrix := fmt.Sprintf(`gene	%[1]s1	%[1]s2	c	d
1-Mar	100000001	100000002	100000004	100000003
flat	0.1	0.1	0.1	0.1
2-Sep	100000001	100000002	100000004	100000003
%[1]s1	100000003	100000001	100000002	100000009
%[1]s2	100000003	100000001	100000002	100000009
`, long)
	layers := fmt.Sprintf(`"layers": {"dataset": %q, "transform": "none"}`, s.upload("matrix", matrix))
	for _, similarity := range []string{"pearson", "euclidean"} {
		job := s.run(analysis.KindCLAM, `%s, "neighbors": 1, "min_module_size": 1, "similarity": %q`, layers, similarity)
		modules := rows(s, job, result.Modules)
		wantEqual(t, "the modules", [][]string{modules[0].Genes, modules[1].Genes}, [][]string{{"1-Mar", "2-Sep"}, {long + "1", long + "2"}})
	}
	similarity := s.matrix(s.run(analysis.KindHOPES, "%s", layers), "similarity")
	wantEqual(t, "the samples", similarity.Samples, []string{"c", "d", long + "1", long + "2"})
	for _, row := range similarity.Values {
		for _, v := range row {
			if !(v > 0) {
				t.Errorf("a similarity is %v", v)
			}
		}
	}
}
