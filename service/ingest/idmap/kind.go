package idmap

import (
	"github.com/nacre-omics/nacre/service/dataset"
	"github.com/nacre-omics/nacre/service/ingest"
)

// Kind declares maps from ids to gene symbols.
var Kind = ingest.Declare(ingest.Declaration[Options, dataset.IDMapSummary]{
	Name:  dataset.KindIDMap,
	Title: "Upload an id map",
	Description: "NCBI's gene_info, HGNC's complete set, a BioMart export, a GTF, a GEO platform table, or two columns. " +
		"A request names it in id_maps.",
	Read:  ingest.ReadWhole(Read),
	Write: ingest.WriteWhole(Write),
})
