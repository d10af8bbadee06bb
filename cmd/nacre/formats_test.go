package main

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

func TestTablesFilterSortAndPage(t *testing.T) {
	s := start(t)
	job := s.run(model.CLAM, `%s, "min_module_size": 20`, s.smallLayers("mrna", "protein"))
	all := rows(s, job, result.Genes)
	want := slices.DeleteFunc(slices.Clone(all), func(g result.Gene) bool { return g.Module != 1 && g.Module != 3 })
	slices.SortStableFunc(want, func(a, b result.Gene) int { return int(b.Module - a.Module) })
	page := decode[model.Table[result.Gene]](s.result(job, "genes?module=1&module=3&sort=-module,gene&offset=5&limit=40").want(http.StatusOK))
	expect.Equal(t, "the page", page, model.Table[result.Gene]{Items: want[5:45], Total: len(want)})
	expect.Equal(t, "the genes with no module", len(rows(s, job, result.Genes, "module=NA")), summaryOf[result.ModuleSummary](t, job).Unassigned)
	for _, order := range []string{"membership", "-membership"} {
		expect.Equal(t, "whether null comes last", rows(s, job, result.Genes, "sort="+order)[len(all)-1].Membership.IsNull(), true)
	}
	s.result(job, "genes?sort=size").refused(422, problem.InvalidRequest, "membership")
	s.result(job, "genes?module=first").refused(422, problem.InvalidRequest, "module")
	s.result(job, "genes?max_q=0.05").refused(422, problem.InvalidRequest, "max_q")
	s.result(job, "genes?format=svg").refused(422, problem.InvalidRequest, "tsv")

	tsv := s.result(job, "genes?format=tsv").body
	cells := studytest.ParseGrid(t, string(tsv))
	expect.Equal(t, "the columns", cells[0], []string{"gene", "module", "center", "membership", "role", "layers", "alternatives", "source_ids", "kme", "rank", "connectivity"})
	for i, g := range all {
		expect.Close(t, "a membership", g.Membership, studytest.Number(cells[i+1][3]), 0)
		expect.Equal(t, "a list, and a null", []any{cells[i+1][5], cells[i+1][1] == "NA"}, []any{strings.Join(g.Layers, ","), g.Module == 0})
	}
	expect.Equal(t, "the answer to Accept", s.do(http.MethodGet, job.Links["genes"], "", "Accept", "text/tab-separated-values, */*;q=0.1").body, tsv)
	packed := s.do(http.MethodGet, job.Links["genes"]+"?format=tsv", "", "Accept-Encoding", "gzip")
	expect.Equal(t, "the compressed answer", []any{packed.header.Get("Content-Encoding"), studytest.ParseGrid(t, string(packed.body))}, []any{"gzip", cells})
}

func TestMatrixFormsAgree(t *testing.T) {
	s := start(t)
	job := s.run(model.HOPES, "%s", s.smallLayers(threeLayers...))
	byID, ordered := s.matrix(job, "similarity"), s.matrix(job, "similarity?order=subtype")
	tsv, npy := studytest.ParseGrid(t, string(s.result(job, "similarity?order=subtype&format=tsv").body)), s.result(job, "similarity?order=subtype&format=npy").body
	// NumPy's format: a magic string, the header's length, the header, and then the values.
	start := 10 + int(binary.LittleEndian.Uint16(npy[8:]))
	if !bytes.HasPrefix(npy, []byte("\x93NUMPY\x01\x00")) || start%64 != 0 || !bytes.Contains(npy[:start], []byte("(60, 60)")) || len(npy) != start+4*60*60 {
		t.Fatalf("the npy file starts with %q", npy[:start])
	}
	for i, p := range rows(s, job, result.Subtypes, "sort=subtype") {
		expect.Equal(t, "a sample", []string{ordered.Samples[i], tsv[0][i+1], tsv[i+1][0]}, []string{p.Sample, p.Sample, p.Sample})
		for j, v := range ordered.Values[i] {
			expect.Equal(t, "a value by id", byID.Values[slices.Index(byID.Samples, p.Sample)][slices.Index(byID.Samples, ordered.Samples[j])], v)
			expect.Close(t, "a value in TSV", v, studytest.Number(tsv[i+1][j+1]), 0)
			expect.Equal(t, "a value in npy", math.Float32frombits(binary.LittleEndian.Uint32(npy[start+4*(60*i+j):])), float32(v))
		}
	}
	page := s.matrix(job, "similarity?offset=58&limit=5")
	expect.Equal(t, "the last page", []any{page.Rows, page.Values}, []any{byID.Samples[58:], byID.Values[58:]})
	expect.Equal(t, "the ids alone", s.matrix(job, "similarity?limit=0").Samples, byID.Samples)
	expect.Equal(t, "one layer's markers", len(s.matrix(job, "feature-values?layer=protein").Values), 15)
	s.result(job, "similarity?layer=rna").refused(422, problem.InvalidRequest, `"mrna"`)
}

