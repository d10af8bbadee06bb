package genesets

import (
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
)

// Kind declares libraries of gene sets.
var Kind = ingest.Declare(ingest.Declaration[Options, dataset.GeneSetSummary]{
	Name:        dataset.KindGeneSets,
	Title:       "Upload gene sets",
	Description: "GMT, GAF, or a table of set and gene.",
	Read:        ingest.ReadWhole(Read),
	Write:       ingest.WriteWhole(Write),
})
