package model

// A Request asks for a job. Its tags give its schema and its fixed defaults. It embeds [Named].
type Request interface {
	// NameOr names the job, unless it has a name, and returns the name.
	NameOr(name string) string
}

// Named holds the field that every request for a job has.
type Named struct {
	Name string `json:"name" required:"false" maxLength:"200" doc:"Yours, to find it by. By default, the kind."`
}

// NameOr implements [Request].
func (n *Named) NameOr(name string) string {
	if n.Name == "" {
		n.Name = name
	}
	return n.Name
}

// Seeded holds the seed of an analysis.
type Seeded struct {
	Seed uint64 `json:"seed" required:"false" default:"1" maximum:"9007199254740991" doc:"All randomness derives from it."`
}

// Mapped holds the field of every request that has genes.
type Mapped struct {
	IDMaps []string `json:"id_maps,omitempty" uniqueItems:"true" maxItems:"20" doc:"The ids of id maps. All genes of the request are translated to their symbols."`
}

// EnrichmentOptions ask a job to test its genes for enrichment.
type EnrichmentOptions struct {
	GeneSets []string `json:"gene_sets" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The ids of libraries to test for enrichment: gene sets or regulatory tables."`
	SetSizes
}

// SetSizes bound the gene sets that are tested.
type SetSizes struct {
	MinSetSize int `json:"min_set_size" required:"false" default:"5" minimum:"1" maximum:"100000000" doc:"Counting only genes in the universe."`
	MaxSetSize int `json:"max_set_size" required:"false" default:"2000" minimum:"1" maximum:"100000000"`
}

// ClinicalTables name the tables that a request without survival takes columns from.
type ClinicalTables struct {
	Clinical    []string `json:"clinical" required:"false" default:"[]" uniqueItems:"true" maxItems:"100" doc:"The ids of clinical tables, for the columns that the request names."`
	Categorical []string `json:"categorical" required:"false" default:"[]" doc:"Columns whose values are levels just as they are: numeric codes, or words that differ only in case."`
}

// Tables returns the options without those for survival.
func (o ClinicalOptions) Tables() ClinicalTables { return ClinicalTables{o.Clinical, o.Categorical} }
