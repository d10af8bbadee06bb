package clinical

import (
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
)

// Kind declares clinical tables.
var Kind = ingest.Declare(ingest.Declaration[Options, dataset.ClinicalSummary]{
	Name:        dataset.KindClinical,
	Title:       "Upload a clinical table",
	Description: "A row for each patient, with a time and an event. Every other column can serve as a covariate.",
	Read:        ingest.ReadWhole(Read),
	Write:       ingest.WriteWhole(Write),
})
