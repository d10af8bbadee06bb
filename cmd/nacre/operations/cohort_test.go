//go:build linux

package operations

import (
	"encoding/json"
	"fmt"

	"github.com/nacre-omics/nacre/algorithms/simulate"
	"github.com/nacre-omics/nacre/api/client"
	"github.com/nacre-omics/nacre/cmd/nacre/demo"
	"github.com/nacre-omics/nacre/service/model"
)

// cohort simulates patients with so many genes in mRNA. The other layers have at most 300 features.
func cohort(patients, genes int) []demo.File {
	options := simulate.Options{Patients: patients, Noise: 0.8, Seed: 1}
	c := simulate.New(options)
	for len(c.MRNA.Values.Data) < genes*patients {
		options.Seed++
		c.MRNA.Values.Data = append(c.MRNA.Values.Data, simulate.New(options).MRNA.Values.Data...)
	}
	c.MRNA.Values.Rows, c.MRNA.Genes = genes, make([]int, genes)
	for row := range genes {
		c.MRNA.Genes[row] = row
	}
	c.Protein.Values.Rows = min(c.Protein.Values.Rows, genes/2)
	c.Methylation.Values.Rows = min(c.Methylation.Values.Rows, genes/2)
	return demo.Files(c)
}

// datasets holds the ids of an uploaded cohort, by name.
type datasets map[string]string

func (p *process) uploadCohort(patients, genes int) datasets {
	p.t.Helper()
	ids, err := demo.Upload(p.t.Context(), p.Client, cohort(patients, genes))
	check(p.t, err)
	return ids
}

type request struct {
	kind model.JobKind
	body string
}

// with sets one field of the body.
func (r request) with(field string, value int) request {
	fields := parse(r.body).(map[string]any)
	fields[field] = value
	return request{r.kind, string(must(json.Marshal(fields)))}
}

func (d datasets) annotations() string {
	return fmt.Sprintf(`"gene_sets": [%q], "clinical": [%q], "covariates": ["age"], "permutations": 2000`, d["pathways"], d["clinical"])
}

func (d datasets) clam() request {
	return request{model.CLAM, fmt.Sprintf(`{%s, "priors": [%q, %q], "random_sets": 20, %s}`,
		client.Layers(d["mrna"], d["protein"]), d["ppi"], d["tf_targets"], d.annotations())}
}

// subtypes asks for HOPES or SNF.
func (d datasets) subtypes(kind model.JobKind, clusters, resamples int) request {
	return request{kind, fmt.Sprintf(`{%s, "clusters": %d, "resamples": %d, "features_per_layer": 3, "compare": ["true_subtype"], %s}`,
		client.Layers(d["mrna"], d["protein"], d["methylation"]), clusters, resamples, d.annotations())}
}

// With this cohort, a slow job lasts about a second, and an endless one for minutes.
func (p *process) uploadUsualCohort() datasets { return p.uploadCohort(150, simulate.Genes) }

func (d datasets) quick() request   { return d.subtypes(model.HOPES, 4, 0) }
func (d datasets) slow() request    { return d.subtypes(model.HOPES, 40, 80) }
func (d datasets) endless() request { return d.subtypes(model.HOPES, 40, 10000) }

// bare asks for the fusion alone.
func (d datasets) bare() request {
	return request{model.HOPES, fmt.Sprintf(`{%s, "clusters": 4, "resamples": 0, "features_per_layer": 0}`, client.Layers(d["mrna"], d["protein"]))}
}
