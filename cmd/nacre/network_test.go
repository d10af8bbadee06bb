package main

import (
	"encoding/xml"
	"fmt"
	"html"
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

const markup = `<b>&"'`

// awkwardModules finds modules among genes whose ids hold markup.
func awkwardModules(s *server, fields string) model.Job {
	layers := s.layers([]string{"mrna", "protein"}, func(name string) string {
		values := studytest.ParseGrid(s.t, studytest.Small(s.t, name+".tsv"))
		for _, row := range values[1:] {
			row[0] = strings.Replace(row[0], "G00", "G"+markup, 1)
		}
		return values.String()
	})
	return s.run(model.CLAM, "%s%s", layers, fields)
}

func TestNetworkExports(t *testing.T) {
	s := start(t)
	job := awkwardModules(s, "")
	weights := map[[2]string]float64{}
	pairOf := func(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }
	directed := rows(s, job, result.Network)
	for _, e := range directed {
		weights[pairOf(e.Gene, e.Neighbor)] += float64(e.Weight)
	}
	pairs := rows(s, job, result.Network, "undirected=true")
	if len(pairs) != len(weights) || len(pairs) == len(directed) {
		t.Fatalf("%d edges make %d rows, want %d", len(directed), len(pairs), len(weights))
	}
	for _, e := range pairs {
		expect.Close(t, "a pair's weight", e.Weight, weights[pairOf(e.Gene, e.Neighbor)], 1e-12)
	}

	for query, direction := range map[string]string{"module=2": "directed", "undirected=true": "undirected"} {
		var document struct {
			XMLName xml.Name `xml:"http://graphml.graphdrawing.org/xmlns graphml"`
			Graph   struct {
				Direction string `xml:"edgedefault,attr"`
				Nodes     []struct {
					ID string `xml:"id,attr"`
				} `xml:"node"`
				Edges []struct {
					Source string   `xml:"source,attr"`
					Target string   `xml:"target,attr"`
					Data   []string `xml:"data"`
				} `xml:"edge"`
			} `xml:"graph"`
		}
		expect.OK(t, xml.Unmarshal(s.result(job, "network?format=graphml&"+query).want(http.StatusOK).body, &document))
		want, nodes, linked := rows(s, job, result.Network, query), map[string]bool{}, map[string]bool{}
		expect.Equal(t, "the direction", document.Graph.Direction, direction)
		expect.Equal(t, "the number of edges", len(document.Graph.Edges), len(want))
		for _, node := range document.Graph.Nodes {
			nodes[node.ID] = true
		}
		for i, e := range document.Graph.Edges {
			linked[e.Source], linked[e.Target] = true, true
			expect.Equal(t, "an edge", []string{e.Source, e.Target, e.Data[0]}, []string{want[i].Gene, want[i].Neighbor, fmt.Sprint(want[i].Weight)})
		}
		expect.Equal(t, "the nodes", nodes, linked)
	}
}

func TestTheReportHasEveryModuleWithItsGenes(t *testing.T) {
	s := start(t)
	sets, clinical := s.upload("gene-sets", studytest.Small(t, "sets.gmt")), s.upload("clinical", studytest.Small(t, "clinical.tsv"))
	job := awkwardModules(s, fmt.Sprintf(`, "gene_sets": [%q], "clinical": [%q], "traits": ["subtype"], "covariates": ["age"]`, sets, clinical))
	page, found := string(s.result(job, "report").want(http.StatusOK).body), rows(s, job, result.Modules)
	_, listing, _ := strings.Cut(page, "Every module</h2>")
	entries := strings.Split(listing, `data-label="Module"`)[1:]
	expect.Equal(t, "the number of modules", len(entries), len(found))
	for i, entry := range entries {
		expect.Words(t, html.UnescapeString(entry), append(found[i].Genes, "</summary>"+strings.Join(found[i].Hubs, ", "), "subtype: ", "simulated (")...)
	}
	expect.Words(t, page, "Top term", "Modules and traits", "unadjusted log-rank", ">mean &#43; age</td>")
	expect.NoWords(t, page, markup)

	all, repeats := rows(s, job, result.Enrichments), rows(s, job, result.Enrichments, "representative=false")
	expect.Equal(t, "the rows of both kinds", len(repeats)+len(rows(s, job, result.Enrichments, "representative=true")), len(all))
	expect.Equal(t, "the rows of neither", len(rows(s, job, result.Enrichments, "representative=NA")), 0)

	preserved := s.run(model.Preservation, `"job": %q, %s`, job.ID, s.smallLayers("protein"))
	expect.Words(t, string(s.result(preserved, "report").want(http.StatusOK).body), "Preservation of the modules", "Z connectivity")
	s.result(preserved, "preservation?format=png").want(http.StatusOK)
}
