// Package catalog is the one list of the kinds of job and of dataset. Routes, schemas, enums, reports
// and hints all follow from it.
package catalog

import (
	"fmt"

	"github.com/nacre-omics/nacre/service/analysis/groups"
	"github.com/nacre-omics/nacre/service/analysis/modules"
	"github.com/nacre-omics/nacre/service/analysis/quality"
	"github.com/nacre-omics/nacre/service/analysis/subtypes"
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
	"github.com/nacre-omics/nacre/service/ingest/clinical"
	"github.com/nacre-omics/nacre/service/ingest/genesets"
	"github.com/nacre-omics/nacre/service/ingest/idmap"
	"github.com/nacre-omics/nacre/service/ingest/interactions"
	"github.com/nacre-omics/nacre/service/ingest/matrix"
	"github.com/nacre-omics/nacre/service/ingest/mutations"
	"github.com/nacre-omics/nacre/service/ingest/ontology"
	"github.com/nacre-omics/nacre/service/jobkind"
	"github.com/nacre-omics/nacre/service/model"
)

// A Catalog is what a server can do.
type Catalog struct {
	Jobs     []jobkind.Kind
	Datasets []ingest.Kind
}

// All returns Nacre's catalog.
func All() Catalog {
	return Catalog{
		Jobs: []jobkind.Kind{
			modules.CLAM,
			subtypes.HOPES,
			subtypes.SNF,
			subtypes.Joint,
			modules.Sweep,
			modules.Evaluation,
			modules.Preservation,
			subtypes.Classify,
			groups.Profile,
			quality.Kind,
		},
		Datasets: []ingest.Kind{
			matrix.Kind,
			interactions.Kind,
			genesets.Kind,
			clinical.Kind,
			mutations.Kind,
			ontology.Kind,
			idmap.Kind,
		},
	}
}

// Job finds a kind of job.
func (c Catalog) Job(name model.JobKind) (jobkind.Kind, error) {
	for _, kind := range c.Jobs {
		if kind.Name == name {
			return kind, nil
		}
	}
	return jobkind.Kind{}, fmt.Errorf("this version of Nacre has no job kind %q", name)
}

// Dataset finds a kind of dataset.
func (c Catalog) Dataset(name dataset.Kind) (ingest.Kind, error) {
	for _, kind := range c.Datasets {
		if kind.Name == name {
			return kind, nil
		}
	}
	return ingest.Kind{}, fmt.Errorf("this version of Nacre has no dataset kind %q", name)
}
