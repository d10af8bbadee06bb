package main

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/model"
	"github.com/nacre-omics/nacre/service/study/expect"
	"github.com/nacre-omics/nacre/service/study/studytest"
)

// Each pipeline is checked against its oracles in its own package, in memory. This shows that the
// server, over HTTP and PostgreSQL, gives those very results for every kind in the catalog.
func TestEveryKindGivesWhatItsPipelineDoes(t *testing.T) {
	s, lab := start(t), studytest.New(t)
	var onServer, inLab []string // placeholders and ids in turn
	name := func(placeholder, serverID, labID string) {
		onServer, inLab = append(onServer, placeholder, serverID), append(inLab, placeholder, labID)
	}
	for _, layer := range threeLayers {
		file := lab.Small(layer + ".tsv")
		name("$"+layer, s.upload("matrix?name="+layer, file), lab.Matrix(layer, file))
	}
	sets, pairs, clinical := lab.Small("sets.gmt"), lab.Small("ppi.tsv"), lab.Small("clinical.tsv")
	name("$sets", s.upload("gene-sets?name=sets", sets), lab.GeneSets("sets", sets))
	name("$ppi", s.upload("interactions?type=ppi&name=ppi", pairs), lab.Pairs("ppi", "ppi", pairs))
	name("$clinical", s.upload("clinical", clinical), lab.Clinical(clinical))
	name("$maf", s.upload("mutations?name=maf", smallMutations(t)), lab.Upload(mutations.Kind, "maf", smallMutations(t), nil))

	for _, kind := range kinds.Jobs {
		fields, known := requestOfEachKind[kind.Name]
		if !known {
			t.Fatalf("there is no request for %s", kind.Name)
		}
		served := s.run(kind.Name, "%s", strings.NewReplacer(onServer...).Replace(fields))
		local := lab.Run(kind, "%s", strings.NewReplacer(inLab...).Replace(fields))
		name("$job:"+string(kind.Name)+";", served.ID, local.ID)
		expect.Equal(t, "the summary of "+string(kind.Name), string(served.Summary), string(local.Summary))
		for result, text := range local.Everything() {
			for i := 1; i < len(inLab); i += 2 {
				text = strings.ReplaceAll(text, inLab[i], onServer[i])
			}
			expect.Equal(t, result+" of "+string(kind.Name), valuesIn(t, string(s.get(served.Links[result]).want(http.StatusOK).body)), valuesIn(t, text))
		}
	}
}

const (
	everyLayer = `"layers": [{"dataset": "$mrna"}, {"dataset": "$protein"}, {"dataset": "$methylation"}], "gene_sets": ["$sets"]`
	outcomesOf = `"clinical": ["$clinical"], "covariates": ["age", "sex"], "permutations": 2000`
)

// requestOfEachKind asks for every result. A job may build on one that comes before it in the catalog.
var requestOfEachKind = map[model.JobKind]string{
	model.CLAM:         everyLayer + `, "priors": ["$sets", "$ppi"], "traits": ["age", "sex"], "mutations": "$maf", ` + outcomesOf,
	model.HOPES:        everyLayer + `, "compare": ["subtype", "age"], ` + outcomesOf,
	model.SNF:          everyLayer + `, "clusters": 3`,
	model.Joint:        everyLayer + `, "compare": ["subtype"], ` + outcomesOf,
	model.Sweep:        everyLayer + `, "neighbors": [5, 8]`,
	model.Evaluation:   `"job": "$job:clam;", "known": ["$sets"], "folds": 2`,
	model.Quality:      `"layers": [{"dataset": "$mrna", "batch": "sex"}, {"dataset": "$protein"}], "clinical": ["$clinical"]`,
	model.Preservation: `"job": "$job:clam;", "layers": [{"dataset": "$protein"}], "traits": ["age"], ` + outcomesOf,
	model.Classify:     `"job": "$job:hopes;", "layers": [{"name": "mrna", "dataset": "$mrna"}]`,
	model.Profile:      everyLayer + `, "job": "$job:classify;", "mutations": "$maf", "compare": ["sex"], "adjust_for": ["age"], ` + outcomesOf,
}

// valuesIn lists the texts and numbers of a result's rows, with numbers cut to the digits of a stored matrix.
func valuesIn(t *testing.T, text string) (values []json.Token) {
	if _, rows, isPage := strings.Cut(text, `"items":`); isPage {
		text = strings.TrimSuffix(rows, "}\n")
	}
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return values
		}
		expect.OK(t, err)
		switch value := token.(type) {
		case float64:
			values = append(values, float32(value))
		case string, bool:
			values = append(values, value)
		}
	}
}