var hostile = []string{"=1+1", "<script>alert(1)</script>", "say \"hi\", it's", "two\r\nlines", "@SUM(A1)", "-2+3"}

func wantWellFormed(t *testing.T, what string, svg []byte) {
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		if element, isStart := token.(xml.StartElement); err != nil || isStart && element.Name.Local == "script" {
			t.Fatalf("%s is not plain SVG: %v", what, err)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	s := start(t)
	id := func(n int) string { return fmt.Sprint(hostile[n%len(hostile)], n) }
	matrix := studytest.ParseGrid(t, studytest.Small(t, "mrna.tsv")).Renamed(id).Transposed().Renamed(id).Transposed()
	clinical := studytest.ParseGrid(t, studytest.Small(t, "clinical.tsv")).Transposed().Renamed(id).Transposed()
	sets := studytest.Grid{{"set", "gene"}}
	for n := range 200 {
		sets = append(sets, []string{hostile[n/40], id(n + 1)})
	}
	name := "?name=" + url.QueryEscape(strings.Join(hostile, " "))
	layer := s.upload("matrix"+name, matrix.String())
	content := string(s.get("/v1/datasets/" + layer + "/content").body)
	downloaded := studytest.ParseGrid(t, content)
	expect.Equal(t, "a formula in the content", []string{downloaded[0][6], downloaded[6][0]}, []string{"'=1+16", "'=1+16"})
	expect.Equal(t, "the content, uploaded again", string(s.get("/v1/datasets/"+s.upload("matrix", content)+"/content").body), content)

	request := fmt.Sprintf(`%s, "name": %q, "clinical": %q, "gene_sets": %q`, client.Layers(layer), hostile[1], s.upload("clinical"+name, clinical.String()), s.upload("gene-sets"+name, sets.String()))
	modules, subtypes := s.run(model.CLAM, "%s", request), s.run(model.HOPES, "%s", request)
	for _, sample := range matrix[0][1:7] {
		expect.Equal(t, "an id in JSON", rows(s, subtypes, result.Subtypes, "sample="+url.QueryEscape(sample))[0].Sample, sample)
	}
	for _, job := range []model.Job{modules, subtypes} {
		if page := string(s.result(job, "report").want(http.StatusOK).body); strings.Contains(page, "<script") || !strings.Contains(page, "&lt;script&gt;") {
			t.Errorf("the %s report does not escape its text", job.Kind)
		}
		delete(job.Links, "report")
		job.Links["comparison"] = job.Links["survival"] + "/" + rows(s, job, result.SurvivalTests)[1].ID
		for name, link := range job.Links {
			for _, row := range studytest.ParseGrid(t, string(s.get(link+"?format=tsv").want(http.StatusOK).body)) {
				for _, cell := range row {
					if first, _, _ := strings.Cut(cell, ","); cell != "" && strings.ContainsAny(cell[:1], "=+-@") && math.IsNaN(studytest.Number(first)) {
						t.Fatalf("%s has the formula %q", name, cell)
					}
				}
			}
			if svg := s.get(link + "?format=svg"); svg.status == http.StatusOK {
				wantWellFormed(t, name, svg.body)
				_, err := png.Decode(bytes.NewReader(s.get(link + "?format=png").want(http.StatusOK).body))
				expect.OK(t, err)
			}
		}
	}
}
