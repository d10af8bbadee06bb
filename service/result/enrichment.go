package result

// An Enrichment tests whether a module, or a list of genes, holds more of a gene set than chance.
type Enrichment struct {
	Module         Label    `json:"module" filter:"true" doc:"Null for core genes and direct queries." example:"1"`
	Library        string   `json:"library" filter:"true" doc:"The name of the gene-sets dataset." example:"kegg"`
	LibraryID      string   `json:"library_id" filter:"true" format:"uuid"`
	Term           string   `json:"term" filter:"true" example:"Focal adhesion"`
	Description    string   `json:"description"`
	Overlap        int      `json:"overlap" example:"3"`
	SetSize        int      `json:"set_size" doc:"Within the universe." example:"5"`
	QuerySize      int      `json:"query_size" doc:"Within the universe." example:"4"`
	UniverseSize   int      `json:"universe_size" doc:"The analysed genes." example:"20"`
	FoldEnrichment Number   `json:"fold_enrichment" example:"3"`
	PValue         Number   `json:"p_value" doc:"The upper tail of the hypergeometric distribution, or for a module of the sum of one for each stratum." example:"0.032"`
	Log10P         Number   `json:"log10_p" doc:"Exact even where p_value underflows to 0." example:"-1.49"`
	QValue         Number   `json:"q_value" doc:"Benjamini–Hochberg over all tested sets of this library, for this module." example:"0.32"`
	UsedAsPrior    bool     `json:"used_as_prior" filter:"true" doc:"The library also shaped the modules, so this is partly circular."`
	Genes          []string `json:"genes" doc:"The overlap." example:"COL6A1,COL6A2,FN1"`
	Representative *bool    `json:"representative" filter:"true" doc:"False if one better term of this library has over half of the overlap."`
	SourceIDs      []string `json:"source_ids" nullable:"true" doc:"For a direct query with id_maps: those of its ids that were translated to these genes."`
}

// Repeats reports whether the row is known not to be representative.
func (e Enrichment) Repeats() bool { return e.Representative != nil && !*e.Representative }
