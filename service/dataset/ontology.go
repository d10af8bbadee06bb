package dataset

// KindOntology is terms and their parents.
const KindOntology Kind = "ontology"

// An Ontology has distinct terms, in the file's order.
type Ontology struct {
	Terms []Term `json:"terms"`
}

// A Term is a set of genes that annotations will fill.
type Term struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Parents  []int32  `json:"parents"`   // indexes into Terms: what it is a kind of, or a part of
	OtherIDs []string `json:"other_ids"` // that were merged into it, or that it replaced
}

// An OntologySummary shows how an ontology was read.
type OntologySummary struct {
	Terms     int      `json:"terms"`
	Links     int      `json:"links" doc:"From a term to a parent, by is_a or part_of."`
	Version   string   `json:"version,omitempty" doc:"The file's data-version." example:"releases/2024-01-17"`
	FirstSets []string `json:"first_sets" doc:"The first few terms' names, to show a misread at once."`
}
