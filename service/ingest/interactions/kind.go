package interactions

import (
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
)

// Kind declares tables of pairs.
var Kind = ingest.Declare(ingest.Declaration[Options, dataset.InteractionSummary]{
	Name:        dataset.KindInteractions,
	Title:       "Upload interactions",
	Description: "Pairs of genes, as a table or SIF. A regulatory table (regulator, target) also serves wherever gene sets do.",
	Read:        ingest.ReadWhole(Read),
	Write:       ingest.WriteWhole(Write),
})
