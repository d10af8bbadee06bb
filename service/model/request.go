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
