package main

import (
	"net/http"
	"testing"

	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/problem"
	"github.com/nacre-omics/nacre/service/result"
	"github.com/nacre-omics/nacre/service/study/expect"
)

func TestAGAFTakesItsParentsFromAnOntology(t *testing.T) {
	s := start(t)
	terms := s.upload("ontology", "[Term]\nid: GO:1\nname: growth\n\n[Term]\nid: GO:2\nname: fast growth\nis_a: GO:1 ! growth\n")
	const gaf = "!gaf-version: 2.2\nUniProtKB\tP1\tMYC\tinvolved_in\tGO:2\tPMID:1\tIDA\t\tP\tname\t\tprotein\ttaxon:9606\t20200101\tUniProt\t\t\n"
	sets := s.upload("gene-sets?ontology="+terms, gaf)
	answer := s.post("/v1/enrichment?term=GO:1", `{"genes": ["MYC"], "universe": ["MYC", "RB1"], "gene_sets": [%q], "min_set_size": 1}`, sets)
	row := decode[model.Table[result.Enrichment]](answer.want(http.StatusOK)).Items[0]
	expect.Equal(t, "the parent", []string{row.Description, row.Genes[0]}, []string{"growth", "MYC"})

	s.do(http.MethodPost, "/v1/datasets/gene-sets", gaf).refused(http.StatusUnprocessableEntity, problem.InvalidRequest, "propagate=false")
	s.upload("gene-sets?propagate=false", gaf)
	s.as("other").do(http.MethodPost, "/v1/datasets/gene-sets?ontology="+terms, gaf).refused(http.StatusNotFound, problem.NotFound, "ontology")
}
